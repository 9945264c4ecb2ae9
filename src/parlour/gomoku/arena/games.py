"""What the referee is given for a game, and what it hands back. All of it can be pickled."""

from enum import StrEnum
from typing import NamedTuple

from parlour.gomoku.gomocup.spec import EngineSpec
from parlour.gomoku.rules import Colour, Point, Rule


class Ending(StrEnum):
    FIVE = "five"
    FOUL = "foul"
    RESIGNATION = "resignation"
    FULL_BOARD = "full board"
    MOVE_LIMIT = "move limit"
    TIME = "time"
    CRASH = "crash"
    FLOOD = "flood"
    ILLEGAL_MOVE = "illegal move"
    REFUSAL = "refusal"


FORFEITS = (Ending.TIME, Ending.CRASH, Ending.FLOOD, Ending.ILLEGAL_MOVE, Ending.REFUSAL)


class Conditions(NamedTuple):
    """What holds for every game of a match."""

    size: int = 19
    rule: Rule = Rule.FREESTYLE
    grace: float = 1.0
    """Seconds by which a move may overrun its limit or the clock."""
    startup: float = 10.0
    """Seconds for a program to get ready."""
    draw_after: int | None = None
    """Stones on the board at which a game is drawn."""


class ScheduledGame(NamedTuple):
    """A game to play. Games 1 and 2 share an opening, with the colours exchanged, and so on."""

    number: int
    engines: tuple[EngineSpec, EngineSpec]
    """Black and White."""
    opening: tuple[Point, ...]
    conditions: Conditions
    log: bool = False


class PlayedGame(NamedTuple):
    """A game that was played."""

    scheduled: ScheduledGame
    moves: tuple[Point, ...]
    """Those after the opening."""
    seconds: tuple[float, ...]
    """The time of each move, and of a last one that came too late."""
    winner: Colour | None
    ending: Ending
    detail: str = ""
    transcript: tuple[str, ...] = ()

    def points(self, colour: Colour) -> float:
        return 0.5 if self.winner is None else float(self.winner is colour)

    def times(self, colour: Colour) -> tuple[float, ...]:
        return self.seconds[(len(self.scheduled.opening) + colour) % 2 :: 2]
