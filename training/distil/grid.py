"""The geometry and the bytes of planes.pyx, as plain numbers that PyTorch can compile."""

import torch
from torch import Tensor
from torch.nn.functional import pad

from training import planes
from training.reference import LINES, RAY

SIDE = int(planes.SIDE)
POINTS = SIDE * SIDE
VACANT, BLACK, WHITE, BEYOND = map(int, (planes.VACANT, planes.BLACK, planes.WHITE, planes.BEYOND))
LAST_MOVE, MOVE_BEFORE = int(planes.LAST_MOVE), int(planes.MOVE_BEFORE)
OFFERED, NEVER_CHOSEN = int(planes.OFFERED), int(planes.NEVER_CHOSEN)

_PADDED = SIDE + 2 * RAY
RAY_STEPS = [
    [[way * gap * (up * _PADDED + across) for gap in range(1, RAY + 1)] for way in (1, -1)]
    for up, across in LINES
]
"""By line, way and distance: the offset of a point on a padded board."""


def along_rays(boards: Tensor, beyond: int, places: Tensor, steps: Tensor) -> Tensor:
    """What the boards hold on the rays from some places, by line, way and distance.

    A place counts the points of all the boards in a row. `steps` is RAY_STEPS as a tensor.
    """
    padded = pad(boards.view(-1, SIDE, SIDE), (RAY,) * 4, value=beyond).flatten()
    board, row, column = places // POINTS, places % POINTS // SIDE, places % SIDE
    centres = (board * _PADDED + row + RAY) * _PADDED + column + RAY
    return padded[centres[..., None, None, None] + steps]


def gaps_from_move(points: Tensor, age: int, others: Tensor) -> tuple[Tensor, Tensor]:
    """How far some points of each board lie from a recent move, up and across."""
    move = ((points == LAST_MOVE + age) * count(POINTS, points)).sum(1, keepdim=True)
    return (others // SIDE - move // SIDE).abs(), (others % SIDE - move % SIDE).abs()


def count(end: int, beside: Tensor) -> Tensor:
    """The numbers below `end`, on the device of another tensor."""
    return torch.arange(end, device=beside.device)


def one_hot(numbers: Tensor, classes: int) -> Tensor:
    return numbers[..., None] == count(classes, numbers)


def mover_first(halves: Tensor, turn: Tensor, axis: int) -> Tensor:
    """Swap the two colours along an axis, in those positions in which White is to move."""
    is_white = turn.view(-1, *[1] * (halves.dim() - 1)) == 1
    return torch.where(is_white, halves.flip(axis), halves)
