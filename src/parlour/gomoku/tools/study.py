"""`parlour study`: the analysis board."""

import argparse

from parlour.common.command import Parser
from parlour.common.errors import UsageError
from parlour.common.profile import Profile
from parlour.gomoku.rules import Game, Position, Rule
from parlour.gomoku.study import start
from parlour.gomoku.tools import source, study_options
from parlour.gomoku.ui.show import show

_SIZE = 15


def parser() -> Parser:
    about = "Step through a gomoku game or library, and try variations. With no GAME, a bare board."
    parser = Parser("parlour study", about)
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--resume", action="store_true", help="go on with the last unsaved study")
    instead.add_argument("--library", action="store_true", help="open on the library's games")
    study_options.add_engine_option(parser)
    study_options.add_options(parser)
    source.add_options(parser)
    return parser


def run(options: argparse.Namespace) -> None:
    stack, profile = study_options.new_stack(options), Profile()
    rule, named = (
        options.rule and Rule(options.rule),
        options.file is not None or options.pos is not None,
    )
    if options.resume or options.library:
        if named:
            raise UsageError("--resume and --library take no game")
        (start.resume_study if options.resume else start.open_library)(stack, profile)
    elif options.pos is not None:
        start.open_study(stack, profile, source.load(options))
    elif named:
        start.open_file(stack, profile, source.open_file(options), options.game, rule)
    else:
        start.open_study(
            stack, profile, Game(Position(options.size or _SIZE, rule or Rule.FREESTYLE))
        )
    start.consult(stack, options.engine)
    show(stack, profile)
