"""The manual pages name every real option, and no other."""

import importlib
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from parlour import cli
from parlour.common.command import COMMANDS

MAN = Path(__file__).parents[1] / "man"
EVERYWHERE = {"-h", "--help", "--version"}


def page(command):
    (path,) = MAN.glob(f"{command}.[16]")
    return path


def real(parser):
    return {option for action in parser._actions for option in action.option_strings} - EVERYWHERE


def described(text):
    """The options at the heads of list items."""
    heads = " ".join(re.findall(r"^\.It (.*)", text, re.MULTILINE)).replace("\\-", "-")
    return {f"-{name}" for name in re.findall(r"\bFl (\S+)", heads)} - EVERYWHERE


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "parlour"])
def test_a_command(command):
    parser = importlib.import_module(COMMANDS[command]).parser()
    assert described(page(command).read_text()) == real(parser)


@pytest.mark.parametrize("name", ["parlour", *cli.TOOLS])
def test_a_tool(name):
    """A tool's options are in its own subsection, or in a shared one to which that refers."""
    _, *rest = re.split(r"^\.S[hs] (.*)\n", page("parlour").read_text(), flags=re.MULTILINE)
    sections = dict(zip(rest[::2], rest[1::2], strict=True))
    text = sections["DESCRIPTION" if name == "parlour" else name]
    text += "".join(sections[shared] for shared in re.findall(r"^\.Sx ([\w ]*\w)", text, re.M))
    assert described(text) == real(cli.parser() if name == "parlour" else cli.tool(name).parser())


@pytest.mark.parametrize("command", COMMANDS)
def test_lint(command):
    if not shutil.which("mandoc"):
        pytest.skip("no mandoc")
    # From this folder mandoc finds the other pages that one refers to.
    done = subprocess.run(["mandoc", "-Tlint", page(command).name], cwd=MAN, capture_output=True)
    assert done.stdout.decode() == ""
