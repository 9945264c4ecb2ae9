"""Finding stones that leave neither side ahead."""

import math
import random
import time
from collections.abc import Iterable, Sequence

from parlour.gomoku.engine import Engine, Limits, Stop
from parlour.gomoku.rules import Point, Position

Stones = tuple[Point, ...]

DECIDED = 10_000
"""The score of a proven win, beyond any estimate."""

_CANDIDATES = 81
_CULL = 3  # One candidate in this many goes on to the next round.
_CLOCK_SHARE = 0.1


def score(engine: Engine, position: Position, limits: Limits, stop: Stop | None = None) -> int:
    """How well the side to move stands in a game that is not over."""
    analysis = engine.analyse(position, limits, stop)
    if not analysis.lines:
        return -DECIDED
    if analysis.win_in is not None:
        return DECIDED if analysis.win_in > 0 else -DECIDED
    return analysis.lines[0].score


def share(limits: Limits, part: float) -> Limits:
    """A part of what one decision may spend. Limits with no time or nodes stand for a second."""
    seconds = limits.time
    if limits.clock is not None:
        seconds = min(math.inf if seconds is None else seconds, limits.clock * _CLOCK_SHARE)
    if seconds is None and limits.nodes is None:
        seconds = 1.0
    return Limits(
        time=None if seconds is None else seconds * part,
        nodes=None if limits.nodes is None else max(1, int(limits.nodes * part)),
        depth=limits.depth,
    )


def near(position: Position, centres: Iterable[Point], reach: int) -> list[Point]:
    """The empty points within reach of any of the centres."""
    steps = range(-reach, reach + 1)
    points = {Point(x + dx, y + dy) for x, y in centres for dx in steps for dy in steps}
    return sorted(p for p in points if position.contains(p) and p not in position.stones)


def level(
    engine: Engine,
    position: Position,
    count: int,
    limits: Limits,
    rng: random.Random,
    stop: Stop | None = None,
    *,
    lead: int = 0,
) -> Stones:
    """The next `count` moves that bring the side to move nearest to a score of `lead`.

    There are none if every try ends the game.
    """
    middle = Point(position.size // 2, position.size // 2)
    points = near(position, position.stones, 4) or near(position, [middle], position.size)
    if limits.moves is not None:
        points = [point for point in points if point in limits.moves]
    if len(points) < count:
        return ()
    tries = dict.fromkeys(tuple(rng.sample(points, count)) for _ in range(4 * _CANDIDATES))
    return most_level(engine, position, list(tries), limits, stop, lead=lead)


def most_level(
    engine: Engine,
    position: Position,
    candidates: Sequence[Stones],
    limits: Limits,
    stop: Stop | None = None,
    *,
    lead: int = 0,
) -> Stones:
    """The best of some continuations, by rounds of ever fewer and longer searches."""
    budget = share(limits, 1)
    deadline = time.monotonic() + (math.inf if budget.time is None else budget.time)
    field: list[tuple[Stones, Position]] = []
    for stones in candidates:
        if len(field) < _CANDIDATES and (after := continued(position, stones)):
            field.append((stones, after))
    rounds = math.ceil(math.log(max(len(field), 2), _CULL) - 1e-9)
    while len(field) > 1:
        each = share(budget, 1 / (rounds * len(field)))
        gaps: dict[Stones, int] = {}
        for stones, after in field:
            left = deadline - time.monotonic()
            if left <= 0 or (stop and stop.is_set()):
                return min(gaps, key=gaps.__getitem__, default=field[0][0])
            if each.time is not None and left < each.time:
                each = each._replace(time=left)
            sign = 1 if after.to_move is position.to_move else -1
            gaps[stones] = abs(sign * score(engine, after, each, stop) - lead)
        field = sorted(field, key=lambda entry: gaps[entry[0]])[: math.ceil(len(field) / _CULL)]
    return field[0][0] if field else ()


def continued(position: Position, stones: Stones) -> Position | None:
    """The position after some moves, unless they end the game."""
    for stone in stones:
        position = position.play(stone)
        if position.outcome:
            return None
    return position
