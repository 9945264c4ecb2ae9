"""The resume file: a line of JSON for the match's settings, then one for each finished game."""

import contextlib
import json
import os
from collections.abc import Iterable, Iterator
from typing import Any

from parlour.common.errors import ParlourError
from parlour.common.files import read_file
from parlour.gomoku.arena.games import Ending, PlayedGame, ScheduledGame
from parlour.gomoku.arena.output import AppendedFile
from parlour.gomoku.arena.tournament import Schedule
from parlour.gomoku.rules import Colour
from parlour.gomoku.rules.openings import parse_decision, spell
from parlour.gomoku.rules.points import as_pos, parse_pos

FORMAT = "parlour-match"
VERSION = 1

_LIMIT_MIB = 1024
_WINNERS = {"black": Colour.BLACK, "white": Colour.WHITE, None: None}
_OPTIONAL = ("level", "folder", "crlf")  # Left out unless they are set, as older files have it.
_ELSEWHERE = "give --resume another file"


class ResumeFile:
    """Holds the file, against other matches, until it is closed."""

    def __init__(self, path: str) -> None:
        import filelock  # It loads asyncio, which a match without this file need not wait for.

        if os.path.exists(path) and not os.path.isfile(path):
            raise ParlourError("not a regular file", _ELSEWHERE, file=path)
        self._file = AppendedFile(path)
        self._lock = filelock.FileLock(os.path.realpath(path) + ".lock", blocking=False)
        try:
            self._lock.acquire()
        except filelock.Timeout:
            self._file.close()
            raise ParlourError("another match is using it", _ELSEWHERE, file=path) from None

    def read(self, schedule: Schedule) -> list[PlayedGame]:
        """The games played so far."""
        data = read_file(self._file.path, _LIMIT_MIB)
        if not data.strip():
            self._append([{"format": FORMAT, "version": VERSION, **_settings(schedule)}])
            return []
        lines = [(number, line) for number, line in enumerate(data.split(b"\n"), 1) if line.strip()]
        self._check(_json(lines[0][1]), _settings(schedule))
        torn = not data.endswith(b"\n") and not _json(lines[-1][1])
        played = list(self._load(lines[1 : len(lines) - torn], schedule))
        if torn:  # The referee was killed as it wrote.
            self._file.cut(data.rindex(b"\n") + 1)
        elif not data.endswith(b"\n"):
            self._file.append(b"\n")
        return played

    def add(self, games: Iterable[PlayedGame]) -> None:
        self._append(map(_entry, games))

    def close(self) -> None:
        self._file.close()
        self._lock.release()
        with contextlib.suppress(OSError):
            os.unlink(self._lock.lock_file)

    def _append(self, entries: Iterable[dict[str, object]]) -> None:
        lines = (json.dumps(entry, separators=(",", ":")) + "\n" for entry in entries)
        self._file.append("".join(lines).encode())

    def _check(self, header: dict[str, Any], settings: dict[str, object]) -> None:
        path = self._file.path
        if header.get("format") != FORMAT or not isinstance(header.get("version"), int):
            raise ParlourError("not a match's resume file", _ELSEWHERE, file=path)
        if header["version"] > VERSION:
            raise ParlourError("written by a newer Parlour", "upgrade to go on with it", file=path)
        for key, value in json.loads(json.dumps(settings)).items():
            if header.get(key) != value:
                cause = f"its match differs from this one in: {key}"
                raise ParlourError(cause, f"repeat the first command, or {_ELSEWHERE}", file=path)

    def _load(self, lines: list[tuple[int, bytes]], schedule: Schedule) -> Iterator[PlayedGame]:
        path = self._file.path
        unplayed = {scheduled.number: scheduled for scheduled in schedule.games()}
        for number, line in lines:
            entry = _json(line)
            try:
                if entry["game"] > schedule.total:
                    cause = f"game {entry['game']} is beyond this match's {schedule.total}"
                    raise ParlourError(cause, "raise --games")
                yield _played_game(entry, unplayed.pop(entry["game"]))
            except (LookupError, TypeError, ValueError):
                cause, remedy = "not a game of this match", "delete the line"
                raise ParlourError(cause, remedy, file=path, line=number) from None
            except ParlourError as error:
                raise ParlourError(error.cause, error.remedy, file=path, line=number) from None


def _settings(schedule: Schedule) -> dict[str, object]:
    engines = [
        {key: value for key, value in engine._asdict().items() if value or key not in _OPTIONAL}
        for engine in schedule.engines
    ]
    return {"engines": engines, **schedule.conditions._asdict(), "gauntlet": schedule.gauntlet}


def _entry(game: PlayedGame) -> dict[str, object]:
    entry: dict[str, object] = {
        "game": game.scheduled.number,
        "opening": as_pos(game.scheduled.opening),
        "moves": as_pos(game.moves),
        "seconds": [round(spent, 5) for spent in game.seconds],
        "winner": None if game.winner is None else game.winner.name.lower(),
        "ending": game.ending,
        "detail": game.detail,
    }
    if game.scheduled.conditions.opening_rule:
        entry.update(black=game.black, seats=game.seats, decisions=[*map(spell, game.decisions)])
    return entry


def _played_game(entry: dict[str, Any], scheduled: ScheduledGame) -> PlayedGame:
    if entry["opening"] != as_pos(scheduled.opening):
        raise ParlourError(
            "its match had other openings", f"repeat its --openings and --seed, or {_ELSEWHERE}"
        )
    moves, seconds = tuple(parse_pos(entry["moves"])), tuple(map(float, entry["seconds"]))
    winner, ending = _WINNERS[entry["winner"]], Ending(entry["ending"])
    black, seats = entry.get("black", 0), tuple(entry.get("seats", ()))
    if not {black, *seats} <= {0, 1} or len(seats) not in (0, len(seconds)):
        raise ValueError(seats)
    detail, decisions = (
        str(entry["detail"]),
        map(parse_decision, map(str, entry.get("decisions", ()))),
    )
    return PlayedGame(
        scheduled, moves, seconds, winner, ending, detail, int(black), seats, (*decisions,)
    )


def _json(line: bytes) -> dict[str, Any]:
    """The object on a line, which is empty if there is none."""
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
