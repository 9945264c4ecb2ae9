"""The network in floating point, and its export to the engine's integers."""

import functools
import math
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from parlour.gomoku.engine import weights
from parlour.gomoku.engine.constants import NAT, NEARBY, SCORE_SCALE, TWO, USUAL_RISK
from training.records import RULES
from training.rows import FIRST_SHAPES, GATE, GROUP, OWN, ROW, SIGNAL, Rows

POOLED, FEATURES, UNITS = 4 * GROUP, 3 * GROUP, 32
RINGS = 4
HEAD = {
    "bias": (weights.EDGES, GATE),
    "rings": (RINGS, GROUP),
    "prospect": (2, GROUP, GROUP),
    "prospect_bias": (weights.KINDS, GROUP),
    "first": (2, POOLED, UNITS),
    "first_bias": (2 * len(RULES), UNITS),
    "second": (UNITS, UNITS),
    "second_bias": (UNITS,),
    "value": (UNITS,),
    "policy": (UNITS, 2, FEATURES),
    "policy_bias": (2, FEATURES),
    "nearby": (2, NEARBY, NEARBY),
    "value_bias": (1,),
    "risk": (2, UNITS),
    "risk_bias": (2,),
}
_SIZES = [math.prod(shape) for shape in HEAD.values()]
CELL_SCALE, SIGNAL_SCALE, GATE_SCALE, UNIT_SCALE = 256, 4096, 2048, 1024
CELL_TOP, UNIT_TOP = 255 / CELL_SCALE, 8191 / UNIT_SCALE
RAY_GAIN = POLICY_GAIN = 4
LARGEST_WEIGHT = 3.9  # Keeps the engine's sums within 32 bits.
_VERSION = 4

rows = functools.cache(Rows)


def parts_of(head: Tensor) -> dict[str, Tensor]:
    pieces = zip(HEAD.items(), head.split(_SIZES), strict=True)
    return {name: piece.view(shape) for (name, shape), piece in pieces}


class Model:
    """`lines` and `spatial` are the vectors that rows are made of; `head` is every other weight."""

    def __init__(self) -> None:
        names = rows().names
        self.lines = torch.zeros(len(names), OWN)
        self.spatial = torch.zeros(len(names), ROW - OWN)
        for index, (kind, first, *_) in enumerate(names):
            if kind not in ("line", "rule"):
                self.lines[index].normal_(0, 0.02)
            if kind == "own class" and int(first) >= TWO:
                # Signals start out as threats, or the spatial channels would have nothing to hear.
                own, signal, gate = self.spatial[index].split(GROUP)
                own.normal_(0, 0.05)
                signal.uniform_(0, 0.06 * int(first))
                gate.normal_(0.05, 0.1)
        self.head = torch.randn(sum(_SIZES)) * 0.05
        self.parts["bias"].fill_(-0.02)
        self.parts["risk_bias"].fill_(USUAL_RISK / SCORE_SCALE)
        self.parts["rings"].normal_(0, 0.15)
        self.parts["prospect"].normal_(0, 0.15)
        self.parts["prospect_bias"].fill_(0.05)

    @property
    def parts(self) -> dict[str, Tensor]:
        """Views of the head, by name."""
        return parts_of(self.head)

    @classmethod
    def load(cls, path: Path) -> "Model":
        model, saved = cls(), torch.load(path)
        if saved.get("version") != _VERSION:
            raise SystemExit(f"{path} is not a checkpoint of this network")
        for name in ("lines", "spatial", "head"):
            getattr(model, name).copy_(saved[name])
        return model

    def save(self, path: Path) -> None:
        tensors = {"lines": self.lines, "spatial": self.spatial, "head": self.head}
        torch.save({"version": _VERSION, **tensors}, path.with_suffix(".part"))
        path.with_suffix(".part").replace(path)

    def constrain(self) -> None:
        self.head.clamp_(-LARGEST_WEIGHT, LARGEST_WEIGHT)
        bias = self.parts["bias"]  # A cell that sees no stone must be silent.
        bias[:, :OWN].clamp_(max=0)
        bias[:, SIGNAL:].clamp_(max=0)

    def shape_rows(self, rule: int) -> Tensor:
        """One rule's rows, by shape and colour."""
        table = torch.cat([self.lines, self.spatial], 1)[rows().parts].sum(1)
        table[0] = 0
        table[:, GATE:] *= torch.from_numpy(rows().gated)[:, None]
        return table[rows().half_of[FIRST_SHAPES[rule] : FIRST_SHAPES[rule + 1]].astype(np.int64)]

    def export(self, folder: Path) -> None:
        """Write a file for each rule, laid out as Layers in layers.h."""
        part = self.parts
        scales = torch.tensor([CELL_SCALE] * 3 + [SIGNAL_SCALE, GATE_SCALE * RAY_GAIN])
        scales = scales.repeat_interleave(GROUP)
        biases = torch.cat([part["value_bias"], part["risk_bias"]])
        folder.mkdir(parents=True, exist_ok=True)
        for index, rule in enumerate(RULES):
            pieces = [
                _shorts(_planes((part["bias"] * scales[:GATE])[:, None].expand(-1, 2, -1))),
                _shorts(part["rings"].repeat(1, 2) * GATE_SCALE),
                _matrix(part["prospect"].flatten(0, 1) * UNIT_SCALE / CELL_SCALE),
                _matrix(_planes(part["first"].permute(2, 0, 1)).T),
                _matrix(part["second"]),
                _matrix(_planes(part["policy"])),
                _shorts(torch.cat([part["value"], *part["risk"]]) * UNIT_SCALE),
                _biases(part["prospect_bias"]),
                _biases(part["first_bias"][index * 2 : index * 2 + 2]),
                _biases(part["second_bias"]),
                _biases(_planes(part["policy_bias"])),
                _biases(functional.pad(biases, (0, weights.VALUE_BIASES - len(biases)))),
                _shorts(
                    functional.pad(part["nearby"].flatten() * NAT, (0, weights.NEARBY_PADDING))
                ),
                _shorts(_planes(self.shape_rows(index) * scales)),
            ]
            (folder / f"{rule}.net").write_bytes(weights.pack(b"".join(pieces)))


def _planes(halves: Tensor) -> Tensor:
    """From two halves of channels to the engine's order: a group of each half in turn."""
    return halves.unflatten(-1, (-1, GROUP)).transpose(-3, -2).flatten(-3)


def _shorts(values: Tensor) -> bytes:
    if values.abs().max() > 32767:
        raise SystemExit("a weight is too large for the engine's integers")
    return values.round().numpy().astype("<i2").tobytes()


def _matrix(by_input: Tensor) -> bytes:
    return _shorts(by_input.unflatten(0, (-1, 2)).transpose(1, 2) * UNIT_SCALE)


def _biases(values: Tensor) -> bytes:
    # Half a step makes the engine's shift round to the nearest.
    return ((values * UNIT_SCALE + 0.5) * UNIT_SCALE).round().numpy().astype("<i4").tobytes()
