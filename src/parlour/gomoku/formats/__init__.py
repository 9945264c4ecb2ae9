"""Game files. Each format has a module, imported only when it is needed."""

from parlour.gomoku.formats.reading import READABLE, GameFile, Reading, Summary, read, read_all
from parlour.gomoku.formats.saving import save
from parlour.gomoku.formats.writing import WRITABLE, Writing, write

__all__ = [
    "READABLE",
    "WRITABLE",
    "GameFile",
    "Reading",
    "Summary",
    "Writing",
    "read",
    "read_all",
    "save",
    "write",
]
