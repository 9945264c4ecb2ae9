"""Facts about the terminal, and text that is safe to send to it."""

import os
import sys

_CONTROLS = [*range(0x20), *range(0x7F, 0xA0)]
_REORDERING = [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_SURROGATES = range(0xD800, 0xE000)
_HARMLESS: dict[int, str | None] = {
    **dict.fromkeys([*_CONTROLS, *_SURROGATES], "?"),
    **dict.fromkeys(_REORDERING),
    **dict.fromkeys(map(ord, "\t\n\r\u2028\u2029"), " "),
}


def harmless(text: str) -> str:
    """One line with nothing in it that a terminal would obey."""
    return text.translate(_HARMLESS)


def can_draw() -> bool:
    """Whether a full screen is possible. Line mode serves where it is not."""
    if not (sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    return os.environ.get("TERM", "") != "dumb"


def ascii_only() -> bool:
    """Whether the user's locale or terminal rules out drawing with anything but ASCII."""
    if os.environ.get("PARLOUR_ASCII") or os.environ.get("TERM", "").startswith("vt"):
        return True
    # Python turns a C locale into LC_CTYPE=C.UTF-8 and, only then, enters UTF-8 mode unasked.
    coerced = sys.flags.utf8_mode and os.environ.get("LC_CTYPE") == "C.UTF-8"
    names = ("LC_ALL", "LANG") if coerced else ("LC_ALL", "LC_CTYPE", "LANG")
    locale = next((os.environ[name] for name in names if os.environ.get(name)), "")
    return locale in ("C", "POSIX") or "utf" not in getattr(sys.__stdout__, "encoding", "").lower()
