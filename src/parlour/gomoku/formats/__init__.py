"""Game files. Each format has a module, imported only when it is needed."""

from parlour.gomoku.formats.reading import READABLE, Reading, read, read_all
from parlour.gomoku.formats.writing import WRITABLE, Writing, save, write

__all__ = ["READABLE", "WRITABLE", "Reading", "Writing", "read", "read_all", "save", "write"]
