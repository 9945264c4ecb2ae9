from random import Random

import pytest

from parlour.gomoku.coach.levels import MAX_LEVEL, MIN_LEVEL, choose_move
from parlour.gomoku.coach.threats import near_stones
from parlour.gomoku.engine import Engine, Limits
from parlour.gomoku.rules import Point, Position, Rule

LEVELS = range(MIN_LEVEL, MAX_LEVEL + 1)
ENGINE = Engine(hash_mib=1)


def moves(position, level, tries=6):
    limits = Limits(nodes=2000)
    return [choose_move(ENGINE, position, level, limits, Random(n)).best for n in range(tries)]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_win_in_one_and_blocks_one(level):
    both = Position.from_pos("h8a1i8a2j8a3k8a4o1g8o15o13")
    assert set(moves(both, level)) == {Point.from_pos("l8")}
    theirs = Position.from_pos("h8g8i8a1j8a3k8o1o15")
    assert set(moves(theirs, level)) == {Point.from_pos("l8")}


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_fouls_when_the_only_block_is_forbidden(level):
    position = Position.from_pos("h8g6f6g5f7g4h7g3g2a1", rule=Rule.RENJU)
    assert not any(position.play(move).outcome for move in moves(position, level))


@pytest.mark.parametrize("level", LEVELS)
def test_an_empty_board_has_a_move_and_a_finished_game_none(level):
    assert moves(Position(19), level, 1) != [None]
    assert moves(Position.from_pos("h8a1i8a2j8a3k8a4l8"), level, 1) == [None]


def test_level_one_overlooks_threes_but_stays_near_the_stones():
    position = Position.from_pos("h8h9i8g10j8")
    blocks = {Point.from_pos("g8"), Point.from_pos("k8")}
    weak = moves(position, 1, 40)
    assert set(weak) <= set(near_stones(position))
    assert 0 < sum(move in blocks for move in weak) < len(weak)
    assert set(moves(position, 7)) <= blocks


@pytest.mark.parametrize("level", [2, 5, 8])
def test_a_level_plays_the_same_whatever_its_limits_and_earlier_searches(level):
    position = Position.from_pos("h8h9j10i9g9i7")
    first = choose_move(ENGINE, position, level, Limits(nodes=50), Random(1))
    ENGINE.analyse(position, Limits(nodes=20_000))
    second = choose_move(ENGINE, position, level, Limits(time=600), Random(1))
    assert (first.lines, first.nodes) == (second.lines, second.nodes)
