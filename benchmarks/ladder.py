"""Each level's score against the one below, or another engine's place among the levels.

    python benchmarks/ladder.py
    python benchmarks/ladder.py --novice --levels 1 2 3
    python benchmarks/ladder.py --peer PBRAIN --levels 3 4 5 --games 20

Every opening is played with both colours. Nothing is timed, so the result does not depend on load.
"""

import argparse
import contextlib
import shlex
import subprocess
import sys
from collections import Counter
from random import Random

from quick_games import Player, balanced, black_score, level_player, play, spread

from parlour.gomoku.arena.elo import estimate
from parlour.gomoku.coach.levels import MAX_LEVEL, MIN_LEVEL
from parlour.gomoku.coach.threats import Shape, near_stones, shapes
from parlour.gomoku.rules import Point, Position

SIZE = 19
BAND = (0.65, 0.90)


class PeerFailedError(Exception):
    """The peer gave no move, which loses the game."""


@contextlib.contextmanager
def peer_player(command: str):
    """A Gomocup engine that is told the whole board once, and then each move."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(shlex.split(command), **pipes) as process:
        told = False

        def ask(*lines: str) -> str:
            print(*lines, sep="\n", file=process.stdin)
            for line in process.stdout:
                if not line.startswith(("MESSAGE", "DEBUG")):
                    return line
            raise PeerFailedError

        def move(position: Position) -> Point:
            nonlocal told
            stones = position.stones.items()
            board = [f"{x},{y},{1 + (owner is not position.to_move)}" for (x, y), owner in stones]
            lines = [f"TURN {board[-1][:-2]}"] if told else ["BOARD", *board, "DONE"]
            told = True
            return Point(*map(int, ask(*lines).split(",")))

        ask(f"START {SIZE}")
        yield move
        with contextlib.suppress(OSError):
            print("END", file=process.stdin)


def novice(seed: int) -> Player:
    """Someone fresh from the rules: sees fives and open threes, and otherwise lengthens a row."""
    rng = Random(seed)

    def move(position: Position) -> Point:
        own, theirs = (
            shapes(position, side) for side in (position.to_move, position.to_move.other)
        )
        for urgent in (Shape.FIVE, Shape.OPEN_FOUR):
            for found in (own, theirs):
                if points := [point for point in found if found[point] is urgent]:
                    return rng.choice(points)
        return rng.choice(list(own) or near_stones(position, 1))

    return move


def game_score(ours: Player, theirs: Player, opening: tuple[Point, ...], black: bool) -> float:
    if black:
        return black_score(play(Position(SIZE), opening, ours, theirs))
    return 1 - black_score(play(Position(SIZE), opening, theirs, ours))


def pair(level: int, opening: tuple[Point, ...], seed: int, options: argparse.Namespace) -> float:
    """The level's points from the two games of an opening."""
    points = 0.0
    for black in (True, False):
        ours = level_player(level, 4 * seed + black, options.nodes)
        if not options.peer:
            other = 4 * seed + 2 + black
            theirs = novice(other) if options.novice else level_player(level - 1, other)
            points += game_score(ours, theirs, opening, black)
            continue
        try:
            with peer_player(options.peer) as peer:
                points += game_score(ours, peer, opening, black)
        except PeerFailedError:
            print("the peer gave no move, and loses that game", file=sys.stderr)
            points += 1
    return points


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--levels", type=int, nargs="+", default=range(MIN_LEVEL + 1, MAX_LEVEL + 1)
    )
    parser.add_argument("--games", type=int, default=200, help="for each level")
    parser.add_argument("--nodes", type=int, default=1_000_000, help="a move, for level 10")
    parser.add_argument("--peer", metavar="COMMAND", help="a Gomocup engine to play instead")
    parser.add_argument("--novice", action="store_true", help="play a model of a newcomer instead")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    starts = balanced(SIZE, options.games // 2)
    in_band = True
    print("| Level | Against | Games | Score | Elo (95%) |\n|---|---|---|---|---|")
    for level in options.levels:
        tasks = [(level, start, 1000 * options.seed + n, options) for n, start in enumerate(starts)]
        results = list(spread(pair, tasks, options.jobs))
        score, counts = sum(results) / len(results) / 2, Counter(results)
        elo = "{:+.0f} ({:+.0f} to {:+.0f})".format(*estimate([counts[n / 2] for n in range(5)]))
        against = "peer" if options.peer else "novice" if options.novice else level - 1
        print(f"| {level} | {against} | {2 * len(results)} | {score:.1%} | {elo} |", flush=True)
        in_band &= against != level - 1 or BAND[0] <= score <= BAND[1]
    return 0 if in_band else 1


if __name__ == "__main__":
    sys.exit(main())
