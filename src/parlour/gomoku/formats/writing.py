"""From a game to bytes or a file, with an account of what the format cannot hold."""

import os
from importlib import import_module
from typing import NamedTuple

from parlour.common.errors import UsageError
from parlour.common.files import write_file
from parlour.gomoku.rules import Game

WRITABLE = ("bsd", "sgf", "psq", "pos")


class Writing(NamedTuple):
    """A game in some format."""

    data: bytes
    format: str
    notices: tuple[str, ...]
    """Sentences for the user: a change of format, and what was dropped."""
    dropped: tuple[str, ...]
    """What the game holds and the format does not, such as "comments"."""


def write(game: Game, format: str) -> Writing:
    """A game as bytes. Raises ParlourError if the format cannot even hold its last position."""
    if format not in WRITABLE:
        raise UsageError(f"cannot write {format!r}", f"choose from {', '.join(WRITABLE)}")
    text, dropped = import_module(f"{__package__}.{format}").write(game)
    notices = (f"dropped, as {format} cannot hold it: {', '.join(dropped)}",) if dropped else ()
    return Writing(text.encode(errors="replace"), format, notices, tuple(dropped))


def save(game: Game, path: str | os.PathLike[str], usual: str = "bsd") -> Writing:
    """Write a file in one step. A name in .sgf or .psq picks that format, and any other `usual`.

    A game that the BSD format would change, by its size, rule, set-up stones or passes, is saved
    as SGF under the same name, with a notice.
    """
    format = named_format(path) or usual
    if format != "bsd":
        writing = write(game, format)
    else:
        from parlour.gomoku.formats.bsd import obstacle

        if (reason := obstacle(game)) is None:
            writing = write(game, "bsd")
        else:
            notice = f"saved as SGF, since a BSD save cannot hold {reason}"
            writing = write(game, "sgf")._replace(notices=(notice,))
    write_file(path, writing.data)
    return writing


def named_format(path: str | os.PathLike[str]) -> str | None:
    """The format that a file's name asks for."""
    name = os.fspath(path).lower()
    return next((format for format in ("sgf", "psq") if name.endswith(f".{format}")), None)
