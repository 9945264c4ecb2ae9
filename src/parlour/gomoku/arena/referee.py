"""Playing one game between two programs."""

import functools
import threading
from collections.abc import Callable

from parlour.gomoku.arena.background import BackgroundClient
from parlour.gomoku.arena.games import FORFEITS, Ending, PlayedGame, ScheduledGame
from parlour.gomoku.gomocup.client import BaseClient, GomocupClient
from parlour.gomoku.gomocup.process import EngineError
from parlour.gomoku.gomocup.spec import EngineSpec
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
        self._idle: list[BaseClient] = []
        self._lock = threading.Lock()
        self._closed = threading.Event()

    def __reduce__(self) -> tuple[Callable[[], "Referee"], tuple[()]]:
        return _referee_of_this_process, ()

    def play(self, game: ScheduledGame) -> PlayedGame:
        """Raises Stopped if the referee is closed meanwhile."""
        clients = [self._client(engine) for engine in game.engines]
        sound = [False, False]
        try:
            played = _RunningGame(game, clients, self._closed).play()
            sound = [played.ending not in FORFEITS or played.winner is side for side in Colour]
            return played
        finally:
            for client, keep in zip(clients, sound, strict=True):
                self._release(client, keep)

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            idle, self._idle = self._idle, []
        for client in idle:
            client.close(politely=True)

    def _client(self, spec: EngineSpec) -> BaseClient:
        with self._lock:
            for client in self._idle:
                if client.spec == spec:
                    self._idle.remove(client)
                    return client
        return BackgroundClient(spec) if spec.background else GomocupClient(spec, self._pass_on)

    def _pass_on(self, complaint: str) -> None:
        with self._lock:
            if self._tell and complaint not in self._told and len(self._told) < _MOST_TOLD:
                self._told.add(complaint)
                self._tell(complaint)

    def _release(self, client: BaseClient, sound: bool) -> None:
        with self._lock:
            if sound and client.reusable and not self._closed.is_set():
                self._idle.append(client)
                return
        client.close(politely=sound)


@functools.cache
def _referee_of_this_process() -> Referee:
    return Referee()


class _RunningGame:
    def __init__(
        self, game: ScheduledGame, clients: list[BaseClient], stop: threading.Event
    ) -> None:
        self._game = game
        self._clients = clients
        self._stop = stop
        self._clocks = [engine.clock for engine in game.engines]
        self._moves: list[Point] = []
        self._seconds: list[float] = []
        self._transcript: list[str] = []

    def play(self) -> PlayedGame:
        conditions = self._game.conditions
        position = Position(conditions.size, conditions.rule).play(*self._game.opening)
        turn = Colour.BLACK
        try:
            for turn, client in zip(Colour, self._clients, strict=True):
                client.transcript = self._transcript if self._game.log else None
                client.start(position, turn, conditions.startup, self._stop)
            while not position.outcome:
                if conditions.draw_after and len(position.stones) >= conditions.draw_after:
                    return self._result(None, Ending.MOVE_LIMIT)
                turn = position.to_move
                if (move := self._ask(position)) is None:
                    return self._result(turn.other, Ending.RESIGNATION)
                position = position.play(move)
                self._moves.append(move)
        except EngineError as error:
            return self._result(turn.other, Ending(error.fault), error.detail)
        winner, _, foul = position.outcome
        if foul:
            return self._result(winner, Ending.FOUL, str(foul))
        return self._result(winner, Ending.FULL_BOARD if winner is None else Ending.FIVE)

    def _ask(self, position: Position) -> Point | None:
        client, clock = self._clients[position.to_move], self._clocks[position.to_move]
        try:
            move = client.move(position, clock, self._game.conditions.grace, self._stop)
        finally:
            if client.seconds is not None:
                self._seconds.append(client.seconds)
        if clock is not None:
            self._clocks[position.to_move] = clock - self._seconds[-1] + client.spec.increment
        return move

    def _result(self, winner: Colour | None, ending: Ending, detail: str = "") -> PlayedGame:
        moves, seconds, transcript = tuple(self._moves), tuple(self._seconds), self._transcript
        return PlayedGame(self._game, moves, seconds, winner, ending, detail, tuple(transcript))
