"""The `hangman` command."""

import argparse
import contextlib
from collections.abc import Sequence
from random import Random

from parlour.common.command import Parser, notify, run
from parlour.common.errors import UsageError
from parlour.common.lines import say
from parlour.common.notices import notice
from parlour.common.terminal import can_draw
from parlour.hangman.play.game import Game
from parlour.hangman.rules import LEVELS
from parlour.hangman.ui import PICTURES, lines
from parlour.hangman.words import choice
from parlour.hangman.words.pool import Pool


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


def _play(options: argparse.Namespace) -> None:
    if options.reverse and options.level:
        raise UsageError("--level picks the computer's words, and with --reverse you pick them")
    full_screen = can_draw() and not options.plain
    pool = choice.guessing_pool(options) if options.reverse else choice.hangman_pool(options)
    for message in pool.notices:
        notice(message)
    if pool.own and pool.left_out and not full_screen:
        notify("hangman", pool.account())
    if options.reverse:
        _answer(pool, options, full_screen)
    else:
        _guess(pool, options, full_screen)


def _guess(pool: Pool, options: argparse.Namespace, full_screen: bool) -> None:
    if options.evil:
        from parlour.hangman.play.evil_game import EvilGame

        game: Game = EvilGame(pool, Random(options.seed), options.level)
    else:
        game = Game(pool, Random(options.seed), options.level)
    try:
        if full_screen:
            from parlour.hangman.ui.guessing import GuessingApp

            GuessingApp(game, options.picture, options.right_to_left).play()
        else:
            lines.play_words(game)
    finally:
        if farewell := game.farewell():
            with contextlib.suppress(OSError):  # The terminal may be what went away.
                say(*farewell)


def _answer(pool: Pool, options: argparse.Namespace, full_screen: bool) -> None:
    from parlour.hangman.play.reverse import ReverseGame

    if full_screen:
        from parlour.hangman.ui.answering import AnsweringApp

        AnsweringApp(ReverseGame(pool), options.picture, options.right_to_left).play()
    else:
        lines.answer_words(ReverseGame(pool))
