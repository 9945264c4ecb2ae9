"""Fits the engine's network to the teacher's labels, with a share of the games' own."""

import math
from collections.abc import Iterator

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from training.distil.cells import Tables
from training.distil.positions import Positions
from training.distil.student import Pass, Room, is_seeing, is_threat
from training.distil.teaching import compiled, weighted_mean
from training.model import Model
from training.optimiser import Optimiser

BATCH = 8192
GAMES_SHARE = 1 / 8
POLICY_PART = 1 / 4  # A teacher's policy says so much that this part of each batch is enough.
WARM_UP = 60
POLICY_SHARE = 0.14
RISK_TAIL, DECIDED_ODDS, RISK_SHARE, GUESS_SHARE = 0.12, 3.5, 0.15, 0.15  # As passes.h has them.
SPARE_ROOM = 1.05


def losses(model: Model, tables: Tables, positions: Positions, room: Room) -> Tensor:
    """The mean losses of the value, the policy, the risks and the guess."""
    verdicts, guesses, close_moves, logits = Pass(model, tables, positions, room).opinions()
    odds = verdicts[:, 0]
    value_loss = binary_cross_entropy_with_logits(odds, positions.value, reduction="none")
    fall = odds.detach() - positions.outcome.logit(eps=0.01)
    excess = torch.stack([fall, -fall], 1) - verdicts[:, 1:]
    risk_loss = torch.maximum(excess * (1 - RISK_TAIL), -excess * RISK_TAIL).sum(1)
    rated = positions.picked(slice(room.policies))
    chances = rated.chances()
    policy_loss = -(chances.gather(1, close_moves) * logits.log_softmax(1)).sum(1)
    guess_loss = -(chances * guesses.log_softmax(1)).sum(1)
    return torch.stack(
        [
            weighted_mean(value_loss, positions.value_weight),
            weighted_mean(policy_loss, rated.policy_weight),
            weighted_mean(risk_loss * (odds.abs() < DECIDED_ODDS), positions.value_weight),
            weighted_mean(guess_loss, rated.policy_weight),
        ]
    )


def fit(
    model: Model, taught: Positions, games: Positions, steps: int, rate: float
) -> Iterator[Tensor]:
    """Yields the losses of each step. The model has its new weights after the last."""
    device = taught.points.device
    tables = Tables().to(device)
    weights = Model(*(torch.tensor(array, device=device) for array in model))
    optimiser, losses_of = Optimiser(weights, BATCH), compiled(losses, taught)
    from_games = round(BATCH * GAMES_SHARE)

    def batch() -> Positions:
        return Positions.joined([taught.drawn(BATCH - from_games), games.drawn(from_games)])

    cells = tables(batch())
    room = Room(
        cells=math.ceil(is_seeing(cells).sum() * SPARE_ROOM),
        threats=math.ceil(is_threat(cells).sum() * SPARE_ROOM),
        policies=round(BATCH * POLICY_PART),
    )
    for step in range(steps):
        variables = Model(*(tensor.detach().requires_grad_() for tensor in weights))
        step_losses = losses_of(variables, tables, batch(), room)
        value, policy, risks, guess = step_losses
        total = value + RISK_SHARE * risks + POLICY_SHARE * (policy + GUESS_SHARE * guess)
        gradients = torch.autograd.grad(total, variables)
        for kept, found in zip(optimiser.gradients, gradients, strict=True):
            kept.copy_(found)
        optimiser.step(rate * min(1, step / WARM_UP) * (1 - step / steps))
        yield step_losses.detach()
    for array, tensor in zip(model, weights, strict=True):
        array[:] = tensor.cpu().numpy()
