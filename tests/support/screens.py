"""Each full screen: how to open it, and a key that leaves a mark which must not be lost."""

import contextlib
from typing import NamedTuple

from support.terminal import Terminal


class FullScreen(NamedTuple):
    command: str
    ready: str
    keys: str
    mark: str

    def begin(self, terminal):
        terminal.wait_for(self.ready)
        assert self.mark not in terminal.text
        terminal.send(self.keys)
        terminal.wait_for(self.mark)

    @contextlib.contextmanager
    def under_way(self, **options):
        """A Terminal in which the keys have been pressed."""
        with Terminal(*self.command.split(), **options) as terminal:
            self.begin(terminal)
            yield terminal


SCREENS = {
    "menu": FullScreen("parlour", "$ gomoku", "j", "$ gomoku --resume"),
}
