"""Turns gradients into changes of the weights: by SOAP for the head's matrices, else by AdamW."""

import numpy as np
import torch
from torch import Tensor

from training.model import FEATURES, POOLED, UNITS, Model
from training.rows import GROUP

MOMENTUM, MEMORY = 0.9, 0.99
DAMPING = 1e-5  # Keeps Adam from moving a rare shape as fast as a common one.
DECAY, MATRIX_DECAY = 0.1, 0.01
# Each kind of weight's share of the learning rate.
LINES_RATE, SPATIAL_RATE, MATRIX_RATE, OTHER_RATE = 0.25, 0.5, 6.0, 1.0
# The rows and columns of the matrices in each part of the head.
MATRICES = {
    "first": (2 * POOLED, UNITS),
    "second": (UNITS, UNITS),
    "value": (UNITS, 1),
    "policy": (UNITS, 2 * FEATURES),
    "risk": (2, UNITS),
    "prospect": (2 * GROUP, GROUP),
}
TURN_EVERY = 20  # Steps between corrections of the axes.


class Soap:
    """Adam along the principal axes of a matrix's gradients (Vyas and others, 2024).

    The pooled features are all positive and rise together, so plain Adam spends its steps on
    their common part. For matrices this small the rotations cost next to nothing.
    """

    def __init__(self, weights: Tensor, gradient: Tensor) -> None:
        self.weights, self.gradient = weights, gradient
        self.steps = 0
        self.mean = torch.zeros_like(weights)
        self.square = torch.zeros_like(weights)  # Along the axes.
        self.spreads = [torch.zeros(size, size) for size in weights.shape]
        self.axes: list[Tensor] = []  # The first step finds them.

    def step(self, rate: float) -> None:
        for spread, side in zip(self.spreads, (self.gradient, self.gradient.T), strict=True):
            spread.addmm_(side, side.T, beta=MEMORY)
        if self.steps % TURN_EVERY == 0:
            self._turn()
        self.steps += 1
        left, right = self.axes
        self.mean.lerp_(self.gradient, 1 - MOMENTUM)
        self.square.lerp_((left.T @ self.gradient @ right).square(), 1 - MEMORY)
        size = (self.square / (1 - MEMORY**self.steps)).sqrt() + 1e-8
        change = left @ (left.T @ self.mean @ right / size) @ right.T
        self.weights.mul_(1 - rate * MATRIX_DECAY)
        self.weights.sub_(change, alpha=rate / (1 - MOMENTUM**self.steps))

    def _turn(self) -> None:
        """Find the axes again. They come sorted, so each inherits the squares of a similar one."""
        self.axes = [torch.linalg.eigh(spread.double())[1].float() for spread in self.spreads]


class Optimiser:
    """Holds the gradients that a batch adds to, and clears them after each step."""

    def __init__(self, model: Model) -> None:
        self.model, self.gradients = model, Model.zeros()
        others = {
            name: _tensor(weights, self.gradients.parts[name])
            for name, weights in model.parts.items()
        }
        self.matrices = []
        for name, shape in MATRICES.items():
            part = others.pop(name)
            self.matrices += map(Soap, part.view(-1, *shape), part.grad.view(-1, *shape))
        groups = [
            {"params": [_tensor(model.lines, self.gradients.lines)], "share": LINES_RATE},
            {"params": [_tensor(model.spatial, self.gradients.spatial)], "share": SPATIAL_RATE},
            {"params": [*others.values()], "share": OTHER_RATE, "eps": 1e-8, "weight_decay": 0.0},
        ]
        self.adam = torch.optim.AdamW(
            groups, betas=(MOMENTUM, MEMORY), eps=DAMPING, weight_decay=DECAY, fused=True
        )

    def step(self, rate: float) -> None:
        for group in self.adam.param_groups:
            group["lr"] = rate * group["share"]
        self.adam.step()
        for matrix in self.matrices:
            matrix.step(rate * MATRIX_RATE)
        self.model.constrain()
        for gradient in self.gradients:
            gradient.fill(0)


def _tensor(weights: np.ndarray, gradient: np.ndarray) -> Tensor:
    """It shares the memory of both arrays, so a step changes the model itself."""
    tensor = torch.from_numpy(weights)
    tensor.grad = torch.from_numpy(gradient)
    return tensor
