"""`parlour study`: the analysis board."""

import argparse

from parlour.common.command import Parser
from parlour.common.profile import Profile
from parlour.gomoku.rules import Game, Position, Rule
from parlour.gomoku.study.exploring import Exploring
from parlour.gomoku.study.reviewing import open_review
from parlour.gomoku.tools import source, study_options
from parlour.gomoku.ui.show import show

_SIZE = 15


def parser() -> Parser:
    about = "Step through a gomoku game or library, and try variations. With no GAME, a bare board."
    parser = Parser("parlour study", about)
    study_options.add_options(parser)
    source.add_options(parser)
    return parser


def run(options: argparse.Namespace) -> None:
    if options.file is None and options.pos is None:
        game = Game(Position(options.size or _SIZE, Rule(options.rule or Rule.FREESTYLE)))
    else:
        game = source.load(options)
    # A file is there to be read through, while typed moves are a position to look at.
    start = game.root if options.pos is None else [game.root, *game.root.main_line()][-1]
    stack, profile = study_options.new_stack(options), Profile()
    stack.open(Exploring(stack, profile, open_review, game, start))
    show(stack, profile)
