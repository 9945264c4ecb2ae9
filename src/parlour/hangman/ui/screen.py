"""The full screen's layout, and what it does whichever side guesses."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from parlour.common.terminal import harmless
from parlour.common.tui.app import ParlourApp
from parlour.hangman.rules import TURNS
from parlour.hangman.ui import PICTURES
from parlour.hangman.ui.widgets import KeyBar, Picture, Tiles
from parlour.hangman.words.pool import Pool

_SHARED_KEYS = (
    ("Ctrl+P", "Next picture: gallows, balloons, flower"),
    ("Ctrl+O", "About the word list: what was left out, and why"),
    ("Esc", "Quit"),
)
USUAL_KEYS = (("ctrl+p", "^P", "picture"), ("f1", "?", "help"), ("escape", "Esc", "quit"))
ANOTHER_KEYS = (("y", "y", "another word"), ("n", "n", "stop"))


class HangmanScreen(ParlourApp[None]):
    """Subclasses `draw` the game and take its keys in `press`."""

    CSS = """
    Screen { align-horizontal: center; overflow: hidden; }
    #title, KeyBar { height: 1; background: $surface; text-wrap: nowrap; }
    #title { dock: top; padding: 0 1; text-overflow: ellipsis; }
    KeyBar { dock: bottom; }
    #stage { max-width: 170; }
    #top { height: 1fr; }
    Picture { width: 1fr; height: 100%; }
    #panel { width: 38; height: 100%; padding: 1 1 0 2; text-overflow: fold; }
    Tiles { height: auto; text-wrap: nowrap; }
    #message { height: 3; padding: 0 1; text-align: center; }
    ToastRack { dock: top; align: right top; margin: 1 0 0 0; }
    .narrow #panel { width: 32; padding: 0 0 0 2; }
    .narrow #message { height: 2; }
    .roomy #stage { padding: 1 3; }
    .roomy #panel { width: 44; padding: 1 0 0 4; }
    .roomy #word { margin: 1 0; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q", "leave", show=False)]
    ABOUT: ClassVar[str]
    KEYS: ClassVar[Sequence[tuple[str, str]]]

    def __init__(self, pool: Pool, heading: str, picture: str | None, mirrored: bool) -> None:
        super().__init__()
        self.pool = pool
        self.mirrored = mirrored
        self.remark = ""
        self._heading = heading
        chosen = picture or self.settings.get("hangman", "picture", PICTURES[0])
        self._picture_name = chosen if chosen in PICTURES else PICTURES[0]
        self.picture = Picture()
        self.panel = Static(id="panel")
        self.word = Tiles("word", rows=1)
        self.message = Static(id="message")
        self.keyboard = Tiles("keys", rows=2)
        self.key_bar = KeyBar()

    def compose(self) -> ComposeResult:
        source = Content.styled(f"  {harmless(self.pool.source.name)}", "$text-muted")
        yield Static(Content.styled(self._heading, "bold $primary") + source, id="title")
        with Vertical(id="stage"):
            yield Horizontal(self.picture, self.panel, id="top")
            yield from (self.word, self.message, self.keyboard)
        yield self.key_bar

    def on_mount(self) -> None:
        self.draw()

    def action_redraw(self) -> None:
        if self.screen_stack:
            self.draw()
        super().action_redraw()

    @property
    def roomy(self) -> bool:
        return self.window.width >= 100 and self.window.height >= 34

    def draw(self) -> None:
        """Bring every widget up to date with the game."""
        raise NotImplementedError

    def press(self, key: str, character: str | None) -> None:
        """Act on a key that the stage has no use for."""
        raise NotImplementedError

    def on_key(self, event: events.Key) -> None:
        if len(self.screen_stack) > 1:
            return
        if event.key == "escape":
            self.exit()
        elif event.key in ("question_mark", "f1"):
            from parlour.common.tui.dialogs import Help

            self.push_screen(Help(self._heading, self.ABOUT, [*self.KEYS, *_SHARED_KEYS]))
        elif event.key == "ctrl+o":
            self.show_page("The word list", self._about_list())
        elif event.key == "ctrl+p":
            self._picture_name = PICTURES[(PICTURES.index(self._picture_name) + 1) % len(PICTURES)]
            self.settings.update("hangman", picture=self._picture_name)
        else:
            self.press(event.key, event.character if event.is_printable else None)
        event.prevent_default()
        self.draw()

    def show_page(self, heading: str, lines: Sequence[str]) -> None:
        from parlour.common.tui.dialogs import Reader  # Dialogs would slow the first screen.

        self.push_screen(Reader(heading, lines))

    def _about_list(self) -> list[str]:
        pool = self.pool
        lines = [f"{pool.source.name} ({pool.alphabet.language})", "", pool.account()]
        lines += map(str, pool.notices)
        if pool.own:
            lines += ["", "--all plays names, short words and phrases too."]
            lines += ["parlour words FILE shows how each line was read."]
        return lines

    def wants_another(self, key: str) -> bool:
        """Take a key as the answer to "Another word?". No ends the game."""
        if key.lower() == "n":
            self.exit()
        self.remark = "" if key.lower() in ("y", "enter") else "Please type y or n."
        return not self.remark

    def show_scene(
        self, turns_left: int, won: bool, facts: Sequence[tuple[str, str]], note: Content
    ) -> None:
        """Draw the picture, and beside it the turns, some facts and a note."""
        screen = self.screen_stack[0]
        screen.set_class(self.roomy, "roomy")
        screen.set_class(self.window.width < 76 or self.window.height < 24, "narrow")
        self.picture.show(self._picture_name, TURNS - turns_left, won)
        full, empty = ("#", ".") if self.ascii else ("♥", "·")
        turns = Content.assemble(
            ("Turns left: ", "$text-muted"),
            (f"{turns_left}  ", "bold"),
            (f"{full} " * turns_left, "$error"),
            (f"{empty} " * (TURNS - turns_left), "$text-muted"),
        )
        lines = [Content.assemble((f"{name}: ", "$text-muted"), value) for name, value in facts]
        self.panel.update(Content("\n").join([turns, Content(), *lines, Content(), note]))

    def show_message(self, text: str, style: str = "bold", then: str = "") -> None:
        second = [Content(then)] if then else []
        self.message.update(Content("\n").join([Content.styled(harmless(text), style), *second]))

    def show_another(self, verdict: str, won: bool) -> None:
        question = f"Another word? {self.remark or '(y/n)'}"
        self.show_message(verdict, "bold $success" if won else "bold $error", question)
