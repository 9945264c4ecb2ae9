"""Fits the network to self-play games."""

import gc
import math
import random
from collections.abc import Iterator, Sequence

import numpy as np
import torch

from parlour.gomoku.engine.board import Board
from parlour.gomoku.engine.constants import SCORE_SCALE
from parlour.gomoku.engine.moves import Moves
from training.model import Model, rows
from training.optimiser import Optimiser
from training.records import PATTERNS, Record
from training.rows import FIRST_SHAPES
from training.samples import Samples

BATCH = 2048
CHUNK = 100 * BATCH  # Positions unpacked and shuffled together.
WARM_UP = 25 * BATCH
HINDSIGHT = 0.6
POLICY_SHARE = 0.2
_MOVES = [Moves(Board(patterns, 0)) for patterns in PATTERNS]


def targets(record: Record) -> list[float]:
    """Each position's search score, blended with what followed, down to the result: TD(lambda).

    An exploring move says nothing about the position before it, so the blend starts afresh there.
    """
    values, later = [], None
    for move, choice, score in zip(
        record.moves[::-1], record.choices[::-1], record.scores[::-1], strict=True
    ):
        value = 1 / (1 + math.exp(-score / SCORE_SCALE))
        if later is not None and not choice:
            value = 1 - later
        elif later is not None and move == abs(choice) and 0.001 < value < 0.999:
            value += HINDSIGHT * (1 - later - value)
        values.append(later := value)
    return values[::-1]


def unpack(samples: Samples, records: Iterator[Record]) -> None:
    """Fill the samples from the next games. Those of one rule go together, to share the cache."""
    samples.clear()
    taken, room = [], samples.capacity
    while room > 0 and (record := next(records, None)):
        taken.append(record)
        room -= len(record.choices) - record.choices.count(0)
    for record in sorted(taken, key=lambda record: record.rule):
        samples.add_game(_MOVES[record.rule], FIRST_SHAPES[record.rule], record, targets(record))


def held_out_losses(model: Model, records: Sequence[Record]) -> tuple[float, ...]:
    samples = Samples(CHUNK)
    unpack(samples, iter(records))
    return samples.losses(np.arange(samples.count), model, rows())


def fit(
    model: Model, records: Sequence[Record], positions: int, rate: float, seed: int = 0
) -> Iterator[tuple[float, ...]]:
    """Train on so many positions, drawn from the games. Yields how many so far, and the losses."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    rng, shuffler = random.Random(seed), np.random.default_rng(seed)
    optimiser = Optimiser(model)
    gc.freeze()  # The games are very many objects, and none is garbage.
    samples, seen = Samples(min(CHUNK, positions + BATCH)), 0

    def games() -> Iterator[Record]:
        while True:
            yield from rng.sample(records, len(records))

    stream = games()
    while seen < positions:
        unpack(samples, stream)
        order = shuffler.permutation(samples.count)
        history = []
        for batch in np.array_split(order, max(1, samples.count // BATCH)):
            seen += len(batch)
            history.append(samples.losses(np.sort(batch), model, rows(), POLICY_SHARE))
            optimiser.step(rate * min(1.0, seen / WARM_UP) * max(0.01, 1 - seen / positions))
        yield min(seen, positions), *np.mean(history, axis=0)
