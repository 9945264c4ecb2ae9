"""From a file or its bytes to games."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from itertools import islice
from typing import NamedTuple

from parlour.common.errors import ParlourError, UsageError
from parlour.common.files import read_file
from parlour.gomoku.formats import detection
from parlour.gomoku.formats.text import decode_text, guess_notices, unix_lines
from parlour.gomoku.formats.transcript import MAX_GAMES, MAX_MIB, Pending
from parlour.gomoku.rules import Game, Rule

READABLE = ("bsd", "sgf", "psq", "pos", "renlib", "binpos", "playok")

_Source = bytes | str | os.PathLike[str]


class Reading(NamedTuple):
    """A game, legal in every variation, and what its reader has to say."""

    game: Game
    format: str
    games_in_file: int
    notices: tuple[str, ...]
    """Sentences for the user: what was assumed or mended."""
    dropped: tuple[str, ...]
    """What the file holds and a Game does not, such as "thinking times"."""


def read(
    source: _Source,
    *,
    game: int | None = None,
    format: str | None = None,
    size: int | None = None,
    rule: Rule | None = None,
    encoding: str | None = None,
) -> Reading:
    """One game of a path or of some bytes: the first, or the one numbered `game`, from 1.

    The format is told from the content unless it is given. `size` serves where the file records
    none, while `rule` and `encoding` outrank the file. Raises ParlourError, with file and line.
    """
    with _naming(source):
        file = _File(source, format, size, encoding)
        count = len(file.games)
        if game is not None and not 1 <= game <= count:
            remedy = "the file holds only one" if count == 1 else f"the games are 1 to {count}"
            raise ParlourError(f"no game {game}", remedy)
        if game is None and count > 1:
            file.notices.append(f"this is the first of {count} games; --game N picks another")
        return file.reading(file.games[(game or 1) - 1], rule)


def read_all(
    source: _Source,
    *,
    format: str | None = None,
    size: int | None = None,
    rule: Rule | None = None,
    encoding: str | None = None,
) -> list[Reading]:
    """Every game of a path or of some bytes. One broken game raises; `read` can get the others."""
    with _naming(source):
        file = _File(source, format, size, encoding)
        return [file.reading(pending, rule) for pending in file.games]


class _File:
    """Content whose format is known and whose games have been found."""

    def __init__(
        self, source: _Source, format: str | None, size: int | None, encoding: str | None
    ) -> None:
        if format not in (None, *READABLE):
            raise UsageError(f"no format {format!r}", f"choose from {', '.join(READABLE)}")
        data = source if isinstance(source, bytes) else read_file(source, MAX_MIB)
        if len(data) > MAX_MIB << 20:
            raise ParlourError(f"larger than the limit of {MAX_MIB} MiB", "split it")
        self.size = size
        self.notices: list[str] = []
        format = format or detection.binary_format(data)
        if format in ("renlib", "binpos"):
            found = import_module(f"{__package__}.{format}").read(data, encoding)
        else:
            text = self._text(data, encoding)
            format = format or detection.text_format(text, size, self.notices)
            found = import_module(f"{__package__}.{format}").read(text, size)
        self.format: str = format
        self.games: list[Pending] = list(islice(found, MAX_GAMES + 1))
        if len(self.games) > MAX_GAMES:
            raise ParlourError(f"more than the limit of {MAX_GAMES:,} games", "split the file")
        if not self.games:
            raise ParlourError(f"no game in the {format} format", "check the file, or --format")

    def _text(self, data: bytes, encoding: str | None) -> str:
        if encoding is None and not data.isascii() and b"CA[" in data and b"\0" not in data:
            from parlour.gomoku.formats.sgf_syntax import decode_games

            decoded = decode_games(data)
        else:
            try:
                decoded = decode_text(data, encoding)
            except ParlourError as error:
                if error.cause.startswith("a binary file"):
                    raise detection.unknown("a binary file, and not a game record") from None
                raise
        self.notices += guess_notices(decoded)
        # Files joined with cat keep their byte-order marks.
        return unix_lines(decoded.text).replace("\ufeff", "")

    def reading(self, pending: Pending, rule: Rule | None) -> Reading:
        transcript = pending()
        game = transcript.replay(None if rule is None else Rule(rule))
        if self.size not in (None, game.size):
            transcript.notices.append(f"the board is {game.size}x{game.size}, so --size is ignored")
        notices = dict.fromkeys(self.notices + transcript.notices)
        dropped = dict.fromkeys(transcript.dropped)
        return Reading(game, self.format, len(self.games), tuple(notices), tuple(dropped))


@contextmanager
def _naming(source: _Source) -> Iterator[None]:
    try:
        yield
    except ParlourError as error:
        if not isinstance(source, bytes):
            error.file = os.fspath(source)
        raise
