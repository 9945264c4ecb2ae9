"""Running a command on a real pty, with a terminal emulator at the other end."""

import contextlib
import os
import re
import select
import signal
import struct
import subprocess
import sys
import time

import pyte
import pytest

from support.pipes import PATIENCE, command_line, environment

if sys.platform != "win32":
    import fcntl
    import termios
    import tty

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
ESCAPE, RETURN = "\x1b", "\r"
# Sequences that a real terminal ignores if it does not know them, and that pyte would print.
_UNKNOWN = re.compile(rb"\x1b\[([<>]\d*u|\?\d+\$p)")
_MODE = re.compile(rb"\x1b\[\?(\d+)([hl])")
_ON_AT_FIRST = {7, 25}  # Line wrap, and a visible cursor.


class Terminal:
    """A command in a terminal window.

        with Terminal("gomoku", "-u", size=(80, 24), env={"NO_COLOR": "1"}) as terminal:
            terminal.wait_for("Black to move")
            terminal.send(" Q")
            assert terminal.wait() == 0
            terminal.assert_restored()

    `text` and `lines` are what the screen shows, `screen.buffer[y][x]` has each cell's colours,
    and `output` is every byte so far. Never sleep: wait for what should appear.
    """

    def __init__(self, command, *arguments, size=(80, 24), env=None, cwd=None, prepare=None):
        if sys.platform == "win32":
            pytest.skip("no POSIX terminal")
        self.screen = pyte.Screen(*size)
        self.screen.write_process_input = self.send
        self.output = b""
        self.heard_at = None
        self._stream = pyte.ByteStream(self.screen)
        self._master, self._slave = os.openpty()
        self._set_size(*size)
        self._attributes = termios.tcgetattr(self._slave)
        # Otherwise ^C and ^Z discard whatever output happens to be unread.
        self._attributes[tty.LFLAG] |= termios.NOFLSH
        termios.tcsetattr(self._slave, termios.TCSANOW, self._attributes)

        def take_terminal():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            for number in (signal.SIGINT, signal.SIGHUP, signal.SIGQUIT):
                signal.signal(number, signal.SIG_DFL)
            if prepare:
                prepare()

        self.process = subprocess.Popen(
            command_line(command, *arguments),
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env=environment(env),
            cwd=cwd,
            start_new_session=True,
            preexec_fn=take_terminal,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.hang_up()
        os.close(self._slave)

    @property
    def lines(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return ["".join(row[x].data for x in range(self.screen.columns)) for row in rows]

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.lines)

    def send(self, keys):
        """Type text or bytes."""
        os.write(self._master, keys.encode() if isinstance(keys, str) else keys)

    def click(self, x, y):
        """Click the cell in column x of row y, both counted from 0."""
        self.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)

    def hang_up(self):
        """Close the window."""
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def read(self, timeout=0.05):
        """Take in what the command has written, and say whether there was any."""
        if self._master is None:
            time.sleep(timeout)
            return False
        if not select.select([self._master], [], [], timeout)[0]:
            return False
        data = os.read(self._master, 1 << 16)
        self.heard_at = time.perf_counter()
        self.output += data
        self._stream.feed(_UNKNOWN.sub(b"", data))
        return True

    def wait_for(self, wanted, timeout=PATIENCE):
        """Wait until the screen shows a string or compiled pattern, or a function returns true."""

        def found():
            if callable(wanted):
                return wanted()
            return wanted in self.text if isinstance(wanted, str) else wanted.search(self.text)

        deadline = time.monotonic() + timeout
        while not (result := found()):
            ended = self.process.poll() is not None
            if (not self.read() and ended and not found()) or time.monotonic() > deadline:
                raise AssertionError(f"{wanted!r} never came. The screen:\n{self.text}")
        return result

    def settle(self, quiet=0.3):
        """Wait until nothing has been drawn for a while. For pictures; tests use `wait_for`."""
        deadline = time.monotonic() + 10 * quiet
        while self.read(quiet) and time.monotonic() < deadline:
            pass

    def wait(self, timeout=PATIENCE):
        """Wait for the command to end, and return its status. A traceback fails the test."""
        self.wait_for(lambda: self.process.poll() is not None, timeout)
        while self.read(0):
            pass
        assert b"Traceback" not in self.output, self.text
        return self.process.returncode

    @property
    def restored(self):
        """Whether echo, the cursor, the mouse and the main screen are as the command found them."""
        modes = {int(mode): state == b"h" for mode, state in _MODE.findall(self.output)}
        as_found = all(on == (mode in _ON_AT_FIRST) for mode, on in modes.items())
        return as_found and termios.tcgetattr(self._master) == self._attributes

    def assert_restored(self):
        assert self.restored, self.output[-300:]

    def _set_size(self, columns, rows):
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
