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
    "gomoku": FullScreen("gomoku --level 1", "Black or white?", "bll ", "M10"),
    "hangman": FullScreen("hangman --pack common --seed 1", "Turns left: 7", "z", "Turns left: 6"),
    "reverse": FullScreen(
        "hangman --reverse --pack common", "How many letters", "6\r", "I guess '"
    ),
    "puzzle": FullScreen("parlour puzzle --hard --seed 1", "to play", "i", "Look "),
    "learn": FullScreen("parlour learn", "Five in a row", "]", "Fours, 1 of"),
    "study": FullScreen("parlour study", "Black to move", " ", "White to move"),
}
