"""Train generation after generation. Stop it at any time: the same command goes on from there."""

import argparse
import contextlib
import multiprocessing
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor, ProcessPoolExecutor, as_completed
from functools import partial
from pathlib import Path

from parlour.common import cluster
from parlour.common.errors import ParlourError
from parlour.common.files import write_file
from parlour.common.progress import Progress
from parlour.gomoku.engine import weights
from training.match import network_pairs, score, summary
from training.records import read_records
from training.selfplay import Networks, play_games, read_networks

COMMAND = "training"
GAMES_A_TASK, PAIRS_A_TASK = 100, 25
SEEDS_A_GENERATION = 10**6
HELD_OUT = 40  # One game in so many.
LOSSES = "value {:.4f}, policy {:.3f}, risks {:.3f}"
REFERENCE = Path("tests/gomoku/engine/trained.json")
SHIPPED_MODEL = Path("training/shipped.pt")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="where games and networks are kept, outside the checkout")
    add("--generations", type=int, default=8)
    add("--games", type=int, default=100_000, help="for each generation")
    add("--nodes", type=int, default=1300, help="for a full search; most moves get fewer")
    add("--window", type=int, default=6, help="generations of games to learn from")
    add("--epochs", type=float, default=2)
    add("--rate", type=float, default=2e-3, help="of learning, at its highest")
    add("--pairs", type=int, default=600, help="of games in the match that admits a network")
    add("--seed", type=int, default=0, help="another number plays other games")
    add("--jobs", type=int, default=os.cpu_count(), help="games at once, without a cluster")
    add("--from-shipped", action="store_true", help="start from the shipped networks")
    add("--install", action="store_true", help="put each admitted network in the package")
    cluster.add_options(parser)
    return parser.parse_args()


def tell(number: int, text: str) -> None:
    print(f"generation {number}: {text}", file=sys.stderr, flush=True)


def first_seed(options: argparse.Namespace, number: int) -> int:
    return (options.seed * 1000 + number) * SEEDS_A_GENERATION


def self_play(pool: Executor, options: argparse.Namespace, number: int, holder: Networks) -> None:
    folder, seed = options.folder / f"{number:02}", first_seed(options, number)
    folder.mkdir(parents=True, exist_ok=True)
    tasks = {
        folder / f"{index:04}.games": partial(
            play_games,
            holder,
            min(GAMES_A_TASK, options.games - start),
            options.nodes,
            seed + index,
        )
        for index, start in enumerate(range(0, options.games, GAMES_A_TASK))
    }
    run_tasks(pool, tasks, f"generation {number}: files of games")


def run_tasks(pool: Executor, tasks: Mapping[Path, Callable[[], bytes]], label: str) -> None:
    """Run each task whose file is missing, and write its bytes there as soon as they come."""
    files = {pool.submit(task): file for file, task in tasks.items() if not file.exists()}
    total = len(tasks)
    with contextlib.closing(Progress(COMMAND, total, total - len(files))) as progress:
        for done, future in enumerate(as_completed(files), total - len(files) + 1):
            write_file(files[future], future.result())
            progress.update(done, lambda: label)


def learn(options: argparse.Namespace, number: int) -> Path:
    """Fit a network to the latest games, starting from the one before. Returns its folder."""
    folder = options.folder / f"{number:02}"
    if (folder / "model.pt").exists():
        return folder
    import torch

    from training.build import build

    build()
    from training.fit import fit, held_out_losses
    from training.model import Model
    from training.reference import write_reference

    games, held_out = [], []
    for generation in range(max(1, number - options.window + 1), number + 1):
        for file in sorted(options.folder.glob(f"{generation:02}/*.games")):
            for record in read_records(file.read_bytes()):
                (games if sum(record.moves) % HELD_OUT else held_out).append(record)
    torch.manual_seed(number)
    if number > 1:
        model = Model.load(options.folder / f"{number - 1:02}" / "model.pt")
    else:
        model = Model.load(SHIPPED_MODEL) if options.from_shipped else Model()
    searched = sum(len(game.choices) - game.choices.count(0) for game in games)
    positions = round(options.epochs * searched)
    with contextlib.closing(Progress(COMMAND, positions)) as progress:
        for done, *losses in fit(model, games, positions, options.rate, seed=number):
            progress.update(done, partial(f"fitting: {LOSSES}".format, *losses))
    losses = held_out_losses(model, held_out[::-1])
    tell(number, f"held out, {LOSSES}".format(*losses))
    model.export(folder)
    write_reference(model, held_out, folder / REFERENCE.name)
    model.save(folder / "model.pt")
    return folder


def is_admitted(pool: Executor, options: argparse.Namespace, number: int, holder: Networks) -> bool:
    folder, seed = options.folder / f"{number:02}", first_seed(options, number)
    match = partial(network_pairs, read_networks(folder), holder, options.nodes)
    seeds = range(seed, seed + options.pairs)
    tasks = {
        folder / f"{start:04}.match": partial(match, seeds[start : start + PAIRS_A_TASK])
        for start in range(0, options.pairs, PAIRS_A_TASK)
    }
    run_tasks(pool, tasks, f"generation {number}: parts of the match")
    shares = [points / 4 for file in tasks for points in file.read_bytes()]
    admitted = score(shares) > 0.5
    tell(number, f"{summary(shares)}, {'admitted' if admitted else 'rejected'}")
    return admitted


def install(folder: Path) -> None:
    for file in folder.glob("*.net"):
        shutil.copy(file, weights.FOLDER)
    shutil.copy(folder / REFERENCE.name, REFERENCE)
    shutil.copy(folder / "model.pt", SHIPPED_MODEL)


@contextlib.contextmanager
def workers(options: argparse.Namespace) -> Iterator[Executor]:
    tls = cluster.Tls.from_options(options)
    if options.cluster is not None:
        with cluster.connect(options.cluster, ["training.match"], tls) as pool:
            yield pool
        return
    pool = ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn"))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def main() -> None:
    options = parse_options()
    holder = read_networks(Path(weights.FOLDER)) if options.from_shipped else {}
    with workers(options) as pool:
        for number in range(1, options.generations + 1):
            self_play(pool, options, number, holder)
            folder = learn(options, number)
            if is_admitted(pool, options, number, holder):
                holder = read_networks(folder)
                if options.install:
                    install(folder)
                    tell(number, "installed")


if __name__ == "__main__":
    try:
        main()
    except ParlourError as error:
        sys.exit(f"{COMMAND}: {error}")
    except KeyboardInterrupt:
        sys.exit("\nStopped. The same command goes on from here.")
