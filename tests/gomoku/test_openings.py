import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.common.errors import ParlourError
from parlour.gomoku.rules import Colour, Game, IllegalMoveError, Point, Position, Rule
from parlour.gomoku.rules.openings import (
    OPENING_RULES,
    Act,
    Opening,
    opening_name,
    parse_decision,
)
from parlour.gomoku.rules.points import as_pos, parse_pos, transform
from parlour.gomoku.rules.state import State, Step

EMPTY = Position(15, Rule.RENJU)
TEN = "a1 a2 a3 a4 a5 a6 a7 a8 a9 a10"


def opened(rule, decisions):
    """The state after some decisions, and the seat that took each."""
    state = State.first(EMPTY, rule)
    for step in (steps := state.steps(map(parse_decision, decisions.split()))):
        state = state.after(step)
    return state, "".join(str(step.seat) for step in steps)


@pytest.mark.parametrize(
    ("rule", "decisions", "seats", "moves", "black"),
    [
        ("pro", "h8 a1 k8", "010", "h8a1k8", 0),
        ("longpro", "h8 h9 l8", "010", "h8h9l8", 0),
        ("swap", "a1 b2 c3 black", "0001", "a1b2c3", 1),
        ("swap2", "a1 b2 c3 two d4 e5 white", "0001110", "a1b2c3d4e5", 1),
        ("rif", "h8 h9 i10 black g7 g9 i7 g9", "00010110", "h8h9i10g7g9", 1),
        ("yamaguchi", "h8 h9 i10 3 white g7 g9 i7 a1 a1", "0000110001", "h8h9i10g7a1", 0),
        ("soosorv8", "h8 h9 i10 white g7 2 white g9 i7 i7", "0001110110", "h8h9i10g7i7", 1),
        (
            "taraguchi10",
            "h8 black h9 white j10 black e5 white l12 white",
            "0101010101",
            "h8h9j10e5l12",
            0,
        ),
        (
            "taraguchi10",
            f"h8 white h9 black j10 white e5 ten {TEN} a3",
            "01100110" + "0" * 10 + "1",
            "h8h9j10e5a3",
            0,
        ),
    ],
)
def test_each_rule_asks_the_right_player_for_each_decision(rule, decisions, seats, moves, black):
    state, actual = opened(rule, decisions)
    assert (actual, as_pos(state.moves), state.black) == (seats, moves, black)
    assert not state.phases and state.actor == state.seat_of(Colour.WHITE)


@pytest.mark.parametrize(
    ("rule", "decisions", "cause"),
    [
        ("pro", "h9", "move 1 goes in the centre"),
        ("pro", "h8 h9 j10", "outside the central 5x5"),
        ("longpro", "h8 h9 k11", "outside the central 7x7"),
        ("swap", "a1 b2 c3 two", "a colour must be chosen"),
        ("rif", "h8 h10", "move 2 goes in the central 3x3"),
        ("rif", "h8 h9 h11", "move 3 goes in the central 5x5"),
        ("rif", "h8 h9 h10 white pass", "a point must be picked"),
        ("rif", "h8 h9 h10 white h7 g9 i9", "I9 is symmetric to G9"),
        ("rif", "h8 h9 h10 white h7 g9 g9", "G9 is already on offer"),
        ("rif", "h8 h9 h10 white h7 g9 h7", "H7 is already taken"),
        ("rif", "h8 h9 i9 white i8 g7 j10", "J10 is symmetric to G7"),
        ("rif", "h8 h9 h10 white h7 g9 g8 i9", "I9 is not on offer"),
        ("soosorv8", "h8 h9 h10 white h7 9", "from 1 to 8"),
        ("yamaguchi", "h8 h9 h10 0", "name a number"),
        ("taraguchi10", "h8 white h9 white j10 white d8", "move 4 goes in the central 7x7"),
        ("taraguchi10", "h8 white h9 white j10 white e8 black c8", "in the central 9x9"),
        ("taraguchi10", "h8 ten", "a colour must be chosen"),
    ],
)
def test_what_a_rule_forbids_is_refused_with_its_reason(rule, decisions, cause):
    opened(rule, decisions.rpartition(" ")[0])
    with pytest.raises(IllegalMoveError, match=cause):
        opened(rule, decisions)


