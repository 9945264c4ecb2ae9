"""How fairly the computer opens: its games against itself at level 10, under each opening rule."""

import argparse
from collections import Counter

from parlour.gomoku.play.controller import Controller, Setup
from parlour.gomoku.play.players import COMPUTERS
from parlour.gomoku.play.players.computer import Computer, Effort
from parlour.gomoku.rules.openings import OPENING_RULES
from parlour.gomoku.rules.points import transform

SIZE = 15


def play(opening, nodes, seed):
    """Each seat has an engine of its own, so that neither reads the other's thoughts."""
    seats = [Computer(Effort(None, nodes, seed=2 * seed + seat)) for seat in (0, 1)]
    controller = Controller(Setup(10, COMPUTERS, SIZE, OPENING_RULES[opening].game, opening))
    while not controller.state.over:
        controller.act(*seats[controller.state.actor].decide(controller.turn()))
    return controller.state


def shape(moves):
    return min(tuple(transform(move, SIZE, symmetry) for move in moves) for symmetry in range(8))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=["swap2", "soosorv8", "taraguchi10"])
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--nodes", type=int, default=30_000, help="for each move and decision")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print("rule         first seat  Black  draws  different first five moves")
    for opening in options.rules:
        seeds = range(options.seed, options.seed + options.games)
        ends = [play(opening, options.nodes, seed) for seed in seeds]
        wins = Counter(end.winner for end in ends)
        first = (wins[0] + wins[None] / 2) / len(ends)
        black = (sum(end.winner == end.black for end in ends) + wins[None] / 2) / len(ends)
        shapes = len({shape(end.moves[:5]) for end in ends})
        print(f"{opening:<12}{first:>11.1%}{black:>7.1%}{wins[None]:>7}{shapes:>7}", flush=True)


if __name__ == "__main__":
    main()
