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
    # By colour, since set-up stones come all of one colour first.
    latest = [0, 0]
    for point, colour in position.stones.items():
        latest[colour] = cell_of(point)
        board.set_up(latest[colour], colour)
    board.begin(position.to_move, latest[position.to_move.other], latest[position.to_move])
