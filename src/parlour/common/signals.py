"""Signal handlers that last for a block."""

import contextlib
import signal
from collections.abc import Callable, Iterable, Iterator
from types import FrameType


@contextlib.contextmanager
def handling(
    names: Iterable[str], handler: Callable[[int, FrameType | None], object] | signal.Handlers
) -> Iterator[None]:
    """Handle those of the named signals that this system has, then put the old handlers back."""
    with contextlib.ExitStack() as stack:
        for name in names:
            if number := getattr(signal, name, None):
                stack.callback(signal.signal, number, signal.signal(number, handler))
        yield
