"""`parlour bench`: a fixed search of fixed positions, whose node count identifies the engine."""

import argparse

from parlour.common.command import Parser, whole_number
from parlour.gomoku.engine import Engine, Limits
from parlour.gomoku.rules import Position, Rule

DEPTH = 12
POSITIONS = [
    (Rule.FREESTYLE, 19, "j10k11l9"),
    (Rule.STANDARD, 15, "h8i9j7"),
    (Rule.RENJU, 15, "h8i9j6"),
    (Rule.CARO, 15, "h8h9k10"),
]


def parser() -> Parser:
    parser = Parser("parlour bench", "Search fixed positions, and print the nodes and the speed.")
    add = parser.add_argument
    add("--depth", type=whole_number(1, 100), default=DEPTH, metavar="N", help="plies to search")
    add("--patterns", action="store_true", help="use the pattern evaluation, not the network")
    return parser


def run(options: argparse.Namespace) -> None:
    engine = Engine(network=not options.patterns)
    nodes, seconds = 0, 0.0
    for rule, size, moves in POSITIONS:
        position = Position.from_pos(moves, size, rule)
        engine.analyse(position, Limits(depth=1))  # Loads the rule's tables, outside the timing.
        engine.clear()
        analysis = engine.analyse(position, Limits(depth=options.depth))
        nodes, seconds = nodes + analysis.nodes, seconds + analysis.seconds
        line = analysis.lines[0]
        print(f"{rule:9} {size} {line.moves[0].pos:3} {line.score:+6} {analysis.nodes:9} nodes")
    print(f"{nodes} nodes, {nodes / seconds:.0f} nodes/s")
