import random
import threading

import pytest

from parlour.gomoku.coach import balance, swap2
from parlour.gomoku.engine import Engine, Limits
from parlour.gomoku.rules import Position, Rule

LIMITS = Limits(nodes=30_000)


@pytest.mark.parametrize("rule", [Rule.FREESTYLE, Rule.RENJU])
def test_a_proposal_is_level(rule):
    engine, empty = Engine(), Position(15, rule)
    stones = swap2.propose(engine, empty, LIMITS, random.Random(1))
    assert len(stones) == 3
    assert abs(balance.score(engine, empty.play(*stones), Limits(nodes=3000))) < 100


@pytest.mark.parametrize(
    ("moves", "stones"), [("h8a1h9", 0), ("a1h8o15", 1), ("h8a1h9o1i8", 0), ("a1h8o15h9o1", 1)]
)
def test_the_better_colour_is_taken(moves, stones):
    assert len(swap2.choose(Engine(), Position.from_pos(moves), LIMITS, random.Random(1))) == stones


def test_a_level_position_is_handed_back_level():
    engine, rng = Engine(), random.Random(1)
    offers = (Position().play(*swap2.propose(engine, Position(), LIMITS, rng)) for _ in range(9))
    answers = ((offer, swap2.choose(engine, offer, LIMITS, rng)) for offer in offers)
    offer, stones = next((offer, stones) for offer, stones in answers if len(stones) == 2)
    assert abs(balance.score(engine, offer.play(*stones), Limits(nodes=3000))) < 150


def test_a_stopped_proposal_is_still_three_stones():
    (stop := threading.Event()).set()
    assert len(swap2.propose(Engine(), Position(5), Limits(time=1e6), random.Random(1), stop)) == 3
