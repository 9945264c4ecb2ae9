"""A manager's side of the Gomocup protocol: asking anyone's engine for moves."""

import contextlib
import itertools
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence

from parlour.common.activity import Stop, Stopped
from parlour.common.errors import ParlourError
from parlour.gomoku.gomocup.process import EngineError, Fault, Process
from parlour.gomoku.gomocup.protocol import (
    OPPONENT,
    OWN,
    RULE_CODES,
    UNLIMITED_MS,
    coordinates,
    numbers,
    to_point,
)
from parlour.gomoku.gomocup.spec import EngineSpec
from parlour.gomoku.rules import Colour, Point, Position
from parlour.gomoku.rules.points import by_colour


class BaseClient(ABC):
    """A program that plays, in any protocol. Its faults raise EngineError."""

    reusable = False
    """One process can play game after game."""

    def __init__(self, spec: EngineSpec) -> None:
        self.spec = spec
        self.seconds: float | None = None
        """The time of the last request, if it was answered or ran out."""
        self.transcript: list[str] | None = None
        """If set, it gathers every line to and from the program."""
        self._process: Process | None = None

    @abstractmethod
    def start(self, position: Position, colour: Colour, startup: float, stop: Stop | None) -> None:
        """Get ready, within `startup` seconds, to play on from a position."""

    @abstractmethod
    def move(
        self, position: Position, clock: float | None, grace: float, stop: Stop | None
    ) -> Point | None:
        """The program's move, which can be played, or None if it resigns."""

    def close(self, *, politely: bool = False) -> None:
        process, self._process = self._process, None
        if process:
            process.close(politely=politely)

    def _running(self) -> Process:
        if not (process := self._process):  # Another thread has closed it.
            raise Stopped
        return process

    def _log(self, mark: str, line: str) -> None:
        if (transcript := self.transcript) is not None:
            transcript.append(f"{self.spec.name} {mark} {line}")

    @contextlib.contextmanager
    def _request(self, lines: Sequence[str], clock: float | None, grace: float) -> Iterator[float]:
        """Send lines, and give the deadline for a block that reads and checks the answer."""
        process = self._running()
        limit = self.spec.time if clock is None else min(self.spec.time, clock)
        process.wait_until_idle()
        self.seconds, start = None, time.monotonic()
        process.send(lines)
        try:
            yield start + limit + grace
        except TimeoutError:
            late = True
        except EngineError:
            raise
        except ParlourError as error:
            raise EngineError(self.spec.name, Fault.ILLEGAL_MOVE, error.cause) from None
        else:
            late = False
        self.seconds = time.monotonic() - start
        if late or self.seconds > limit + grace:
            detail = f"no move in {max(limit, 0):.3g} s and {grace:g} s of grace"
            raise EngineError(self.spec.name, Fault.TIME, detail)


class GomocupClient(BaseClient):
    reusable = True

    def __init__(self, spec: EngineSpec, warn: Callable[[str], object] = str) -> None:
        """`warn` hears of each ERROR line, even if a move follows it."""
        super().__init__(spec)
        self.messages: list[str] = []
        """The text of the MESSAGE lines that came with the last answer."""
        self._warn = warn
        self._known: Position | None = None

    def start(self, position: Position, colour: Colour, startup: float, stop: Stop | None) -> None:
        self._known = None
        if self._process:
            self._process.wait_until_idle()
            try:
                return self._start(position, startup, stop)
            except EngineError:
                self.close()  # What went wrong after its last game does not cost it this one.
        self._process = Process(self.spec, self._log)
        return self._start(position, startup, stop)

    def continues(self, position: Position) -> bool:
        """Whether a position is one move on from the engine's last, so that TURN can give it."""
        known = self._known
        return bool(
            self._process
            and known
            and (known.size, known.rule) == (position.size, position.rule)
            and known.to_move is not position.to_move
            and list(position.stones.items())[:-1] == list(known.stones.items())
            and list(position.stones.values())[-1] is known.to_move
        )

    def move(
        self, position: Position, clock: float | None, grace: float, stop: Stop | None
    ) -> Point:
        size = position.size
        request = [f"INFO time_left {UNLIMITED_MS if clock is None else _ms(clock)}"]
        if self.continues(position):
            request.append(f"TURN {coordinates(list(position.stones)[-1], size)}")
        else:
            request += ["BOARD", *_rows(position), "DONE"] if position.stones else ["BEGIN"]
        with self._request(request, clock, grace) as deadline:
            move = to_point(*self._answer(deadline, stop), size)
            self._known = position.play(move)
        return move

    def close(self, *, politely: bool = False) -> None:
        if politely and self._process:
            self._process.wait_until_idle()
            self._process.send(["END"])
        super().close(politely=politely)

    def _answer(self, deadline: float, stop: Stop | None) -> tuple[int, int]:
        process = self._running()
        self.messages, error = [], ""
        while True:
            try:
                line = process.read(deadline, stop)
            except TimeoutError:
                if error:
                    raise EngineError(self.spec.name, Fault.REFUSAL, error) from None
                raise
            word, _, rest = line.partition(" ")
            if _is_error(line):  # It may be about an INFO, with the move still to come.
                error = line
                self._warn(f"{self.spec.name} says: {line[:200]}")
            elif word.upper() == "MESSAGE":
                self.messages.append(rest)
            elif word.upper() == "SUGGEST" and len(pair := numbers(rest)) == 2:
                process.send([f"PLAY {pair[0]},{pair[1]}"])
            elif len(pair := numbers(line)) == 2:
                return pair[0], pair[1]

    def _start(self, position: Position, startup: float, stop: Stop | None) -> None:
        process, spec, deadline = self._running(), self.spec, time.monotonic() + startup
        process.send([f"START {position.size}"])
        try:
            while (line := process.read(deadline, stop)).upper().split(" ")[0] != "OK":
                if _is_error(line):
                    raise EngineError(spec.name, Fault.REFUSAL, line)
        except TimeoutError:
            raise EngineError(spec.name, Fault.TIME, f"no OK to START in {startup:g} s") from None
        settings = {
            "rule": RULE_CODES[position.rule],
            "game_type": 1,
            "timeout_turn": _ms(spec.time),
            "timeout_match": _ms(spec.clock or 0),
            "time_increment": _ms(spec.increment) or None,
            "max_node": spec.nodes,
            "max_depth": spec.depth,
            "thread_num": spec.threads,
            "max_memory": spec.memory and spec.memory << 20,
        }
        pairs = [*settings.items(), *spec.info]
        process.send([f"INFO {key} {value}" for key, value in pairs if value is not None])


def _rows(position: Position) -> list[str]:
    """The stones as a game would give them: engines take the first for Black's, and the last for
    the opponent's, however many each side has."""
    stones, own = position.stones, position.to_move
    order = [point for pair in itertools.zip_longest(*by_colour(stones)) for point in pair if point]
    if last := next((point for point in order[:0:-1] if stones[point] is not own), None):
        order.remove(last)
        order.append(last)
    size = position.size
    return [f"{coordinates(p, size)},{OWN if stones[p] is own else OPPONENT}" for p in order]


def _is_error(line: str) -> bool:
    return line[:5].upper() == "ERROR"


def _ms(seconds: float) -> int:
    return round(seconds * 1000)
