"""`parlour review`: where a game was lost."""

import argparse
import json
import sys

from parlour.common.command import Parser, notify, whole_number
from parlour.common.errors import UsageError
from parlour.common.files import write_file
from parlour.common.profile import Profile
from parlour.gomoku.coach import commentary
from parlour.gomoku.coach.review import NODES
from parlour.gomoku.formats import write
from parlour.gomoku.rules import Colour, Game
from parlour.gomoku.study.reviewing import Reviewing
from parlour.gomoku.tools import desk as desks
from parlour.gomoku.tools import source
from parlour.gomoku.ui.lines import review as line_review

_COMMAND = "parlour review"


def parser() -> Parser:
    about = "Find the mistakes of a gomoku game, and try them again. With no GAME, your last one."
    parser = Parser(_COMMAND, about)
    parser.add_argument("--json", action="store_true", help="print the review as JSON, and exit")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="write the game as SGF with comments, and exit"
    )
    parser.add_argument(
        "--colour",
        type=str.lower,
        choices=["black", "white"],
        help="the side you played: retry its mistakes, and keep its missed wins as puzzles",
    )
    parser.add_argument(
        "--nodes",
        type=whole_number(1_000, 100_000_000),
        default=NODES,
        metavar="N",
        help="the search for each move; doubtful moves get more (default %(default)s)",
    )
    desks.add_options(parser)
    source.add_options(parser)
    return parser


def run(options: argparse.Namespace) -> None:
    game, player = _game(options)
    if options.colour:
        player = Colour[options.colour.upper()]
    desk = desks.new_desk(options)
    desk.open(reviewing := Reviewing(desk, game, player, options.nodes))
    if options.json or options.output:
        _export(reviewing, options)
    elif desk.live:
        desks.show(desk)
    else:
        # In a pipeline nobody would see a prompt, so the report is all unless --plain asks.
        talk = options.plain or bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
        chosen = line_review.present(reviewing, interactive=talk)
        desks.play_on(chosen, plain=True)


def _game(options: argparse.Namespace) -> tuple[Game, Colour | None]:
    if options.file is not None or options.pos is not None:
        return source.load(options), None
    from parlour.gomoku.play.results import past_games

    for last in past_games(Profile()):
        return last.game(), last.player
    raise UsageError("no finished game to review", "play one, or give a game file or --pos")


def _export(reviewing: Reviewing, options: argparse.Namespace) -> None:
    review = reviewing.review
    line_review.judge_all(reviewing, watched=False)
    if not review.finished:
        notify(_COMMAND, f"stopped: only the last {len(review.judgements)} moves are judged")
    if options.output:
        write_file(options.output, write(commentary.annotated(review), "sgf").data)
    if options.json:
        print(json.dumps(commentary.as_json(review)))
