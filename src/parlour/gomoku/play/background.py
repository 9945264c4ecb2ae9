"""`gomoku -b`: a colour and then moves come in, and nothing but moves goes out."""

from collections.abc import Callable, Iterator
from threading import Event
from typing import TextIO

from parlour.common.activity import ActivityStack
from parlour.common.errors import ParlourError
from parlour.common.profile import Profile
from parlour.gomoku.play.controller import Controller
from parlour.gomoku.play.game_flow import GameFlow
from parlour.gomoku.play.players.computer import Computer
from parlour.gomoku.rules import Point
from parlour.gomoku.rules.points import label

_LONGEST = 4096
_SEATS = {"black": 1, "white": 0}  # The colour is ours, and the seat the other side's.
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
        controller.setup = controller.setup.seating(_SEATS[colour.lower()])
        flow = GameFlow(stack := ActivityStack(live=False), Profile(), controller, computer)
        stack.open(flow)
        while not controller.state.over:
            if job := flow.job:
                job.finish(job.work(Event(), lambda _: None))
                move, size = controller.steps[-1].decision, controller.position.size
                answer(label(move, size) if isinstance(move, Point) else "resign")
            elif (line := next(lines, None)) is not None:
                flow.point(line)
            else:
                return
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
