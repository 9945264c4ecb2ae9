"""`parlour learn`: gomoku in a few short lessons."""

import argparse

from parlour.common.command import Parser, whole_number
from parlour.common.store import Store
from parlour.gomoku.coach.lessons import LESSONS
from parlour.gomoku.coach.progress import Progress
from parlour.gomoku.study.learning import Learning
from parlour.gomoku.tools import desk as desks


def parser() -> Parser:
    parser = Parser("parlour learn", "Learn gomoku at the board, from the rules to a four-three.")
    names = "; ".join(f"{number} {lesson.name}" for number, lesson in enumerate(LESSONS, 1))
    parser.add_argument(
        "lesson",
        nargs="?",
        type=whole_number(1, len(LESSONS)),
        metavar="LESSON",
        help=f"where to start, if not where you left off: {names}",
    )
    desks.add_options(parser)
    return parser


def run(options: argparse.Namespace) -> None:
    desk = desks.new_desk(options)
    desk.open(Learning(desk, Progress(Store()), options.lesson))
    desks.show(desk)
