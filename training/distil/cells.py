"""Works out in PyTorch what the engine's Board knows of each cell."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from parlour.gomoku.engine.constants import EDGE_SIGHT, MARGIN, MAX_SIDES, TALLIES
from parlour.gomoku.engine.patterns import Patterns
from training import planes
from training.distil.grid import (
    BEYOND,
    BLACK,
    LAST_MOVE,
    MOVE_BEFORE,
    RAY_STEPS,
    SIDE,
    VACANT,
    WHITE,
    count,
)
from training.distil.positions import Positions, is_offered
from training.records import PATTERNS
from training.reference import LINES
from training.rows import FIRST_SHAPES, rows

SIGHTS = 4**MARGIN  # What a cell sees in one direction is a number with a digit for each point.


class Cells(NamedTuple):
    """By position and point."""

    stones: Tensor
    shapes: Tensor
    """Also by line. The shapes of all the rules are numbered together."""
    threats: Tensor
    """Also by colour."""
    edges: Tensor


class Tables(nn.Module):
    """The look-ups of all the rules. They are a module's buffers, so that they move to its GPU."""

    def __init__(self) -> None:
        super().__init__()
        shapes, tallies, threats = zip(*map(planes.tables, PATTERNS), strict=True)
        shape_of, tally_of = np.array(shapes), np.concatenate(tallies)
        tables = {
            "side_of": [_sides_by_sight(patterns) for patterns in PATTERNS],
            "shape_of": np.where(shape_of, shape_of + np.c_[FIRST_SHAPES[:-1]], 0),
            "tally_of": np.stack([tally_of & 0xFFFF, tally_of >> 16], 1),
            "threat_of": threats,
            "class_of": [shape[2:] for patterns in PATTERNS for shape in patterns.shapes],
            "half_of": rows().half_of,
            "vectors_of": rows().parts,
            "barren": rows().barren,
            "ray_steps": RAY_STEPS,
        }
        for name, table in tables.items():
            self.register_buffer(name, torch.tensor(np.array(table, np.int32)), persistent=False)

    def forward(self, positions: Positions) -> Cells:
        stones = _stones(positions)
        padded = pad(stones.view(-1, SIDE, SIDE).to(torch.uint8), (MARGIN,) * 4, value=BEYOND)
        rule = positions.rule[:, None]

        def shifted(up: int, across: int) -> Tensor:
            board = padded.narrow(1, MARGIN + up, SIDE).narrow(2, MARGIN + across, SIDE)
            return board.flatten(1).int()

        def side(up: int, across: int) -> Tensor:
            sight = sum(shifted(n * up, n * across) * 4 ** (n - 1) for n in range(1, MARGIN + 1))
            return self.side_of[rule, sight]

        def room(up: int, across: int) -> Tensor:
            steps = [(n * up, n * across) for n in range(1, EDGE_SIGHT + 1)]
            return sum((shifted(y, x) != BEYOND) & (shifted(-y, -x) != BEYOND) for y, x in steps)

        lines = [self.shape_of[rule, side(y, x) * MAX_SIDES + side(-y, -x)] for y, x in LINES]
        shapes = torch.stack(lines, -1) * (stones == VACANT)[..., None]
        tallies = self.tally_of[shapes].sum(2) + count(2, stones) * TALLIES
        nearer, further = room(0, 1).minimum(room(1, 0)), room(0, 1).maximum(room(1, 0))
        edges = further * (further + 1) // 2 + nearer
        return Cells(stones, shapes, self.threat_of[rule[..., None], tallies], edges)


def _stones(positions: Positions) -> Tensor:
    points, turn = positions.points.int(), positions.turn[:, None]
    stones = torch.where(points == LAST_MOVE, WHITE - turn, points)
    stones = torch.where(points == MOVE_BEFORE, BLACK + turn, stones)
    return torch.where(is_offered(points), VACANT, stones)


def _sides_by_sight(patterns: Patterns) -> list[int]:
    numbers, sides = {text: side for side, text in enumerate(patterns.sides)}, []
    for sight in range(SIGHTS):
        text = ""
        while text not in numbers:
            text += ".XO#"[sight >> 2 * len(text) & 3]
        sides.append(numbers[text])
    return sides


def gather_rows(table: Tensor, numbers: Tensor, is_wanted: Tensor) -> Tensor:
    """The rows with these numbers, and zeros where none is wanted.

    A GPU adds to one gradient at a time, so the unwanted look-ups are spread over the table. If
    they all read row 0, they would take most of a step's time.
    """
    spread = count(numbers.numel(), numbers).view(numbers.shape) * len(table) // numbers.numel()
    return table[torch.where(is_wanted, numbers, spread)] * is_wanted[..., None]


def gather_from_few(table: Tensor, numbers: Tensor) -> Tensor:
    """The rows of a small table. They are read from many copies of it, for the same reason."""
    copies = 64
    copy = count(numbers.numel(), numbers).view(numbers.shape) % copies
    return table.repeat(copies, 1)[copy * len(table) + numbers]
