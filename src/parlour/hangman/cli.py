"""The `hangman` command."""

import argparse
import contextlib
from collections.abc import Sequence

from parlour.common.activity import ActivityStack
from parlour.common.command import Parser, notify, run
from parlour.common.errors import UsageError
from parlour.common.line_view import converse
from parlour.common.lines import say
from parlour.common.profile import Profile
from parlour.common.terminal import can_draw
from parlour.hangman.play.guessing import Guessing
from parlour.hangman.play.options import PICTURES, Options
from parlour.hangman.play.pages import Game
from parlour.hangman.rules import LEVELS
from parlour.hangman.ui import lines
from parlour.hangman.words import choice


def parser() -> Parser:
    usage = "hangman [-d wordlist] [-m minlen] [OPTION...]"
    parser = Parser("hangman", "Guess the word, a letter at a time. The seventh miss loses.", usage)
    choice.add_list_options(parser)
    choice.add_filter_options(parser)
    add = parser.add_argument
    add("--level", choices=LEVELS, help="play only the easy, middling or hard words")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--evil", action="store_true", help="the computer changes its word to dodge")
    mode.add_argument("--reverse", action="store_true", help="the computer guesses your word")
    add("--picture", choices=PICTURES, help="what to draw (default: the last one chosen in a game)")
    add("--right-to-left", action="store_true", help="lay words out from the right on the screen")
    add("--seed", type=int, metavar="N", help="make the choice of words repeatable")
    add("--plain", action="store_true", help="play line by line, with no full screen")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    return run("hangman", lambda: _play(parser().parse_args(argv)))


def _play(given: argparse.Namespace) -> None:
    if given.reverse and given.level:
        raise UsageError("--level picks the computer's words, and with --reverse you pick them")
    plain = given.plain or not can_draw()
    options = Options(
        given.level, given.evil, given.seed, given.picture, given.right_to_left, plain
    )
    pool = choice.guessing_pool(given) if given.reverse else choice.hangman_pool(given)
    stack, profile = ActivityStack(live=not plain), Profile()
    for message in pool.notices:
        profile.notices.add(message)
    if pool.own and pool.left_out and plain:
        notify("hangman", pool.account())
    if given.reverse:
        from parlour.hangman.play.reverse import Reverse

        game: Game = Reverse(stack, profile, pool, options)
    else:
        game = Guessing(stack, profile, pool, options)
    stack.open(game)
    try:
        if plain:
            converse(stack, lines.view_for)
        else:
            from parlour.common.tui.activity_app import ActivityApp
            from parlour.hangman.ui.views import view_for

            ActivityApp(stack, profile, view_for).play()
    finally:
        if farewell := game.farewell():
            with contextlib.suppress(OSError):  # The terminal may be what went away.
                say(*farewell)
