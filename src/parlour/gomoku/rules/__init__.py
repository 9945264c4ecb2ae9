"""The rules of gomoku, stated as simply as possible. The engine is tested against them."""

from parlour.gomoku.rules.game import Game, Mark, Node
from parlour.gomoku.rules.points import Colour, Point
from parlour.gomoku.rules.position import (
    MAX_SIZE,
    MIN_SIZE,
    Foul,
    IllegalMoveError,
    Outcome,
    Position,
    Rule,
)

__all__ = [
    "MAX_SIZE",
    "MIN_SIZE",
    "Colour",
    "Foul",
    "Game",
    "IllegalMoveError",
    "Mark",
    "Node",
    "Outcome",
    "Point",
    "Position",
    "Rule",
]
