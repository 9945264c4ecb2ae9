"""`parlour bench`: a fixed search of fixed positions, whose node count identifies the engine."""

import argparse

from parlour.common.command import Parser, whole_number
from parlour.gomoku.engine import Engine, Limits
from parlour.gomoku.rules import Position, Rule

DEPTH = 16
# Level middle games from self-play.
POSITIONS = [
    (Rule.FREESTYLE, 19, "q12o12p9p13o10p10o14n12p11n9n11m12l12m13l14"),
    (Rule.FREESTYLE, 19, "f12b13a11e12d9e13d13f14e14d11c12b11g15g16f13d15"),
    (Rule.FREESTYLE, 19, "e17d17c16e14g14g15e15d16i14j14d14h16f16c13i17i16j16"),
    (Rule.FREESTYLE, 19, "r10o9p9n8p10p8n10o10o8m9q10r11n12o11o13l10o7p12"),
    (Rule.FREESTYLE, 19, "f7d7d8e8f9f8g8h7g11e9e10d10c12d11g7e6e7f6g6"),
    (Rule.FREESTYLE, 19, "r8r7r9q7r11q6o8p9q8p8p6o7p7o6p5p4n6o3q5o5"),
    (Rule.FREESTYLE, 15, "g3j5i1h3h4i3g4i4g2g5i5f2k6j6j7"),
    (Rule.STANDARD, 15, "j5l3j2i5i3j4j3h6g7g5f4g3g4i7j6"),
    (Rule.RENJU, 15, "f13h15f10f11e14h12h13g13e11i11f14d12g14d14i12"),
    (Rule.RENJU, 15, "d6c4f6c6e3d7e6e7f7g6f4f5g5h6e4e5"),
    (Rule.CARO, 15, "f1g2c1c4g5e4f4d5f3e6d2e3f5f2f7"),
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
