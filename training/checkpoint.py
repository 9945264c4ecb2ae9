"""The files that hold a model between generations, and a teacher."""

import math
from pathlib import Path

import numpy as np
import torch

from training.model import PROSPECT, Model
from training.rows import GROUP, OWN

_VERSION, _TEACHER_VERSION = 6, 1
# The shape of each part of the head in version 4, in their order.
_VERSION_4_HEAD = {
    "bias": (15, 64),
    "rings": (4, 16),
    "prospect": (32, 16),
    "prospect_bias": (81, 16),
    "first": (2, 64, 32),
    "first_bias": (8, 32),
    "second": (32, 32),
    "second_bias": (32,),
    "value": (32,),
    "policy": (32, 2, 48),
    "policy_bias": (2, 48),
    "nearby": (2, 6, 6),
    "value_bias": (1,),
    "risk": (2, 32),
    "risk_bias": (2,),
}


def load_model(path: Path) -> Model:
    saved = torch.load(path)
    if saved.get("version") not in (4, _VERSION):
        raise SystemExit(f"{path} is not a checkpoint of this network")
    lines, spatial, head = (saved[name].numpy() for name in Model._fields)
    if saved["version"] == 4:
        return _from_version_4(lines, spatial, head)
    return Model(lines, spatial, head)


def _from_version_4(lines: np.ndarray, spatial: np.ndarray, head: np.ndarray) -> Model:
    """Version 4 was narrower, and had one set of weights for all situations and all threats."""
    model = Model.zeros()
    model.lines[:], model.spatial[:, :-GROUP] = lines, spatial
    # The new units get random weights, or they could never learn. Nothing reads them yet.
    fresh = Model.untrained(seed=0).parts
    for name in ("prospect", "prospect_bias", "first", "first_bias"):
        model.parts[name][:] = fresh[name]
    ends = np.cumsum([math.prod(shape) for shape in _VERSION_4_HEAD.values()])
    for (name, shape), old in zip(_VERSION_4_HEAD.items(), np.split(head, ends[:-1]), strict=True):
        weights = old.reshape(shape)
        if name == "first":
            weights = _with_wider_prospects(weights)
        corner = (slice(size) for size in weights.shape)
        model.parts[name][..., *corner] = weights
    return model


def _with_wider_prospects(first: np.ndarray) -> np.ndarray:
    lines, summed, peak = np.split(first, [OWN, OWN + GROUP], axis=1)
    unused = np.zeros_like(first[:, : PROSPECT - GROUP])
    return np.concatenate([lines, summed, unused, peak, unused], axis=1)


def save_model(model: Model, path: Path) -> None:
    tensors = {name: torch.from_numpy(weights) for name, weights in model._asdict().items()}
    _save({"version": _VERSION, **tensors}, path)


def load_teacher(teacher: torch.nn.Module, path: Path) -> None:
    saved = torch.load(path, map_location="cpu")
    if saved.get("teacher_version") != _TEACHER_VERSION:
        raise SystemExit(f"{path} is not a checkpoint of this teacher")
    teacher.load_state_dict(saved["weights"])


def save_teacher(teacher: torch.nn.Module, path: Path) -> None:
    _save({"teacher_version": _TEACHER_VERSION, "weights": teacher.state_dict()}, path)


def _save(contents: dict[str, object], path: Path) -> None:
    torch.save(contents, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)
