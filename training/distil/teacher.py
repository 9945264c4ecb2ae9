"""A network far too slow to play with, which passes messages along the lines six times over."""

import torch
from torch import Tensor, nn
from torch.nn.functional import relu, rms_norm, silu

from parlour.gomoku.engine.constants import CLASSES, FACES_THREE, FOUR, MAKES_FIVE, THREE, TWO
from parlour.gomoku.engine.weights import EDGES
from parlour.gomoku.rules import Rule
from training.distil.cells import Cells, Tables, gather_rows
from training.distil.grid import (
    BEYOND,
    POINTS,
    SIDE,
    VACANT,
    WHITE,
    along_rays,
    count,
    gaps_from_move,
    mover_first,
    one_hot,
)
from training.distil.positions import Positions, is_offered
from training.model import Model
from training.records import RULES
from training.reference import RAY
from training.rows import GATE, rows

STUDIED = 96  # It looks only at so many cells of a position.
WIDTH, HIDDEN, LAYERS = 128, 192, 6
RELATIONS, MESSAGE = 8, 32
DANGERS, VIEWS, NEARNESSES = 3, len(RULES) + 2, 7
INPUTS = 2 * GATE + 2 * (MAKES_FIVE + 1) + EDGES + VIEWS + DANGERS + 2 * NEARNESSES + 2
BINS = 24  # It also tells how a search's value is spread over so many ranges of log-odds.
SOURCES = 4
# Each source of labels has outputs of its own, which are added to the shared ones at this weight.
OWN_SHARE = 0.3
CLASS_WORTH = [0, 0.1, 1, 2, 4.5, 6, 8, 10, 8, 10]  # For choosing the cells.
MOVE_WORTH, DEFENCE_WORTH, TIE_BREAK = 0.6, 20, 0.05
RENJU = RULES.index(Rule.RENJU)
assert len(CLASS_WORTH) == CLASSES


def _normed(states: Tensor) -> Tensor:
    return rms_norm(states, (WIDTH,), eps=1e-4).to(states.dtype)


class Layer(nn.Module):
    """Each cell hears from those that are related to it, and from the board as a whole."""

    def __init__(self) -> None:
        super().__init__()
        self.send = nn.Linear(WIDTH, RELATIONS * MESSAGE)
        self.mix = nn.Linear(WIDTH + RELATIONS * MESSAGE, HIDDEN)
        self.overview = nn.Linear(WIDTH, HIDDEN)
        self.change = nn.Linear(HIDDEN, WIDTH)
        self.change.weight.data *= 0.3

    def forward(self, states: Tensor, relations: Tensor, is_real: Tensor) -> Tensor:
        normed = _normed(states)
        # The root of a sum of squares is close to the strongest message, and is one product.
        sent = relu(self.send(normed))
        squares = (sent * sent).unflatten(2, (RELATIONS, MESSAGE)).transpose(1, 2)
        heard = ((relations @ squares).transpose(1, 2).flatten(2) + 0.05).sqrt() - 0.22
        overview = self.overview((normed * is_real).amax(1, keepdim=True) * 0.3)
        mixed = self.mix(torch.cat([normed, heard.to(normed.dtype)], -1)) + overview
        return states + self.change(silu(mixed))


