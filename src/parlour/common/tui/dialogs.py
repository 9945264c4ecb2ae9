"""Small dialogs for any full screen. Whatever text they are given is shown as plain text."""

from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from parlour.common.terminal import harmless

Answer = TypeVar("Answer")
Keys = Sequence[tuple[str, str]]
COMMON_KEYS: Keys = (
    ("Ctrl+T", "Next theme: dark, light, high contrast"),
    ("F3", "Read the notices again"),
    ("Ctrl+L", "Redraw the screen"),
    ("Ctrl+Z", "Suspend"),
    ("Ctrl+C", "Quit"),
)


class Dialog(ModalScreen[Answer | None]):
    """A titled box over the screen. Subclasses yield its `body`; Escape answers None."""

    DEFAULT_CSS = """
    Dialog { align: center middle; background: transparent; }
    Dialog > #box {
        width: 60; max-width: 100%; height: auto; max-height: 100%; padding: 1 2;
        background: $surface; border: round $primary;
        border-title-style: bold; border-subtitle-color: $text-muted;
    }
    Dialog OptionList, Dialog OptionList:focus {
        height: auto; max-height: 70vh; padding: 0; border: none; background: $surface;
        background-tint: transparent; scrollbar-size-vertical: 1;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "answer(None)")]
    HINT: ClassVar[str] = "Esc cancels"

    def __init__(self, heading: str = "") -> None:
        super().__init__()
        self.heading = heading
        self.answered: Callable[[Answer | None], object] = lambda answer: None
        """Called at once, where Textual's own callback would come after the next key."""

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Content(harmless(self.heading))
            box.border_subtitle = Content(self.HINT)
            yield from self.body()

    def on_mount(self) -> None:
        if self.focus_chain and self.focused is None:  # Sooner than Textual, for keys typed ahead.
            self.set_focus(self.focus_chain[0], scroll_visible=False)

    def body(self) -> ComposeResult:
        """The widgets inside the box."""
        raise NotImplementedError

    def action_answer(self, answer: Answer | None) -> None:
        """Close with this answer. A second answer, from keys typed ahead, is dropped."""
        if self.is_active:
            self.dismiss(answer)
            self.answered(answer)


class Prompt(Dialog[str]):
    """A question answered by a line of text. It takes the bottom line, and so hides no game."""

    DEFAULT_CSS = """
    Prompt > Horizontal { dock: bottom; height: 1; padding: 0 1; background: $panel; }
    Prompt Static { width: auto; max-width: 75%; margin-right: 1; color: $primary; }
    Prompt Input, Prompt Input:focus {
        width: 1fr; height: 1; padding: 0; border: none;
        background: $panel; background-tint: transparent;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "accept", priority=True)]

    def __init__(self, question: str, value: str = "") -> None:
        super().__init__(question)
        self.field = Input(harmless(value), select_on_focus=False)
        self.field.cursor_blink = False

    def compose(self) -> ComposeResult:
        yield Horizontal(Static(Content.styled(harmless(self.heading), "bold")), self.field)

    def on_mount(self) -> None:
        self.field.select_all()  # Focus would do it too late for keys typed ahead.

    def action_accept(self) -> None:
        self.action_answer(self.field.value.strip())


class Choose(Dialog[int]):
    """A list to pick from. The answer is an index."""

    HINT = "Return chooses, Esc cancels"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("j", "step(1)"),
        ("k", "step(-1)"),
        Binding("enter", "choose", priority=True),
    ]

    def __init__(self, heading: str, choices: Sequence[str], current: int = 0) -> None:
        super().__init__(heading)
        self.choices = OptionList(*(Content(harmless(choice)) for choice in choices))
        self.current = current

    def body(self) -> ComposeResult:
        self.choices.highlighted = self.current
        yield self.choices

    def action_step(self, step: int) -> None:
        if self.choices.highlighted is not None:
            self.choices.highlighted = (self.choices.highlighted + step) % self.choices.option_count

    def action_choose(self) -> None:
        self.action_answer(self.choices.highlighted)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.action_answer(event.option_index)


class Reader(Dialog[None]):
    """Text to read, which scrolls if it must."""

    DEFAULT_CSS = """
    Reader > #box { width: 78; padding: 0 1 0 2; }
    Reader VerticalScroll { height: auto; max-height: 90vh; scrollbar-size-vertical: 1; }
    """
    HINT = "Arrows scroll, Esc closes"
    BINDINGS: ClassVar[list[BindingType]] = [("q,Q,question_mark,f1,enter,space", "answer(None)")]

    def __init__(self, heading: str, lines: Sequence[str | Content]) -> None:
        super().__init__(heading)
        self.lines = [Content(harmless(line)) if isinstance(line, str) else line for line in lines]

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(Content("\n").join(self.lines))


class Help(Reader):
    """A few words, then a table of keys. The keys that every screen has are added."""

    def __init__(self, heading: str, about: str, keys: Keys) -> None:
        keys = [*keys, *COMMON_KEYS]
        width = max(len(key) for key, _ in keys) + 2
        table = (Content.assemble((key.ljust(width), "bold $primary"), does) for key, does in keys)
        super().__init__(heading, [*about.splitlines(), "", *table])
