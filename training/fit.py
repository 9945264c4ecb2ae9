"""Fits the network to self-play games."""

import gc
import math
import random

import numpy as np
import torch
from torch.nn import functional

from parlour.gomoku.engine.board import Board
from parlour.gomoku.engine.constants import SCORE_SCALE
from parlour.gomoku.engine.moves import Moves
from training.model import FIRST_SHAPES, PATTERNS
from training.samples import Samples
from training.selfplay import LONGEST_GAME

BATCH = 2048
CHUNK = 120_000  # Positions unpacked and shuffled together.
HINDSIGHT = 0.5
DAMPING = 1e-5  # Keeps Adam from moving a rare shape as fast as a common one.
DECAY = 0.1
POLICY_SHARE = 0.15
LEARNING_RATE = 4e-3
MOVES = [Moves(Board(patterns, 0)) for patterns in PATTERNS]


def targets(record):
    """Each position's search score, blended with what followed, down to the result: TD(lambda).

    An exploring move says nothing about the position before it, so the blend starts afresh there.
    """
    values, later = [], None
    for move, choice, score in zip(
        record.moves[::-1], record.choices[::-1], record.scores[::-1], strict=True
    ):
        value = 1 / (1 + math.exp(-score / SCORE_SCALE))
        if later is not None and move == choice and 0.001 < value < 0.999:
            value += HINDSIGHT * (1 - later - value)
        values.append(later := value)
    return values[::-1]


def unpack(samples, records):
    """Fill the samples from an iterator of games, and say whether there were any."""
    samples.clear()
    for record in records:
        samples.add_game(MOVES[record.rule], FIRST_SHAPES[record.rule], record, targets(record))
        if samples.count > len(samples.values) - LONGEST_GAME:
            break
    return samples.count > 0


def losses(model, samples, batch, learn):
    """A batch's value and policy losses. With `learn`, the gradients are left in the model."""
    rows, bias = model.rows.table()
    pools = torch.from_numpy(samples.pool(batch, rows, bias)).requires_grad_()
    value, wanted = model(pools, torch.from_numpy(samples.views[batch]))
    target = torch.from_numpy(samples.values[batch])
    weight = torch.from_numpy(samples.value_weights[batch])
    value_loss = functional.binary_cross_entropy_with_logits(value, target, weight / weight.mean())
    cell_weights, nearby = wanted.detach().numpy(), model.nearby.detach().numpy()
    policy_loss, wanted_gradient, nearby_gradient = samples.policy(
        batch, rows, bias, cell_weights, nearby, POLICY_SHARE / len(batch)
    )
    if learn:
        model.zero_grad()
        torch.autograd.backward([value_loss, wanted], [None, torch.from_numpy(wanted_gradient)])
        model.nearby.grad = torch.from_numpy(nearby_gradient)
        model.rows.receive(*samples.backward(batch, rows, bias, cell_weights, pools.grad.numpy()))
    return value_loss.item(), policy_loss


def held_out_losses(model, records):
    samples = Samples(CHUNK)
    unpack(samples, iter(records))
    return losses(model, samples, np.arange(samples.count), learn=False)


def fit(model, records, positions, seed=0, rate=LEARNING_RATE):
    """Train on so many positions, drawn from the games. Yields the progress and both losses."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    rng, shuffler = random.Random(seed), np.random.default_rng(seed)
    heads = [weight for name, weight in model.named_parameters() if not name.startswith("rows")]
    groups = [
        {"params": model.rows.parameters(), "share": 0.4, "eps": DAMPING, "weight_decay": DECAY},
        {"params": heads, "share": 1.0, "weight_decay": 0.0},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    gc.freeze()  # The games are millions of objects, and none is garbage.
    samples, seen = Samples(CHUNK), 0

    def games():
        while True:
            yield from rng.sample(records, len(records))

    stream = games()
    while seen < positions:
        unpack(samples, stream)
        order = shuffler.permutation(samples.count)
        history = []
        for start in range(0, samples.count - BATCH + 1, BATCH):
            warmth = min(1.0, (seen + BATCH) / (60 * BATCH))
            for group in optimiser.param_groups:
                group["lr"] = rate * group["share"] * warmth * max(0.01, 1 - seen / positions)
            history.append(losses(model, samples, order[start : start + BATCH], learn=True))
            optimiser.step()
            model.constrain()
            seen += BATCH
        yield min(1.0, seen / positions), *np.mean(history, axis=0)
