"""A program under the referee's control, spoken to in lines and never trusted."""

import contextlib
import os
import select
import signal
import subprocess
import threading
import time
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from parlour.common.errors import reason
from parlour.gomoku.arena.fixtures import Ending

FLOOD_BYTES = 4 << 20
FLOOD_LINES = 50_000

_MAX_LINE = 4096
_START_TIME = 19  # Among the fields of /proc/PID/stat that follow the name.
_PULSE = 0.1  # Seconds between looks at whether the match or the program has ended.
# The guard leads the program's process group, and kills it if the referee dies, however it dies.
_GUARD = ("/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0")


class ForfeitError(Exception):
    """A program has lost its game off the board."""

    def __init__(self, ending: Ending, detail: str) -> None:
        super().__init__(detail)
        self.ending = ending


class CalledOffError(Exception):
    """The match ended during this game."""


class Process:
    """Deadlines are by time.monotonic. A missed one raises TimeoutError."""

    def __init__(self, command: Sequence[str], called_off: threading.Event) -> None:
        self._called_off = called_off
        self._lines: deque[bytes] = deque()
        self._partial = self._complaints = b""
        self._bytes_read = self._lines_read = 0
        self._strays: dict[int, bytes] = {}
        with contextlib.ExitStack() as stack:
            pipe = subprocess.PIPE
            guard = stack.enter_context(subprocess.Popen(_GUARD, stdin=pipe, process_group=0))
            try:
                self._child = subprocess.Popen(
                    command,
                    bufsize=0,
                    stdin=pipe,
                    stdout=pipe,
                    stderr=pipe,
                    process_group=guard.pid,
                )
            except OSError as error:
                raise ForfeitError(Ending.CRASH, f"cannot start: {reason(error)}") from None
            stack.enter_context(self._child)
            stack.callback(self._kill, guard.pid)
            self._resources = stack.pop_all()
        assert self._child.stdin and self._child.stdout and self._child.stderr
        self._input, self._output = self._child.stdin.fileno(), self._child.stdout.fileno()
        self._errors = self._child.stderr.fileno()
        os.set_blocking(self._input, False)
        self._poll = select.poll()
        self._poll.register(self._output, select.POLLIN)
        self._poll.register(self._errors, select.POLLIN)
        self._unsent = b""
        self._silent = False

    def send(self, lines: Sequence[str]) -> None:
        """Start a request. What the pipe cannot take now goes out while the answer is awaited."""
        self._bytes_read, self._lines_read = 0, len(self._lines)
        self._unsent += "".join(f"{line}\n" for line in lines).encode(errors="replace")
        self._write()

    def read(self, deadline: float) -> str:
        """The next line that is not empty."""
        while not self._lines:
            if self._called_off.is_set():
                raise CalledOffError
            if self._silent:
                raise ForfeitError(Ending.CRASH, self._last_words())
            left = deadline - time.monotonic()
            self._receive(max(0, min(left, _PULSE)))
            if left <= 0 and not self._lines:
                raise TimeoutError
        return self._lines.popleft()[:_MAX_LINE].decode(errors="replace").strip()

    def settle(self, deadline: float) -> None:
        """Wait until the program has nothing left to do."""
        while time.monotonic() < deadline and _is_busy(self._child.pid):
            time.sleep(0.001)

    def close(self, patience: float = 0) -> None:
        """End the input, allow some seconds to exit, then kill the program and all it started."""
        with self._resources:
            assert self._child.stdin
            self._strays = _descendants(self._child.pid) if self._child.poll() is None else {}
            self._child.stdin.close()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._child.wait(patience)

    def _kill(self, group: int) -> None:
        os.killpg(group, signal.SIGKILL)
        self._child.kill()
        for stray, birth in self._strays.items():
            if birth and _birth(stray) == birth:
                with contextlib.suppress(OSError):
                    os.kill(stray, signal.SIGKILL)

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._input, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent = b""  # Reading will tell what became of it.

    def _receive(self, seconds: float) -> None:
        if self._unsent:
            self._write()
        ready = self._poll.poll(seconds * 1000)
        # A child of a dead program can keep the pipe open.
        if not ready and self._child.poll() is not None and not self._poll.poll(0):
            self._silent = True
        for pipe, _ in ready:
            data = os.read(pipe, 1 << 16)
            self._bytes_read += len(data)
            if not data:
                self._poll.unregister(pipe)
            if pipe == self._errors:
                self._complaints = (self._complaints + data)[-_MAX_LINE:]
                continue
            self._silent = not data
            *lines, rest = (self._partial + (data or b"\n")).replace(b"\r", b"\n").split(b"\n")
            self._partial = rest[:_MAX_LINE]
            self._lines.extend(line for line in lines if line.strip())
            self._lines_read += len(lines)
        if self._bytes_read > FLOOD_BYTES or self._lines_read > FLOOD_LINES:
            extent = f"{FLOOD_BYTES >> 20} MiB or {FLOOD_LINES:,} lines"
            raise ForfeitError(Ending.FLOOD, f"wrote over {extent} for one answer")

    def _last_words(self) -> str:
        try:
            status = self._child.wait(1)
            fate = f"exited with status {status}" if status >= 0 else f"died of signal {-status}"
        except subprocess.TimeoutExpired:
            fate = "closed its output"
        if self._errors in dict(self._poll.poll(0)):
            self._complaints += os.read(self._errors, 1 << 16)
        last = self._complaints.decode(errors="replace").strip().splitlines()[-1:]
        return ": ".join([fate, *last])[:200]


def _status(folder: str) -> list[bytes]:
    """The fields of a process's or thread's `stat` that follow its name; none if it has gone."""
    try:
        with open(f"{folder}/stat", "rb", buffering=0) as file:
            return file.read(_MAX_LINE).rpartition(b") ")[2].split()
    except OSError:
        return []


def _threads(pid: int) -> list[str]:
    try:
        return [f"/proc/{pid}/task/{thread}" for thread in os.listdir(f"/proc/{pid}/task")]
    except OSError:
        return []


def _is_busy(pid: int) -> bool:
    return any(_status(thread)[:1] == [b"R"] for thread in _threads(pid))


def _birth(pid: int) -> bytes:
    """Tells a process from a later one with its number. Not every Python has os.pidfd_open."""
    status = _status(f"/proc/{pid}")
    return status[_START_TIME] if status else b""


def _descendants(pid: int) -> dict[int, bytes]:
    """The processes below one, which may have left its group, each with its birth."""
    found: dict[int, bytes] = {}
    for thread in _threads(pid):
        with contextlib.suppress(OSError):
            for child in map(int, Path(thread, "children").read_text().split()):
                found |= {child: _birth(child), **_descendants(child)}
    return found
