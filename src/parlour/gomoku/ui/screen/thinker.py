"""Searches off the screen's thread, one at a time."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from parlour.gomoku.engine import Stop

Result = TypeVar("Result")


class Thinker:
    """One thread, so that a search has let go of the engine before the next one takes it."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "search")
        self._stop = threading.Event()

    async def search(self, task: Callable[[Stop], Result]) -> Result:
        """Run a task. Cancelling this stops it, and its result is then never seen."""
        self._stop = stop = threading.Event()
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, task, stop)
        finally:
            stop.set()

    def close(self) -> None:
        self._stop.set()
        self._thread.shutdown(cancel_futures=True)
