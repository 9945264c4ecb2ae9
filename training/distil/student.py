"""The engine's network in PyTorch, for a batch of positions. reference.py states it more plainly.

A GPU wants tensors of a fixed size, so the cells that see a stone are put in one list for the whole
batch, and so are the threats. Each list has a little room to spare.
"""

from typing import NamedTuple

import torch
from torch import Tensor

from parlour.gomoku.engine.constants import MAKES_FIVE, MAKES_THREE, NEARBY
from parlour.gomoku.engine.weights import KINDS
from training.distil.cells import Cells, Tables, gather_from_few, gather_rows
from training.distil.grid import (
    BLACK,
    POINTS,
    SIDE,
    WHITE,
    along_rays,
    count,
    gaps_from_move,
    mover_first,
    one_hot,
)
from training.distil.positions import Positions, is_offered, offered_only
from training.model import (
    CELL_SCALE,
    CELL_TOP,
    FIRST,
    POLICY_GAIN,
    PROSPECT,
    RANKS,
    RAY_GAIN,
    UNIT_SCALE,
    UNIT_TOP,
    Model,
)
from training.records import RULES
from training.rows import GATE, GROUP, OWN, ROW, SIGNAL

CLOSE_MOVES = 40  # Like the engine, it works out Along only for the moves with the best guesses.
# In place of a cell's number in the list: it is not there, or holds a stone that cuts a line.
UNLISTED, BLACK_STONE, WHITE_STONE = -1, -2, -3


class Room(NamedTuple):
    """The sizes of a batch's lists, and how many of its first positions get a policy."""

    cells: int
    threats: int
    policies: int


class Opinions(NamedTuple):
    verdicts: Tensor
    """The value's log-odds, the fall and the rise."""
    guesses: Tensor
    close_moves: Tensor
    logits: Tensor
    """Those of the close moves."""


class Listing(NamedTuple):
    """Some of a batch's points. A place counts the points of all its boards in a row."""

    places: Tensor
    is_used: Tensor
    numbers: Tensor
    """By place: where it stands in the list."""

    @classmethod
    def of(cls, is_wanted: Tensor, room: int) -> "Listing":
        counts = is_wanted.sum(1)
        numbers = (is_wanted.cumsum(1) + (counts.cumsum(0) - counts)[:, None] - 1).flatten()
        is_listed, everywhere = is_wanted.flatten() & (numbers < room), count(len(numbers), counts)
        # The spare room holds points from all over the batch, so that none is read too often.
        places = count(room + POINTS, counts) * len(numbers) // (room + POINTS)
        slots = torch.where(is_listed, numbers, room + everywhere % POINTS)
        return cls(
            places=places.index_put((slots,), everywhere)[:room],
            is_used=count(room, counts) < counts.sum(),
            numbers=torch.where(is_listed, numbers, UNLISTED).int(),
        )


def is_seeing(cells: Cells) -> Tensor:
    return (cells.shapes != 0).any(-1)


def is_threat(cells: Cells) -> Tensor:
    return (cells.threats >= MAKES_THREE).any(-1)


def _chosen_layer(inputs: Tensor, matrices: Tensor, choices: Tensor) -> Tensor:
    """Each row of inputs times the matrix that it chooses. Trying them all is the quick way."""
    outputs = (inputs @ matrices.transpose(0, 1).flatten(1)).unflatten(1, (len(matrices), -1))
    return (outputs * one_hot(choices, len(matrices))[..., None]).sum(1)