def test_mirrored_offers_are_different_where_the_stones_are_not_symmetric():
    assert len(opened("rif", "h8 h9 h10 white g7 g9 i9")[0].offers) == 2


@given(st.sampled_from(sorted(OPENING_RULES)), st.sampled_from([9, 10, 15]), st.integers())
def test_exactly_the_allowed_points_are_taken_and_every_opening_ends(rule, size, seed):
    rng, decisions = random.Random(seed), []
    state = State.first(start := Position(size, Rule.RENJU), rule)
    while state.phases:
        allowed = state.allowed()
        if (point := Point(rng.randrange(size), rng.randrange(size))) not in allowed:
            with pytest.raises(IllegalMoveError):
                state.after(Step(state.actor, point))
        decisions.append(rng.choice(allowed or state.choices or state.counts))
        state = state.after(Step(state.actor, decisions[-1]))
    game = Game(start, state.moves)
    game.opening = Opening.parse(str(Opening(rule, tuple(decisions))))
    assert game.opening_state()[0] == state
    assert game.opening_moves == len(state.moves)


def test_an_opening_that_does_not_fit_the_moves_is_ignored_and_supplied_moves_are_counted():
    game = Game(EMPTY, parse_pos("h8 h9 a1"))
    game.opening = Opening.parse("pro h8 h9 o15")
    assert (game.opening_state(), game.opening_moves) == (None, 0)
    game.opening = Opening.parse(str(Opening(supplied=2)))
    assert game.opening_moves == 2


@pytest.mark.parametrize("text", ["", "chess", "rif zz", "rif h8 supplied=x", "free supplied=-1"])
def test_a_damaged_opening_is_a_clear_error(text):
    with pytest.raises(ParlourError, match="not an opening"):
        Opening.parse(text)


def test_every_way_of_placing_the_three_stones_is_one_of_26_named_openings():
    centre = opened("rif", "h8")[0]
    seconds = [centre.after(Step(0, point)) for point in centre.allowed()]
    names = {opening_name([*it.moves, third], 15) for it in seconds for third in it.allowed()}
    assert len(names) == 26 and "" not in names
    for symmetry in range(8):
        moves = [transform(move, 19, symmetry) for move in parse_pos("j10 k11 k9")]
        assert opening_name(moves, 19) == "Hogetsu (I7)"
    assert opening_name(parse_pos("h8 h9 i9 a1"), 15) == "Kagetsu (D4)"
    assert opening_name(parse_pos("h8 h9 h11"), 15) == opening_name(parse_pos("h8 h9"), 15) == ""


def test_a_board_too_small_for_the_rule_is_refused():
    with pytest.raises(ParlourError, match="9x9 or more"):
        State.first(Position(7), "longpro")


def test_a_pass_waits_for_three_moves_and_two_in_a_row_draw():
    assert not opened("free", "h8 h9")[0].may_pass
    assert opened("free", "h8 h9 h10")[0].may_pass
    assert not opened("free", "h8 h9 h10 pass a1 pass")[0].over
    state, _ = opened("free", "h8 h9 h10 pass pass")
    assert state.over and state.winner is None


def test_a_draw_offer_outlasts_its_maker_s_move_and_lapses_with_the_other_s():
    state = opened("free", "draw h8")[0]
    with pytest.raises(IllegalMoveError, match="no draw is on offer"):
        state.after(Step(0, Act.ACCEPT))
    drawn = state.after(Step(1, Act.ACCEPT))
    assert drawn.over and drawn.winner is None
    assert state.after(Step(1, Point(0, 0))).draw_offer is None
