"""Reading what an engine says of its search. No protocol fixes the words; these are the usual."""

import contextlib
import re
from collections.abc import Sequence

from parlour.common.errors import ParlourError
from parlour.gomoku.engine import Analysis, Line
from parlour.gomoku.rules import Point, Position
from parlour.gomoku.rules.points import transform

_DECIDED = 3000  # The score of a win that an engine claims.
_AS_OURS, _FROM_THE_TOP = 0, 2  # Symmetries.

_DEPTH = re.compile(r"\bdepth\W{0,3}(\d{1,4})", re.I)
_NODES = re.compile(r"\b(?:nodes?|n)[ :=]+(\d{1,18})([KMG]?)\b", re.I)
_SCORE = re.compile(r"\b(eval|ev|score|val|win|loss)[ :=]+([-+]?)(M?)(\d{1,9})", re.I)
_LINE = re.compile(r"(?:\bpv|\bbestline|\|):?((?: +(?:[A-Z]\d\d?|\d\d?,\d\d?)\b)+) *$", re.I | re.A)
_MULTIPLES = {"": 1, "K": 10**3, "M": 10**6, "G": 10**9}


class ReportReader:
    """Engines differ over the edge that row 1 lies on, so one reader learns it for one engine."""

    def __init__(self) -> None:
        self._symmetries = [_AS_OURS, _FROM_THE_TOP]

    def read(
        self, messages: Sequence[str], position: Position, move: Point, seconds: float
    ) -> Analysis:
        depth = nodes = 0
        score = None
        lines = []
        for message in messages:
            if message.upper().startswith("REALTIME"):
                continue
            if found := _DEPTH.search(message):
                depth = int(found[1])
            if found := _NODES.search(message):
                nodes = int(found[1]) * _MULTIPLES[found[2].upper()]
            if found := _SCORE.search(message):
                score = _score(*found.groups())
            if found := _LINE.search(message):
                lines.append(found[1].split())
        if (outcome := position.play(move).outcome) and outcome.winner is not None:
            score = _DECIDED if outcome.winner is position.to_move else -_DECIDED
        # An unfinished depth often gives the move alone, where the one before gave a line.
        readings = (self._line(words, position, move) for words in lines[:-3:-1])
        line = next((it for it in readings if len(it) > 1), (move,))
        depth = 0 if score is None else max(depth, 1)
        return Analysis((Line(line, score or 0),), depth, nodes, seconds)

    def _line(self, words: list[str], position: Position, move: Point) -> tuple[Point, ...]:
        """A legal line that starts with the move, or nothing if it can be read in two ways."""
        labelled = "," not in words[0]
        lines = {}
        for symmetry in self._symmetries if labelled else [_FROM_THE_TOP]:
            line = tuple(transform(_point(word), position.size, symmetry) for word in words)
            with contextlib.suppress(ParlourError):
                if line[0] == move and position.play(*line):
                    lines[symmetry] = line
        if len(lines) != 1:
            return ()
        if labelled:
            self._symmetries = list(lines)
        return lines.popitem()[1]


def _score(word: str, sign: str, mate: str, value: str) -> int:
    size = _DECIDED if mate or word.lower() in ("win", "loss") else min(int(value), _DECIDED)
    return -size if sign == "-" or word.lower() == "loss" else size


def _point(word: str) -> Point:
    if "," in word:
        return Point(*map(int, word.split(",")))
    return Point(ord(word[0].upper()) - ord("A"), int(word[1:]) - 1)
