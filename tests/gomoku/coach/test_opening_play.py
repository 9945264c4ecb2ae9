import random
import threading

import pytest

from parlour.gomoku.coach.opening_play import decide
from parlour.gomoku.engine import Engine, Limits
from parlour.gomoku.rules import Point, Position
from parlour.gomoku.rules.openings import OPENING_RULES, Act, parse_decision
from parlour.gomoku.rules.state import State

RULES = [name for name, rule in OPENING_RULES.items() if rule.phases]


def after(state, decisions):
    for step in state.steps(decisions):
        state = state.after(step)
    return state


def start(rule, decisions="", size=15):
    state = State.first(Position(size, OPENING_RULES[rule].game), rule)
    return after(state, map(parse_decision, decisions.split()))


def played_out(state, seed, stop=None):
    engine, rng = Engine(hash_mib=1), random.Random(seed)
    while state.phases:
        state = after(state, decide(engine, state, Limits(nodes=2000), rng, stop))
    return state


@pytest.mark.parametrize("rule", RULES)
def test_it_gets_through_every_rule_legally_and_not_the_same_way_each_time(rule):
    assert len({played_out(start(rule), seed).moves for seed in range(3)}) > 1
    assert played_out(start(rule, size=10), 0).settled


@pytest.mark.parametrize("rule", RULES)
def test_its_decisions_are_legal_even_when_stopped(rule):
    (stop := threading.Event()).set()
    assert played_out(start(rule, size=9), 0, stop).settled


@pytest.mark.parametrize(
    ("rule", "decisions", "answer"),
    [
        ("swap", "h8 a1 h9", Act.TAKE_BLACK),
        ("swap2", "a1 h8 o15", Act.TAKE_WHITE),
        ("rif", "h8 h9 i9", Act.TAKE_BLACK),
        ("yamaguchi", "h8 i9 f6 20", Act.TAKE_WHITE),
        ("soosorv8", "h8 h9 i9 white a1 8", Act.TAKE_BLACK),
        ("taraguchi10", "h8 white h9 white i9 white e11", Act.OFFER_TEN),
        ("rif", "h8 h9 i9 white g7 i8 o1", Point.from_pos("o1")),
    ],
)
def test_it_takes_what_is_plainly_better(rule, decisions, answer):
    state = start(rule, decisions)
    assert decide(Engine(), state, Limits(nodes=30_000), random.Random(1)) == (answer,)


def test_it_can_offer_as_many_moves_as_may_be_asked():
    state = start("yamaguchi", "e5 e6 f6 20 white f5", size=9)
    assert len(played_out(state, 0).moves) == 5
