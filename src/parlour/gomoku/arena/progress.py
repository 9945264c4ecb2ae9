"""A match's progress on standard error: a bar on a terminal, and now and then a line elsewhere."""

import os
import sys
import time
from collections.abc import Callable

from parlour.common.command import notify
from parlour.common.terminal import ascii_only

_BAR = 16
_REDRAW, _RELOG = 0.25, 30.0  # Seconds between updates.


class Progress:
    def __init__(self, command: str, total: int, done: int = 0, *, plain: bool = False) -> None:
        self._command = command
        self._total = total
        self._first = done
        self._live = not plain and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._start = time.monotonic()
        self._due = self._start + (0 if self._live else _RELOG)
        self._bar = ""

    def update(self, done: int, state: Callable[[], str] = str) -> None:
        """`state` is called only when something will be shown."""
        if (now := time.monotonic()) < self._due:
            return
        self._due = now + (_REDRAW if self._live else _RELOG)
        text = f"{done}/{self._total}  {state()}".rstrip()
        if done > self._first:
            left = round((now - self._start) * (self._total - done) / (done - self._first))
            text += f"  {left // 60}:{left % 60:02} left"
        if self._live:
            full, empty = "#-" if ascii_only() else "█░"
            self._bar = f"{(full * (_BAR * done // self._total)).ljust(_BAR, empty)} {text}"
            self._draw(self._bar)
        else:
            notify(self._command, text)

    def tell(self, message: str) -> None:
        """Show a line that stays."""
        self._draw("")
        notify(self._command, message)
        self._draw(self._bar)

    def close(self) -> None:
        self._draw("")

    def _draw(self, text: str) -> None:
        if self._live:
            columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
            print(f"\r{text[: columns - 1]}\x1b[K", end="", file=sys.stderr, flush=True)
