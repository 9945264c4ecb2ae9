"""The library at RenjuNet's size: python benchmarks/library.py [GAMES] [--sgf]

Generates legal renju games of 20 to 70 moves, whose first moves repeat as real ones do, in
RenjuNet's form or as one SGF file. Times `parlour library add`, and then `Library.find` at every
position of some games, the empty board included. Exits 1 past 3 minutes, 300 MiB or 50 ms.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from parlour.gomoku.formats.endings import endings
from parlour.gomoku.library import Library, Search
from parlour.gomoku.rules import Colour, Point, Position, Rule

PLAYERS, EVENTS = 8000, 3000
STEPS = sorted(
    ((x, y) for x in range(-2, 3) for y in range(-2, 3)), key=lambda s: s[0] ** 2 + s[1] ** 2
)


def moves_of(rng):
    judge, moves = endings(15, Rule.RENJU), [Point(7, 7)]
    board, length = judge.board(Position().play(*moves)), rng.randint(20, 70)
    while len(moves) < length:
        early = len(moves) < 8
        x, y = moves[-1] if early else rng.choice(moves)
        dx, dy = STEPS[min(24, int(rng.expovariate(0.3)))] if early else rng.choice(STEPS)
        move, colour = Point(x + dx, y + dy), Colour(len(moves) % 2)
        after = judge.play(board, move, colour)
        if after and not judge.outcome(after, move, colour):
            board = after
            moves.append(move)
    return moves


def rif(count, rng):
    yield '<?xml version="1.0"?>\n<database><rules><rule id="1" name="Taraguchi-10"/></rules>\n'
    for n in range(PLAYERS):
        yield f'<player id="{n}" name="Näme{n}" surname="Surname{n}" native_name="棋手{n}"/>\n'
    for n in range(EVENTS):
        yield f'<tournament id="{n}" name="Cup {n}" start="{1990 + n % 36}-{1 + n % 12:02}-01"/>\n'
    for n in range(count):
        moves = " ".join(move.pos for move in moves_of(rng))
        yield (
            f'<game id="{n}" publisher="1" tournament="{rng.randrange(EVENTS)}" round="{n % 9}"'
            f' rule="1" black="{rng.randrange(PLAYERS)}" white="{rng.randrange(PLAYERS)}"'
            f' bresult="{rng.choice(["1", "0.5", "0"])}" btime="60" wtime="45" opening="1" alt=""'
            f' swap="-R--R">\n<move>{moves}</move>\n</game>\n'
        )
    yield "</database>\n"


def sgf(count, rng):
    for n in range(count):
        black, white = (f"Näme{it} Surname{it}" for it in rng.sample(range(PLAYERS), 2))
        yield f"(;GM[4]CA[UTF-8]SZ[15]RU[Taraguchi-10]PB[{black}]PW[{white}]EV[Cup {n % EVENTS}]"
        yield f"DT[{1990 + n % 36}]RE[{rng.choice(['B+', '0', 'W+'])}]"
        for number, (x, y) in enumerate(moves_of(rng)):
            yield f";{'BW'[number % 2]}[{chr(97 + x)}{chr(111 - y)}]"
        yield ")\n"


def add(path, folder):
    start = time.perf_counter()
    command = [sys.executable, "-m", "parlour", "library", "add", path]
    process = subprocess.Popen(command, env={**os.environ, "XDG_DATA_HOME": folder})
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def milliseconds(library, position, search):
    start = time.perf_counter()
    assert library.find(position, search).games
    return 1000 * (time.perf_counter() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=150_000)
    parser.add_argument("--sgf", action="store_true")
    options, rng = parser.parse_args(), random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        with open(path := Path(folder, "games"), "w", encoding="utf-8") as file:
            file.writelines((sgf if options.sgf else rif)(options.games, rng))
        seconds, cpu, memory = add(path, folder)
        library = Library(Path(folder, "parlour", "library.sqlite"))
        assert library.find().games == options.games
        disk = library.path.stat().st_size / 2**20
        print(f"{options.games:,} games, {path.stat().st_size / 1e6:.0f} MB:", end=" ")
        print(f"{seconds:.0f} s ({cpu:.0f} s of CPU), {memory:.0f} MiB, {disk:.0f} MiB on disk")
        games = [library.game(1 + rng.randrange(options.games))[0] for _ in range(10)]
        worst = {}
        for name, search in {
            "position": lambda game: Search(),
            "position and player": lambda game: Search(player=game.black),
            "position and event": lambda game: Search(event=game.tags["EV"]),
        }.items():
            times = [
                milliseconds(library, game.position(node), search(game))
                for game in games
                for node in (game.root, *game.root.main_line())
            ]
            worst[name] = max(times)
            print(f"{name}: median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms")
    return int(seconds > 180 or max(memory, disk) > 300 or worst["position"] > 50)


if __name__ == "__main__":
    sys.exit(main())
