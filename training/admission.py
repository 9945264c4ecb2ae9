"""The match that a new network must win, and its way into the package."""

import shutil
from concurrent.futures import Executor
from functools import partial
from pathlib import Path

from parlour.gomoku.engine import weights
from training.labeller import Networks, read_networks
from training.match import network_pairs, score, summary
from training.tasks import run_tasks, tell

PAIRS_A_TASK = 25
REFERENCE = Path("tests/gomoku/engine/trained.json")
SHIPPED_MODEL = Path("training/shipped.pt")


def wins_match(
    pool: Executor, folder: Path, holder: Networks, nodes: int, seeds: range, name: str
) -> bool:
    """Whether the folder's network beats the holder, with a pair of games for each seed."""
    match = partial(network_pairs, read_networks(folder), holder, nodes)
    tasks = {
        folder / f"{start:04}.match": partial(match, seeds[start : start + PAIRS_A_TASK])
        for start in range(0, len(seeds), PAIRS_A_TASK)
    }
    run_tasks(pool, tasks, f"{name}: parts of the match")
    shares = [points / 4 for file in tasks for points in file.read_bytes()]
    admitted = score(shares) > 0.5
    tell(f"{name}: {summary(shares)}, {'admitted' if admitted else 'rejected'}")
    return admitted


def install(folder: Path) -> None:
    for file in folder.glob("*.net"):
        shutil.copy(file, weights.FOLDER)
    shutil.copy(folder / REFERENCE.name, REFERENCE)
    shutil.copy(folder / "model.pt", SHIPPED_MODEL)
