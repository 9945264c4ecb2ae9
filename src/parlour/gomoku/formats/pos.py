"""Moves in pos notation: a string such as `h8i9j10`, or a list pasted from a web page."""

import re
import unicodedata
from collections.abc import Iterator
from functools import partial

from parlour.common.errors import ParlourError
from parlour.gomoku.formats.flattening import flatten
from parlour.gomoku.formats.text import tidy
from parlour.gomoku.formats.transcript import (
    DEFAULT_SIZE,
    Pending,
    Transcript,
    numbered_lines,
    quoted,
    sections,
    win_for,
)
from parlour.gomoku.rules import Colour, Game, Point

_RESULT = r"(?<![\w-])(?:1 ?[-:] ?0|0 ?[-:] ?1|1/2 ?[-:] ?1/2|0[.,]5 ?[-:] ?0[.,]5)(?![\w-])"
_TOKEN = re.compile(
    rf"""(?P<point>[a-z][0-9]+)
    |(?P<result>{_RESULT.replace(" ", "[ ]")})
    |(?P<comment>\{{[^{{}}]*\}})
    |(?P<pass>pass(?:(?![a-z])|(?=pass|[a-z][0-9])))
    |(?P<resign>resigns?(?![a-z]))
    |(?P<swap>(?:black|white|swap2?)(?![\w:])|--)
    |(?P<filler>[0-9]+|(?:moves?|black|white):|\#.*|[\s.,;:()|!?*"'>]+|-)
    |(?P<unknown>\S+)""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_STRING = re.compile(r"(?:[a-z][0-9]{1,2})+", re.IGNORECASE | re.ASCII)
_DASHES = str.maketrans("–—−⁄", "---/", "\u200b")


def read(text: str, size: int | None) -> Iterator[Pending]:
    lines = [(number, line) for number, line in numbered_lines(text) if line[0] != "#"]
    if any(len(line) > 3 for _, line in lines) and all(_STRING.fullmatch(s) for _, s in lines):
        games = ((line, number) for number, line in lines)
        yield from (partial(parse, line, size, number) for line, number in games)
        return
    # A game's numbering starts at 1, so a second such start is a second game.
    starts = [start.start() for start in re.finditer(r"(?m)^[ \t]*1[.)](?!\.)", text)][1:]
    yield from (partial(parse, piece, size, line) for piece, line in sections(text, starts))
    if not text.strip():
        yield partial(parse, "", size, 1)


def parse(text: str, size: int | None, first_line: int | None) -> Transcript:
    transcript = Transcript(size or DEFAULT_SIZE)
    add_moves(transcript, text, first_line)
    return transcript


def add_moves(transcript: Transcript, text: str, line: int | None) -> bool:
    """Read a list into a transcript. Returns whether its swaps left the first seat with White."""
    turns, swapped = 0, False
    for token in _TOKEN.finditer(unicodedata.normalize("NFKC", text).translate(_DASHES)):
        word = token[0]
        match token.lastgroup:
            case "point" | "pass":
                swapped = (turns - transcript.length) % 2 == 1
                turns += 1
                move = None if token.lastgroup == "pass" else _point(word, transcript.size, line)
                transcript.append(move, line)
            case "swap":
                turns += 1
            case "result":
                score = {"10": "B+", "01": "W+"}.get(re.sub("[ :-]", "", word), "0")
                if not transcript.game.result.startswith(score):
                    transcript.game.result = score
            case "resign":
                transcript.game.result = win_for(Colour(transcript.length % 2).other) + "R"
            case "comment":
                transcript.last.comment = tidy(word[1:-1])
            case "unknown":
                remedy = "a move is a letter and a number, such as h8"
                raise ParlourError(f"{quoted(word)} is not a move", remedy, line=line)
        if line is not None:
            line += word.count("\n")
    return swapped


def _point(word: str, size: int, line: int | None) -> Point:
    x, row = ord(word[0].lower()) - ord("a"), word[1:].lstrip("0")
    if x >= size or not 1 <= len(row) <= 2 or int(row) > size:
        cause = f"{quoted(word)} is off the {size}x{size} board"
        raise ParlourError(cause, "correct it, or give --size", line=line)
    return Point(x, int(row) - 1)


def write(game: Game) -> tuple[str, list[str]]:
    moves, dropped = flatten(game, "pos", DEFAULT_SIZE)
    separator = " " if None in moves else ""
    return separator.join("pass" if move is None else move.pos for move in moves) + "\n", dropped
