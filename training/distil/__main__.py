"""Fit a teacher to some games, and the shipped network to the teacher. It wants a GPU."""

import argparse
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from parlour.common.errors import ParlourError
from parlour.gomoku.engine import weights
from training.admission import install, wins_match
from training.labeller import read_networks
from training.tasks import run_command, tell


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m training.distil", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="where the teacher and the new networks are kept")
    add("--games", type=Path, required=True, help="a folder of games, which the network follows")
    add("--cheap-games", type=Path, help="a folder of games of shorter searches, for the teacher")
    add("--teacher-steps", type=int, default=24_000, help="of its fit")
    add("--walks", type=int, default=2, help="from each position, for the teacher to label")
    add("--steps", type=int, default=32_000, help="of the network's fit")
    add("--rate", type=float, default=3e-3, help="of the network's learning, at its highest")
    add("--pairs", type=int, default=600, help="of games against the shipped network")
    add("--match-nodes", type=int, default=8000, help="for each move of that match")
    add("--device", default="cuda", help="as PyTorch names it")
    add("--jobs", type=int, default=os.cpu_count(), help="processes for unpacking and the match")
    add("--install", action="store_true", help="put the network in the package if it wins")
    return parser.parse_args()


def files_of_games(folder: Path | None) -> list[Path]:
    if folder is None:
        return []
    if files := sorted(folder.rglob("*.games")):
        return files
    raise ParlourError("no games are there", "play some with python -m training", file=folder)


def main() -> None:
    options = parse_options()
    deep, cheap = map(files_of_games, (options.games, options.cheap_games))
    options.folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn")) as pool:
        if not (options.folder / "model.pt").exists():
            # Every worker imports this module, and needs no PyTorch.
            from training.build import build

            build()
            from training.distil.steps import distil

            distil(pool, options, deep, cheap)
        shipped, seeds = read_networks(Path(weights.FOLDER)), range(options.pairs)
        wins = wins_match(pool, options.folder, shipped, options.match_nodes, seeds, "the network")
    if wins and options.install:
        install(options.folder)
        tell("the network: installed")


if __name__ == "__main__":
    run_command(main)
