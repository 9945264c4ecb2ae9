"""The solver's long wins, held against a defender who knows only the rules."""

import random
import threading

import pytest
from support.boards import scattered, set_up
from support.proofs import Prover, win_by_fours

from parlour.gomoku.coach import puzzles
from parlour.gomoku.coach.examination import examine
from parlour.gomoku.coach.threats import shape
from parlour.gomoku.engine import Engine, Limits
from parlour.gomoku.rules import Point, Position, Rule

LONG = [puzzle for puzzle in puzzles.built_in() if puzzle.kind == "threes" and puzzle.moves >= 10]


def quiet_wins(rule, engine):
    """Wins that start with neither a three nor a four, so that the solver picks the defences."""
    rng = random.Random(11)
    for _ in range(2000):
        position = scattered(rng, 8, rule, rng.randint(14, 30))
        shaped = {point for point in position.empty_points() if shape(position, point)}
        quiet = set(position.empty_points()) - shaped
        if engine.prove(position, Limits(nodes=500), threes=False):
            continue
        line = engine.prove(position, Limits(nodes=3000, moves=quiet))
        if line and line.win_in <= 9:
            yield position, line


@pytest.mark.parametrize("rule", [Rule.FREESTYLE, Rule.STANDARD, Rule.RENJU])
def test_no_move_on_the_board_meets_a_quiet_threat_that_is_proved(rule):
    engine = Engine(hash_mib=1)

    def adviser(position, moves):
        line = engine.prove(position, Limits(nodes=50_000, depth=moves))
        line = line or engine.prove(position, Limits(nodes=50_000))
        return line and line.moves[0]

    for _, (position, line) in zip(range(3), quiet_wins(rule, engine), strict=False):
        assert Prover(adviser).loses(position.play(line.moves[0]), line.win_in // 2), position
    assert _ == 2


def test_a_quiet_move_that_lifts_a_foul_is_a_defence():
    # White threatens i9, since the block at h8 is a double three. After d8 it is legal.
    position, engine = set_up(Rule.RENJU, "d4f8g8h6h7", "e5f6g7e7e9"), Engine(hash_mib=1)
    limits = Limits(nodes=20_000)
    assert win_by_fours(position.play(None), 2)
    assert not win_by_fours(position.play(Point.from_pos("d8")), 4)
    assert engine.prove(position.play(Point.from_pos("i9")), limits)
    assert engine.prove_loss(position, limits) is None
    assert engine.nodes < limits.nodes


def test_long_wins_are_proved_and_played_out_in_a_small_table():
    engine = Engine(hash_mib=1)
    for puzzle in LONG[::4]:
        line = engine.prove(puzzle.position, Limits(nodes=2_000_000))
        assert line.win_in >= max(len(line.moves), 7)
        assert puzzle.position.play(*line.moves).outcome.winner is puzzle.colour


def test_a_loss_is_proved_with_its_longest_defence():
    engine, puzzle = Engine(hash_mib=1), LONG[0]
    won = engine.prove(puzzle.position, Limits(nodes=2_000_000))
    lost = puzzle.position.play(won.moves[0])
    line = engine.prove_loss(lost, Limits(nodes=2_000_000))
    assert line.win_in < 0
    assert lost.play(*line.moves).outcome.winner is puzzle.colour
    assert engine.prove_loss(Position.from_pos("h8h9i8a1j8"), Limits(nodes=50_000)) is None


def test_with_no_limit_it_ends_when_the_threats_do():
    engine = Engine(hash_mib=1)
    assert engine.prove(Position.from_pos("h8h9i8i9"), Limits(moves=[Point(0, 0)])) is None
    assert engine.prove(Position.from_pos("h8h9"), Limits()) is None


def test_a_stop_ends_a_proof_that_has_no_limit():
    stop = threading.Event()
    stop.set()
    assert Engine().prove(LONG[0].position, Limits(), stop) is None


def test_a_win_that_is_proved_is_never_shown_as_a_chance():
    position = set_up(Rule.FREESTYLE, "h8 i8 j9 j10", "a1 a3 o1 o3")
    shallow = Limits(nodes=20_000, depth=None, lines=3)
    assert examine(Engine(), position, shallow).lines[0].win_chance == 1
    for puzzle in LONG[:6]:
        if Engine().prove(puzzle.position, Limits(nodes=30_000)):
            assert examine(Engine(), puzzle.position, Limits(nodes=100_000)).win_in > 0
