"""Matches at a fixed number of nodes, which load on the machine cannot sway."""

import math
import random

from parlour.gomoku.engine import Engine
from training.selfplay import choose_board, opening, play


def play_pair(engines, rng, board, nodes):
    """The first engine's share of the points from one opening, played with both colours."""
    start, share = opening(engines[1], rng, *board), 0.0
    for colour, players in enumerate((engines, engines[::-1])):
        for engine in engines:
            engine.clear()
        _, winner = play(players, start, nodes, None)
        share += 0.25 if winner is None else (winner == colour) / 2
    return share


def network_pair(challenger, holder, nodes, seed):
    rng = random.Random(f"match {seed}")
    engines = [Engine(hash_mib=2, seed=seed, network=network) for network in (challenger, holder)]
    return play_pair(engines, rng, choose_board(rng), nodes)


def summary(shares):
    """The mean, and half the width of its 95% interval."""
    mean = sum(shares) / len(shares)
    return mean, 1.96 * math.sqrt(sum((share - mean) ** 2 for share in shares)) / len(shares)
