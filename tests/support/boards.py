"""Seeded positions for testing the engine."""

import random

from parlour.gomoku.engine import Engine, Limits
from parlour.gomoku.rules import Colour, Point, Position
from parlour.gomoku.rules.points import parse_pos


def scattered(rng, size, rule, stones, black_share=0.5):
    """Stones crowded together at random, with no five among them."""
    position = Position(size, rule)
    placed = {Colour.BLACK: [], Colour.WHITE: []}
    x, y = rng.randrange(size), rng.randrange(size)
    for _ in range(stones):
        point = Point(round(rng.gauss(x, 3)), round(rng.gauss(y, 3)))
        colour = Colour(rng.random() > black_share)
        free = position.contains(point) and point not in position.stones
        if free and not position.five(point, colour) and len(position.stones) < size * size - 2:
            placed[colour].append(point)
            black, white = placed.values()
            position = Position(size, rule, black=black, white=white, to_move=Colour(stones % 2))
    return position


def played(seed, size, rule, nodes=150):
    """Every position of a quick game from three random stones."""
    rng, engine = random.Random(seed), Engine(hash_mib=1, seed=seed)
    position = Position(size, rule)
    position = position.play(*rng.sample(list(position.empty_points()), 3))
    positions = []
    while not position.outcome:
        positions.append(position)
        position = position.play(engine.analyse(position, Limits(nodes=nodes, play=True)).best)
    return positions


def set_up(rule, black, white, to_move=Colour.BLACK, size=15):
    return Position(size, rule, black=parse_pos(black), white=parse_pos(white), to_move=to_move)
