"""The steps from games to a new network. A finished teacher is kept, and is not fitted again."""

import argparse
import contextlib
import itertools
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from pathlib import Path

import torch
from torch import Tensor

from parlour.common.errors import ParlourError
from parlour.common.progress_bar import ProgressBar
from training.admission import SHIPPED_MODEL
from training.checkpoint import load_model, load_teacher, save_teacher
from training.distil import learning, teaching, unpacking
from training.distil.positions import Positions
from training.distil.teacher import Teacher
from training.fit import save_network
from training.records import is_held_out, read_records
from training.tasks import COMMAND

REPORT_EVERY = 100  # Steps. Reading the losses makes the GPU wait.


def distil(
    pool: Executor, options: argparse.Namespace, deep: list[Path], cheap: list[Path]
) -> None:
    if options.device.startswith("cuda") and not torch.cuda.is_available():
        raise ParlourError("PyTorch finds no GPU", "--device cpu works, but takes days")
    torch.set_float32_matmul_precision("high")

    def on_device(arrays: unpacking.Arrays) -> Positions:
        return Positions.from_arrays(*arrays, options.device)

    def searched(files: list[Path], is_deep: bool) -> list[Positions]:
        return [*map(on_device, pool.map(unpacking.searched, files, itertools.repeat(is_deep)))]

    model, teacher_file = load_model(SHIPPED_MODEL), options.folder / "teacher.pt"
    games = Positions.joined(searched(deep, is_deep=True))
    if not games.size:
        raise ParlourError("the deep games hold no position to learn from", "play more of them")
    teacher = Teacher(model).to(options.device)
    if teacher_file.exists():
        load_teacher(teacher, teacher_file)
    else:
        lessons, steps = Positions.joined([games, *searched(cheap, False)]), options.teacher_steps
        _follow(teaching.fit(teacher, lessons, steps), steps, "the teacher")
        save_teacher(teacher, teacher_file)
        del lessons
    files = (deep + cheap) * options.walks
    walks = map(on_device, pool.map(unpacking.walks, files, range(len(files))))
    parts = []
    with contextlib.closing(ProgressBar(COMMAND, len(files))) as progress:
        for done, positions in enumerate(walks, 1):
            if positions.size:
                parts.append(teaching.labelled(teacher, positions))
            progress.update(done, lambda: "files labelled by the teacher")
    if not parts:
        raise ParlourError("the teacher has no position to label", "give more games or --walks")
    taught = Positions.joined(parts)
    parts.clear()
    steps = options.steps
    _follow(learning.fit(model, taught, games, steps, options.rate), steps, "the network")
    records = (game for file in deep for game in read_records(file.read_bytes()))
    save_network(model, [*filter(is_held_out, records)], options.folder, "the network")


def _follow(fit: Iterator[Tensor], steps: int, name: str) -> None:
    with contextlib.closing(ProgressBar(COMMAND, steps)) as progress:
        for done, losses in enumerate(fit, 1):
            if done % REPORT_EVERY == 0:
                words = "fitting {}: value {:.4f}, policy {:.3f}"
                progress.update(done, partial(words.format, name, *losses.tolist()))
