"""Batches of positions as tensors, and how they are made from games."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from training import planes
from training.distil.grid import NEVER_CHOSEN, OFFERED

SURPRISE_STEP = 1 / 16  # In nats.
UNOFFERED_LOGIT = -1e4


class Positions(NamedTuple):
    """Each tensor has a row for each position. planes.pyx says what the numbers mean."""

    points: Tensor
    rule: Tensor
    turn: Tensor
    situation: Tensor
    source: Tensor
    value: Tensor
    outcome: Tensor
    """One search's value, from which the risks learn. A teacher's `value` is the mean of many."""
    value_weight: Tensor
    policy_weight: Tensor

    @classmethod
    def from_arrays(cls, points: np.ndarray, facts: np.ndarray, device: str) -> "Positions":
        columns = torch.from_numpy(facts).to(device).T
        return cls(
            points=torch.from_numpy(points).to(device),
            rule=columns[planes.RULE].int(),
            turn=columns[planes.TURN].int(),
            situation=columns[planes.SITUATION].int(),
            source=columns[planes.SOURCE].int(),
            value=columns[planes.VALUE].clone(),
            outcome=columns[planes.VALUE].clone(),
            value_weight=columns[planes.VALUE_WEIGHT].clone(),
            policy_weight=columns[planes.POLICY_WEIGHT].clone(),
        )

    @classmethod
    def joined(cls, parts: Iterable["Positions"]) -> "Positions":
        return cls(*(torch.cat(tensors) for tensors in zip(*parts, strict=True)))

    @property
    def size(self) -> int:
        return len(self.points)

    def picked(self, which: Tensor | slice) -> "Positions":
        return Positions(*(tensor[which] for tensor in self))

    def drawn(self, count: int) -> "Positions":
        return self.picked(torch.randint(self.size, (count,), device=self.points.device))

    def batches(self, size: int) -> Sequence["Positions"]:
        return [self.picked(slice(start, start + size)) for start in range(0, self.size, size)]

    def chances(self) -> Tensor:
        """The policy's target: how likely each point is to be chosen."""
        is_likely = is_offered(self.points) & (self.points != NEVER_CHOSEN)
        odds = is_likely * ((OFFERED - self.points.float()) * SURPRISE_STEP).exp()
        return odds / odds.sum(1, keepdim=True).clamp(min=1e-9)

    def with_policy(self, logits: Tensor) -> "Positions":
        logits = offered_only(logits, self.points)
        steps = ((logits.amax(1, keepdim=True) - logits) / SURPRISE_STEP).round()
        moves = (OFFERED + steps).clamp(max=NEVER_CHOSEN - 1).to(torch.uint8)
        return self._replace(points=torch.where(is_offered(self.points), moves, self.points))


def is_offered(points: Tensor) -> Tensor:
    return points >= OFFERED


def offered_only(logits: Tensor, points: Tensor) -> Tensor:
    return torch.where(is_offered(points), logits, UNOFFERED_LOGIT)
