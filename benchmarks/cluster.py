"""A match on a Dask cluster beside the local pool: python benchmarks/cluster.py [GAMES]

Two workers of one thread and a scheduler run on loopback. A rate leaves out what a command costs
once, by taking a four-game match from a long one. Both sides play the same games.
"""

import contextlib
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.cluster import LoopbackCluster

NODES, QUICK_NODES, RUNS = 5000, 100, 3


def match(games: int, nodes: int, *options: str) -> tuple[float, float]:
    """The command's seconds, and its own CPU seconds without its engines'."""
    own = "import sys, time; from parlour.cli import main; main(); print(time.process_time())"
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", own, "match", "pbrain-parlour", "pbrain-parlour"]
        command += ["--games", str(games), "--nodes", str(nodes), "--json", *options]
        command += ["--resume", "state", "--sgf", "games.sgf"]
        start = time.perf_counter()
        output = subprocess.check_output(command, cwd=folder, stderr=subprocess.DEVNULL)
        seconds = time.perf_counter() - start
    report, cpu = output.splitlines()
    assert json.loads(report)["games"] == games
    return seconds, float(cpu)


def rate(games: int, *options: str) -> tuple[float, float]:
    """Games a second, and the seconds of the short match."""
    short, long = (match(count, NODES, *options)[0] for count in (4, 4 + games))
    return games / (long - short), short


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else 80
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(LoopbackCluster(Path(folder))) as cluster,
    ):
        workers = cluster.add_workers("one", "two")
        there = ("--cluster", cluster.address)
        dask = [psutil.Process(process.pid) for process in (cluster.scheduler, *workers)]
        match(4, QUICK_NODES, *there)
        runs: dict[str, list[tuple[float, float]]] = {"local pool": [], "cluster": []}
        for _ in range(RUNS):
            runs["cluster"].append(rate(games, *there))
            for process in dask:  # Idle, they would still take from the local pool.
                process.suspend()
            runs["local pool"].append(rate(games, "-j", "2"))
            for process in dask:
                process.resume()
        for name, results in runs.items():
            rates, shorts = zip(*results, strict=True)
            each = ", ".join(f"{it:.2f}" for it in rates)
            print(f"{name}: {statistics.median(rates):.2f} games/s ({each})", end="; ")
            print(f"four games take {statistics.median(shorts):.1f} s")
        short = match(4, QUICK_NODES, *there)[1]
        before = sum(dask[0].cpu_times()[:2])
        client = (match(404, QUICK_NODES, *there)[1] - short) / 400
        scheduler = (sum(dask[0].cpu_times()[:2]) - before) / 404
        print(
            f"CPU time a game: client {client * 1000:.2f} ms, scheduler {scheduler * 1000:.2f} ms"
        )


if __name__ == "__main__":
    main()
