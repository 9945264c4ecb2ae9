"""What goes into a search, and what comes out."""

import math
from collections.abc import Collection
from typing import NamedTuple, Protocol

from parlour.gomoku.engine.constants import SCORE_SCALE
from parlour.gomoku.rules import Point


class Stop(Protocol):
    """A signal to end a search, such as a threading.Event."""

    def is_set(self) -> bool: ...


class Limits(NamedTuple):
    """A search ends at the first limit that it meets. With none, it runs until stopped."""

    time: float | None = None
    """Seconds for this move, at most."""
    nodes: int | None = None
    depth: int | None = None
    clock: float | None = None
    """Seconds left for the whole game, of which the engine takes a share."""
    increment: float = 0.0
    """Seconds that each move adds to the clock."""
    lines: int = 1
    """How many best moves to score."""
    moves: Collection[Point] | None = None
    """Consider only these moves."""
    play: bool = False
    """Only the move is wanted, so answer at once where it is forced or clear."""


class Line(NamedTuple):
    """A move with its expected continuation, seen by the side to move."""

    moves: tuple[Point, ...]
    score: int
    """200 times the log-odds of winning."""
    win_in: int | None = None
    """Plies to the end: positive for a win, negative for a loss, None unless proven."""

    @property
    def win_chance(self) -> float:
        """The expected result from 0 to 1 in the engine's own games, a draw counting a half."""
        if self.win_in is not None:
            return float(self.win_in > 0)
        return 1 / (1 + math.exp(-self.score / SCORE_SCALE))


class Analysis(NamedTuple):
    """The best lines, best first. There are none if the game is over or every move is a foul."""

    lines: tuple[Line, ...]
    depth: int
    nodes: int
    seconds: float

    @property
    def best(self) -> Point | None:
        return self.lines[0].moves[0] if self.lines else None

    @property
    def win_in(self) -> int | None:
        return self.lines[0].win_in if self.lines else None
