"""The engine's decisions under the Swap2 opening rule.

One player places three stones: black, white, black. The other takes Black, or stays White and
moves, or places a white and a black stone and hands the choice of colour back.
"""

import random

from parlour.gomoku.coach.balance import Stones, level, most_level, near, share
from parlour.gomoku.engine import Engine, Limits, Stop
from parlour.gomoku.rules import Point, Position

SWAP: Stones = ()
"""The answer that places no stone, and takes Black."""

_TRIES = 81
_CLEAR_LEAD = 40  # A smaller lead is within the search's error, and not worth choosing by.


def propose(
    engine: Engine, empty: Position, limits: Limits, rng: random.Random, stop: Stop | None = None
) -> Stones:
    """Three stones for an empty board, after which neither colour is the better choice."""
    candidates = []
    for _ in range(_TRIES):
        centre = Point(rng.randrange(empty.size), rng.randrange(empty.size))
        candidates.append(tuple(rng.sample(near(empty, [centre], rng.randint(2, 4)), 3)))
    return most_level(engine, empty, candidates, limits, stop)


def choose(
    engine: Engine, position: Position, limits: Limits, rng: random.Random, stop: Stop | None = None
) -> Stones:
    """The answer to three or five stones: SWAP, White's move or, to three only, two more stones."""
    may_add = len(position.stones) == 3
    budget = share(limits, 0.5 if may_add else 1)
    white = engine.analyse(position, budget, stop).lines[0]
    if may_add and white.win_in is None and abs(white.score) < _CLEAR_LEAD:
        return level(engine, position, 2, budget, rng, stop)
    return white.moves[:1] if white.win_chance >= 0.5 else SWAP
