"""How reading a game tree scales: 100,000 nodes beside 10,000, as SGF and as RenLib.

Every move of every variation is replayed against the rules, so the rule matters. The figures are
CPU time, the best of three runs. Exits 1 if a node of the large tree costs twice one of the small.
"""

import random
import sys
import time

from parlour.gomoku.formats import read, write
from parlour.gomoku.rules import Game, Point, Position, Rule

SIZES = (10_000, 100_000)
NEAR_THE_CENTRE = [Point(x, y) for x in range(3, 12) for y in range(3, 12)]


def library(nodes):
    """A tree shaped like an opening library: short lines that branch off earlier ones."""
    rng = random.Random(1)
    game = Game(Position(15, Rule.RENJU), [Point(7, 7)])
    forks = [(game.root.children[0], game.position())]
    count = 1
    while count < nodes:
        node, position = rng.choice(forks)
        for move in rng.sample(NEAR_THE_CENTRE, 8):
            if move in position.stones or any(child.move == move for child in node.children):
                continue
            if count == nodes or (position := position.play(move)).outcome:
                break
            node, count = node.add(move), count + 1
            node.comment = "a comment" if count % 20 == 0 else ""
            if len(position.stones) < 25:
                forks.append((node, position))
    return game


def as_renlib(game):
    data = bytearray(b"\xffRenLib\xff\x03\x00" + b"\xff" * 10)
    stack = list(game.root.children)
    while stack:
        node = stack.pop()
        flags = 0x80 * (node is not node.parent.children[-1]) | 0x40 * (not node.children)
        data += bytes([16 * (14 - node.move.y) + node.move.x + 1, flags | 8 * bool(node.comment)])
        data += b"a comment\0" if node.comment else b""
        stack += reversed(node.children)
    return bytes(data)


def cpu_seconds(data, rule):
    start = time.process_time()
    read(data, rule=rule)
    return time.process_time() - start


def main():
    games = [library(nodes) for nodes in SIZES]
    files = {"SGF": [write(game, "sgf").data for game in games], "RenLib": [*map(as_renlib, games)]}
    del games
    print(f"{'format':8}{'rule':11}{SIZES[0]:>9,}{SIZES[1]:>10,}  ratio")
    ratios = []
    for name, pair in files.items():
        for rule in (Rule.FREESTYLE, Rule.RENJU):
            small, large = (min(cpu_seconds(data, rule) for _ in range(3)) for data in pair)
            ratios.append(large / small)
            print(f"{name:8}{rule:11}{small:7.2f} s{large:8.2f} s{ratios[-1]:7.1f}", flush=True)
    return int(max(ratios) > 2 * SIZES[1] / SIZES[0])


if __name__ == "__main__":
    sys.exit(main())
