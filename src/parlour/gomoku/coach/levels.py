"""Ten levels of play. The weaker ones look less far ahead and overlook things, as people do."""

import math
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from parlour.common.message import InContext, Message
from parlour.gomoku.coach.threats import five_points, near_stones
from parlour.gomoku.rules import Colour, IllegalMoveError, Point, Position
from parlour.gomoku.rules.arguments import whole_number
from parlour.gomoku.rules.points import by_colour
from parlour.gomoku.rules.position import checked_position

# Many pages only name the levels, so the engine is not loaded until one of them plays.
if TYPE_CHECKING:
    from parlour.gomoku.engine import Analysis, Engine, Limits, Line, Stop

MIN_LEVEL = 1
MAX_LEVEL = 10
FRIENDLY_LEVEL = 3
"""Where a person starts."""
FULL_STRENGTH_NODES = 1_000_000
"""Level 10's search where it must not depend on the machine: in the API, and in a rating."""


class Style(NamedTuple):
    """How a level below full strength thinks."""

    name: Message
    nodes: int
    depth: int | None = None
    choices: int = 1
    """How many of the best moves it picks from."""
    spread: int = 0
    """A move that scores this much less than another is picked e times less often."""
    oversight: float = 0.0
    """The chance that it leaves a given stone out of its reckoning."""


STYLES = {
    1: Style(
        InContext("level", "Beginner"), nodes=300, depth=1, choices=6, spread=250, oversight=0.60
    ),
    2: Style(
        InContext("level", "Learner"), nodes=300, depth=1, choices=4, spread=120, oversight=0.32
    ),
    3: Style(
        InContext("level", "Casual"), nodes=300, depth=2, choices=3, spread=70, oversight=0.15
    ),
    4: Style(InContext("level", "Keen"), nodes=400, depth=3, choices=3, spread=40, oversight=0.06),
    5: Style(
        InContext("level", "Steady"), nodes=400, depth=5, choices=2, spread=20, oversight=0.025
    ),
    6: Style(InContext("level", "Club"), nodes=70),
    7: Style(InContext("level", "Strong"), nodes=330),
    8: Style(InContext("level", "Expert"), nodes=1_200),
    9: Style(InContext("level", "Master"), nodes=5_600),
}


class Level:
    """One of the ten levels as a player: call it with a Position, and it returns a Point.

    Two of them with the same seed give the same moves to the same series of positions, on any
    machine. A seed of None varies the play. Only levels 1 to 5 have chance in their play.
    """

    def __init__(
        self, level: int, seed: int | None = 0, *, full_nodes: int = FULL_STRENGTH_NODES
    ) -> None:
        """`full_nodes` is how far level 10 searches. The other levels have limits of their own."""
        from parlour.gomoku.engine import Engine, Limits

        self.level = checked_level(level)
        self._rng = Random(None if seed is None else whole_number(seed, "a whole number as seed"))
        self._limits = Limits(nodes=full_nodes, play=True)
        self._engine = Engine(hash_mib=16 if self.level > 8 else 1)

    def __call__(self, position: Position) -> Point:
        if checked_position(position).outcome:
            raise IllegalMoveError(Message("the game is over"))
        analysis = choose_move(self._engine, position, self.level, self._limits, self._rng)
        # When every move is a foul, one must still be played.
        return analysis.best or next(position.empty_points())

    def __repr__(self) -> str:
        return f"<Level {self.level}: {level_name(self.level)}>"


def checked_level(value: object) -> int:
    level = whole_number(value, "a whole number for the level")
    if not MIN_LEVEL <= level <= MAX_LEVEL:
        raise ValueError(f"there is no level {level}; the levels are {MIN_LEVEL} to {MAX_LEVEL}")
    return level


def level_name(level: int) -> Message:
    return STYLES[level].name if level < MAX_LEVEL else InContext("level", "Full strength")


def choose_move(
    engine: "Engine",
    position: Position,
    level: int,
    limits: "Limits",
    rng: Random,
    stop: "Stop | None" = None,
    progress: Callable[["Analysis"], None] | None = None,
) -> "Analysis":
    """The move of a level, as `best`. Every level takes a win in one and blocks one.

    Level 10 is the engine under `limits`. The others are bound by their own nodes, and keep the
    time in `limits` only so that they cannot lose on the clock. A level that overlooked a stone
    reports its move and its opinion, but no continuation and no proof.
    """
    from parlour.gomoku.engine import Line

    if level >= MAX_LEVEL:
        return engine.analyse(position, limits, stop, progress)
    style = STYLES[level]
    limits = limits._replace(nodes=style.nodes, depth=style.depth, lines=style.choices)
    engine.clear()  # Or a level would remember what a hint had found.
    moves = [] if position.outcome else _worth_a_look(position, limits)
    if not moves:
        return engine.analyse(position, limits._replace(lines=1), stop, progress)
    seen = _as_seen(position, style.oversight, rng) if len(moves) > 1 else position
    if style.choices > 1:
        limits = limits._replace(moves=moves, play=False)
    analysis = engine.analyse(seen, limits, stop, progress if seen is position else None)
    if not analysis.lines:
        return engine.analyse(position, limits._replace(lines=1), stop, progress)
    line = _pick(analysis.lines, style.spread, rng)
    if seen is not position:
        line = Line(line.moves[:1], line.score)
    return analysis._replace(lines=(line,))


def _worth_a_look(position: Position, limits: "Limits") -> list[Point]:
    """A win, or else a block of one, or else any point near the stones."""
    me = position.to_move
    for points in (five_points(position, me), five_points(position, me.other)):
        if allowed := _allowed(position, points, limits):
            return allowed[:1]
    return _allowed(position, near_stones(position), limits)


def _allowed(position: Position, points: list[Point], limits: "Limits") -> list[Point]:
    return [
        point
        for point in points
        if (limits.moves is None or point in limits.moves)
        and (position.to_move is Colour.WHITE or not position.foul(point))
    ]


def _as_seen(position: Position, oversight: float, rng: Random) -> Position:
    """The position less the stones that are overlooked. The last two are always in mind.

    The more stones a threat rests on, the likelier it is missed: so long and crossing threats
    slip by far more often than a plain three.
    """
    missed = {point for point in list(position.stones)[:-2] if rng.random() < oversight}
    if not missed:
        return position
    black, white = by_colour({p: owner for p, owner in position.stones.items() if p not in missed})
    seen = Position(
        position.size, position.rule, black=black, white=white, to_move=position.to_move
    )
    return position if seen.outcome else seen


def _pick(lines: tuple["Line", ...], spread: int, rng: Random) -> "Line":
    best = lines[0]
    if len(lines) == 1 or best.win_in is not None:
        return best
    open_lines = [line for line in lines if line.win_in is None]
    weights = [math.exp(min(line.score - best.score, 0) / spread) for line in open_lines]
    return rng.choices(open_lines, weights)[0]
