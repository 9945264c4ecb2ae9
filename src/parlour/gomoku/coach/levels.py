"""Ten levels of play. The weaker ones look less far ahead and overlook things, as people do."""

import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from parlour.gomoku.coach.threats import five_points, near_stones
from parlour.gomoku.engine import Analysis, Engine, Limits, Line, Stop
from parlour.gomoku.rules import Colour, Point, Position
from parlour.gomoku.rules.points import by_colour

MIN_LEVEL = 1
MAX_LEVEL = 10
FRIENDLY_LEVEL = 3
"""Where a person starts."""


class Style(NamedTuple):
    """How a level below full strength thinks."""

    name: str
    nodes: int
    depth: int | None
    choices: int
    """How many of the best moves it picks from."""
    spread: int
    """A move that scores this much less than another is picked e times less often."""
    oversight: float
    """The chance that it leaves a given stone out of its reckoning."""


STYLES = {
    1: Style("Beginner", 300, 1, 6, 250, 0.60),
    2: Style("Learner", 300, 1, 4, 120, 0.32),
    3: Style("Casual", 300, 2, 3, 70, 0.15),
    4: Style("Keen", 400, 3, 3, 40, 0.06),
    5: Style("Steady", 400, 5, 2, 20, 0.025),
    6: Style("Club", 160, None, 1, 0, 0.0),
    7: Style("Strong", 520, None, 1, 0, 0.0),
    8: Style("Expert", 2_100, None, 1, 0, 0.0),
    9: Style("Master", 11_000, None, 1, 0, 0.0),
}


def level_name(level: int) -> str:
    return STYLES[level].name if level < MAX_LEVEL else "Full strength"


def choose_move(
    engine: Engine,
    position: Position,
    level: int,
    limits: Limits,
    rng: Random,
    stop: Stop | None = None,
    progress: Callable[[Analysis], None] | None = None,
) -> Analysis:
    """The move of a level, as `best`. Every level takes a win in one and blocks one.

    Level 10 is the engine under `limits`. The others are bound by their own nodes, and keep the
    time in `limits` only so that they cannot lose on the clock. A level that overlooked a stone
    reports its move and its opinion, but no continuation and no proof.
    """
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


def _worth_a_look(position: Position, limits: Limits) -> list[Point]:
    """A win, or else a block of one, or else any point near the stones."""
    me = position.to_move
    for points in (five_points(position, me), five_points(position, me.other)):
        if allowed := _allowed(position, points, limits):
            return allowed[:1]
    return _allowed(position, near_stones(position), limits)


def _allowed(position: Position, points: list[Point], limits: Limits) -> list[Point]:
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


def _pick(lines: tuple[Line, ...], spread: int, rng: Random) -> Line:
    best = lines[0]
    if len(lines) == 1 or best.win_in is not None:
        return best
    open_lines = [line for line in lines if line.win_in is None]
    weights = [math.exp(min(line.score - best.score, 0) / spread) for line in open_lines]
    return rng.choices(open_lines, weights)[0]
