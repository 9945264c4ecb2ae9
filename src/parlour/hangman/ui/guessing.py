"""The full screen on which the player guesses."""

from textual import events
from textual.content import Content

from parlour.hangman.play.game import Game
from parlour.hangman.rules import BLANK, Verdict, cells
from parlour.hangman.ui.screen import ANOTHER_KEYS, USUAL_KEYS, HangmanScreen
from parlour.hangman.ui.widgets import Tile, Tiles

_PANEL_HOLDS = 100  # Characters of a clue, in the smallest window.


class GuessingApp(HangmanScreen):
    ABOUT = (
        "Find the word, a letter at a time. The seventh miss loses.\n"
        "A word scores the turns that it took, or 9 if it is lost,\n"
        "so the lower your averages the better."
    )
    KEYS = (
        ("A letter", "Guess it; or click it on the screen"),
        ("Tab", "A clue, for one turn; after that a letter, for another"),
    )

    def __init__(self, game: Game, picture: str | None = None, mirrored: bool = False) -> None:
        heading = "Evil hangman" if game.mode == "evil" else "Hangman"
        heading += f", {game.level}" if game.level else ""
        super().__init__(game.pool, heading, picture, mirrored)
        self.game = game
        left_out = game.pool.own and game.pool.left_out
        self.remark = game.pool.account() if left_out else "Guess a letter."

    def press(self, key: str, character: str | None) -> None:
        game = self.game
        if not game.round.over:
            if key == "tab":
                self._buy_clue()
            elif character:
                self.remark = game.guess(character)
            if game.round.over:
                self.remark = ""
        elif key == "tab" and game.story():
            self.show_page("How I dodged", game.story())
        elif self.wants_another(key):
            game.next_word()
            self.remark = "Guess a letter."

    def _buy_clue(self) -> None:
        had = self.game.clue
        self.remark = self.game.buy_clue()
        if not had and len(self.game.clue) > _PANEL_HOLDS:
            self.show_page("Clue", [self.game.clue])

    def on_paste(self, event: events.Paste) -> None:
        # Some input methods deliver their letters this way.
        if len(self.screen_stack) == 1 and not self.game.round.over:
            self.press("", event.text.strip()[:20])
            self.draw()

    def on_tiles_clicked(self, event: Tiles.Clicked) -> None:
        if event.tiles is self.keyboard and not self.game.round.over:
            self.press("", self.game.keys()[event.index])
            self.draw()

    def draw(self) -> None:
        game, now = self.game, self.game.round
        facts = [
            ("Word #", str(game.score.word_number)),
            ("Current Average", f"{game.score.current_average(now.score):.3f}"),
            ("Overall Average", f"{game.score.overall_average:.3f}"),
            ("Guessed", "".join(game.alphabet.in_order(now.tried))),
        ]
        self.show_scene(now.turns_left, now.won, facts, self._note())
        word = list(map(self._cell, cells(now.word), now.shown()))
        self.word.show(word, tall=True, mirrored=self.mirrored)
        keys = list(map(self._key, game.keys()))
        self.keyboard.show(keys, tall=self.roomy, mirrored=self.mirrored)
        if now.over:
            self.show_another(
                "You got it!" if now.won else f'Sorry, the word was "{now.word}"', now.won
            )
            story = [("tab", "Tab", "how I dodged")] if game.story() else []
            self.key_bar.show(*ANOTHER_KEYS, *story, *USUAL_KEYS[:2])
        else:
            self.show_message(self.remark)
            clue = ("tab", "Tab", "clue (1 turn)")
            self.key_bar.show(clue, ("ctrl+o", "^O", "list"), *USUAL_KEYS)

    def _note(self) -> Content:
        game = self.game
        if not game.round.over:
            return (
                Content.assemble(("Clue: ", "bold $secondary"), game.clue)
                if game.clue
                else Content()
            )
        notes = [Content.styled(game.trail(), "$warning"), Content(game.meaning())]
        return Content("\n").join(note for note in notes if note)

    def _cell(self, cell: str, shown: str) -> Tile:
        now = self.game.round
        if not self.game.alphabet.letters(cell):
            return Tile(cell, "bare")
        if BLANK not in shown:
            return Tile(cell, "right" if now.won else "found")
        return Tile(cell, "told") if now.over else Tile(shown)

    def _key(self, letter: str) -> Tile:
        verdict = self.game.round.tried.get(letter)
        if verdict is Verdict.MISS:
            return Tile(letter if self.colours >= 256 else ".", "wrong")
        return Tile(letter, "right" if verdict else "plain")
