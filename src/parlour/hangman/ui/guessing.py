"""The full screen on which the player guesses."""

from typing import ClassVar

from textual.content import Content

from parlour.common.activity import Action, Page
from parlour.hangman.play.guessing import Puzzle
from parlour.hangman.play.pages import State, Tile
from parlour.hangman.ui.screen import GameView
from parlour.hangman.ui.widgets import Tiles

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

    def on_tiles_clicked(self, event: Tiles.Clicked) -> None:
        if event.tiles is self.keyboard:
            letter = self.app.page.content.keys[event.index].text
            self.app.send(lambda: self.paste(self.app.page, letter))

    def draw(self, page: Page[Puzzle]) -> None:
        puzzle, tally = page.content, page.content.tally
        facts = [
            ("Word #", str(tally.word_number)),
            ("Current Average", f"{tally.current_average:.3f}"),
            ("Overall Average", f"{tally.overall_average:.3f}"),
            ("Guessed", "".join(puzzle.tried)),
        ]
        self.show_scene(page, facts, self._note(puzzle))
        self.word.show(puzzle.cells, tall=True, mirrored=self.mirrored)
        keys = list(map(self._key, puzzle.keys))
        self.keyboard.show(keys, tall=self.roomy, mirrored=self.mirrored)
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

    def _key(self, key: Tile) -> Tile:
        faded = key.state is State.WRONG and self.app.colours < 256
        return key._replace(text=".") if faded else key
