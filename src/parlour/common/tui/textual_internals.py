"""Every use of Textual's private names, and the reason for its tight pin.

They keep tracebacks off the screen, and mend the driver for old terminals, bad bytes and hang-ups.
"""

import codecs
import contextlib
import os
import re
import select
import signal
import sys
from collections.abc import Callable
from typing import Any, cast

from rich.console import RenderableType
from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.message import Message
from textual.screen import Screen

from parlour.common.signals import handling
from parlour.common.terminal import ascii_only
from parlour.common.tui.ascii import plain_drawing, plain_text

_CLEAR = "\x1b[0m\x1b[H\x1b[2J"
# Draws a sign of ambiguous width, asks where the cursor has got to, and rubs the sign out.
_WIDTH_PROBE = "\x1b[2;1H\u25cb\x1b[6n\x1b[2;1H\x1b[K"
_OLD_MOUSE = re.compile(rb"\x1b\[M(.{0,3})", re.DOTALL)
# With the kitty keyboard protocol on, some terminals no longer compose accented letters.
# Asking for in-band resizing leads Textual to turn on a mouse mode that it never turns off.
_UNWANTED = re.compile(r"\x1b\[(>\d+u|<u|\?2048\$p)")
# What the Linux console and a VT100 may print instead of obeying.
_MODERN = re.compile(r"\x1b\[((>\d+|<)u|\?\d+\$p|\?(100\d|101\d|2004)[hl])|\x1b\]22;\w*\x07")
_SQUARE_CORNERS = str.maketrans("╭╮╰╯", "┌┐└┘")  # Console fonts have no round ones.


class WideSigns(Message):
    """The terminal draws signs of ambiguous width two cells wide."""


class _Terminal:
    """Standard output, which may be hung up at any moment."""

    def write(self, text: str) -> None:
        data = text.encode(errors="replace")
        with contextlib.suppress(OSError):
            while data:
                data = data[os.write(1, data) :]

    def flush(self) -> None:
        """Nothing is held back."""


def _as_sgr_mouse(report: re.Match[bytes]) -> bytes:
    """The oldest kind of mouse report, whose raw bytes would pass for keys, in today's form."""
    if len(report[1]) < 3 or min(report[1]) < 32:
        return b""
    button, x, y = (byte - 32 for byte in report[1])
    return b"\x1b[<0;%d;%dm" % (x, y) if button == 3 else b"\x1b[<%d;%d;%dM" % (button, x, y)


class InternalsApp(App[None]):
    """Gives a subclass what Textual has no public way to do."""

    failure: Exception | None = None
    """What ended the app. Textual would print a traceback."""
    has_drawn = False
    too_small = False
    """While it is, screens are kept from the terminal."""

    def write_to_terminal(self, text: str) -> None:
        if self._driver is not None:
            self._driver.write(text)

    def action_suspend_process(self) -> None:
        if suspend := getattr(self._driver, "suspend", None):
            suspend()

    def get_driver_class(self) -> type[Driver]:
        if sys.platform != "win32":
            return TerminalDriver
        return super().get_driver_class()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        self.has_drawn = self.has_drawn or renderable is not None
        if not self.too_small:
            super()._display(screen, renderable)

    def _handle_exception(self, error: Exception) -> None:
        if not self.is_headless:
            self.failure, error = self.failure or error, Exception("kept as the app's failure")
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        if self.is_headless:
            super()._fatal_error()
        else:
            self._close_messages_no_wait()


if sys.platform != "win32":
    import termios

    from textual.drivers.linux_driver import LinuxDriver

    class TerminalDriver(LinuxDriver):
        """Sends only what the terminal understands, and survives whatever it sends back."""

        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options)
            self._file = cast(Any, _Terminal())
            self._basic = os.environ.get("TERM", "").startswith(("vt", "linux"))
            self._respell: Callable[[str], str] = plain_text if ascii_only() else str

        def write(self, data: str) -> None:
            if self._basic:
                data = _MODERN.sub("", data).translate(_SQUARE_CORNERS)
                # There may be no second screen to switch to.
                data = data.replace("\x1b[?1049", f"{_CLEAR}\x1b[?1049")
            elif _UNWANTED.fullmatch(data):
                return
            super().write(self._respell(data))

        def start_application_mode(self) -> None:
            super().start_application_mode()  # type: ignore[no-untyped-call]
            if self._respell is str and self._key_thread and self._key_thread.is_alive():
                self.write(_WIDTH_PROBE)

        def suspend(self, process: int = 0) -> None:
            """Give the terminal back, stop the whole job or one process, and go on after `fg`.

            Where no shell could ever say `fg`, the system ignores SIGTSTP and we go on at once.
            """
            self.suspend_application_mode()
            with handling(("SIGTSTP", "SIGTERM", "SIGHUP"), signal.SIG_DFL):
                os.kill(process, signal.SIGTSTP)
                with contextlib.suppress(termios.error):
                    termios.tcdrain(self.fileno)  # After `bg`, this stops us again.
            self.resume_application_mode()

        def _sigtstp_application(self, *_: object) -> None:
            self._loop.call_soon_threadsafe(self.suspend, os.getpid())

        def _sigcont_application(self, *_: object) -> None:
            """Textual would set the terminal up a second time, and forget how it was at first."""

        def _get_terminal_size(self) -> tuple[int, int]:
            # Textual prefers COLUMNS and LINES, which do not follow the window.
            with contextlib.suppress(OSError):
                columns, lines = os.get_terminal_size(self.fileno)
                return columns or 80, lines or 24
            return 80, 24

        def process_message(self, message: Message) -> None:
            if isinstance(message, events.CursorPosition):
                if (message.x, message.y) == (2, 1):
                    self._respell = plain_drawing
                    self.send_message(WideSigns())
            else:
                super().process_message(message)

        def run_input_thread(self) -> None:
            parser = XTermParser()
            decode = codecs.getincrementaldecoder("utf-8")(errors="ignore").decode
            while not self.exit_event.is_set():
                if select.select([self.fileno], [], [], 0.05)[0]:
                    try:
                        data = os.read(self.fileno, 4096)
                    except OSError:
                        data = b""
                    if not data:
                        self.send_message(events.Key("ctrl+d", None))
                        return
                    if text := decode(_OLD_MOUSE.sub(_as_sgr_mouse, data)):
                        for message in parser.feed(text):
                            self.process_message(message)
                for message in parser.tick():
                    self.process_message(message)
