"""Many games, indexed by position."""

from parlour.gomoku.library.finding import Comment, Continuation, Findings, ListedGame, Search
from parlour.gomoku.library.library import Added, Library

__all__ = ["Added", "Comment", "Continuation", "Findings", "Library", "ListedGame", "Search"]
