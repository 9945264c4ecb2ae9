"""Fit the review's win chance to how games really ended, and check it on other games.

    python benchmarks/calibration.py

The games are those of level 6, the weakest that overlooks no stone, against itself. They start from
random stones, so that lopsided positions come up too. Proven positions are left out.
"""

import argparse
import math
from random import Random

from quick_games import black_score, level_player, play, spread

from parlour.gomoku.coach.assessment import CHANCE_SCALE, chance_of
from parlour.gomoku.coach.review import NODES
from parlour.gomoku.engine import Engine, Limits
from parlour.gomoku.rules import Colour, Point, Position

SIZE = 15
LEVEL = 6
SAMPLES = 3
BINS = 5


def sample(seed: int) -> list[tuple[int, float]]:
    """A few scores from one game, each with the result for the side that was to move."""
    rng = Random(seed)
    middle = range(3, SIZE - 3)
    opening = rng.sample([Point(x, y) for x in middle for y in middle], rng.randint(3, 6))
    players = (level_player(LEVEL, 2 * seed + colour) for colour in Colour)
    game = play(Position(SIZE), opening, *players)
    engine, result, samples = Engine(hash_mib=2), black_score(game), []
    for ply in rng.choices(range(len(opening), len(game.moves)), k=SAMPLES):
        position = game.start.play(*game.moves[:ply])
        line = engine.analyse(position, Limits(nodes=NODES)).lines[0]
        if line.win_in is None:
            samples.append((line.score, 1 - result if position.to_move else result))
    return samples


def loss(samples: list[tuple[int, float]], scale: float) -> float:
    chances = ((chance_of(score, scale), result) for score, result in samples)
    return -sum(r * math.log(c) + (1 - r) * math.log(1 - c) for c, r in chances) / len(samples)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    games = list(spread(sample, [(seed,) for seed in range(options.games)], options.jobs))
    fitting, checking = ([each for game in games[half::2] for each in game] for half in (0, 1))
    best = min(range(50, 2000, 10), key=lambda scale: loss(fitting, scale))
    print(f"Best scale on {len(fitting)} positions: {best}. In use: {CHANCE_SCALE}.")
    print(
        f"On {len(checking)} others, log loss {loss(checking, CHANCE_SCALE):.3f} (a coin: 0.693)."
    )
    print("| Chance shown | Positions | Mean shown | Real score |\n|---|---|---|---|")
    for low in range(BINS):
        rows = [(chance_of(s), r) for s, r in checking if int(chance_of(s) * BINS) == low]
        if rows:
            shown, real = (sum(column) / len(rows) for column in zip(*rows, strict=True))
            span = f"{low / BINS:.0%} to {(low + 1) / BINS:.0%}"
            print(f"| {span} | {len(rows)} | {shown:.0%} | {real:.0%} |")


if __name__ == "__main__":
    main()
