"""Trouble that does not stop play: said once, wherever the player is looking."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator

from parlour.common.command import notify

_said: set[str] = set()
_unseen: list[str] = []
_screens: list[Callable[[str], object]] = []


def notice(message: object) -> None:
    """Tell the player, unless they have been told already.

    The message goes to the full screen if one is up. If not, it goes to standard error, and a
    full screen that opens later repeats it.
    """
    text = str(message)
    if text in _said:
        return
    _said.add(text)
    if _screens:
        _screens[-1](text)
    else:
        _unseen.append(text)
        with contextlib.suppress(OSError):
            notify(os.path.basename(sys.argv[0]), text)


@contextlib.contextmanager
def shown_by(show: Callable[[str], object]) -> Iterator[None]:
    """Send notices to a full screen, starting with those that it is about to cover."""
    while _unseen:
        show(_unseen.pop(0))
    _screens.append(show)
    try:
        yield
    finally:
        _screens.pop()
