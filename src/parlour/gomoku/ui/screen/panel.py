"""What stands around the board: the players, the news, the moves, and the line of keys."""

from collections.abc import Sequence
from itertools import zip_longest

from textual.content import Content
from textual.widget import Widget

from parlour.common.terminal import harmless
from parlour.gomoku.play import narration
from parlour.gomoku.play.controller import Controller
from parlour.gomoku.play.state import Phase
from parlour.gomoku.rules import Colour, Point
from parlour.gomoku.rules.points import label
from parlour.gomoku.ui.screen.board import stone_swatch
from parlour.gomoku.ui.screen.questions import Choice, Entry

_KEY_NAMES = {"enter": "Return", "escape": "Esc", "plus": "+"}
_NEWS_LINES = 5  # Kept free, so that the list of moves does not jump about.
_LOW_TIME = 10
_KEY = "bold $primary"
_MUTED = "$text-muted"


class Panel(Widget):
    """Set the attributes, then `refresh`."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.headline = ""
        self.news = ""
        self.choice: Choice | None = None
        self.seated = True
        """Whether the game has begun, so that it is known who has which colour."""

    def render(self) -> Content:
        width, height = self.content_size
        lines = [self._title(), self._rule(width)]
        lines += [self._player(colour, width) for colour in Colour]
        lines += [self._rule(width), *self._news(width), self._rule(width, "Moves")]
        return Content("\n").join([*lines, *self._moves(height - len(lines))])

    def _title(self) -> Content:
        return Content.assemble(("Gomoku ", _KEY), (narration.board(self.controller.setup), _MUTED))

    def _rule(self, width: int, heading: str = "") -> Content:
        return Content.styled(f"{heading} ".lstrip().ljust(width, "─"), _MUTED)

    def _player(self, colour: Colour, width: int) -> Content:
        controller, state = self.controller, self.controller.state
        seat = state.seat_of(colour)
        name = narration.player(controller.setup, seat) if self.seated else ""
        if name and controller.setup.computers[seat]:
            name = f"Level {controller.setup.level}"
        left = controller.time_left(seat)
        clock = "" if left is None else narration.minutes(left)
        acting = self.seated and not state.over and seat == state.actor
        line = Content.assemble(("▸ " if acting else "  ", _KEY))
        if state.phase is Phase.PLAY:
            line += stone_swatch(self.app, colour) + Content.styled(f" {colour} ", _MUTED)
        line += Content.styled(name, "bold" if acting else "")
        low = left is not None and left < _LOW_TIME
        line = line.truncate(width - len(clock), pad=True)
        return line + Content.styled(clock, "bold $error" if low else "bold" if acting else "")

    def _news(self, width: int) -> list[Content]:
        lines = _wrap(self.headline, width, "bold") + _wrap(self.news, width)
        if self.choice:
            lines += [Content(), *_wrap(self.choice.text, width, _KEY)]
            for answer in self.choice.answers:
                key = _KEY_NAMES.get(answer.keys[0], answer.keys[0])
                line = Content.assemble((f" {key} ", _KEY), f" {answer.meaning}")
                lines.append(line.truncate(width))
            lines = lines if lines[0] else lines[1:]
        return lines + [Content()] * max(1, _NEWS_LINES - len(lines))

    def _moves(self, room: int) -> list[Content]:
        """The last rows of moves, Black's on the left and White's on the right."""
        controller = self.controller
        played = len(controller.moves)
        undone = [s.action for s in reversed(controller.undone) if isinstance(s.action, Point)]
        first = controller.states[0].position.to_move
        moves = list(enumerate([*controller.moves, *undone], 1))
        rows = list(zip_longest(*[iter([None] * first + moves)] * 2))
        end = max(room, (first + played + 1) // 2 + bool(undone))
        return [
            Content(" ").join(self._move(entry, played) for entry in row)
            for row in rows[end - room : end]
        ]

    def _move(self, entry: tuple[int, Point | None] | None, played: int) -> Content:
        if entry is None:
            return Content(" " * 9)
        number, move = entry
        name = label(move, self.controller.position.size) if move else "pass"
        style = _KEY if number == played else f"{_MUTED} strike" if number > played else ""
        return Content.assemble((f"{number:3}. ", _MUTED), (name, style), " " * (4 - len(name)))


class KeyBar(Widget):
    """The bottom line: the keys that matter now, or the text being typed."""

    def __init__(self) -> None:
        super().__init__()
        self.keys: Sequence[tuple[str, str]] = ()
        """The last two stay, however narrow the window."""
        self.entry: Entry | None = None
        self.point = ""

    def render(self) -> Content:
        width = self.content_size.width
        if self.entry:
            question = Content.styled(f"{self.entry.text} ", _KEY)
            typed = Content(harmless(self.entry.typed))
            while typed and question.cell_length + typed.cell_length >= width:
                typed = typed[1:]
            return question + typed + Content.styled(" ", "reverse")
        keys = [Content.assemble((key, _KEY), f" {does}  ") for key, does in self.keys]
        while len(keys) > 2 and sum(key.cell_length for key in keys) > width - 3:
            del keys[-3]
        line = Content("").join(keys).truncate(width - 3, pad=True)
        return line + Content.styled(self.point.rjust(3), "bold")


def _wrap(text: str, width: int, style: str = "") -> list[Content]:
    return Content.styled(harmless(text), style).wrap(max(1, width)) if text else []