class Pass:
    """One batch on its way through a model whose weights are tensors."""

    def __init__(self, model: Model, tables: Tables, positions: Positions, room: Room) -> None:
        self.part, self.tables, self.positions, self.room = model.parts, tables, positions, room
        self.cells = tables(positions)
        self.seeing = Listing.of(is_seeing(self.cells), room.cells)
        rows = torch.cat([model.lines, model.spatial], 1)[tables.vectors_of].sum(1)
        self.own_rows = rows[:, OWN:SIGNAL]
        self.gates = torch.where(tables.barren[:, None] == 1, rows[:, ROW:], rows[:, GATE:ROW])
        bias = self.part["bias"]
        sums = self._sums(
            torch.cat([rows[:, :OWN], rows[:, SIGNAL:GATE]], 1),
            torch.cat([bias[:, :OWN], bias[:, SIGNAL:]], 1),
            self.seeing.places,
        )
        sums = sums.clamp(0, CELL_TOP) * self.seeing.is_used[:, None, None]
        self.lines, self.signals = sums[..., :OWN], sums[..., OWN:].reshape(-1, GROUP)

    def opinions(self) -> Opinions:
        part, positions = self.part, self.positions
        pool = mover_first(self._pool(), positions.turn, 1).flatten(1)
        view = (positions.situation * len(RULES) + positions.rule) * 2 + positions.turn
        first = _chosen_layer(pool, part["first"].flatten(1, 2), positions.situation)
        first = first + gather_from_few(part["first_bias"].view(-1, FIRST), view)
        first = first.clamp(0, UNIT_TOP)
        second = self._layer(first, part["second"], part["second_bias"]).clamp(0, UNIT_TOP)
        outputs = torch.cat([part["value"][:, None], part["risk"]], 1).transpose(1, 2)
        biases = torch.cat([part["value_bias"], part["risk_bias"]], 1)
        return Opinions(self._layer(second, outputs, biases), *self._policy(first))

    def _layer(self, inputs: Tensor, matrices: Tensor, biases: Tensor) -> Tensor:
        situation = self.positions.situation[: len(inputs)]
        return _chosen_layer(inputs, matrices, situation) + gather_from_few(biases, situation)

    def _halves(self, places: Tensor) -> Tensor:
        """The numbers of some cells' rows, by line and colour."""
        return self.tables.half_of[self.cells.shapes.flatten(0, 1)[places]]

    def _sums(self, rows: Tensor, bias: Tensor, places: Tensor) -> Tensor:
        halves, edges = self._halves(places), self.cells.edges.flatten()[places]
        return gather_rows(rows, halves, halves != 0).sum(1) + gather_from_few(bias, edges)[:, None]

    def _along(self, places: Tensor) -> Tensor:
        stones, numbers = self.cells.stones.flatten(), self.seeing.numbers
        board = torch.where(stones == BLACK, BLACK_STONE, numbers)
        board = torch.where(stones == WHITE, WHITE_STONE, board)
        # The axes from here on are the cell, line, way, distance and colour.
        seen = along_rays(board, UNLISTED, places, self.tables.ray_steps)[..., None]
        colours = count(2, seen)
        sources, is_there = seen * 2 + colours, (seen >= 0).expand(-1, -1, -1, -1, 2)
        is_open = (seen == WHITE_STONE + colours).cumsum(3) == 0
        strongest = gather_rows(self.signals, sources, is_there & is_open).amax((2, 3))
        halves = self._halves(places)
        rays = strongest * gather_rows(self.gates, halves, halves != 0) * RAY_GAIN
        near = gather_rows(self.signals, sources[:, :, :, :2], is_there[:, :, :, :2])
        rings = near.unflatten(1, (2, 2)).sum((2, 3)).transpose(1, 2).flatten(1, 2)
        own = self._sums(self.own_rows, self.part["bias"][:, OWN:SIGNAL], places)
        along = own + rays.sum(1) + (rings * self.part["rings"][:, None]).sum(1)
        return along.clamp(0, CELL_TOP)

    def _prospects(self, listing: Listing) -> Tensor:
        """By threat and colour. They are zeros for a colour that has no threat there."""
        along, threats = self._along(listing.places), self.cells.threats.flatten(0, 1)
        own = threats[listing.places]
        waits = count(2, own) ^ self.positions.turn[listing.places // POINTS, None]
        layers = waits * RANKS + (own - MAKES_THREE).clamp(0, RANKS - 1)
        kinds = waits * KINDS + own * (MAKES_FIVE + 1) + own.flip(1)
        inputs = torch.stack([along, along.flip(1)], 1).view(-1, 2 * GROUP)
        sums = _chosen_layer(inputs, self.part["prospect"].flatten(0, 1), layers.flatten())
        biases = gather_from_few(self.part["prospect_bias"].flatten(0, 1), kinds)
        counts = (own >= MAKES_THREE) & listing.is_used[:, None]
        return (sums.view(-1, 2, PROSPECT) + biases).clamp(0, UNIT_TOP) * counts[..., None]

    def _pool(self) -> Tensor:
        threats = Listing.of(is_threat(self.cells), self.room.threats)
        prospects, owners = self._prospects(threats), threats.places // POINTS
        lines = self.lines.new_zeros(self.positions.size, 2, OWN)
        lines = lines.index_put((self.seeing.places // POINTS,), self.lines, accumulate=True)
        zeros = prospects.new_zeros(self.positions.size, 2, PROSPECT)
        summed = zeros.index_put((owners,), prospects, accumulate=True)
        slots = owners.view(-1, 1, 1).expand_as(prospects)
        peak = zeros.scatter_reduce(0, slots, prospects, "amax")
        return torch.cat([lines * CELL_SCALE / UNIT_SCALE, summed, peak], 2).clamp(max=UNIT_TOP)

    def _policy(self, first: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        part, size = self.part, self.room.policies
        points, turn = self.positions.points[:size], self.positions.turn[:size]
        matrices, biases = part["policy"].flatten(2), part["policy_bias"].flatten(1)
        wanted = self._layer(first[:size], matrices, biases)
        wanted = mover_first(wanted.view(size, 2, -1), turn, 1).clamp(-UNIT_TOP, UNIT_TOP)
        wanted = wanted[:, None] * POLICY_GAIN
        numbers = self.seeing.numbers.view(-1, POINTS)[:size]
        lines = gather_rows(self.lines.flatten(1), numbers, is_offered(points) & (numbers >= 0))
        guesses = (lines * wanted[..., :OWN].flatten(2)).sum(2) + self._nearby(points)
        guesses = offered_only(guesses, points)
        close = guesses.detach().topk(CLOSE_MOVES, sorted=False).indices
        along = self._along((close + count(size, close)[:, None] * POINTS).flatten())
        by_along = (along.view(size, CLOSE_MOVES, 2, GROUP) * wanted[..., OWN:]).sum((2, 3))
        return guesses, close, guesses.gather(1, close) + by_along

    def _nearby(self, points: Tensor) -> Tensor:
        """The terms for the last two moves. A look-up for each point would be slow."""
        diagonal, terms = count(SIDE, points) * (SIDE + 1), 0
        for age, table in enumerate(self.part["nearby"]):
            gaps = gaps_from_move(points, age, diagonal)
            up, across = (one_hot(gap.clamp(max=NEARBY - 1), NEARBY).float() for gap in gaps)
            terms = terms + ((up @ table)[:, :, None] * across[:, None]).sum(-1).flatten(1)
        return terms
