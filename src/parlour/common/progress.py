"""Progress on standard error: a bar on a terminal, and now and then a line elsewhere."""

import os
import sys
import threading
import time
from collections.abc import Callable

from tqdm import tqdm

from parlour.common.command import notify
from parlour.common.terminal import ascii_only, harmless

_REDRAW, _RELOG = 0.25, 30.0  # Seconds between updates.
_TEXT = "{n}/{total}  {desc}  {remaining} left"

tqdm.set_lock(threading.RLock())  # Its own would load multiprocessing, and hold a semaphore.


class Progress:
    def __init__(self, command: str, total: int, done: int = 0, *, plain: bool = False) -> None:
        self._command = command
        self._live = not plain and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._due = time.monotonic() + (0 if self._live else _RELOG)
        self._bar = tqdm(
            total=total,
            initial=done,
            bar_format="{bar:16} " * self._live + _TEXT,
            ascii="-#" if ascii_only() else "░█",
            dynamic_ncols=self._live,
            leave=False,
            delay=0 if self._live else float("inf"),
        )

    def update(self, done: int, state: Callable[[], str] = str) -> None:
        """`state` is called only when something will be shown."""
        if (now := time.monotonic()) < self._due:
            return
        self._due = now + (_REDRAW if self._live else _RELOG)
        self._bar.n = done
        self._bar.set_description_str(harmless(state()), refresh=self._live)
        if not self._live:
            notify(self._command, self._bar)

    def tell(self, message: str) -> None:
        """Show a line that stays."""
        if self._live:
            self._bar.write(harmless(f"{self._command}: {message}"), sys.stderr)
        else:
            notify(self._command, message)

    def close(self) -> None:
        self._bar.close()
