"""A desk on the full screen. One thread runs the desk, and sends each new Page to be drawn."""

import contextlib
import queue
import threading
from collections.abc import Callable

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.screen import ModalScreen
from textual.widgets import Static

from parlour.common.tui import dialogs
from parlour.common.tui.app import ParlourApp
from parlour.gomoku.coach.assessment import Stopped
from parlour.gomoku.rules import Game
from parlour.gomoku.rules.points import parse_label
from parlour.gomoku.study.desk import Command, Desk, Page
from parlour.gomoku.ui.screen.board import Board
from parlour.gomoku.ui.screen.study_panel import ChanceChart, Rows, paragraph, progress_bar

_PANEL = 33
_TALL = 34  # A window of this many lines has room for a taller chart.
_KEY_NAMES = {"escape": "Esc", "enter": "Return"}
# While the board has no cursor, its keys are free to mean the obvious.
_IDLE_KEYS = {
    **dict.fromkeys(("left", "h"), ","),
    **dict.fromkeys(("right", "l"), "."),
    **dict.fromkeys(("up", "k"), "["),
    **dict.fromkeys(("down", "j"), "]"),
    "home": "<",
    "end": ">",
    "space": "Return",
}
_ARROWS = {".": "←→", "]": "↑↓"}


class _Interruption:
    """Set while any input waits."""

    def __init__(self, inputs: "queue.SimpleQueue[Callable[[], object]]") -> None:
        self._inputs = inputs

    def is_set(self) -> bool:
        return not self._inputs.empty()


