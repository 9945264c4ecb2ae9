"""The engine's door: limits, stopping, and the moves that it must never miss."""

import random
import signal
import threading
from importlib.machinery import EXTENSION_SUFFIXES

import pytest
from support.boards import played, scattered, set_up

from parlour.common.signals import handling
from parlour.gomoku.engine import Engine, Limits, clock, search
from parlour.gomoku.rules import Colour, Point, Position, Rule

OPENING = Position.from_pos("h2j3k5j5i4")


def test_the_engine_is_compiled():
    assert search.__file__.endswith(tuple(EXTENSION_SUFFIXES))


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("limits", [Limits(nodes=1), Limits(time=0), Limits(depth=3, play=True)])
def test_it_takes_a_five_blocks_one_and_never_fouls(rule, limits):
    rng, engine, taken, blocked = random.Random(4), Engine(hash_mib=1), 0, 0
    for _ in range(50):
        position = scattered(rng, 10, rule, rng.randint(30, 55), black_share=0.6)
        own = position.to_move
        move = engine.analyse(position, limits).best
        assert move not in position.stones
        assert move not in position.forbidden_points()
        threats = [point for point in position.empty_points() if position.five(point, own.other)]
        if any(position.five(point, own) for point in position.empty_points()):
            taken += 1
            assert position.five(move, own)
        elif len(threats) == 1 and threats[0] not in position.forbidden_points():
            blocked += 1
            assert move == threats[0] or not position.play(move).five(threats[0], own.other)
    assert taken and blocked


def test_it_answers_when_its_only_block_is_a_foul():
    position = Position.from_pos("h8g6f6g5f7g4h7g3g2a1", rule=Rule.RENJU)
    analysis = Engine().analyse(position, Limits())
    assert analysis.win_in == -2
    assert not position.play(analysis.best).outcome


@pytest.mark.parametrize("rule", Rule)
def test_it_plays_the_smallest_board_to_the_last_point(rule):
    last = played(0, 5, rule)[-1]
    assert len(last.stones) == 24
    assert Engine().analyse(last.play(*last.empty_points()), Limits()).best is None


def test_it_opens_in_the_centre():
    assert Engine().analyse(Position(19), Limits(play=True)).best == Point(9, 9)


def test_a_seed_repeats_a_search_and_no_seed_varies_it():
    def search_with(seed):
        return Engine(hash_mib=1, seed=seed).analyse(OPENING, Limits(nodes=5000))[:3]

    assert search_with(7) == search_with(7)
    assert len({search_with(None) for _ in range(6)}) > 1


def test_limits_of_nodes_and_depth_hold():
    engine = Engine()
    assert 3000 <= engine.analyse(OPENING, Limits(nodes=3000)).nodes < 3100
    heard = []
    assert engine.analyse(OPENING, Limits(depth=5), progress=heard.append).depth == 5
    assert [analysis.depth for analysis in heard] == [1, 2, 3, 4, 5]


def test_several_lines_are_distinct_legal_and_in_order():
    lines = Engine().analyse(OPENING, Limits(depth=5, lines=4)).lines
    assert len({line.moves[0] for line in lines}) == 4
    assert [line.score for line in lines] == sorted((line.score for line in lines), reverse=True)
    assert all(len(OPENING.play(*line.moves).stones) > 5 for line in lines)


def test_only_the_given_moves_are_considered_even_if_they_lose():
    position = set_up(Rule.FREESTYLE, "e8 f8 g8 h8", "d8 a1 a3", Colour.WHITE)
    far = Point.from_pos("o15")
    analysis = Engine().analyse(position, Limits(depth=4, moves=[far]))
    assert (analysis.best, analysis.win_in) == (far, -2)


@pytest.mark.parametrize("threads", [1, 3])
def test_an_endless_search_stops_and_leaves_no_thread(threads):
    stop, before = threading.Event(), threading.active_count()

    def stop_at_six(analysis):
        if analysis.depth == 6:
            stop.set()

    analysis = Engine(threads=threads).analyse(OPENING, Limits(), stop, stop_at_six)
    assert analysis.best not in OPENING.stones
    assert analysis.depth >= 6
    assert threading.active_count() == before


def test_a_signal_interrupts_a_search():
    engine = Engine()
    with handling(["SIGINT"], signal.default_int_handler), pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
        engine.analyse(OPENING, Limits())
    assert engine.analyse(OPENING, Limits(depth=2)).best


def test_the_clock_is_shared_out_and_never_emptied(monkeypatch):
    monkeypatch.setattr(clock.time, "perf_counter", lambda: 0.0)
    assert clock.Clock(Limits(time=2, clock=600), OPENING).left() == 2
    assert 1 < clock.Clock(Limits(clock=60), OPENING).left() < 15
    assert clock.Clock(Limits(clock=0.1, increment=5), OPENING).left() < 0.05
    assert clock.Clock(Limits(clock=-1), OPENING).left() == 0


def test_stones_set_up_by_colour_are_searched_like_the_same_stones_played():
    placed = set_up(Rule.FREESTYLE, "h2 k5 i4", "j3 j5", Colour.WHITE)
    one, other = (Engine().analyse(position, Limits(depth=9)) for position in (placed, OPENING))
    assert one[:3] == other[:3]


def test_a_restricted_first_move_is_still_central():
    empty, centre, corner = Position(15), Point(7, 7), Point(0, 0)
    assert Engine().analyse(empty, Limits(depth=4, moves=[corner, centre])).best == centre
    others = [point for point in empty.empty_points() if point != centre]
    best = Engine().analyse(empty, Limits(depth=4, moves=others, play=True)).best
    assert abs(best.x - 7) + abs(best.y - 7) == 1
