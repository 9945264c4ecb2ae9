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

POOLED, FEATURES, UNITS = 3 * GROUP, 4 * GROUP, 32
RAY = 4
HEAD = {
    "bias": (GATE,),
    "around": (2, GROUP),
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
CELL_SCALE, SIGNAL_SCALE, GATE_SCALE, UNIT_SCALE = 256, 2048, 4096, 1024
CELL_TOP, UNIT_TOP = 255 / CELL_SCALE, 8191 / UNIT_SCALE
POLICY_GAIN = 4
LARGEST_WEIGHT = 3.9  # Keeps the engine's sums within 32 bits.
_VERSION = 3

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
        self.parts["around"].normal_(0, 0.2)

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
        self.head[:GATE].clamp_(max=0)  # The bias: a cell that sees no stone must be silent.

    def shape_rows(self, rule: int) -> Tensor:
        """One rule's rows, by shape and colour."""
        table = torch.cat([self.lines, self.spatial], 1)[rows().parts].sum(1)
        table[0] = 0
        table[:, GATE:] *= torch.from_numpy(rows().gated)[:, None]
        return table[rows().half_of[FIRST_SHAPES[rule] : FIRST_SHAPES[rule + 1]].astype(np.int64)]

    def forward(self, rule: int, turn: int, shapes: Tensor) -> tuple[Tensor, Tensor]:
        """The log-odds of a win with their fall and rise, and each point's logit.

        The logits lack the terms for the last two moves.

        `shapes` is by row, column and line, and 0 under a stone. This is the plain statement of
        the network, which passes.h and the engine's kernels must both agree with.
        """
        part, size = self.parts, len(shapes)
        lines = self.shape_rows(rule)[shapes][..., [turn, 1 - turn], :]
        sums = lines[..., :GATE].sum(2) + part["bias"]
        signals = functional.pad(sums[..., SIGNAL:].clamp(0, CELL_TOP), (0, 0, 0, 0, *[RAY] * 4))

        def heard(line: int, reach: int) -> Tensor:
            up, across = ((0, 1), (1, 0), (1, 1), (1, -1))[line]
            starts = [(RAY + n * up, RAY + n * across) for n in range(-reach, reach + 1) if n]
            return torch.stack([signals[y : y + size, x : x + size] for y, x in starts]).sum(0)

        around = sums[..., OWN:SIGNAL] + sum(heard(n, 1) * part["around"][n // 2] for n in range(4))
        along = around + sum(heard(n, RAY) * lines[:, :, n, :, GATE:] for n in range(4))
        features = torch.cat([sums[..., :OWN], around, along], -1).clamp(0, CELL_TOP)
        pool = features[shapes.any(2)][..., :POOLED].sum(0) * CELL_SCALE / UNIT_SCALE
        first = pool.clamp(max=UNIT_TOP).flatten() @ part["first"].flatten(0, 1)
        first = (first + part["first_bias"][rule * 2 + turn]).clamp(0, UNIT_TOP)
        second = (first @ part["second"] + part["second_bias"]).clamp(0, UNIT_TOP)
        wanted = first @ part["policy"].flatten(1) + part["policy_bias"].flatten()
        features[..., OWN:POOLED] *= shapes.any(2)[..., None, None]
        logits = features.flatten(2) @ wanted.clamp(-UNIT_TOP, UNIT_TOP) * POLICY_GAIN
        value = second @ part["value"] + part["value_bias"]
        return torch.cat([value, part["risk"] @ second + part["risk_bias"]]), logits

    def export(self, folder: Path) -> None:
        """Write a file for each rule, laid out as Layers in layers.h."""
        part = self.parts
        scales = torch.tensor([CELL_SCALE] * 3 + [SIGNAL_SCALE, GATE_SCALE]).repeat_interleave(
            GROUP
        )
        biases = torch.cat([part["value_bias"], part["risk_bias"]])
        folder.mkdir(parents=True, exist_ok=True)
        for index, rule in enumerate(RULES):
            pieces = [
                _shorts(_planes((part["bias"] * scales[:GATE]).expand(2, -1))),
                _shorts(part["around"].repeat(1, 2) * GATE_SCALE),
                _matrix(_planes(part["first"].permute(2, 0, 1)).T),
                _matrix(part["second"]),
                _matrix(_planes(part["policy"])),
                _shorts(torch.cat([part["value"], *part["risk"]]) * UNIT_SCALE),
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
    return values.round().numpy().astype("<i2").tobytes()


def _matrix(by_input: Tensor) -> bytes:
    return _shorts(by_input.unflatten(0, (-1, 2)).transpose(1, 2) * UNIT_SCALE)


def _biases(values: Tensor) -> bytes:
    # Half a step makes the engine's shift round to the nearest.
    return ((values * UNIT_SCALE + 0.5) * UNIT_SCALE).round().numpy().astype("<i4").tobytes()
