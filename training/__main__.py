"""Train generation after generation. Stop it at any time: the same command goes on from there."""

import argparse
import json
import multiprocessing
import os
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from pathlib import Path

from parlour.gomoku.engine import weights
from training.build import build
from training.match import network_pair, score, summary
from training.selfplay import read_records, write_games

GAMES_A_FILE = 100
HELD_OUT = 40  # One game in so many.
REFERENCE = Path("tests/gomoku/engine/trained.json")
SHIPPED_MODEL = Path("training/shipped.pt")


def parse_options():
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="where games and networks are kept, such as runs/first")
    add("--generations", type=int, default=8)
    add("--games", type=int, default=20_000, help="for each generation")
    add("--nodes", type=int, default=2000, help="for each move")
    add("--window", type=int, default=6, help="generations of games to learn from")
    add("--epochs", type=float, default=2)
    add("--pairs", type=int, default=600, help="of games in the match that admits a network")
    add("--jobs", type=int, default=os.cpu_count())
    add("--from-shipped", action="store_true", help="start from the shipped networks")
    add("--install", action="store_true", help="finally put the best networks in the package")
    return parser.parse_args()


def show(text, done=False):
    if sys.stderr.isatty():
        print(f"\r{text:78}", end="\n" if done else "", file=sys.stderr, flush=True)
    else:
        print(text, file=sys.stderr, flush=True)


def self_play(pool, options, number, holder):
    folder = options.folder / f"{number:02}"
    folder.mkdir(parents=True, exist_ok=True)
    files = [folder / f"{index:04}.games" for index in range(-(-options.games // GAMES_A_FILE))]
    jobs = [
        pool.submit(write_games, file, holder, GAMES_A_FILE, options.nodes, number * 10**6 + index)
        for index, file in enumerate(files)
        if not file.exists()
    ]
    for done, job in enumerate(as_completed(jobs), len(files) - len(jobs) + 1):
        job.result()
        show(f"generation {number}: {done * GAMES_A_FILE} games", done == len(files))


def learn(options, number):
    """Fit a network to the latest games, starting from the one before. Returns its folder."""
    import torch

    from training.fit import fit, held_out_losses
    from training.model import Model
    from training.reference import write_reference

    folder = options.folder / f"{number:02}"
    if (folder / "model.pt").exists():
        return folder
    games, held_out = [], []
    for generation in range(max(1, number - options.window + 1), number + 1):
        for file in sorted(options.folder.glob(f"{generation:02}/*.games")):
            for record in read_records(file):
                (games if sum(record.moves) % HELD_OUT else held_out).append(record)
    torch.manual_seed(number)
    model = Model()
    if number > 1:
        model.load_state_dict(torch.load(options.folder / f"{number - 1:02}" / "model.pt"))
    elif options.from_shipped:
        model.load_state_dict(torch.load(SHIPPED_MODEL))
    positions = options.epochs * sum(len(game.choices) - game.choices.count(0) for game in games)
    for done, value, policy in fit(model, games, positions, seed=number):
        show(f"generation {number}: fitted {done:.0%}, value {value:.4f}, policy {policy:.3f}")
    value, policy = held_out_losses(model, held_out[::-1])
    show(f"generation {number}: held out, value {value:.4f}, policy {policy:.3f}", done=True)
    model.export(folder)
    write_reference(model, held_out, folder / REFERENCE.name)
    torch.save(model.state_dict(), folder / "model.part")
    (folder / "model.part").replace(folder / "model.pt")
    return folder


def is_admitted(pool, options, number, challenger, holder):
    verdict = challenger / "match.json"
    if not verdict.exists():
        seeds = range(number * 10**6, number * 10**6 + options.pairs)
        shares = pool.map(partial(network_pair, challenger, holder, options.nodes), seeds)
        verdict.with_suffix(".part").write_text(json.dumps(list(shares)))
        verdict.with_suffix(".part").replace(verdict)
    shares = json.loads(verdict.read_text())
    admitted = score(shares) > 0.5
    show(f"generation {number}: {summary(shares)}, {'admitted' if admitted else 'rejected'}", True)
    return admitted


def main():
    options = parse_options()
    build()
    holder = options.from_shipped
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn")) as pool:
        try:
            for number in range(1, options.generations + 1):
                self_play(pool, options, number, holder)
                challenger = learn(options, number)
                if is_admitted(pool, options, number, challenger, holder):
                    holder = challenger
        finally:
            pool.shutdown(cancel_futures=True)
    if options.install and isinstance(holder, Path):
        for file in holder.glob("*.net"):
            shutil.copy(file, weights.FOLDER)
        shutil.copy(holder / REFERENCE.name, REFERENCE)
        shutil.copy(holder / "model.pt", SHIPPED_MODEL)
        show(f"installed the networks of {holder}", done=True)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("\nStopped. The same command goes on from here.")
