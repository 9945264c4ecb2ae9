"""Renju positions: Black's stones, White's, a point, and the foul that Black makes there."""

from parlour.gomoku.rules import Foul

FOULS = {
    "crossing threes": ("g8 h7 h9 i8", "", "h8", Foul.DOUBLE_THREE),
    "a three with no room for a straight four": ("g8 h7 h9 i8", "e8 k8", "h8", None),
    "broken threes": ("e8 f8 h5 h7", "", "h8", Foul.DOUBLE_THREE),
    "a three against the edge": ("a8 b8 c7 c9", "", "c8", None),
    "a three that could only grow into six": ("d8 g8 i8 l8 h7 h9", "", "h8", None),
    "four and three": ("e8 f8 g8 h7 h9", "", "h8", None),
    "four and two threes": ("e8 f8 g8 h7 h9 g7 i9", "", "h8", Foul.DOUBLE_THREE),
    "crossing fours": ("b3 c3 d3 e4 e5 e6", "a3 e7", "e3", Foul.DOUBLE_FOUR),
    "two fours in one line": ("b2 d2 f2 h2", "", "e2", Foul.DOUBLE_FOUR),
    "a straight four is one four": ("c3 d3 f3", "", "e3", None),
    "six": ("a1 b1 c1 e1 f1", "", "d1", Foul.OVERLINE),
    "a five outranks two threes": ("d8 e8 f8 g8 h7 h9 g7 i9", "", "h8", None),
    "a three whose straight four also makes five is none, by the RIF text": (
        "f12 g10 g12 h8 h9 h10 h11",
        "a1 a2 h7 o1 o2 o14 o15",
        "i12",
        None,
    ),
    "a three that can be extended": ("e8 f8 h7 h9", "", "h8", Foul.DOUBLE_THREE),
    "a three extended only by a foul": ("e8 f8 h7 h9 g5 g6 g7 g9 g10", "", "h8", None),
    "a three extended by a move that only looks like a foul": (
        "e9 f10 f11 g10 h10 h12 i11 i12",
        "",
        "f9",
        Foul.DOUBLE_THREE,
    ),
}
