"""Games as training stores them: six bytes a move."""

import enum
import struct
from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parlour.gomoku.engine.constants import CELLS
from parlour.gomoku.engine.patterns import Patterns
from parlour.gomoku.rules import Rule

RULES = list(Rule)
PATTERNS = [Patterns(rule) for rule in RULES]
HELD_OUT = 40  # One game in so many.
_HEAD = struct.Struct("3h")  # The rule, the size and the number of moves.


class Effort(enum.IntEnum):
    """How long the search was that labelled a position."""

    NONE = 0
    """An opening's stone or a forced block, which teaches nothing."""
    QUICK = 1
    FULL = 2
    DEEP = 3


class Record(NamedTuple):
    """A game, with a label for the position before each move: a search's choice and its score."""

    rule: int
    size: int
    moves: Sequence[int]
    efforts: Sequence[int]
    choices: Sequence[int]
    scores: Sequence[int]

    @property
    def labelled(self) -> int:
        """How many of its positions have a label."""
        return len(self.efforts) - self.efforts.count(Effort.NONE)

    def to_bytes(self) -> bytes:
        stored = map(_stored, self.efforts, self.choices)
        numbers = array("h", [*self.moves, *stored, *self.scores])
        return _HEAD.pack(self.rule, self.size, len(self.moves)) + numbers.tobytes()


def is_held_out(record: Record) -> bool:
    """Whether no fit may see it. A side line starts as its game does, so the two go together."""
    return sum(record.moves[:2]) % HELD_OUT == 0


def _stored(effort: int, choice: int) -> int:
    """An effort and a choice share one number, since a cell needs only ten of its bits."""
    if effort == Effort.NONE:
        return 0
    if effort == Effort.QUICK:
        return -choice
    return choice + CELLS if effort == Effort.DEEP else choice


_EFFORTS = {_stored(effort, cell): effort for effort in Effort for cell in range(1, CELLS)}


def read_records(data: bytes) -> Iterator[Record]:
    numbers, at = array("h", data), 0
    while at < len(numbers):
        rule, size, length = numbers[at : at + 3]
        starts = range(at + 3, at + 3 + 3 * length, length)
        moves, stored, scores = (numbers[start : start + length] for start in starts)
        yield Record(
            rule=rule,
            size=size,
            moves=moves,
            efforts=bytes(_EFFORTS[number] for number in stored),
            choices=array("h", [abs(number) % CELLS for number in stored]),
            scores=scores,
        )
        at += 3 + 3 * length
