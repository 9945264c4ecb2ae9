"""The dialogs that set up a new game and pick an old one."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Static

from parlour.common.tui.dialogs import Choose, Dialog, key_line
from parlour.gomoku.play.choices import FIELDS
from parlour.gomoku.play.controller import Setup

_TITLE_WIDTH = 10
_VALUE_WIDTH = 20


class NewGame(Dialog[Setup]):
    """A row for each choice. A click on either half of a value steps it that way."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("up,k,shift+tab", "row(-1)"),
        ("down,j,tab", "row(1)"),
        ("left,h", "step(-1)"),
        ("right,l,space", "step(1)"),
        ("enter", "start"),
    ]

    def __init__(self, setup: Setup) -> None:
        super().__init__("New game")
        self.setup = setup
        self._row = 0
        self._form = Static()

    def body(self) -> ComposeResult:
        self._show()
        yield self._form
        keys = [("↑↓", "choose"), ("←→", "change"), ("Return", "start")]
        yield Static(key_line(keys), classes="keys", id="start")

    def action_row(self, step: int) -> None:
        self._row = (self._row + step) % len(FIELDS)
        if not FIELDS[self._row].applies(self.setup):
            self.action_row(step)
        self._show()

    def action_step(self, step: int) -> None:
        self.setup = FIELDS[self._row].stepped(self.setup, step)
        self._show()

    def action_start(self) -> None:
        self.action_answer(self.setup)

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self._form) if event.widget is self._form else None
        if at is not None and at.y < len(FIELDS) and FIELDS[at.y].applies(self.setup):
            self._row = at.y
            self.action_step(-1 if at.x < _TITLE_WIDTH + _VALUE_WIDTH // 2 else 1)
        elif event.widget is not None and event.widget.id == "start":
            self.action_start()

    def _show(self) -> None:
        lines = []
        for row, field in enumerate(FIELDS):
            value = field.show(field.get(self.setup)) if field.applies(self.setup) else "-"
            value = value.center(_VALUE_WIDTH - 2)
            shown = (f"◂{value}▸", "bold reverse $primary") if row == self._row else f" {value}"
            lines.append(Content.assemble(field.title.ljust(_TITLE_WIDTH), shown))
        field = FIELDS[self._row]
        remark = field.explain(field.get(self.setup))
        lines += [Content(), Content.styled(remark[:1].upper() + remark[1:] or " ", "$text-muted")]
        self._form.update(Content("\n").join(lines))


class Games(Choose):
    DEFAULT_CSS = "Games > #box { width: 78; }"
