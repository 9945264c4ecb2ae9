"""`parlour learn`: a course of lessons, puzzles and games."""

import argparse

from parlour.common.command import Parser, whole_number
from parlour.common.profile import Profile
from parlour.gomoku.coach.course import Part
from parlour.gomoku.coach.lessons import LESSONS
from parlour.gomoku.study.learning import open_course
from parlour.gomoku.tools import study_options
from parlour.gomoku.ui.show import show


def parser() -> Parser:
    parser = Parser("parlour learn", "Learn gomoku in steps, each a lesson, puzzles and a game.")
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
    part = Part.LESSON if options.lesson else None
    open_course(stack, profile, options.lesson, part, options.seed)
    show(stack, profile, boards=not options.plain)
