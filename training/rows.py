"""Builds each shape's row from shared vectors, so that rare shapes learn from common ones."""

import functools

import numpy as np

from parlour.gomoku.engine.constants import TWO
from parlour.gomoku.rules import Rule
from training.records import PATTERNS, RULES

Name = tuple[str | int, ...]

GROUP = 16  # A plane of the engine holds this many channels for each colour.
OWN, SIGNAL, GATE, ROW = (GROUP * planes for planes in (2, 3, 4, 5))  # As in passes.h.
FACTORS = 6
FIRST_SHAPES = np.cumsum([0] + [len(patterns.shapes) for patterns in PATTERNS]).tolist()
_SWAP_COLOURS = str.maketrans("XO", "OX")


def _reachable(side: str, other: str) -> str:
    """A side as one colour sees it, ending at the first thing in its way."""
    return side.replace(other, "#").partition("#")[0]


def _factors(rule: Rule, colour: int, shape: tuple[str, str, int, int]) -> list[Name]:
    """The names of the vectors that add up to one colour's half of a shape's row."""
    left, right, own, other = shape
    if colour:
        left, right = left.translate(_SWAP_COLOURS), right.translate(_SWAP_COLOURS)
        own, other = other, own
    return [
        ("line", *sorted((left, right))),
        ("attack", *sorted(_reachable(side, "O") for side in (left, right))),
        ("defence", *sorted(_reachable(side, "X") for side in (left, right))),
        ("own class", own),
        ("other class", other),
        ("rule", rule, colour if rule is Rule.RENJU else 0, own, other),
    ]


class Rows:
    """Numbers the vectors, and the distinct halves of rows. Half 0, for no stones, is zeros."""

    def __init__(self) -> None:
        numbers: dict[Name, int] = {}
        halves: dict[tuple[int, ...], int] = {}
        half_of, barren = [], {}
        for rule, patterns in zip(RULES, PATTERNS, strict=True):
            for index, shape in enumerate(patterns.shapes):
                for colour, line_class in enumerate(shape[2:]):
                    names = _factors(rule, colour, shape) if index else []
                    parts = tuple(numbers.setdefault(name, len(numbers)) for name in names)
                    half_of.append(halves.setdefault(parts, len(halves)))
                    barren[half_of[-1]] = line_class < TWO
        self.names = list(numbers)
        self.parts = np.array([parts or (0,) * FACTORS for parts in halves], np.int32)
        self.half_of = np.array(half_of, np.uint16).reshape(-1, 2)  # By shape and colour.
        # A line is barren for a colour that has no stone in it to build on.
        self.barren = np.array(list(barren.values()), np.uint8)
        # Room for a batch's rows, and for their gradients.
        self.scratch = np.zeros((2, len(halves), ROW), np.float32)


rows = functools.cache(Rows)
