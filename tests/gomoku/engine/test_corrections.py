"""What the search learns of the network's errors."""

from parlour.gomoku.engine import constants
from parlour.gomoku.engine.board import Board
from parlour.gomoku.engine.cells import load
from parlour.gomoku.engine.constants import PLY
from parlour.gomoku.engine.corrections import Corrections
from parlour.gomoku.engine.patterns import Patterns
from parlour.gomoku.rules import Position, Rule

PATTERNS = Patterns(Rule.FREESTYLE)
GAME = "h8i9j8k9"
WEIGHTS = ["CORRECTION_LAST", "CORRECTION_LINES", "CORRECTION_BOTH", "CORRECTION_EARLIER"]


def at(corrections, board, moves):
    load(board, Position.from_pos(moves, 15))
    return corrections.amount()


def taught(error, depth=4 * PLY, times=5):
    board = Board(PATTERNS, 0)
    corrections = Corrections(board)
    assert at(corrections, board, GAME) == 0
    for _ in range(times):
        corrections.learn(error, depth)
    return corrections, board


def amount(*lesson, **options):
    return at(*taught(*lesson, **options), GAME)


def test_a_correction_follows_the_error_and_grows_with_the_depth():
    assert amount(-200) < amount(-50) < 0 < amount(50) < amount(200)
    assert amount(200, depth=PLY) < amount(200, depth=4 * PLY)


def test_no_run_of_errors_takes_a_correction_past_its_bound():
    most = sum(getattr(constants, name) for name in WEIGHTS)
    assert amount(30_000, 100 * PLY, times=500) == most
    assert amount(-30_000, 100 * PLY, times=500) == -most


def test_it_carries_over_to_positions_with_the_same_last_move_and_not_to_others():
    corrections, board = taught(200)
    assert 0 < at(corrections, board, "c3d4e3k9") < at(corrections, board, GAME)
    assert at(corrections, board, "c3d4e3f4") == 0


def test_forgetting_leaves_no_correction():
    corrections, board = taught(200)
    corrections.forget()
    assert at(corrections, board, GAME) == 0
