"""The full screen on which the player guesses."""

from typing import ClassVar

from textual.content import Content

from parlour.common.activity import Action, Page
from parlour.hangman.play.guessing import Puzzle
from parlour.hangman.play.pages import State, Tile
from parlour.hangman.ui.screen import GameView

_PANEL_HOLDS = 100  # Characters of a clue, in the smallest window.


class GuessingView(GameView[Puzzle]):
    KEYS: ClassVar = {"clue": "tab", "story": "tab"}
    _clue = ""

    def own_actions(self, page: Page[Puzzle]) -> list[Action]:
        actions = super().own_actions(page)
        if (ending := page.content.ending) and ending.story:
            title, story = "How I dodged", list(ending.story)
            tell = Action("story", title, lambda: self.app.show_text(title, story), "how I dodged")
            actions.insert(1, tell)
        return actions

    def help(self, page: Page[Puzzle]) -> list[tuple[str, str]]:
        return [("A letter", "Guess it; or click it on the screen"), *super().help(page)]

    def press(self, page: Page[Puzzle], key: str) -> bool:
        if page.content.ending:
            return super().press(page, key)
        return len(key) == 1 and self.paste(page, key)

    def paste(self, page: Page[Puzzle], text: str) -> bool:
        # Some input methods deliver their letters this way.
        if not page.content.ending:
            self.app.act("guess", text.strip()[:20])
        return True

    def click_key(self, key: Tile) -> None:
        if key.text.isalpha():  # Without colour, a dot stands for a miss.
            self.paste(self.app.page, key.text)

    def draw(self, page: Page[Puzzle]) -> None:
        puzzle, tally = page.content, page.content.tally
        facts = [
            ("Word #", str(tally.word_number)),
            ("Current Average", f"{tally.current_average:.3f}"),
            ("Overall Average", f"{tally.overall_average:.3f}"),
            ("Guessed", "".join(puzzle.tried)),
        ]
        self.show_scene(page, facts, self._note(puzzle))
        self.word.show(puzzle.cells, tall=True, mirrored=puzzle.source.right_to_left)
        faded = State.WRONG if self.app.colours < 256 else None
        keys = [Tile(".", key.state) if key.state is faded else key for key in puzzle.keys]
        self.keyboard.show(keys, tall=self.roomy, mirrored=puzzle.source.right_to_left)
        if puzzle.ending:
            self.show_another(page)
        else:
            self.show_message(page.notes[0])
        if puzzle.clue != self._clue and len(puzzle.clue) > _PANEL_HOLDS:
            self.app.show_text("Clue", [puzzle.clue])
        self._clue = puzzle.clue

    def _note(self, puzzle: Puzzle) -> Content:
        if ending := puzzle.ending:
            meaning = ending.meaning and f"{ending.word}: {ending.meaning}"
            notes = [Content.styled(ending.trail, "$warning"), Content(meaning)]
            return Content("\n").join(note for note in notes if note)
        return Content.assemble(("Clue: " * bool(puzzle.clue), "bold $secondary"), puzzle.clue)
