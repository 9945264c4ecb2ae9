"""`parlour completions`: tab completion of every command, made from the real parsers."""

import argparse
import importlib
import shlex

import shtab

from parlour import cli
from parlour.common.command import COMMANDS, Parser


def parser() -> Parser:
    parser = Parser("parlour completions", "Print a script that completes all Parlour's commands.")
    parser.add_argument("shell", choices=("bash", "zsh"), help="the shell that will source it")
    return parser


def run(options: argparse.Namespace) -> None:
    for name, module in COMMANDS.items():
        command = _with_files(importlib.import_module(module).parser())
        if name == "parlour":
            tools = command.add_subparsers(parser_class=argparse.ArgumentParser)
            for tool, (_, summary) in cli.TOOLS.items():
                own = _with_files(cli.tool(tool).parser())
                tools.add_parser(tool, help=summary, parents=[own], add_help=False)
        script = shtab.complete(command, options.shell)
        # A zsh script from shtab registers itself only under eval; sourced, it would run at once.
        print(f"eval {shlex.quote(script)}" if options.shell == "zsh" else script)


def _with_files(parser: Parser) -> Parser:
    """Offer file names wherever a command takes free text, which is nearly always one."""
    for action in parser._actions:
        if action.nargs != 0 and action.type is None and not action.choices:
            vars(action)["complete"] = shtab.FILE
    return parser
