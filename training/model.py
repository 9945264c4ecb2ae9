"""The network in floating point, and its export to the engine's integers."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np

from parlour.gomoku.engine import weights
from parlour.gomoku.engine.constants import (
    MAKES_FIVE,
    MAKES_THREE,
    NAT,
    NEARBY,
    SCORE_SCALE,
    SITUATIONS,
    TWO,
    USUAL_RISK,
)
from training.records import RULES
from training.rows import FIRST_SHAPES, GATE, GROUP, OWN, ROW, SIGNAL, rows

PROSPECT = 2 * GROUP
POOLED, FEATURES = OWN + 2 * PROSPECT, 3 * GROUP  # Each is one colour's half.
FIRST, UNITS = 64, 32  # The widths of the two hidden layers.
RINGS = 4
RANKS = MAKES_FIVE - MAKES_THREE  # A threat's rank counts from MAKES_THREE, and a five is a win.
# The shape of each part of the head, in the order of Head in passes.h.
HEAD = {
    "bias": (weights.EDGES, GATE),
    "rings": (RINGS, GROUP),
    # These two go first by whether the threat must wait.
    "prospect": (2, RANKS, 2 * GROUP, PROSPECT),
    "prospect_bias": (2, weights.KINDS, PROSPECT),
    "first": (SITUATIONS, 2, POOLED, FIRST),
    "first_bias": (SITUATIONS, 2 * len(RULES), FIRST),
    "second": (SITUATIONS, FIRST, UNITS),
    "second_bias": (SITUATIONS, UNITS),
    "value": (SITUATIONS, UNITS),
    "policy": (SITUATIONS, FIRST, 2, FEATURES),
    "policy_bias": (SITUATIONS, 2, FEATURES),
    "nearby": (2, NEARBY, NEARBY),
    "value_bias": (SITUATIONS, 1),
    "risk": (SITUATIONS, 2, UNITS),
    "risk_bias": (SITUATIONS, 2),
}
BY_SITUATION = [name for name, shape in HEAD.items() if shape[0] == SITUATIONS]
_ENDS = np.cumsum([math.prod(shape) for shape in HEAD.values()]).tolist()
_SPANS = list(zip(HEAD, [0, *_ENDS[:-1]], _ENDS, strict=True))
CELL_SCALE, SIGNAL_SCALE, GATE_SCALE, UNIT_SCALE = 256, 4096, 2048, 1024
CELL_TOP, UNIT_TOP = 255 / CELL_SCALE, 8191 / UNIT_SCALE
RAY_GAIN = POLICY_GAIN = 4
LARGEST_WEIGHT = 3.9  # Keeps the engine's sums within 32 bits.


class Model(NamedTuple):
    """`lines` and `spatial` are the vectors that rows are made of; `head` is every other weight.

    `spatial` ends with two gates: one for a line that a colour can build on, and one for the rest.
    The gradients of a model are a Model too, and a fit on a GPU uses one that holds tensors.
    """

    lines: np.ndarray
    spatial: np.ndarray
    head: np.ndarray

    @classmethod
    def zeros(cls) -> "Model":
        vectors = len(rows().names)
        return cls(
            lines=np.zeros((vectors, OWN), np.float32),
            spatial=np.zeros((vectors, ROW - OWN + GROUP), np.float32),
            head=np.zeros(_ENDS[-1], np.float32),
        )

    @classmethod
    def untrained(cls, seed: int) -> "Model":
        model, rng = cls.zeros(), np.random.default_rng(seed)
        for index, (kind, first, *_) in enumerate(rows().names):
            if kind not in ("line", "rule"):
                model.lines[index] = rng.normal(0, 0.02, OWN)
            if kind == "own class" and int(first) >= TWO:
                # Signals start out as threats, or the spatial channels would have nothing to read.
                own, signal, gate, _ = np.split(model.spatial[index], 4)
                own[:] = rng.normal(0, 0.05, GROUP)
                signal[:] = rng.uniform(0, 0.06 * int(first), GROUP)
                gate[:] = rng.normal(0.05, 0.1, GROUP)
        model.head[:] = rng.normal(0, 0.05, len(model.head))
        part = model.parts
        part["bias"][:] = -0.02
        part["risk_bias"][:] = USUAL_RISK / SCORE_SCALE
        part["rings"][:] = rng.normal(0, 0.15, HEAD["rings"])
        part["prospect"][:] = rng.normal(0, 0.15, HEAD["prospect"])
        part["prospect_bias"][:] = 0.05
        return model

    @property
    def parts(self) -> dict[str, np.ndarray]:
        """Views of the head, by name."""
        return {name: self.head[start:end].reshape(HEAD[name]) for name, start, end in _SPANS}

    def constrain(self) -> None:
        self.head[:] = self.head.clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)
        # The engine skips a cell that sees no stone, so the bias alone must never activate one.
        bias = self.parts["bias"]
        for channels in (bias[:, :OWN], bias[:, SIGNAL:]):
            channels[:] = channels.clip(max=0)

    def shape_rows(self, rule: int, shapes: np.ndarray) -> np.ndarray:
        """The rows of some of a rule's shapes. Two axes are added: the colour and the channel."""
        halves = rows().half_of[FIRST_SHAPES[rule] + shapes]
        vectors = rows().parts[halves]
        table = np.concatenate([self.lines[vectors].sum(-2), self.spatial[vectors].sum(-2)], -1)
        table[halves == 0] = 0
        is_barren = rows().barren[halves] == 1
        table[is_barren, GATE:ROW] = table[is_barren, ROW:]
        return table[..., :ROW]

    def export(self, folder: Path) -> None:
        """Write a file for each rule, laid out as Layers in layers.h."""
        part = self.parts
        scales = np.repeat([CELL_SCALE] * 3 + [SIGNAL_SCALE, GATE_SCALE * RAY_GAIN], GROUP)
        cell_bias = part["bias"] * scales[:GATE]
        prospects = part["prospect"].reshape(-1, 2 * GROUP, PROSPECT) * UNIT_SCALE / CELL_SCALE
        folder.mkdir(parents=True, exist_ok=True)
        for index, rule in enumerate(RULES):
            shapes = np.arange(FIRST_SHAPES[index + 1] - FIRST_SHAPES[index])
            pieces = [
                _shorts(_planes(np.stack([cell_bias, cell_bias], 1))),
                _shorts(np.tile(part["rings"], 2) * GATE_SCALE),
                *map(_matrix, prospects),
                _biases(part["prospect_bias"]),
                *(self._exported_head(situation, index) for situation in range(SITUATIONS)),
                _shorts(np.pad(part["nearby"].flatten() * NAT, (0, weights.NEARBY_PADDING))),
                _shorts(_planes(self.shape_rows(index, shapes) * scales)),
            ]
            (folder / f"{rule}.net").write_bytes(weights.pack(b"".join(pieces)))

    def _exported_head(self, situation: int, rule: int) -> bytes:
        """The layers that read the pool, laid out as Head in layers.h."""
        part = {name: self.parts[name][situation] for name in BY_SITUATION}
        output_biases = np.concatenate([part["value_bias"], part["risk_bias"]])
        lines = _planes(part["first"][:, :OWN].transpose(2, 0, 1)).T
        first = np.concatenate([lines, *part["first"][:, OWN:]])
        pieces = [
            *map(_matrix, np.split(first, FIRST // UNITS, axis=1)),
            _matrix(part["second"]),
            _matrix(_planes(part["policy"])),
            _shorts(np.concatenate([part["value"], *part["risk"]]) * UNIT_SCALE),
            _biases(part["first_bias"][rule * 2 : rule * 2 + 2]),
            _biases(part["second_bias"]),
            _biases(_planes(part["policy_bias"])),
            _biases(np.pad(output_biases, (0, weights.VALUE_BIASES - len(output_biases)))),
        ]
        return b"".join(pieces)


def _planes(halves: np.ndarray) -> np.ndarray:
    """From two halves of channels to the engine's order: a group of each half in turn."""
    outer = halves.shape[:-2]
    return halves.reshape(*outer, 2, -1, GROUP).swapaxes(-3, -2).reshape(*outer, -1)


def _shorts(values: np.ndarray) -> bytes:
    if np.abs(values).max() > 32767:
        raise SystemExit("a weight is too large for the engine's integers")
    return values.round().astype("<i2").tobytes()


def _matrix(by_input: np.ndarray) -> bytes:
    """The kernels multiply two inputs at once, so each pair's weights are interleaved."""
    inputs, outputs = by_input.shape
    return _shorts(by_input.reshape(inputs // 2, 2, outputs).swapaxes(1, 2) * UNIT_SCALE)


def _biases(values: np.ndarray) -> bytes:
    # Half a step makes the engine's shift round to the nearest.
    return ((values * UNIT_SCALE + 0.5) * UNIT_SCALE).round().astype("<i4").tobytes()
