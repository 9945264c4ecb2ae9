"""Drives activities on an event loop, for the full screen and the browser alike."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any

from parlour.common.activity import ActivityStack, Job


class Runner:
    """Takes inputs in the order given, and keeps the top activity's job and timer running.

    Jobs of one runner never overlap, so each has let go of its engine before the next takes it.
    """

    def __init__(self, stack: ActivityStack, pool: Executor, changed: Callable[[], object]) -> None:
        self.stack = stack
        self._pool = pool
        self._changed = changed
        self._loop = asyncio.get_running_loop()
        self._inputs: deque[Callable[[], object]] = deque()
        self._job: Job[Any] | None = None
        self._stop = threading.Event()
        self._timer: asyncio.TimerHandle | None = None
        self._paused = False

    def send(self, deed: Callable[[], object]) -> None:
        """Carry out one input, such as a call of `stack.act`, after those before it."""
        self._inputs.append(deed)
        self.settle()

    def pause(self, paused: bool) -> None:
        """Stop the job while nobody waits for it. It starts afresh afterwards."""
        self._paused = paused
        self.settle()

    def close(self) -> None:
        self._stop.set()
        self._paused = True
        self.stack.close_all()

    def settle(self) -> None:
        """Take the inputs that need not wait, match the work to the activity, and tell the view."""
        stack = self.stack
        while self._inputs and stack.activities and not (stack.job and stack.job.holds_input):
            self._inputs.popleft()()
        wanted = None if self._paused else stack.job
        if self._job is not None and self._job is not wanted:
            self._stop.set()
        elif self._job is None and wanted is not None:
            self._start(wanted)
        if self._timer:
            self._timer.cancel()
        delay = stack.activities[-1].wake_in() if stack.activities else None
        self._timer = None if delay is None else self._loop.call_later(delay, self._wake)
        self._changed()

    def _start(self, job: Job[Any]) -> None:
        self._job, self._stop = job, (stop := threading.Event())

        def hear(report: object) -> None:
            if not stop.is_set():
                job.progress(report)
                self.settle()

        def report(value: object) -> None:
            if not stop.is_set():
                self._loop.call_soon_threadsafe(hear, value)

        def ended(future: "asyncio.Future[Any]") -> None:
            self._job = None
            if not stop.is_set():
                self.stack.finish(job, future.result)
            elif not future.cancelled():
                future.exception()  # Or asyncio would log Stopped as never retrieved.
            if self.stack.activities:
                self.settle()

        self._loop.run_in_executor(self._pool, job.work, stop, report).add_done_callback(ended)

    def _wake(self) -> None:
        if self.stack.activities:
            self.stack.activities[-1].wake()
            self.settle()
