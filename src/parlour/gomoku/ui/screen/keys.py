"""The keys of the playing screen: what they do, and how the help and the bottom line name them."""

from textual.binding import Binding, BindingType

_ACTIONS = {
    "space,enter": "place",
    "colon,slash": "type_point",
    "z,comma,backspace": "undo",
    "x,full_stop": "redo",
    "i": "hint",
    "t": "mark('threats')",
    "f": "mark('forbidden')",
    "m": "mark('numbers')",
    "plus,equals_sign": "level(1)",
    "minus": "level(-1)",
    "p": "pause",
    "greater_than_sign": "speed(1)",
    "less_than_sign": "speed(-1)",
    "R": "resign",
    "r": "review",
    "g": "new_game",
    "o": "open_game",
    "S": "save",
    "question_mark,f1": "help",
    "Q": "app.quit",
    "q,s": "tell('Capital Q quits, and capital S saves.')",
}
# Priority bindings run at once and in order, so keys that are typed ahead keep their meaning.
BINDINGS: list[BindingType] = [
    Binding(keys, action, show=False, priority=True) for keys, action in _ACTIONS.items()
]

HELP = (
    ("h j k l", "Left, down, up, right; also arrows and keypad digits"),
    ("y u b n", "The four diagonals. Any capital moves five points"),
    ("Space Return", "Place a stone; so does a click"),
    (":", "Type a point, such as K10"),
    ("z x", "Undo, redo"),
    ("i", "Hint"),
    ("t f m", "Mark threats (!), forbidden points (x), move numbers"),
    ("+ -", "Raise or lower the computer's level"),
    ("p < >", "Pause; slower or faster, when computers play"),
    ("R r", "Resign; review a finished game"),
    ("g o", "New game; open an unfinished or a past game"),
    ("S", "Save in a file"),
    ("Q", "Quit. gomoku --resume brings the game back"),
)

ALWAYS = (("?", "help"), ("Q", "quit"))
PLAYING = (
    ("hjklyubn", "move"),
    ("Space", "place"),
    ("z", "undo"),
    ("i", "hint"),
    ("S", "save"),
    ("g", "new game"),
    (":", "type a point"),
    ("t", "threats"),
    ("R", "resign"),
    *ALWAYS,
)
WATCHING = (("p", "pause"), ("< >", "speed"), ("z x", "back, on"), ("S", "save"), *ALWAYS)
FINISHED = (
    ("z", "undo"),
    ("r", "review"),
    ("S", "save"),
    ("g", "new game"),
    ("o", "open"),
    *ALWAYS,
)
OPENING = (("b", "black"), ("w", "white"), ("g", "more choices"), ("o", "past games"), *ALWAYS)
