"""A program at the board: how the referee asks for its moves, in either protocol."""

import contextlib
import os
import tempfile
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from parlour.gomoku.arena.entrants import Entrant
from parlour.gomoku.arena.fixtures import Ending, Fixture
from parlour.gomoku.formats import write
from parlour.gomoku.gomocup.process import ForfeitError, Process
from parlour.gomoku.gomocup.protocol import (
    OPPONENT,
    OWN,
    RULE_CODES,
    UNLIMITED_MS,
    coordinates,
    numbers,
    to_point,
)
from parlour.gomoku.rules import Colour, Game, Point, Position, Rule
from parlour.gomoku.rules.points import BSD_SIZE, label, parse_label

_SHOWN = 200  # Characters of a program's complaint.
_FAREWELL = 1.0  # Seconds for a program to exit by itself.
_BREATHER = 0.1  # Seconds after an answer in which a program that is still busy is left alone.


class Seat(ABC):
    """A program's process. Its faults raise ForfeitError, or TimeoutError at a deadline."""

    reusable = False
    """One process can play game after game."""

    def __init__(
        self, entrant: Entrant, called_off: threading.Event, tell: Callable[[str], None]
    ) -> None:
        self.entrant = entrant
        self.transcript: list[str] | None = None
        self._called_off = called_off
        self._tell = tell
        self._rested_at = 0.0
        self._process: Process | None = None
        self._resources = contextlib.ExitStack()
        self._has_moved = False

    @abstractmethod
    def begin(self, fixture: Fixture, colour: Colour) -> None:
        """Get ready for a game."""

    @abstractmethod
    def move(self, position: Position, clock: float | None, deadline: float) -> Point | None:
        """The program's move, or None if it resigns. One off the board raises ParlourError."""

    def settle(self) -> None:
        """Some engines drop commands that come after their move but before they are idle again."""
        if self._process:
            self._process.settle(self._rested_at)

    def allowance(self) -> float:
        """Seconds that the next move may take beyond its limit."""
        return 0.0

    def close(self, *, politely: bool = False) -> None:
        with self._resources:
            if process := self._process:
                self._process = None
                process.close(_FAREWELL if politely else 0)

    def _send(self, lines: Sequence[str]) -> None:
        assert self._process
        if self.transcript is not None:
            self.transcript += (f"{self.entrant.name} < {line}" for line in lines)
        self._process.send(lines)

    def _read(self, deadline: float) -> str:
        assert self._process
        line = self._process.read(deadline)
        self._rested_at = time.monotonic() + _BREATHER
        if self.transcript is not None:
            self.transcript.append(f"{self.entrant.name} > {line}")
        return line


class GomocupSeat(Seat):
    reusable = True

    def begin(self, fixture: Fixture, colour: Colour) -> None:
        self._has_moved = False
        if self._process:
            self.settle()
            try:
                return self._start(fixture)
            except ForfeitError:
                self.close()  # What went wrong after its last game does not cost it this one.
        self._process = Process(self.entrant.command, self._called_off)
        return self._start(fixture)

    def move(self, position: Position, clock: float | None, deadline: float) -> Point:
        size = position.size
        request = [f"INFO time_left {UNLIMITED_MS if clock is None else _ms(clock)}"]
        if self._has_moved:
            request.append(f"TURN {coordinates(list(position.stones)[-1], size)}")
        elif position.stones:
            request.append("BOARD")
            for point, colour in position.stones.items():
                owner = OWN if colour is position.to_move else OPPONENT
                request.append(f"{coordinates(point, size)},{owner}")
            request.append("DONE")
        else:
            request.append("BEGIN")
        self._has_moved = True
        self._send(request)
        error = ""
        while True:
            try:
                line = self._read(deadline)
            except TimeoutError:
                if error:
                    raise ForfeitError(Ending.REFUSAL, error) from None
                raise
            if _is_error(line):  # It may be about an INFO, with the move still to come.
                error = line[:_SHOWN]
                self._tell(f"{self.entrant.name} says: {error}")
            suggested = line.upper().startswith("SUGGEST ")
            if len(pair := numbers(line[8:] if suggested else line)) != 2:
                continue
            if suggested:
                self._send([f"PLAY {pair[0]},{pair[1]}"])
                continue
            return to_point(pair[0], pair[1], size)

    def close(self, *, politely: bool = False) -> None:
        if politely and self._process:
            self.settle()
            self._process.send(["END"])
        super().close(politely=politely)

    def _start(self, fixture: Fixture) -> None:
        entrant, terms = self.entrant, fixture.terms
        deadline = time.monotonic() + terms.startup
        self._send([f"START {terms.size}"])
        try:
            while (line := self._read(deadline)).upper().split(" ")[0] != "OK":
                if _is_error(line):
                    raise ForfeitError(Ending.REFUSAL, line[:_SHOWN])
        except TimeoutError:
            raise ForfeitError(Ending.TIME, f"no OK to START in {terms.startup:g} s") from None
        settings = {
            "rule": RULE_CODES[terms.rule],
            "game_type": 1,
            "timeout_turn": _ms(entrant.time),
            "timeout_match": _ms(entrant.clock or 0),
            "time_increment": _ms(entrant.increment) or None,
            "max_node": entrant.nodes,
            "max_depth": entrant.depth,
            "thread_num": entrant.threads,
            "max_memory": entrant.memory and entrant.memory << 20,
        }
        pairs = [*settings.items(), *entrant.info]
        self._send([f"INFO {key} {value}" for key, value in pairs if value is not None])


class BackgroundSeat(Seat):
    """The protocol of `gomoku -b` cannot set up a board, so the opening goes in a saved game."""

    def begin(self, fixture: Fixture, colour: Colour) -> None:
        terms, command = fixture.terms, self.entrant.command
        classic = (terms.size, terms.rule) == (BSD_SIZE, Rule.FREESTYLE)
        if fixture.opening or not classic:
            folder = self._resources.enter_context(tempfile.TemporaryDirectory(prefix="parlour-"))
            kind = "bsd" if classic else "sgf"
            path = os.path.join(folder, f"opening.{kind}")
            game = Game(Position(terms.size, terms.rule), fixture.opening)
            with open(path, "wb") as file:
                file.write(write(game, kind).data)
            command = (*command, path)
        self._known = len(fixture.opening)
        self._startup = terms.startup
        self._process = Process(command, self._called_off)
        self._send([colour.name.lower()])

    def allowance(self) -> float:
        return 0.0 if self._has_moved else self._startup  # It never says that it is ready.

    def move(self, position: Position, clock: float | None, deadline: float) -> Point | None:
        self._has_moved = True
        self._send([label(point, position.size) for point in list(position.stones)[self._known :]])
        self._known = len(position.stones) + 1
        line = self._read(deadline)
        return None if line.lower() == "resign" else parse_label(line, position.size)


def _is_error(line: str) -> bool:
    return line[:5].upper() == "ERROR"


def _ms(seconds: float) -> int:
    return round(seconds * 1000)
