"""The file that holds a model between generations."""

from pathlib import Path

import numpy as np
import torch

from training.model import HEAD, Model

_VERSION = 5
# How many weights each part of the head had in version 4, in their order.
_VERSION_4_SIZES = {
    "bias": 960,
    "rings": 64,
    "prospect": 512,
    "prospect_bias": 1296,
    "first": 4096,
    "first_bias": 256,
    "second": 1024,
    "second_bias": 32,
    "value": 32,
    "policy": 3072,
    "policy_bias": 96,
    "nearby": 72,
    "value_bias": 1,
    "risk": 64,
    "risk_bias": 2,
}


def load_model(path: Path) -> Model:
    saved = torch.load(path)
    if saved.get("version") not in (4, _VERSION):
        raise SystemExit(f"{path} is not a checkpoint of this network")
    model = Model.zeros()
    model.lines[:], model.spatial[:] = saved["lines"].numpy(), saved["spatial"].numpy()
    if saved["version"] == 4:
        _spread_head(saved["head"].numpy(), model)
    else:
        model.head[:] = saved["head"].numpy()
    return model


def _spread_head(old: np.ndarray, model: Model) -> None:
    """Version 4 had one set of weights where there is now one for each situation, or the like."""
    ends = np.cumsum(list(_VERSION_4_SIZES.values()))
    for name, weights in zip(_VERSION_4_SIZES, np.split(old, ends[:-1]), strict=True):
        model.parts[name][:] = np.resize(weights, HEAD[name])


def save_model(model: Model, path: Path) -> None:
    tensors = {name: torch.from_numpy(weights) for name, weights in model._asdict().items()}
    torch.save({"version": _VERSION, **tensors}, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)
