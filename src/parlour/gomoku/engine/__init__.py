"""The gomoku engine: a position and limits go in, and an Analysis comes out."""

from parlour.gomoku.engine.analysis import Analysis, Limits, Line, Stop
from parlour.gomoku.engine.engine import Engine

__all__ = ["Analysis", "Engine", "Limits", "Line", "Stop"]
