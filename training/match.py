"""Matches at a fixed number of nodes, which load on the machine cannot sway."""

import random

from parlour.gomoku.arena.elo import estimate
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


def score(shares):
    return sum(shares) / len(shares)


def summary(shares):
    elo, low, high = estimate([shares.count(points / 4) for points in range(5)])
    return f"{score(shares):.1%}, {elo:+.0f} Elo (95%: {low:+.0f} to {high:+.0f})"
