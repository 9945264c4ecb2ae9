"""Fits the network to self-play games."""

import gc
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch

from training.admission import REFERENCE
from training.batches import BATCH, CHUNK, held_out_losses, unpack
from training.checkpoint import save_model
from training.model import Model
from training.optimiser import Optimiser
from training.records import Record
from training.reference import write_reference
from training.samples import Samples
from training.tasks import tell

WARM_UP = 25 * BATCH
POLICY_SHARE = 0.2
LOSSES = "value {:.4f}, policy {:.3f}, risks {:.3f}"


def fit(
    model: Model, records: Sequence[Record], positions: int, rate: float, seed: int = 0
) -> Iterator[tuple[float, ...]]:
    """Train on so many positions, drawn from the games. Yields how many so far, and the losses."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    rng, shuffler = random.Random(seed), np.random.default_rng(seed)
    optimiser = Optimiser(model, BATCH)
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
            history.append(samples.losses(np.sort(batch), model, optimiser.gradients, POLICY_SHARE))
            optimiser.step(rate * min(1.0, seen / WARM_UP) * max(0.01, 1 - seen / positions))
        yield min(seen, positions), *np.mean(history, axis=0)


def save_network(model: Model, held_out: Sequence[Record], folder: Path, name: str) -> None:
    """The checkpoint is written last, so it shows that the rest is complete."""
    tell(f"{name}: held out, {LOSSES.format(*held_out_losses(model, held_out))}")
    model.export(folder)
    write_reference(model, held_out, folder / REFERENCE.name)
    save_model(model, folder / "model.pt")
