"""Piskvork's .psq: a header, then `x,y,milliseconds` from 1 at the top left, then a trailer."""

import re
from collections.abc import Iterator
from functools import partial

from parlour.common.errors import ParlourError
from parlour.common.terminal import harmless
from parlour.gomoku.formats.flattening import stones_only
from parlour.gomoku.formats.transcript import Pending, Transcript, numbered_lines, quoted, sections
from parlour.gomoku.rules import Game, Point, Rule

_HEADER = re.compile(
    r"piskvorky\s*([0-9]{1,3})\s*x\s*([0-9]{1,3})(?![0-9])(?:\s*,[^,]*,\s*([01]))?", re.IGNORECASE
)
_MOVE = re.compile(r"(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})(?:\s*,\s*(-?[0-9]*))?")
_END_CODE = re.compile(r"-?[0-9]+")
_LEAGUE = re.compile(r"-?[0-9]+,\s*([a-z][a-z0-9 _-]{2,})", re.IGNORECASE)


def read(text: str, size: int | None) -> Iterator[Pending]:
    starts = (start.start() for start in re.finditer(r"(?im)^[ \t]*piskvorky *[0-9]+x", text))
    return (partial(_parse, piece, line) for piece, line in sections(text, starts))


def _parse(text: str, first_line: int) -> Transcript:
    lines = numbered_lines(text, first_line)
    number, line = next(lines)
    if not (header := _HEADER.match(line)):
        remedy = "it should read like `Piskvorky 20x20, 0:0, 0`"
        raise ParlourError(f"{quoted(line)} is not a .psq header", remedy, line=number)
    size = int(header[1])
    if size != int(header[2]):
        cause = f"the board is {header[1]}x{header[2]}"
        raise ParlourError(cause, "only square boards can be played", line=number)
    transcript = Transcript(size, number)
    transcript.may_overrun = True
    transcript.name = lambda point: f"at {point.x + 1},{size - point.y}"
    trailer: list[tuple[int, str]] = []
    for number, line in lines:
        if not (move := _MOVE.fullmatch(line)):
            trailer.append((number, line))
            continue
        if trailer:
            raise _not_a_move(*trailer[0])
        x, y = int(move[1]), int(move[2])
        if not (1 <= x <= size and 1 <= y <= size):
            cause = f"{x},{y} is off the {size}x{size} board"
            raise ParlourError(cause, f"both numbers run from 1 to {size}", line=number)
        transcript.append(Point(x - 1, size - y), number)
        if (move[3] or "").strip("0"):
            transcript.dropped.append("thinking times")
    _read_trailer(transcript, trailer, second_began=header[3] == "1")
    return transcript


def _read_trailer(
    transcript: Transcript, trailer: list[tuple[int, str]], second_began: bool
) -> None:
    names = []
    for number, line in trailer:
        if league := _LEAGUE.fullmatch(line):
            # The number before the league's name is not the winner's colour.
            named = tuple(rule for rule in Rule if league[1].lower().startswith(rule))
            transcript.rules = named or transcript.rules
        elif re.match(r"[0-9]+\s*,|\w*,\s*[0-9]+\s*(,|$)", line):
            raise _not_a_move(number, line)
        elif not _END_CODE.fullmatch(line):
            names.append(harmless(line))
    if len(names) >= 2:
        transcript.game.black, transcript.game.white = names[1::-1] if second_began else names[:2]


def _not_a_move(number: int, line: str) -> ParlourError:
    return ParlourError(f"{quoted(line)} is not a move", "write x,y or x,y,time", line=number)


def write(game: Game) -> tuple[str, list[str]]:
    size = game.size
    moves, dropped = stones_only(game, "psq", size)
    lines = (f"{move.x + 1},{size - move.y},0\n" for move in moves)
    return f"Piskvorky {size}x{size}, 0:0, 0\n{''.join(lines)}-1\n", dropped
