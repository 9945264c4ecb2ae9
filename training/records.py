"""Games as training stores them: six bytes a move."""

import struct
from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parlour.gomoku.engine.patterns import Patterns
from parlour.gomoku.rules import Rule

RULES = list(Rule)
PATTERNS = [Patterns(rule) for rule in RULES]
_HEAD = struct.Struct("3h")  # The rule, the size and the number of moves.


class Record(NamedTuple):
    """A game, with the search's choice and score for each move.

    The choice is negated after a quick search, and is 0 for an opening's stone or a forced block.
    """

    rule: int
    size: int
    moves: Sequence[int]
    choices: Sequence[int]
    scores: Sequence[int]

    def to_bytes(self) -> bytes:
        numbers = array("h", [*self.moves, *self.choices, *self.scores])
        return _HEAD.pack(self.rule, self.size, len(self.moves)) + numbers.tobytes()


def read_records(data: bytes) -> Iterator[Record]:
    numbers, at = array("h", data), 0
    while at < len(numbers):
        rule, size, length = numbers[at : at + 3]
        starts = range(at + 3, at + 3 + 3 * length, length)
        yield Record(rule, size, *(numbers[start : start + length] for start in starts))
        at += 3 + 3 * length