class DeskScreen(ModalScreen[Game | None]):
    """Dismisses with the game to play on from, or None. Modal, to shut out the app's own keys."""

    DEFAULT_CSS = f"""
    DeskScreen {{ background: $background; overflow: hidden; }}
    DeskScreen #table {{ height: 1fr; align: center middle; }}
    DeskScreen #panel {{ width: 1fr; max-width: {_PANEL + 22}; height: 100%; padding: 0 0 0 2; }}
    DeskScreen #heading {{ height: 1; color: $primary; text-style: bold; }}
    DeskScreen #progress {{ height: 1; }}
    DeskScreen #scroll {{ height: auto; scrollbar-size-vertical: 1; }}
    DeskScreen Rows {{ height: 1fr; margin-top: 1; }}
    DeskScreen #keys {{ height: 1; padding: 0 1; background: $panel; }}
    """
    AUTO_FOCUS = ""

    class Turned(Message):
        """The desk has a new page, or none because it is closed."""

        def __init__(self, page: Page | None, refused: bool = False) -> None:
            super().__init__()
            self.page = page
            self.refused = refused

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.page = desk.page()
        self._board = Board(self.page.diagram, spare=(_PANEL, 1))
        self._inputs: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._ended = threading.Event()
        desk.refresh = self._send_page

    def compose(self) -> ComposeResult:
        with Horizontal(id="table"):
            yield self._board
            with Vertical(id="panel"):
                yield Static(id="heading")
                yield Static(id="progress")
                yield ChanceChart()
                with VerticalScroll(id="scroll", can_focus=False):
                    yield Static(id="notes")
                yield Rows()
        yield Static(id="keys")

    def on_mount(self) -> None:
        self._draw()
        self.run_worker(self._serve, thread=True)

    def on_unmount(self) -> None:
        self.desk.closing.set()
        self._inputs.put(lambda: None)

    def on_resize(self) -> None:
        self._draw()
        self.call_after_refresh(self._draw)

    def on_key(self, event: events.Key) -> None:
        key = _KEY_NAMES.get(event.key, event.character if event.is_printable else None)
        if not self.page.aiming:
            key = _IDLE_KEYS.get(event.key, key)
        command = _keyed(self.page, key)
        if key == "Q":
            self.app.exit()
        elif key == "?" or event.key == "f1":
            self._help()
        elif event.key == "tab":
            lines = [line for note in self.page.notes for line in note.text.splitlines()]
            self.app.push_screen(dialogs.Reader(self.page.heading, lines))
        elif key == ":":
            self._prompt("Which point?", "", self._type_point)
        elif command and command.asks:
            self._prompt(command.asks, command.suggestion, command.run)
        else:
            self._inputs.put(lambda: self._press(key))
        event.stop()
        event.prevent_default()

    @on(Board.Chosen)
    def _point_chosen(self, event: Board.Chosen) -> None:
        event.stop()
        self._inputs.put(lambda: self.desk.choose(event.point))

    @on(ChanceChart.Picked)
    def _move_picked(self, event: ChanceChart.Picked) -> None:
        self._go_to(event.number)

    @on(Rows.Picked)
    def _row_picked(self, event: Rows.Picked) -> None:
        """Beside a chart, the rows are its faults."""
        if self.page.chart and event.index < len(self.page.chart.faults):
            self._go_to(sorted(self.page.chart.faults)[event.index])

    def _go_to(self, number: int) -> None:
        if go := _keyed(self.page, "g"):
            self._inputs.put(lambda: go.run(str(number)))

    @on(Turned)
    def _turned(self, event: Turned) -> None:
        if event.page is None:
            self._close()
            return
        self.page = event.page
        self._draw()
        if event.refused:
            self.app.bell()

    def on_screen_resume(self) -> None:
        if self._ended.is_set():
            self._close()

    def _close(self) -> None:
        self._ended.set()
        if self.is_active:  # If a dialog has opened meanwhile, this waits for it.
            self.dismiss(self.desk.game_to_play)

    def _serve(self) -> None:
        desk = self.desk
        with contextlib.suppress(Stopped):
            while desk.activities and not desk.closing.is_set():
                desk.think(_Interruption(self._inputs))
                in_order = desk.act(self._inputs.get())
                page = desk.page() if desk.activities else None
                self.post_message(self.Turned(page, refused=not in_order))

    def _send_page(self) -> None:
        self.post_message(self.Turned(self.desk.page()))

    def _press(self, key: str | None) -> None:
        """Looks the key up afresh, for it may have been typed ahead of the page."""
        command = _keyed(self.desk.page(), key)
        if command and not command.asks:
            command.run()

    def _type_point(self, text: str) -> None:
        self.desk.choose(parse_label(text, self.page.diagram.position.size))

    def _prompt(self, question: str, suggestion: str, use: Callable[[str], object]) -> None:
        def answered(answer: str | None) -> None:
            if answer is not None:
                self._inputs.put(lambda: use(answer))

        self.app.push_screen(dialogs.Prompt(question, suggestion), answered)

    def _help(self) -> None:
        page = self.page
        keys = [(command.key, command.help) for command in page.commands]
        if page.aiming:
            keys[:0] = [
                ("Arrows", "Move the cursor, as do h j k l y u b n"),
                ("Space", "Place a stone, as do Return and a click"),
                (":", "Type a point"),
            ]
        elif page.chart:
            keys.insert(0, ("Arrows", "Across by moves, up and down by turning points"))
        keys += [("Tab", "Read the panel in a larger box"), ("Q", "Quit")]
        self.app.push_screen(dialogs.Help(page.heading, " ".join(page.about.split()), keys))

    def _draw(self) -> None:
        page, window = self.page, self.app.size
        self._board.show(page.diagram, cursor=page.aiming)
        self._board.can_focus = page.aiming
        self.set_focus(self._board if page.aiming else None)
        self.query_one("#heading", Static).update(Content(page.heading))
        bar = self.query_one("#progress", Static)
        bar.update(progress_bar(*page.progress, bar.size.width) if page.progress else "")
        chart, chart_lines = self.query_one(ChanceChart), 10 if window.height >= _TALL else 6
        chart.display, chart.styles.height = page.chart is not None, chart_lines
        if page.chart:
            chart.show(page.chart)
        height = min(window.height - 1, max(self._board.extent[1], _TALL - 11))
        self.query_one("#panel").styles.height = height
        self.query_one("#scroll").styles.max_height = height - 2 - chart_lines * bool(page.chart)
        gap = "\n" if page.chart and window.height < _TALL else "\n\n"
        self.query_one("#notes", Static).update(Content(gap).join(map(paragraph, page.notes)))
        self.query_one(Rows).show(page.rows)
        self.query_one("#keys", Static).update(_key_line(page, window.width - 2))


class DeskApp(ParlourApp[Game | None]):
    """A desk on its own."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def on_mount(self) -> None:
        self.push_screen(DeskScreen(self.desk), self.exit)


def _keyed(page: Page, key: str | None) -> Command | None:
    return next((command for command in page.commands if command.key == key), None)


def _key_line(page: Page, width: int) -> Content:
    """As many keys as fit. The way out and the way to help always do."""
    *keys, leave = [(command.key, command.label) for command in page.commands if command.label]
    if page.aiming:
        keys.insert(0, ("Space", "place"))
    elif page.chart:
        keys = [(_ARROWS.get(key, key), does) for key, does in keys]
    while len(line := dialogs.key_line([*keys, leave, ("?", "help")])) > width and keys:
        keys.pop()
    return line
