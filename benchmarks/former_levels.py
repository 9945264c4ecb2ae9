"""Each level against itself in another version, so that people's records keep their meaning.

    python benchmarks/former_levels.py PYTHON

PYTHON is the interpreter in which that version is installed. Nothing is timed.
"""

import argparse
import subprocess
import sys
from collections import Counter

from ladder import SIZE, game_score
from quick_games import Player, balanced, level_player

from parlour.gomoku.arena.elo import estimate
from parlour.gomoku.coach.levels import STYLES
from parlour.gomoku.rules import Point, Position

TOLERANCE = 75  # Elo.
SERVER = f"""
import random, sys
from parlour.gomoku.coach.levels import choose_move
from parlour.gomoku.engine import Engine, Limits
from parlour.gomoku.rules import Position
engine, rng = Engine(hash_mib=1 if int(sys.argv[1]) < 9 else 16), random.Random(0)
for moves in sys.stdin:
    position = Position.from_pos(moves.strip(), {SIZE})
    analysis = choose_move(engine, position, int(sys.argv[1]), Limits(play=True), rng)
    print(analysis.best.pos, flush=True)
"""


def player_in(process: subprocess.Popen[str]) -> Player:
    def move(position: Position) -> Point:
        print("".join(point.pos for point in position.stones), file=process.stdin, flush=True)
        return Point.from_pos(process.stdout.readline().strip())

    return move


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("python")
    parser.add_argument("--levels", type=int, nargs="+", default=list(STYLES))
    parser.add_argument("--games", type=int, default=200, help="for each level")
    options = parser.parse_args()
    starts, alike = balanced(SIZE, options.games // 2), True
    print("| Level | Games | Elo (95%) |\n|---|---|---|")
    for level in options.levels:
        command, pipe = [options.python, "-I", "-c", SERVER, str(level)], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
            ours, theirs = level_player(level, seed=1), player_in(process)
            counts = Counter(
                game_score(ours, theirs, start, True) + game_score(ours, theirs, start, False)
                for start in starts
            )
        elo = estimate([counts[n / 2] for n in range(5)])
        print("| {} | {} | {:+.0f} ({:+.0f} to {:+.0f}) |".format(level, 2 * len(starts), *elo))
        alike &= abs(elo.elo) <= TOLERANCE
    return 0 if alike else 1


if __name__ == "__main__":
    sys.exit(main())
