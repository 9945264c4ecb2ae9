"""A desk in line mode: each page is printed, and a point or a word is read."""

import contextlib
import threading
from collections.abc import Iterator
from functools import partial

from parlour.common.errors import ParlourError
from parlour.common.lines import ask, say
from parlour.common.signals import handling
from parlour.gomoku.rules import Game
from parlour.gomoku.rules.diagram import spoken_board, text_board
from parlour.gomoku.rules.points import parse_label
from parlour.gomoku.study.desk import Command, Desk, Page, Tone

_ALWAYS = {
    "board": "Print the board",
    "stones": "List the stones in words",
    "help": "List the commands",
    "quit": "Leave",
}


def converse(desk: Desk, *, introduced: bool = False) -> Game | None:
    """Run until the player leaves. Returns the game to play on from, if they asked for one."""
    shown = desk.page() if introduced else None
    changed = not introduced
    while desk.activities:
        with interruptible() as stop:
            desk.think(stop)
        page = desk.page()
        if changed:
            _print(page, shown)
        shown = page
        while (text := ask()) is not None and _answer_in_place(text.lower(), page):
            pass
        if text is None or text.lower() in ("quit", "q"):
            break
        changed = desk.act(partial(_obey, desk, page, text))
        if not changed and desk.message:
            say(desk.message.text)
            desk.message = None
    return desk.game_to_play


@contextlib.contextmanager
def interruptible() -> Iterator[threading.Event]:
    """Within this, ^C sets a signal to stop in place of ending the program."""
    stop = threading.Event()
    with handling(("SIGINT",), lambda *_: stop.set()):
        yield stop
    if stop.is_set():
        say("")  # The terminal has echoed ^C, and left the cursor after it.


def prompt_line(page: Page) -> str:
    words = [command.word for command in page.commands if command.label]
    return f"Type {'a point, ' if page.aiming else ''}{', '.join(words)} or help."


def _print(page: Page, before: Page | None) -> None:
    """Leave out what is minor and unchanged: a listener cannot skim."""
    if before is None or page.heading != before.heading:
        say("", page.heading)
    if before is None or page.diagram != before.diagram:
        say(*text_board(page.diagram))
    for note in page.notes:
        if not (before and note.tone is Tone.QUIET and note in before.notes):
            say(*note.text.splitlines())
    if before is None or prompt_line(page) != prompt_line(before):
        say(prompt_line(page))


def _answer_in_place(word: str, page: Page) -> bool:
    if word == "board":
        say(*text_board(page.diagram))
    elif word == "stones":
        say(*spoken_board(page.diagram.position))
    elif word in ("help", "?"):
        table = {command.word: command.help for command in page.commands} | _ALWAYS
        say(*(f"{name:<10}{does}." for name, does in table.items()))
    return word in ("board", "stones", "help", "?")


def _obey(desk: Desk, page: Page, text: str) -> None:
    word, _, rest = text.partition(" ")
    command = _named(page, word)
    # A key and a number, such as `g 7`, is a point wherever one is wanted.
    if command and not (page.aiming and len(word) == 1 and rest.strip().isdecimal()):
        if not command.asks:
            command.run()
        elif (answer := rest.strip() or ask(f"{command.asks} ")) is not None:
            command.run(answer or command.suggestion)
    elif any(letter.isdigit() for letter in text):
        desk.choose(parse_label(text, page.diagram.position.size))
    else:
        raise ParlourError(f"{text[:20]!r} is no command here", "type help for a list")


def _named(page: Page, word: str) -> Command | None:
    """By its word or its key. An empty line is Return."""
    key = word or "Return"
    return next((c for c in page.commands if key == c.key or word.lower() == c.word), None)
