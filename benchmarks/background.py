"""`gomoku -b`: time to the first move, time over the limit, and peak memory over whole games.

Two real processes play each other through pipes. A move's time runs from the moment that the
opponent's move is written until the answer has been read.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

GOMOKU = Path(sys.executable).parent / "gomoku"
KIB_IN_MAXRSS = 1024 if sys.platform == "darwin" else 1


def start(gomoku, colour, *options):
    # An install has its bytecode written; without it every start would compile the package.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    process = subprocess.Popen(
        [gomoku, "-b", *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, env=env
    )
    process.stdin.write(f"{colour}\n".encode())
    return process


def finish(process):
    """The resources that a process used."""
    process.stdin.close()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    process.stdout.close()
    if process.returncode:
        raise SystemExit(f"gomoku -b exited with {process.returncode}")
    return usage


def first_move(gomoku):
    """Wall seconds from before the process starts until its move, and its whole CPU time."""
    began = time.perf_counter()
    process = start(gomoku, "black")
    if not process.stdout.readline():
        raise SystemExit("gomoku -b made no move")
    wall = time.perf_counter() - began
    usage = finish(process)
    return wall, usage.ru_utime + usage.ru_stime


def game(seconds, longest):
    """The time of each move, and the larger peak of the two players in MiB."""
    players = [start(GOMOKU, colour, "--time", str(seconds)) for colour in ("black", "white")]
    time.sleep(1)  # Start-up is the other figure, and no part of White's first move.
    move, times = players[0].stdout.readline(), []
    while len(times) < longest:
        player = players[(len(times) + 1) % 2]
        began = time.perf_counter()
        player.stdin.write(move)
        if not (move := player.stdout.readline()):
            break
        times.append(time.perf_counter() - began)
    return times, max(finish(player).ru_maxrss for player in players) / KIB_IN_MAXRSS / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=21)
    parser.add_argument("--games", type=int, default=2, help="at each time limit")
    parser.add_argument("--times", type=float, nargs="+", default=[0.1, 1.0], metavar="SECONDS")
    parser.add_argument("--longest", type=int, default=120, help="moves after which a game stops")
    parser.add_argument("--against", metavar="GOMOKU", help="another install's, to start in turn")
    options = parser.parse_args()
    commands = [GOMOKU, options.against] if options.against else [GOMOKU]
    _, *rounds = ([first_move(each) for each in commands] for _ in range(options.starts + 1))
    for command, *starts in zip(commands, *rounds, strict=True):
        walls, cpus = zip(*starts, strict=True)
        print(
            f"{command}, first move: median {statistics.median(walls) * 1000:.1f} ms, "
            f"worst {max(walls) * 1000:.0f} ms, CPU {statistics.median(cpus) * 1000:.0f} ms, "
            f"of {options.starts} starts"
        )
    for seconds in options.times:
        games = [game(seconds, options.longest) for _ in range(options.games)]
        times = [each for moves, _ in games for each in moves]
        print(
            f"--time {seconds:g}: worst move {(max(times) - seconds) * 1000:+.0f} ms against its "
            f"limit, of {len(times)} moves; peak memory {max(peak for _, peak in games):.1f} MiB"
        )


if __name__ == "__main__":
    main()
