"""The one database of results. It knows no game: each keeps a results module on top."""

import contextlib
import json
import os
import sqlite3
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from parlour.common.errors import ParlourError, reason
from parlour.common.folders import data_folder, make_folder
from parlour.common.notices import Notices

VERSION = 1
_PATIENCE = 5.0  # Seconds to wait for another process's write.
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS records (
    id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, time REAL NOT NULL,
    fields TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS records_by_kind ON records (kind);
PRAGMA user_version = {VERSION};
COMMIT;
"""
# Our statements are fixed, so a plain SQL error means that a table is not what it should be.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class StoredRow(NamedTuple):
    """Something that happened, such as a finished game. `time` is in seconds since 1970."""

    id: int
    time: float
    fields: dict[str, Any]


class _Done(NamedTuple):
    records: list[StoredRow]
    row_id: int


class Store:
    """Records by kind, such as `hangman.round`. Their fields are JSON values.

    No method raises for a fault of the disk or the file. The player gets one notice, and what
    could not be written is remembered for the life of this object. Making a Store touches
    nothing, reading creates nothing, and any thread or process may use it at any time.
    """

    def __init__(self, path: Path | None = None, notices: Notices | None = None) -> None:
        self._notices = notices or Notices()
        self.path = path or data_folder("results.sqlite")
        self._unsaved: list[tuple[str, StoredRow]] = []
        self._unsaved_id = 0
        self._complained = False

    def add(self, kind: str, fields: Mapping[str, Any]) -> int:
        """Keep a record, and return its id."""
        now, text = time.time(), json.dumps(dict(fields))
        done = self._run("INSERT INTO records VALUES (NULL, ?, ?, ?)", (kind, now, text))
        if done is not None:
            return done.row_id
        self._unsaved_id -= 1
        self._unsaved.append((kind, StoredRow(self._unsaved_id, now, json.loads(text))))
        return self._unsaved_id

    def remove(self, record_id: int) -> None:
        """Withdraw a record, as when the last move of a game is taken back."""
        if record_id > 0:
            self._run("DELETE FROM records WHERE id = ?", (record_id,))
        self._unsaved = [pair for pair in self._unsaved if pair[1].id != record_id]

    def records(self, kind: str) -> list[StoredRow]:
        """The records of one kind, oldest first."""
        done = self._run("SELECT id, time, fields FROM records WHERE kind = ? ORDER BY id", (kind,))
        saved = done.records if done else []
        return saved + [record for its_kind, record in self._unsaved if its_kind == kind]

    def _run(self, statement: str, values: Sequence[object]) -> _Done | None:
        """Carry out one statement, on a new database if this one is damaged."""
        try:
            identity = self._identity()
            try:
                return self._execute(statement, values)
            except (sqlite3.Error, ValueError, TypeError) as error:
                if getattr(error, "sqlite_errorcode", _DAMAGE[0]) & 0xFF not in _DAMAGE:
                    raise
            if self._identity() == identity:  # Another process may have got there first.
                self._set_aside()
            return self._execute(statement, values)
        except ParlourError as error:
            self._complain(error.cause, error.file)
        except sqlite3.Error as error:
            self._complain(str(error))
        except OSError as error:
            self._complain(reason(error))
        return None

    def _execute(self, statement: str, values: Sequence[object]) -> _Done:
        reading = statement.startswith("SELECT")
        if not reading:
            make_folder(self.path.parent)
        elif not os.path.exists(self.path):
            return _Done([], 0)
        database = sqlite3.connect(self.path, timeout=_PATIENCE, isolation_level=None)
        with contextlib.closing(database):
            database.text_factory = bytes.decode
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise ParlourError("written by a newer Parlour, so left alone until you upgrade")
            if version < VERSION:
                if reading:
                    return _Done([], 0)
                database.executescript(_SCHEMA)
            cursor = database.execute(statement, values)
            records = [StoredRow(number, when, json.loads(text)) for number, when, text in cursor]
            if not all(isinstance(record.fields, dict) for record in records):
                raise ValueError("not a record")
            return _Done(records, cursor.lastrowid or 0)

    def _identity(self) -> int | None:
        return self.path.stat().st_ino if os.path.exists(self.path) else None

    def _set_aside(self) -> None:
        name = f"{self.path.name}.damaged-{time.strftime('%Y%m%d')}-{os.urandom(3).hex()}"
        with contextlib.suppress(FileNotFoundError):
            os.rename(f"{self.path}-journal", self.path.with_name(f"{name}-journal"))
        self.path.rename(self.path.with_name(name))
        self._notices.add(f"{self.path}: damaged; set aside as {name}, and results start afresh")

    def _complain(self, cause: str, file: str | None = None) -> None:
        if not self._complained:
            self._complained = True
            self._notices.add(
                ParlourError(cause, "results are not being kept", file=file or self.path)
            )
