"""Playing one game between two programs."""

import functools
import threading
import time
from collections.abc import Callable

from parlour.common.errors import ParlourError
from parlour.common.terminal import harmless
from parlour.gomoku.arena.entrants import Entrant
from parlour.gomoku.arena.fixtures import FORFEITS, Ending, Fixture, PlayedGame
from parlour.gomoku.arena.seats import BackgroundSeat, GomocupSeat, Seat
from parlour.gomoku.gomocup.process import ForfeitError
from parlour.gomoku.rules import Colour, Point, Position

_MOST_TOLD = 50


class Referee:
    """Plays games, from any number of threads, and keeps sound engines running between them.

    Pickled, it becomes the referee of the process that receives it, so `referee.play` can be
    submitted to any Executor. Engines there end with that process.
    """

    def __init__(self, tell: Callable[[str], None] | None = None) -> None:
        """`tell` hears at once of an engine's ERROR lines, up to a limit and not of repeats."""
        self._tell = tell
        self._told: set[str] = set()
        self._idle: list[Seat] = []
        self._lock = threading.Lock()
        self._called_off = threading.Event()

    def __reduce__(self) -> tuple[Callable[[], "Referee"], tuple[()]]:
        return _resident, ()

    def play(self, fixture: Fixture) -> PlayedGame:
        """Raises CalledOffError if the referee is closed meanwhile."""
        seats = [self._seat(entrant) for entrant in fixture.entrants]
        sound = [False, False]
        try:
            record = _Bout(fixture, seats).play()
            sound = [record.ending not in FORFEITS or record.winner is side for side in Colour]
            return record
        finally:
            for seat, keep in zip(seats, sound, strict=True):
                self._release(seat, keep)

    def close(self) -> None:
        with self._lock:
            self._called_off.set()
            idle, self._idle = self._idle, []
        for seat in idle:
            seat.close(politely=True)

    def _seat(self, entrant: Entrant) -> Seat:
        with self._lock:
            for seat in self._idle:
                if seat.entrant == entrant:
                    self._idle.remove(seat)
                    return seat
        kind = BackgroundSeat if entrant.background else GomocupSeat
        return kind(entrant, self._called_off, self._pass_on)

    def _pass_on(self, complaint: str) -> None:
        with self._lock:
            if self._tell and complaint not in self._told and len(self._told) < _MOST_TOLD:
                self._told.add(complaint)
                self._tell(complaint)

    def _release(self, seat: Seat, sound: bool) -> None:
        with self._lock:
            if sound and seat.reusable and not self._called_off.is_set():
                self._idle.append(seat)
                return
        seat.close(politely=sound)


@functools.cache
def _resident() -> Referee:
    return Referee()


class _Bout:
    """One game in progress."""

    def __init__(self, fixture: Fixture, seats: list[Seat]) -> None:
        self._fixture = fixture
        self._seats = seats
        self._clocks = [entrant.clock for entrant in fixture.entrants]
        self._moves: list[Point] = []
        self._seconds: list[float] = []
        self._transcript: list[str] = []

    def play(self) -> PlayedGame:
        terms = self._fixture.terms
        position = Position(terms.size, terms.rule).play(*self._fixture.opening)
        turn = Colour.BLACK
        try:
            for turn, seat in zip(Colour, self._seats, strict=True):
                seat.transcript = self._transcript if self._fixture.log else None
                seat.begin(self._fixture, turn)
            while not position.outcome:
                if terms.draw_after and len(position.stones) >= terms.draw_after:
                    return self._record(None, Ending.MOVE_LIMIT)
                turn = position.to_move
                try:
                    if (move := self._ask(position)) is None:
                        return self._record(turn.other, Ending.RESIGNATION)
                    position = position.play(move)
                except ParlourError as error:
                    raise ForfeitError(Ending.ILLEGAL_MOVE, error.cause) from None
                self._moves.append(move)
        except ForfeitError as forfeit:
            return self._record(turn.other, forfeit.ending, harmless(str(forfeit)))
        winner, _, foul = position.outcome
        if foul:
            return self._record(winner, Ending.FOUL, str(foul))
        return self._record(winner, Ending.FULL_BOARD if winner is None else Ending.FIVE)

    def _ask(self, position: Position) -> Point | None:
        seat, clock = self._seats[position.to_move], self._clocks[position.to_move]
        limit = seat.entrant.time if clock is None else min(seat.entrant.time, clock)
        grace = self._fixture.terms.grace + seat.allowance()
        late = f"no move in {max(limit, 0):.3g} s and {grace:g} s of grace"
        seat.settle()
        start = time.monotonic()
        try:
            move = seat.move(position, clock, start + limit + grace)
        except TimeoutError:
            self._seconds.append(time.monotonic() - start)
            raise ForfeitError(Ending.TIME, late) from None
        self._seconds.append(spent := time.monotonic() - start)
        if spent > limit + grace:
            raise ForfeitError(Ending.TIME, late)
        if clock is not None:
            self._clocks[position.to_move] = clock - spent + seat.entrant.increment
        return move

    def _record(self, winner: Colour | None, ending: Ending, detail: str = "") -> PlayedGame:
        moves, seconds, transcript = tuple(self._moves), tuple(self._seconds), self._transcript
        return PlayedGame(self._fixture, moves, seconds, winner, ending, detail, tuple(transcript))
