"""The network in floating point, and its export to the engine's integers."""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from parlour.gomoku.engine import weights
from parlour.gomoku.engine.constants import CHANNELS, HIDDEN, NAT, NEARBY
from parlour.gomoku.engine.patterns import Patterns
from training.selfplay import RULES

HALF = CHANNELS // 2
CELL_SCALE = 256
UNIT_SCALE = 1024
UNIT_TOP = 8191 / UNIT_SCALE
POLICY_GAIN = 4
PATTERNS = [Patterns(rule) for rule in RULES]
FIRST_SHAPES = np.cumsum([0] + [len(patterns.shapes) for patterns in PATTERNS]).tolist()
SWAP_COLOURS = str.maketrans("XO", "OX")


def reachable(side, other):
    """A side as one colour sees it, ending at the first thing in its way."""
    return side.replace(other, "#").partition("#")[0]


def factors(rule, colour, shape):
    """The names of the vectors that add up to one colour's half of a shape's row.

    Rare shapes, and the rules with few games, learn from the common ones through those they share.
    """
    left, right, own, other = shape
    if colour:
        left, right = left.translate(SWAP_COLOURS), right.translate(SWAP_COLOURS)
        own, other = other, own
    return [
        ("line", *sorted((left, right))),
        ("attack", *sorted(reachable(side, "O") for side in (left, right))),
        ("defence", *sorted(reachable(side, "X") for side in (left, right))),
        ("own class", own),
        ("other class", other),
        ("rule", rule, colour if rule == "renju" else 0, own, other),
    ]


class Rows(nn.Module):
    """The table of every rule's shapes. A line with no stones has a row of zeros."""

    def __init__(self):
        super().__init__()
        numbers, halves = {}, []
        for rule, patterns in zip(RULES, PATTERNS, strict=True):
            for index, shape in enumerate(patterns.shapes):
                for colour in range(2):
                    names = factors(rule, colour, shape) if index else []
                    halves.append([numbers.setdefault(name, len(numbers)) for name in names])
        spread = torch.tensor([0.0 if name[0] in ("line", "rule") else 0.02 for name in numbers])
        self.vectors = nn.Parameter(torch.randn(len(numbers), HALF) * spread[:, None])
        self.bias = nn.Parameter(torch.full((HALF,), -0.01))
        users = [[] for _ in numbers]
        for half, parts in enumerate(halves):
            for part in parts:
                users[part].append(half)
        self.parts, self.users = self._bags(halves), self._bags(users)

    @staticmethod
    def _bags(lists):
        starts = np.cumsum([0] + [len(items) for items in lists[:-1]])
        return torch.tensor([item for items in lists for item in items]), torch.tensor(starts)

    def table(self):
        """The rows and the bias, for the sums in samples.pyx."""
        items, starts = self.parts
        rows = functional.embedding_bag(items, self.vectors.detach(), starts, mode="sum")
        return rows.view(-1, CHANNELS).numpy(), self.bias.detach().repeat(2).numpy()

    def receive(self, gradient, bias_gradient):
        """Take the gradients of what `table` returned."""
        halves = torch.from_numpy(gradient).view(-1, HALF)
        items, starts = self.users
        self.vectors.grad = functional.embedding_bag(items, halves, starts, mode="sum")
        self.bias.grad = torch.from_numpy(bias_gradient).view(2, HALF).sum(0)


class Model(nn.Module):
    def __init__(self):
        super().__init__()
        self.rows = Rows()
        self.first = nn.Linear(CHANNELS, HIDDEN)
        self.view_bias = nn.Parameter(torch.zeros(len(RULES) * 2, HIDDEN))
        self.second = nn.Linear(HIDDEN, HIDDEN)
        self.value = nn.Linear(HIDDEN, 1)
        self.policy = nn.Linear(HIDDEN, CHANNELS)
        self.nearby = nn.Parameter(torch.zeros(2 * NEARBY * NEARBY))

    def forward(self, pools, views):
        """The log-odds of a win, and the weights that the policy gives a cell's features."""
        white = (views % 2 == 1)[:, None]
        features = (pools * CELL_SCALE / UNIT_SCALE).clamp(max=UNIT_TOP)
        features = torch.where(white, features.roll(HALF, 1), features)
        first = (self.first(features) + self.view_bias[views]).clamp(0, UNIT_TOP)
        value = self.value(self.second(first).clamp(0, UNIT_TOP))[:, 0]
        wanted = self.policy(first).clamp(-UNIT_TOP, UNIT_TOP) * POLICY_GAIN
        return value, torch.where(white, wanted.roll(HALF, 1), wanted)

    @torch.no_grad()
    def constrain(self):
        """Keep sums within 32 bits, and a cell that sees no stone silent on any size of board."""
        for layer in (self.first, self.second, self.value, self.policy):
            layer.weight.clamp_(-3.9, 3.9)
        self.rows.bias.clamp_(max=0)

    @torch.no_grad()
    def export(self, folder: Path):
        """Write a file for each rule, laid out as network.pyx expects."""

        def shorts(values, scale):
            return np.rint(np.asarray(values) * scale).astype("<i2").tobytes()

        def matrix(layer):
            return shorts(layer.weight.view(len(layer.weight), -1, 2).transpose(0, 1), UNIT_SCALE)

        def biases(values):
            # Half a step makes the engine's shift round to the nearest.
            return (
                np.rint((np.asarray(values) * UNIT_SCALE + 0.5) * UNIT_SCALE)
                .astype("<i4")
                .tobytes()
            )

        rows, bias = self.rows.table()
        folder.mkdir(parents=True, exist_ok=True)
        for index, rule in enumerate(RULES):
            parts = [
                shorts(self.nearby, NAT),
                shorts(bias, CELL_SCALE),
                *map(matrix, (self.first, self.second, self.policy, self.value)),
                biases(self.first.bias + self.view_bias[index * 2 : index * 2 + 2]),
                biases(self.second.bias),
                biases(self.policy.bias),
                biases(self.value.bias.repeat(16)),
                shorts(rows[FIRST_SHAPES[index] : FIRST_SHAPES[index + 1]], CELL_SCALE),
            ]
            (folder / f"{rule}.net").write_bytes(weights.pack(b"".join(parts)))
