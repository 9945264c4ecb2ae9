"""Turns gradients into changes of the weights: by SOAP for the head's matrices, else by AdamW."""

import numpy as np
import torch
from torch import Tensor

from training.model import FEATURES, FIRST, POOLED, PROSPECT, UNITS, Model
from training.rows import GROUP

MOMENTUM, MEMORY = 0.9, 0.99
DAMPING = 1e-5  # Keeps Adam from moving a rare shape as fast as a common one.
DECAY, MATRIX_DECAY = 0.1, 0.01
# Each kind of weight's share of the learning rate.
LINES_RATE, SPATIAL_RATE, MATRIX_RATE, OTHER_RATE = 0.25, 0.5, 6.0, 1.0
# The rows and columns of the matrices in each part of the head.
MATRICES = {
    "first": (2 * POOLED, FIRST),
    "second": (FIRST, UNITS),
    "value": (UNITS, 1),
    "policy": (FIRST, 2 * FEATURES),
    "risk": (2, UNITS),
    "prospect": (2 * GROUP, PROSPECT),
}
TURN_EVERY = 20  # Steps between corrections of the axes.
USUAL_BATCH = 2048  # That and the damping are for batches of this size.


class Soap:
    """Adam along the principal axes of the gradients of some matrices (Vyas and others, 2024).

    The pooled features are all positive and rise together, so plain Adam spends its steps on
    their common part. For matrices this small the rotations cost little.
    """

    def __init__(self, weights: Tensor, gradient: Tensor, turn_every: int) -> None:
        self.weights, self.gradient, self.turn_every = weights, gradient, turn_every
        self.steps = 0
        self.mean = torch.zeros_like(weights)
        self.square = torch.zeros_like(weights)  # Along the axes.
        self.spreads = [weights.new_zeros(len(weights), size, size) for size in weights.shape[1:]]
        self.axes: list[Tensor] = []  # The first step finds them.

    def step(self, rate: float) -> None:
        for spread, side in zip(self.spreads, (self.gradient, self.gradient.mT), strict=True):
            spread.baddbmm_(side, side.mT, beta=MEMORY)
        if self.steps % self.turn_every == 0:
            self._turn()
        self.steps += 1
        left, right = self.axes
        self.mean.lerp_(self.gradient, 1 - MOMENTUM)
        self.square.lerp_((left.mT @ self.gradient @ right).square(), 1 - MEMORY)
        size = (self.square / (1 - MEMORY**self.steps)).sqrt() + 1e-8
        change = left @ (left.mT @ self.mean @ right / size) @ right.mT
        self.weights.mul_(1 - rate * MATRIX_DECAY)
        self.weights.sub_(change, alpha=rate / (1 - MOMENTUM**self.steps))

    def _turn(self) -> None:
        """Find the axes again. They come sorted, so each inherits the squares of a similar one."""
        found = [torch.linalg.eigh(spread.cpu().double())[1] for spread in self.spreads]
        self.axes = [axes.to(self.weights) for axes in found]


class Optimiser:
    """Holds the gradients that a batch adds to, and clears them after each step."""

    def __init__(self, model: Model, batch: int) -> None:
        self.model, self.gradients = model, Model(*(array * 0 for array in model))
        others = {
            name: _tensor(weights, self.gradients.parts[name])
            for name, weights in model.parts.items()
        }
        self.matrices, turn_every = [], max(1, round(TURN_EVERY * batch / USUAL_BATCH))
        for name, shape in MATRICES.items():
            part = others.pop(name)
            matrices, gradient = part.view(-1, *shape), part.grad.view(-1, *shape)
            self.matrices.append(Soap(matrices, gradient, turn_every))
        groups = [
            {"params": [_tensor(model.lines, self.gradients.lines)], "share": LINES_RATE},
            {"params": [_tensor(model.spatial, self.gradients.spatial)], "share": SPATIAL_RATE},
            {"params": [*others.values()], "share": OTHER_RATE, "eps": 1e-8, "weight_decay": 0.0},
        ]
        damping = DAMPING * USUAL_BATCH / batch
        self.adam = torch.optim.AdamW(
            groups, betas=(MOMENTUM, MEMORY), eps=damping, weight_decay=DECAY, fused=True
        )

    def step(self, rate: float) -> None:
        for group in self.adam.param_groups:
            group["lr"] = rate * group["share"]
        self.adam.step()
        for matrices in self.matrices:
            matrices.step(rate * MATRIX_RATE)
        self.model.constrain()
        for gradient in self.gradients:
            gradient[:] = 0


def _tensor(weights: np.ndarray | Tensor, gradient: np.ndarray | Tensor) -> Tensor:
    """It shares the memory of both arrays, so a step changes the model itself."""
    tensor = torch.as_tensor(weights).detach()
    tensor.grad = torch.as_tensor(gradient)
    return tensor
