"""Train generation after generation. Stop it at any time: the same command goes on from there."""

import argparse
import contextlib
import multiprocessing
import os
import time
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path

from parlour.common import cluster
from parlour.common.progress_bar import ProgressBar
from parlour.gomoku.engine import weights
from training.admission import SHIPPED_MODEL, install, wins_match
from training.labeller import Networks, read_networks
from training.labels import deepen
from training.records import Record, is_held_out, read_records
from training.selfplay import USUAL_NODES, play_games
from training.tasks import COMMAND, run_command, run_tasks, tell

GAMES_A_TASK = 100
SEEDS_A_GENERATION = 10**6
WORKERS_MODULES = ["training.labels", "training.match", "training.tasks"]


def share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError("give a number from 0 to 1")
    return float(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="where games and networks are kept, outside the checkout")
    add("--generations", type=int, default=8)
    add("--games", type=int, default=100_000, help="for each generation")
    add("--nodes", type=int, default=USUAL_NODES, help="for a full search; most moves get fewer")
    add("--deep-share", type=share, default=0.0, help="of positions to search again, from 0 to 1")
    add("--deep-nodes", type=int, default=10_000, help="for each of those searches")
    add("--window", type=int, default=6, help="generations of games to learn from")
    add("--epochs", type=float, default=2)
    add("--rate", type=float, default=2e-3, help="of learning, at its highest")
    add("--pairs", type=int, default=600, help="of games in the match that admits a network")
    add("--match-nodes", type=int, default=USUAL_NODES, help="for each move of that match")
    add("--seed", type=int, default=0, help="another number plays other games")
    add("--jobs", type=int, default=os.cpu_count(), help="games at once, without a cluster")
    add("--from-shipped", action="store_true", help="start from the shipped networks")
    add("--install", action="store_true", help="put each admitted network in the package")
    cluster.add_options(parser)
    return parser.parse_args()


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


def relabel(pool: Executor, options: argparse.Namespace, number: int, holder: Networks) -> None:
    """Write beside each file of games a copy in which the disputed positions have deep labels."""
    tasks = {
        file.with_suffix(".deep"): partial(
            deepen, holder, file.read_bytes(), options.deep_share, options.deep_nodes
        )
        for file in sorted(options.folder.glob(f"{number:02}/*.games"))
    }
    run_tasks(pool, tasks, f"generation {number}: files of deep labels")


def latest_games(options: argparse.Namespace, number: int) -> Iterator[Record]:
    """The games of the last few generations, with their deep labels where they have any."""
    for generation in range(max(1, number - options.window + 1), number + 1):
        for file in sorted(options.folder.glob(f"{generation:02}/*.games")):
            deep = file.with_suffix(".deep")
            yield from read_records((deep if deep.exists() else file).read_bytes())


def learn(options: argparse.Namespace, number: int) -> Path:
    """Fit a network to the latest games, starting from the one before. Returns its folder."""
    folder = options.folder / f"{number:02}"
    if (folder / "model.pt").exists():
        return folder
    # Every worker imports this module, and needs neither PyTorch nor a compiler.
    from training.build import build

    build()
    from training.checkpoint import load_model
    from training.fit import LOSSES, fit, save_network
    from training.model import Model

    start = time.process_time()
    games, held_out = [], []
    for record in latest_games(options, number):
        if is_held_out(record):
            held_out.append(record)
        else:
            games.append(record)
    if number > 1:
        model = load_model(options.folder / f"{number - 1:02}" / "model.pt")
    elif options.from_shipped:
        model = load_model(SHIPPED_MODEL)
    else:
        model = Model.untrained(seed=options.seed)
    positions = round(options.epochs * sum(game.labelled for game in games))
    with contextlib.closing(ProgressBar(COMMAND, positions)) as progress:
        for done, *losses in fit(model, games, positions, options.rate, seed=number):
            progress.update(done, partial(f"fitting: {LOSSES}".format, *losses))
    seconds = time.process_time() - start
    tell(f"generation {number}: fitting {positions:,} positions took {seconds:.0f} s of CPU")
    save_network(model, held_out[::-1], folder, f"generation {number}")
    return folder


def is_admitted(pool: Executor, options: argparse.Namespace, number: int, holder: Networks) -> bool:
    folder, seed = options.folder / f"{number:02}", first_seed(options, number)
    seeds, name = range(seed, seed + options.pairs), f"generation {number}"
    return wins_match(pool, folder, holder, options.match_nodes, seeds, name)


@contextlib.contextmanager
def workers(options: argparse.Namespace) -> Iterator[Executor]:
    tls = cluster.Tls.from_options(options)
    if options.cluster is not None:
        with cluster.connect(options.cluster, WORKERS_MODULES, tls) as pool:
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
            if options.deep_share:
                relabel(pool, options, number, holder)
            folder = learn(options, number)
            if is_admitted(pool, options, number, holder):
                holder = read_networks(folder)
                if options.install:
                    install(folder)
                    tell(f"generation {number}: installed")


if __name__ == "__main__":
    run_command(main)
