"""The full screen on which the computer guesses and the player answers."""

from textual.content import Content

from parlour.common.errors import ParlourError
from parlour.hangman.play.reverse import ReverseGame
from parlour.hangman.rules import BLANK, TURNS
from parlour.hangman.ui.screen import ANOTHER_KEYS, USUAL_KEYS, HangmanScreen
from parlour.hangman.ui.widgets import Tile, Tiles
from parlour.hangman.words.wordlist import LONGEST_ENTRY

_QUESTIONS = {
    "length": "Think of a word. How many letters has it?",
    "word": "I give up! What was your word?",
}


class AnsweringApp(HangmanScreen):
    """A round goes through the steps "length", "letters", perhaps "word", and "over"."""

    ABOUT = (
        "Think of a word and say how long it is: 6, or 3 5 for a phrase.\n"
        "Show me where each of my letters goes. Seven misses and you win."
    )
    KEYS = (
        ("1 to 9, 0", "Put my letter in that place (0 is the tenth), or take it out"),
        ("Arrows, Space", "The same for any place; or click the place"),
        ("Return", "Done. With no place marked, my letter is a miss"),
        ("Backspace", "Take back the last answer"),
    )

    def __init__(
        self, game: ReverseGame, picture: str | None = None, mirrored: bool = False
    ) -> None:
        super().__init__(game.pool, "Hangman: I guess", picture, mirrored)
        self.game = game
        self.step = "length"
        self._typed = self._verdict = self._thoughts = ""
        self._marked: set[int] = set()
        self._cursor = 0

    def press(self, key: str, character: str | None) -> None:
        self.remark = ""
        try:
            if self.step == "letters":
                self._answer(key)
            elif self.step != "over":
                self._type(key, character)
            elif self.wants_another(key):
                self.step = "length"
        except ParlourError as objection:
            self.remark = str(objection)

    def _type(self, key: str, character: str | None) -> None:
        if character:
            self._typed = (self._typed + character)[:LONGEST_ENTRY]
        elif key == "backspace" and not self._typed and self.step == "word":
            self.game.undo()
            self._move_on()
        elif key == "backspace":
            self._typed = self._typed[:-1]
        elif key == "enter":
            typed, self._typed = self._typed.strip(), ""
            if self.step == "length":
                self.game.start(typed)
                self._move_on()
            else:
                *clashes, self._verdict = self.game.concede(typed)
                self.step, self._thoughts = "over", ""
                if clashes:
                    self.show_page("That does not add up", clashes)

    def _answer(self, key: str) -> None:
        game = self.game
        blanks = [index for index, it in enumerate(game.pattern) if it == BLANK]
        if key in ("left", "right"):
            step = 1 if (key == "right") != self.mirrored else -1
            self._cursor = blanks[(blanks.index(self._cursor) + step) % len(blanks)]
        elif key == "space":
            self._mark(self._cursor)
        elif key in tuple("1234567890"):
            self._mark(game.index_of(int(key) or 10))
        elif key == "enter" or (key == "n" and not self._marked):
            game.answer(self._marked)
            self._move_on()
        elif key == "backspace":
            if not self._marked and not game.undo():
                self.step = "length"
            else:
                self._move_on()
        else:
            self.remark = "Click each place where it goes, or type the place's number."

    def _mark(self, index: int) -> None:
        self.game.check_free(index)
        self._marked ^= {index}
        self._cursor = index

    def _move_on(self) -> None:
        game = self.game
        self._marked = set()
        self._cursor = game.pattern.find(BLANK)
        self._thoughts = game.thoughts() if game.letter else ""
        self.step = "letters" if game.letter else "over" if game.solved else "word"
        if game.solved:
            self._verdict = game.claim()

    def on_tiles_clicked(self, event: Tiles.Clicked) -> None:
        if self.step == "letters" and event.tiles is self.word:
            self.remark = ""
            try:
                self._mark(event.index)
            except ParlourError as objection:
                self.remark = str(objection)
        elif self.step == "letters":
            self.press("enter", None)
        self.draw()

    def draw(self) -> None:
        game, begun = self.game, self.step != "length"
        facts = [("Your wins", str(game.wins)), ("My wins", str(game.losses))]
        facts += [("My misses", " ".join(game.missed))] if begun else []
        turns_left = game.turns_left if begun else TURNS
        note = Content.styled(self._thoughts if begun else "", "$secondary")
        self.show_scene(turns_left, begun and game.solved, facts, note)
        tiles = list(map(self._tile, range(len(game.pattern)))) if begun else [Tile(" ", "bare")]
        self.word.show(tiles, tall=True, mirrored=self.mirrored)
        if self.step == "letters":
            hint = self.remark or "Click its places or type their numbers, then Return."
            self.show_message(f"I guess '{game.letter}'. Where is it?", then=hint)
            button = Tile("That is all", "right") if self._marked else Tile(f"No '{game.letter}'")
            self.key_bar.show(
                ("enter", "Return", "done"), ("backspace", "Bksp", "undo"), *USUAL_KEYS
            )
        elif self.step == "over":
            self.show_another(self._verdict, won=not game.solved)
            button = Tile(" ", "bare")
            self.key_bar.show(*ANOTHER_KEYS, *USUAL_KEYS)
        else:
            self.show_message(_QUESTIONS[self.step], then=self.remark)
            button = Tile(f"{self._typed[-40:]}_".ljust(12))
            self.key_bar.show(("enter", "Return", "done"), *USUAL_KEYS)
        self.keyboard.show([button], tall=self.window.height >= 24)

    def _tile(self, index: int) -> Tile:
        game = self.game
        shown = game.pattern[index]
        if shown != BLANK:
            return Tile(shown, "found" if shown.isalpha() else "bare")
        if self.step != "letters":
            return Tile(BLANK)
        caption = str(game.place_number(index))
        if index in self._marked:
            return Tile(game.letter or BLANK, "right", caption)
        return Tile(BLANK, "cursor" if index == self._cursor else "plain", caption)
