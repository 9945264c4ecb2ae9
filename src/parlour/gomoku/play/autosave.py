"""Unfinished games: a file for each, replaced in one step at every change."""

import contextlib
import json
import os
import sqlite3
from pathlib import Path
from typing import Any

from parlour.common.errors import ParlourError
from parlour.common.files import read_file, write_file
from parlour.common.folders import data_folder, make_folder
from parlour.common.notices import notice
from parlour.gomoku.play.saved import NewerVersionError, SavedGame


class Autosave:
    """One game's file, and the lock which says that the game is open somewhere."""

    def __init__(self, name: str | None = None) -> None:
        self.name = name or os.urandom(8).hex()
        self.path = _folder() / f"{self.name}.json"
        self._lock_path = self.path.with_suffix(".lock")
        self._lock: sqlite3.Connection | None = None

    def claim(self) -> bool:
        """Take the game, unless it is open elsewhere.

        The lock is SQLite's, which works on every system and goes when its process does.
        """
        if self._lock is None:
            try:
                self._lock = sqlite3.connect(self._lock_path, timeout=0, isolation_level=None)
                self._lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if self._lock is not None:
                    self._lock.close()
                self._lock = None
                # Where no lock can be made, no save can be either, so nothing can be overwritten.
                return error.sqlite_errorcode != sqlite3.SQLITE_BUSY
        return True

    def write(self, fields: dict[str, Any]) -> None:
        """Save, or else say once that it cannot be done."""
        try:
            make_folder(self.path.parent)
            self.claim()
            write_file(self.path, json.dumps(fields).encode())
        except ParlourError as error:
            remedy = "this game is not being saved as you play, so save it yourself"
            notice(ParlourError(error.cause, remedy, file=self.path.parent))

    def delete(self) -> None:
        with contextlib.suppress(OSError):
            self.path.unlink()

    def release(self) -> None:
        if self._lock is not None:
            self._lock.close()
            self._lock = None
            with contextlib.suppress(OSError):
                self._lock_path.unlink()

    def read(self) -> SavedGame | None:
        """The game in the file. A damaged file is set aside, and a newer one left alone."""
        try:
            data = read_file(self.path, limit_mib=1)
        except ParlourError as error:
            if os.path.exists(self.path):  # Or it has just been finished in another window.
                notice(error)
            return None
        try:
            return SavedGame.from_fields(json.loads(data))._replace(name=self.name)
        except NewerVersionError as error:
            notice(ParlourError(error.cause, error.remedy, file=self.path))
        except (ParlourError, ValueError, RecursionError):
            self.set_aside()
        return None

    def set_aside(self) -> None:
        with contextlib.suppress(OSError):
            self.path.rename(self.path.with_suffix(".damaged"))
        notice(f"{self.path}: a damaged game; set aside as {self.name}.damaged")


def unfinished() -> list[SavedGame]:
    """The games that can be resumed, newest first."""
    try:
        names = [name for name in os.listdir(_folder()) if name.endswith(".json")]
    except OSError:
        return []
    games = (Autosave(name.removesuffix(".json")).read() for name in names)
    return sorted(filter(None, games), key=lambda game: game.time, reverse=True)


def _folder() -> Path:
    return data_folder("gomoku")