class Heads(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.pooled, self.first = nn.Linear(WIDTH, HIDDEN // 2), nn.Linear(HIDDEN, HIDDEN)
        self.second, self.value = nn.Linear(HIDDEN, WIDTH), nn.Linear(WIDTH, 3 * (1 + BINS))
        self.move, self.wanted = nn.Linear(WIDTH, 64), nn.Linear(HIDDEN, 64)
        self.policy = nn.Linear(64, SOURCES + 1)
        for output in (*self.value.parameters(), *self.policy.parameters()):
            nn.init.zeros_(output)

    def forward(self, states: Tensor, is_real: Tensor) -> tuple[Tensor, Tensor]:
        normed = _normed(states)
        pooled = relu(self.pooled(normed)) * is_real
        first = silu(self.first(torch.cat([pooled.sum(1) * 2 / STUDIED, pooled.amax(1)], 1)))
        values = self.value(silu(self.second(first))).float().unflatten(1, (3, 1 + BINS))
        logits = self.policy(silu(self.move(normed) + self.wanted(first)[:, None])).float()
        own_values, own_logits = values[:, :-1] * OWN_SHARE, logits[..., :-1] * OWN_SHARE
        return values[:, -1:] + own_values, logits[..., -1:] + own_logits


class Teacher(nn.Module):
    def __init__(self, model: Model) -> None:
        """Its vectors for the shapes start as those of a trained network, each channel scaled."""
        super().__init__()
        self.tables = Tables()
        vectors = torch.cat([torch.tensor(model.lines), torch.tensor(model.spatial)], 1)[:, :GATE]
        spread = vectors[rows().parts].sum(1).std(0).clamp(min=1e-4)
        self.vectors = nn.Parameter(vectors / spread * 0.35)
        self.stem, self.heads = nn.Linear(INPUTS, WIDTH), Heads()
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.unstudied_logit = nn.Parameter(torch.zeros(1))
        self.register_buffer("class_worth", torch.tensor(CLASS_WORTH), persistent=False)

    def forward(self, positions: Positions) -> tuple[Tensor, Tensor]:
        """The values, by cheap and deeper games, and the logits, by point and source.

        A value is its log-odds, and then a logit for each of the BINS.
        """
        cells = self.tables(positions)
        studied, is_real = self._choose_cells(positions, cells)
        states = self.stem(self._inputs(positions, cells, studied)) * 2
        relations = self._relations(positions, cells, studied, is_real).to(states.dtype) * 0.5
        for layer in self.layers:
            states = layer(states, relations, is_real[..., None])
        values, logits = self.heads(states, is_real[..., None])
        everywhere = (self.unstudied_logit * 10 - 4).expand(positions.size, POINTS, SOURCES)
        return values, everywhere.scatter(1, studied[..., None].expand_as(logits), logits)

    def _choose_cells(self, positions: Positions, cells: Cells) -> tuple[Tensor, Tensor]:
        """The busiest points, and which of them are vacant, since a small board may have few."""
        worth = self.class_worth[self.tables.class_of[cells.shapes]].sum((2, 3))
        is_defence = positions.situation[:, None] // FACES_THREE == 1
        worth += is_offered(positions.points) * (MOVE_WORTH + DEFENCE_WORTH * is_defence)
        worth += torch.rand_like(worth) * TIE_BREAK
        most, studied = torch.where(cells.stones == VACANT, worth, -1).topk(STUDIED, sorted=False)
        return studied, most >= 0

    def _inputs(self, positions: Positions, cells: Cells, studied: Tensor) -> Tensor:
        at, turn = (count(positions.size, studied)[:, None], studied), positions.turn
        halves = mover_first(self.tables.half_of[cells.shapes[at]], turn, 3)
        table = self.vectors[self.tables.vectors_of].sum(1)
        lines = gather_rows(table, halves, halves != 0).sum(2).flatten(2)
        # Only under renju does the colour of the side to move matter.
        view = torch.where(positions.rule == RENJU, len(RULES) + turn, positions.rule)
        danger = positions.situation // FACES_THREE
        overall = torch.cat([one_hot(view, VIEWS), one_hot(danger, DANGERS)], 1)
        marks = [
            one_hot(mover_first(cells.threats[at], turn, 2), MAKES_FIVE + 1).flatten(2),
            one_hot(cells.edges[at], EDGES),
            overall[:, None].expand(-1, STUDIED, -1),
            *(_nearness(positions, age, studied) for age in range(2)),
            one_hot(is_offered(positions.points[at]).int(), 2),
        ]
        return torch.cat([lines, torch.cat(marks, -1).to(lines.dtype)], -1)

    def _relations(
        self, positions: Positions, cells: Cells, studied: Tensor, is_real: Tensor
    ) -> Tensor:
        """By position, relation, hearer and sender: whether a message passes.

        For each colour there are three relations: the hearer's stone would make a two, a three or
        a four on a line that is open as far as the sender. Two more are for near neighbours.
        """
        board, turn = count(positions.size, studied)[:, None], positions.turn
        row, column = studied.int() // SIDE, studied.int() % SIDE
        up, across = row[:, None] - row[..., None], column[:, None] - column[..., None]
        distance = torch.maximum(up.abs(), across.abs())
        is_in_line = _is_in_line(up, across) & (distance > 0) & is_real[:, None]
        slant = torch.where(up == across, 2, 3)
        line = torch.where(up == 0, 0, torch.where(across == 0, 1, slant))
        way = line * 2 + torch.where(up == 0, across < 0, up < 0)
        stones = along_rays(cells.stones, BEYOND, board * POINTS + studied, self.tables.ray_steps)
        classes = mover_first(self.tables.class_of[cells.shapes[board, studied]], turn, 3)
        relations = []
        for side in range(2):
            is_cut = stones == (WHITE - (turn ^ side)).view(-1, 1, 1, 1, 1)
            reach = torch.where(is_cut, count(RAY, stones), RAY).amin(-1).flatten(2)
            is_open = is_in_line & (distance <= reach.gather(2, way))
            made = classes[..., side].gather(2, line)
            for least, beyond in ((TWO, THREE), (THREE, FOUR), (FOUR, CLASSES)):
                relations.append(is_open & (least <= made) & (made < beyond))
        relations += [(distance == gap) & is_real[:, None] for gap in (1, 2)]
        return torch.stack(relations, 1)


def _is_in_line(up: Tensor, across: Tensor) -> Tensor:
    return (up.abs() == across.abs()) | (up == 0) | (across == 0)


def _nearness(positions: Positions, age: int, studied: Tensor) -> Tensor:
    """A cell is one to four points from a recent move in a line, near it, further off, or far."""
    up, across = gaps_from_move(positions.points, age, studied)
    distance = torch.maximum(up, across)
    near = torch.where(_is_in_line(up, across), distance - 1, RAY + (distance > 2).int())
    return one_hot(torch.where(distance > RAY, NEARNESSES - 1, near), NEARNESSES)
