"""`gomoku -b`: a colour and then moves come in, and nothing but moves goes out."""

from collections.abc import Callable, Iterator
from typing import TextIO

from parlour.common.errors import ParlourError
from parlour.gomoku.play.computer import Computer, Turn
from parlour.gomoku.play.controller import Controller
from parlour.gomoku.rules import Point
from parlour.gomoku.rules.points import label, parse_label

_LONGEST = 4096
_SEATS = {"black": (True, False), "white": (False, True)}
_FAREWELLS = ("resign", "quit")


def play(
    controller: Controller, computer: Computer, source: TextIO, answer: Callable[[str], object]
) -> None:
    """Play until the game or the input ends. Raises ParlourError for a bad colour or move."""
    lines = _Lines(source)
    try:
        colour = next(lines, None)
        if colour is None:
            return
        if colour.lower() not in _SEATS:
            raise ParlourError(f"{colour[:20]!r} is not a colour", "begin with black or white")
        if controller.setup.person is not None:
            controller.setup = controller.setup._replace(computers=_SEATS[colour.lower()])
        size = controller.position.size
        while not controller.state.over:
            turn = Turn.of(controller)
            if controller.computer_to_act:
                (action,) = computer.decide(turn)
                answer(label(action, size) if isinstance(action, Point) else "resign")
            elif (line := next(lines, None)) is not None:
                action = parse_label(line, size)
            else:
                return
            by_hand = not controller.computer_to_act
            controller.act(action)
            if by_hand:
                computer.note(turn, [action], "read from the input")
    except ParlourError as error:
        error.file, error.line = "standard input", lines.number
        raise


class _Lines(Iterator[str]):
    """The lines that are not blank, stripped, up to a farewell."""

    def __init__(self, source: TextIO) -> None:
        self._source = source
        self.number = 0

    def __next__(self) -> str:
        while line := self._source.readline(_LONGEST):
            self.number += 1
            if len(line) == _LONGEST:
                raise ParlourError("the line is far too long", "send one move a line")
            if (text := line.replace("\ufeff", "").strip()).lower() in _FAREWELLS:
                break
            if text:
                return text
        raise StopIteration
