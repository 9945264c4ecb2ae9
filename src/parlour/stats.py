"""`parlour stats`: the player's results in both games."""

import argparse

from parlour.common.command import Parser
from parlour.common.lines import say
from parlour.common.profile import Profile
from parlour.gomoku.coach.progress import summary_lines
from parlour.gomoku.play import results as gomoku
from parlour.hangman.play import results as hangman


def parser() -> Parser:
    return Parser("parlour stats", "Show your results in gomoku and hangman.")


def report() -> list[str]:
    """Both games' reports, one below the other."""
    store = (profile := Profile()).store
    return [*gomoku.report(profile), *summary_lines(store), "", *hangman.report(store)]


def run(options: argparse.Namespace) -> None:
    say(*report())
