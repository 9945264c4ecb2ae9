"""`parlour completions`: tab completion of every command, made from the real parsers."""

import argparse
import importlib

from parlour import cli
from parlour.common.command import Parser

COMMANDS = {
    "gomoku": "gomoku.cli",
    "hangman": "hangman.cli",
    "uhm": "hangman.uhm",
    "pbrain-parlour": "gomoku.arena.brain",
}


def parser() -> Parser:
    parser = Parser("parlour completions", "Print a script that completes all Parlour's commands.")
    parser.add_argument("shell", choices=("bash", "zsh"), help="the shell that will source it")
    return parser


def run(options: argparse.Namespace) -> None:
    import shtab

    parsers = [importlib.import_module(f"parlour.{name}").parser() for name in COMMANDS.values()]
    whole = cli.parser()
    tools = whole.add_subparsers(parser_class=argparse.ArgumentParser)
    for name, (_, summary) in cli.TOOLS.items():
        own = _with_files(cli.tool(name).parser(), shtab.FILE)
        tools.add_parser(name, help=summary, parents=[own], add_help=False)
    for command in (whole, *(_with_files(parser, shtab.FILE) for parser in parsers)):
        print(shtab.complete(command, options.shell))


def _with_files(parser: Parser, files: object) -> Parser:
    """Offer file names wherever a command takes free text, which is nearly always one."""
    for action in parser._actions:
        if action.nargs != 0 and action.type is None and not action.choices:
            vars(action)["complete"] = files
    return parser
