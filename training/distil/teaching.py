"""Fits the teacher to the games, and has it label other positions."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from training.distil.grid import count, one_hot
from training.distil.positions import Positions, offered_only
from training.distil.teacher import BINS, SOURCES, Teacher

BATCH = 1536
RATE, OTHER_SHARE, WARM_UP, FLAT_SHARE = 3e-3, 0.6, 100, 0.2
MOMENTUM, DECAY = 0.95, 0.08
SPREAD_SHARE, POLICY_SHARE = 0.15, 0.4  # Of the value's loss.
MOST_ODDS = 4.6  # The bins reach so far each way.
BIN_WIDTH, BLUR = 2 * MOST_ODDS / (BINS - 1), 0.35

Function = TypeVar("Function", bound=Callable[..., object])


def compiled(function: Function, positions: Positions) -> Function:
    """On a GPU, the many small steps must be fused, or they take most of the time."""
    return torch.compile(function, dynamic=False) if positions.points.is_cuda else function


def _opinion(teacher: Teacher, positions: Positions) -> tuple[Tensor, Tensor]:
    with torch.autocast("cuda", torch.bfloat16, enabled=positions.points.is_cuda):
        return teacher(positions)


def _centres(beside: Tensor) -> Tensor:
    return count(BINS, beside) * BIN_WIDTH - MOST_ODDS


def losses(teacher: Teacher, positions: Positions) -> Tensor:
    """The mean losses of the value, of the policy and of the value's spread."""
    values, logits = _opinion(teacher, positions)
    value = (values * one_hot(positions.source // 2, 2)[..., None]).sum(1)
    logits = (logits * one_hot(positions.source, SOURCES)[:, None]).sum(2)
    value_loss = binary_cross_entropy_with_logits(value[:, 0], positions.value, reduction="none")
    log_chances = offered_only(logits, positions.points).log_softmax(1)
    policy_loss = -(positions.chances() * log_chances).sum(1)
    gaps = positions.value.logit(eps=0.01)[:, None] - _centres(value)
    spread_loss = -((-((gaps / BLUR) ** 2) / 2).softmax(1) * value[:, 1:].log_softmax(1)).sum(1)
    return torch.stack(
        [
            weighted_mean(value_loss, positions.value_weight),
            weighted_mean(policy_loss, positions.policy_weight),
            weighted_mean(spread_loss, positions.value_weight),
        ]
    )


def weighted_mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp(min=1e-9)


def fit(teacher: Teacher, games: Positions, steps: int) -> Iterator[Tensor]:
    """Yields the losses of each step."""
    outputs = (teacher.vectors, teacher.heads.value.weight, teacher.heads.policy.weight)
    matrices, others = [], []
    for weights in teacher.parameters():
        is_hidden = weights.dim() == 2 and all(weights is not other for other in outputs)
        (matrices if is_hidden else others).append(weights)
    muon = torch.optim.Muon(
        matrices, weight_decay=DECAY, momentum=MOMENTUM, adjust_lr_fn="match_rms_adamw"
    )
    adam = torch.optim.AdamW(others, betas=(0.9, 0.99), eps=1e-6, weight_decay=0.1)
    losses_of = compiled(losses, games)
    policy_share = POLICY_SHARE * float(games.policy_weight.mean())
    for step in range(steps):
        rate = RATE * min(1, (step + 1) / WARM_UP, (1 - step / steps) / (1 - FLAT_SHARE))
        muon.param_groups[0]["lr"], adam.param_groups[0]["lr"] = rate, rate * OTHER_SHARE
        step_losses = losses_of(teacher, games.drawn(BATCH))
        value, policy, spread = step_losses
        (value + policy_share * policy + SPREAD_SHARE * spread).backward()
        for optimiser in (muon, adam):
            optimiser.step()
            optimiser.zero_grad()
        yield step_losses.detach()


@torch.no_grad()
def labelled(teacher: Teacher, positions: Positions) -> Positions:
    """The positions, with what the teacher expects of a full search in the deeper games.

    Each outcome is drawn from the spread of the cheap games, since the risks are those of a short
    search.
    """
    opinion, parts = compiled(_opinion, positions), []
    for batch in positions.batches(BATCH):
        # The last batch is filled up, since one of another size would be compiled afresh.
        values, logits = opinion(teacher, batch.picked(count(BATCH, batch.points) % batch.size))
        (cheap, deep), logits = values[: batch.size].unbind(1), logits[: batch.size, :, -1]
        bins = torch.multinomial(cheap[:, 1:].softmax(1), 1)[:, 0]
        odds = _centres(bins)[bins] + (torch.rand_like(batch.value) - 0.5) * BIN_WIDTH
        whole = torch.ones_like(odds)
        parts.append(
            batch.with_policy(logits)._replace(
                value=deep[:, 0].sigmoid(),
                outcome=odds.sigmoid(),
                value_weight=whole,
                policy_weight=whole,
            )
        )
    return Positions.joined(parts)
