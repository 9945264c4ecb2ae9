"""What the study tools share: their common options, and showing a desk on the right screen."""

import argparse

from parlour.common.activity import ActivityStack
from parlour.common.profile import Profile
from parlour.common.terminal import can_draw
from parlour.gomoku.rules import Game
from parlour.gomoku.study.desk import Desk


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plain", action="store_true", help="go line by line, with no full screen")
    parser.add_argument("--seed", type=int, metavar="N", help="make the run repeatable")


def new_desk(options: argparse.Namespace) -> Desk:
    return Desk(live=can_draw() and not options.plain)


def show(desk: Desk) -> None:
    """Run a desk until the player leaves it."""
    if desk.live:
        from parlour.gomoku.ui.screen.study_screen import DeskApp

        play_on(DeskApp(desk).play(), plain=False)
    else:
        from parlour.gomoku.ui.lines.study import converse

        play_on(converse(desk), plain=True)


def play_on(game: Game | None, *, plain: bool) -> None:
    if game is not None:
        from parlour.gomoku.play import playing
        from parlour.gomoku.ui.show import show

        playing.play_on(stack := ActivityStack(live=not plain), profile := Profile(), game)
        show(stack, profile)
