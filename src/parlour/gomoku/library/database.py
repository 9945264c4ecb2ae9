"""The library's tables, and a connection whose failures are ParlourErrors."""

import contextlib
import re
import sqlite3
import unicodedata
import zlib
from collections.abc import Iterator
from pathlib import Path

from parlour.common.errors import ParlourError
from parlour.common.folders import make_folder

VERSION = 1
RESULTS = ("", "B+", "0", "W+")

_PATIENCE = 60.0  # Seconds to wait for another process's batch.
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS files (
    id INTEGER PRIMARY KEY, path TEXT NOT NULL, digest BLOB NOT NULL UNIQUE,
    games INTEGER,  -- NULL until the whole file is in.
    skipped INTEGER);
-- Players, events and openings. `words` is what a search looks through.
CREATE TABLE IF NOT EXISTS names (
    id INTEGER PRIMARY KEY, kind TEXT NOT NULL, name TEXT NOT NULL, words TEXT NOT NULL,
    UNIQUE (kind, name, words));
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, month INTEGER NOT NULL, black INTEGER,
    white INTEGER, event INTEGER, opening INTEGER, rule TEXT NOT NULL, result TEXT NOT NULL,
    date TEXT NOT NULL, length INTEGER NOT NULL, played_here TEXT);
CREATE INDEX IF NOT EXISTS games_by_month ON games (month);
CREATE INDEX IF NOT EXISTS games_by_black ON games (black);
CREATE INDEX IF NOT EXISTS games_by_white ON games (white);
CREATE INDEX IF NOT EXISTS games_by_event ON games (event);
CREATE INDEX IF NOT EXISTS games_by_opening ON games (opening);
CREATE INDEX IF NOT EXISTS games_played_here ON games (played_here) WHERE played_here IS NOT NULL;
CREATE TABLE IF NOT EXISTS texts (game INTEGER PRIMARY KEY, sgf BLOB NOT NULL);
-- A row for each position of each game. `sequel` is 4 * the next move's code + the result's.
CREATE TABLE IF NOT EXISTS visits (
    position INTEGER, sequel INTEGER, month INTEGER, game INTEGER,
    PRIMARY KEY (position, sequel, month, game)) WITHOUT ROWID;
-- The moves of opening libraries and of variations, which have no result.
CREATE TABLE IF NOT EXISTS variations (
    position INTEGER, move INTEGER, PRIMARY KEY (position, move)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS comments (
    position INTEGER, text TEXT, file INTEGER NOT NULL, PRIMARY KEY (position, text)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS notes (position INTEGER PRIMARY KEY, text TEXT NOT NULL);
PRAGMA user_version = {VERSION};
COMMIT;
"""


@contextlib.contextmanager
def connect(path: Path, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
    """Reading a library that does not exist creates nothing, and finds nothing."""
    if writing:
        make_folder(path.parent)
    try:
        place = path if writing or path.exists() else ":memory:"
        with contextlib.closing(
            sqlite3.connect(place, _PATIENCE, isolation_level=None)
        ) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise ParlourError("written by a newer Parlour", "upgrade to open it", file=path)
            if version < VERSION:
                # So that study can go on asking while an import writes.
                database.execute("PRAGMA journal_mode = WAL")
                database.executescript(_SCHEMA)
            yield database
    except (sqlite3.Error, zlib.error) as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        damaged = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        remedy = "move it aside, and add the files again" if damaged else "nothing is lost"
        raise ParlourError(str(error), remedy, file=path) from None


@contextlib.contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def words_of(text: str) -> str:
    """Without case, accents or punctuation, and with a space at each end."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(["", *re.findall(r"[^\W_]+", plain), ""])
