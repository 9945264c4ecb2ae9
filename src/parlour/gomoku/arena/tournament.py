"""Who plays whom from which opening, and running those games on an Executor."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from typing import NamedTuple

from parlour.gomoku.arena.games import Conditions, PlayedGame, ScheduledGame
from parlour.gomoku.gomocup.spec import EngineSpec
from parlour.gomoku.rules import Point
from parlour.gomoku.rules.points import transform

SYMMETRIES = 8


class Schedule(NamedTuple):
    """Every pairing plays one opening before any plays the next, so a part of it is fair too."""

    engines: Sequence[EngineSpec]
    openings: Sequence[tuple[Point, ...]]
    conditions: Conditions
    rounds: int
    """Pairs of games for each pairing."""
    gauntlet: bool = False
    log: bool = False

    @property
    def pairings(self) -> list[tuple[EngineSpec, EngineSpec]]:
        everyone = list(itertools.combinations(self.engines, 2))
        return everyone[: len(self.engines) - 1] if self.gauntlet else everyone

    @property
    def total(self) -> int:
        return 2 * self.rounds * len(self.pairings)

    def games(self) -> Iterator[ScheduledGame]:
        """The games in order. When the openings run out, they come again turned or mirrored."""
        numbers = itertools.count(1)
        for played in range(self.rounds):
            lap, index = divmod(played, len(self.openings))
            size, symmetry = self.conditions.size, lap % SYMMETRIES
            opening = tuple(transform(stone, size, symmetry) for stone in self.openings[index])
            for first, second in self.pairings:
                for engines in ((first, second), (second, first)):
                    yield ScheduledGame(next(numbers), engines, opening, self.conditions, self.log)


def play_all(
    executor: Executor,
    play: Callable[[ScheduledGame], PlayedGame],
    games: Iterable[ScheduledGame],
    width: int,
) -> Iterator[PlayedGame]:
    """Games as they end. At most `width` are submitted, so an early stop is cheap."""
    waiting = iter(games)
    running: set[Future[PlayedGame]] = set()
    while True:
        running |= {
            executor.submit(play, game) for game in itertools.islice(waiting, width - len(running))
        }
        if not running:
            return
        # On Windows, Ctrl+C does not end a wait that has no timeout.
        done, running = wait(running, 0.25, FIRST_COMPLETED)
        yield from (future.result() for future in done)
