"""Between the rules' points and positions, and the engine's cells and boards."""

from parlour.gomoku.engine.board import Board
from parlour.gomoku.engine.constants import MARGIN, STRIDE
from parlour.gomoku.rules import Point, Position


def cell_of(point: Point) -> int:
    return (point.y + MARGIN) * STRIDE + point.x + MARGIN


def point_of(cell: int) -> Point:
    return Point(cell % STRIDE - MARGIN, cell // STRIDE - MARGIN)


def load(board: Board, position: Position) -> None:
    board.clear(position.size)
    last = before_last = 0
    for point, colour in position.stones.items():
        last, before_last = cell_of(point), last
        board.set_up(last, colour)
    board.begin(position.to_move, last, before_last)
