"""Seeded games between levels, in process, for the benchmarks of the coach."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from random import Random

from parlour.gomoku.arena import openings
from parlour.gomoku.coach.levels import choose_move
from parlour.gomoku.engine import Engine, Limits
from parlour.gomoku.rules import Game, Point, Position, Rule

LONGEST = 150
"""A game with this many stones counts as drawn."""

Player = Callable[[Position], Point | None]


def level_player(level: int, seed: int, full_nodes: int = 500_000) -> Player:
    engine, rng = Engine(hash_mib=16 if level > 8 else 1), Random(seed)
    return lambda position: choose_move(engine, position, level, limits(full_nodes), rng).best


def limits(nodes: int) -> Limits:
    return Limits(nodes=nodes, play=True)


def balanced(size: int, count: int, rule: Rule = Rule.FREESTYLE) -> list[tuple[Point, ...]]:
    """The shipped openings, and then new ones."""
    made = openings.generate(size, rule, seed=1, nodes=10_000)
    return list(itertools.islice(itertools.chain(openings.built_in(size, rule), made), count))


def play(start: Position, opening: Iterable[Point], black: Player, white: Player) -> Game:
    game = Game(start, opening)
    position, node = game.position(), [game.root, *game.root.main_line()][-1]
    while not position.outcome and len(position.stones) < LONGEST:
        node = node.add((black, white)[position.to_move](position))
        position = position.play(node.move)
    return game


def black_score(game: Game) -> float:
    outcome = game.position().outcome
    return 0.5 if outcome is None or outcome.winner is None else 1.0 - outcome.winner


def spread(work: Callable, tasks: Iterable[tuple], jobs: int) -> Iterator:
    """The results of `work(*task)` in order, from several processes if asked."""
    if jobs == 1:
        yield from itertools.starmap(work, tasks)
        return
    with ProcessPoolExecutor(jobs) as pool:
        yield from pool.map(work, *zip(*tasks, strict=True))
