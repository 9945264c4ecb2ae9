"""The widgets beside the board: the chart of a game, and a list that keeps its place in view."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from parlour.common.activity import Note, Tone
from parlour.common.tui.view import STYLES

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AXIS = 6
_WORST_FIRST = (Tone.BAD, Tone.DOUBTFUL)


class Chart(NamedTuple):
    chances: Sequence[float | None]
    """Black's, at the start and after each move."""
    faults: dict[int, Tone]
    current: int


def progress_bar(done: int, total: int, width: int) -> Content:
    count = f" {done}/{total}"
    length = max(width - len(count), 1)
    filled = length * done // total
    return Content.assemble(
        ("█" * filled, "$primary"), ("░" * (length - filled), "$text-muted"), count
    )


class ChanceChart(Widget):
    """Black's chances as an area that rises from White's side to Black's, with faults below."""

    chart = Chart((), {}, 0)

    class Picked(Message):
        def __init__(self, number: int) -> None:
            super().__init__()
            self.number = number

    def show(self, chart: Chart) -> None:
        self.chart = chart
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        columns = self._columns()
        if 0 <= event.x - _AXIS < len(columns):
            self.post_message(self.Picked(self._speaker(columns[event.x - _AXIS])))

    def render(self) -> Content:
        columns, height = self._columns(), self.size.height - 1
        names = {(height - 1) // 2: "even", 0: "Black", height - 1: "White"}
        lines = [
            Content.assemble(
                (names.get(row, "").ljust(_AXIS), "$text-muted"),
                *(self._cell(moves, height - 1 - row, height) for moves in columns),
            )
            for row in range(height)
        ]
        return Content("\n").join([*lines, Content.assemble(" " * _AXIS, *self._signs(columns))])

    def _columns(self) -> list[range]:
        """The move numbers that each column stands for."""
        count, width = len(self.chart.chances), self.size.width - _AXIS
        starts = [column * count // width for column in range(width + 1)] if width > 0 else []
        return [range(start, max(end, start + 1)) for start, end in pairwise(starts) if count]

    def _speaker(self, moves: range) -> int:
        """The move that a column shows: the current one, or else the worst, or else the last."""
        if self.chart.current in moves:
            return self.chart.current
        faults = (n for tone in _WORST_FIRST for n in moves if self.chart.faults.get(n) is tone)
        return next(faults, moves[-1])

    def _cell(self, moves: range, level: int, height: int) -> tuple[str, str]:
        chance = self.chart.chances[self._speaker(moves)]
        here = self.chart.current in moves
        if chance is None:
            return "·" if level == height // 2 else " ", "$text-muted on $surface"
        eighths = max(round(chance * height * 8), 1) - level * 8
        if eighths <= 0 and level == height // 2:
            return "·", f"$text-muted on {'$panel' if here else '$surface'}"
        style = "$primary on $panel" if here else "$text-muted on $surface"
        return _EIGHTHS[min(max(eighths, 0), 8)], style

    def _signs(self, columns: list[range]) -> list[tuple[str, str]]:
        signs, previous = [], None
        for moves in columns:
            number = self._speaker(moves)
            tone = self.chart.faults.get(number)
            if number == previous:
                signs.append((" ", ""))
            elif number == self.chart.current:
                signs.append(("▲", "$primary"))
            else:
                signs.append(("?", STYLES[tone]) if tone in _WORST_FIRST and tone else (" ", ""))
            previous = number
        return signs


class Rows(Widget):
    """Shows as many rows as fit, around the current one."""

    rows: Sequence[Note] = ()

    class Picked(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def show(self, rows: Sequence[Note]) -> None:
        self.rows = rows
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Picked(self._top() + event.y))

    def _top(self) -> int:
        current = next((n for n, row in enumerate(self.rows) if row.current), len(self.rows))
        return max(0, min(current - self.size.height // 2, len(self.rows) - self.size.height))

    def render(self) -> Content:
        top, height = self._top(), self.size.height
        return Content("\n").join(
            Content.assemble(
                ("▸ " if row.current else "  ", "$primary"),
                (
                    row.text,
                    "bold" if row.current else STYLES[row.tone].removeprefix("bold").strip(),
                ),
            ).truncate(self.size.width)
            for row in self.rows[top : top + height]
        )
