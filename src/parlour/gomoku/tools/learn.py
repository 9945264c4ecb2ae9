"""`parlour learn`: gomoku in a few short lessons."""

import argparse

from parlour.common.command import Parser, whole_number
from parlour.common.profile import Profile
from parlour.gomoku.coach.lessons import LESSONS
from parlour.gomoku.study.learning import Learning
from parlour.gomoku.tools import study_options
from parlour.gomoku.ui.show import show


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
    study_options.add_options(parser)
    return parser


def run(options: argparse.Namespace) -> None:
    stack, profile = study_options.new_stack(options), Profile()
    stack.open(Learning(stack, profile, str(options.lesson or "")))
    show(stack, profile)
