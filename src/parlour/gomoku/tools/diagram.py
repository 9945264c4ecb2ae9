"""`parlour diagram`: a game as a picture."""

import argparse
import re
import sys

from parlour.common.command import Parser, notify, whole_number
from parlour.common.errors import UsageError
from parlour.gomoku.formats import diagram
from parlour.gomoku.tools import source

_COMMAND = "parlour diagram"


def parser() -> Parser:
    parser = Parser(_COMMAND, "Draw a gomoku game, with its moves numbered.")
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", help="a name in .svg, .png or .txt")
    add("--to", type=str.lower, choices=diagram.FORMATS, help="for standard output (default txt)")
    add("--moves", type=_range, default=(1, None), metavar="A-B", help="stop at B, number from A")
    add("--no-numbers", action="store_true", help="show only the stones, and mark the last")
    add("--caption", metavar="TEXT", help="(default: the players, the event and the result)")
    add("--monochrome", action="store_true", help="black and white, for print")
    add("--width", type=whole_number(200, 4000), metavar="PIXELS", help="(default for PNG: 1200)")
    source.add_options(parser)
    return parser


def _range(text: str) -> tuple[int, int | None]:
    if found := re.fullmatch(r"(?:([0-9]{0,4})[-–])?([0-9]{0,4})", text.replace(" ", "")):
        first, last = int(found[1] or 1), int(found[2]) if found[2] else None
        if text and 1 <= first <= (first if last is None else max(1, last)):
            return first, last
    raise argparse.ArgumentTypeError(f"{text!r} is not a range of moves, such as 11-20, 11- or 20")


def run(options: argparse.Namespace) -> None:
    to_file = options.output not in (None, "-")
    if to_file and options.to and not options.output.lower().endswith(f".{options.to}"):
        raise UsageError(f"{options.output} is no name for {options.to}", "leave out --to")
    game, (first, last) = source.load(options), options.moves
    choices = {
        "first": None if options.no_numbers else first,
        "last": last,
        "caption": options.caption,
        "monochrome": options.monochrome,
        "width": options.width,
    }
    if to_file:
        writing = diagram.save(game, options.output, **choices)
    else:
        writing = diagram.draw(game, options.to or "txt", **choices)
        sys.stdout.buffer.write(writing.data)
    for notice in writing.notices:
        notify(_COMMAND, notice)
