"""Who plays whom from which opening, and running those games on an Executor."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from typing import NamedTuple

from parlour.gomoku.arena.entrants import Entrant
from parlour.gomoku.arena.fixtures import Fixture, PlayedGame, Terms
from parlour.gomoku.rules import Point
from parlour.gomoku.rules.points import transform

SYMMETRIES = 8


class Schedule(NamedTuple):
    """Every pairing plays one opening before any plays the next, so a part of it is fair too."""

    entrants: Sequence[Entrant]
    openings: Sequence[tuple[Point, ...]]
    terms: Terms
    rounds: int
    """Pairs of games for each pairing."""
    gauntlet: bool = False
    log: bool = False

    @property
    def pairings(self) -> list[tuple[Entrant, Entrant]]:
        everyone = list(itertools.combinations(self.entrants, 2))
        return everyone[: len(self.entrants) - 1] if self.gauntlet else everyone

    @property
    def games(self) -> int:
        return 2 * self.rounds * len(self.pairings)

    def fixtures(self) -> Iterator[Fixture]:
        """The games in order. When the openings run out, they come again turned or mirrored."""
        numbers = itertools.count(1)
        for played in range(self.rounds):
            lap, index = divmod(played, len(self.openings))
            size, symmetry = self.terms.size, lap % SYMMETRIES
            opening = tuple(transform(stone, size, symmetry) for stone in self.openings[index])
            for first, second in self.pairings:
                yield Fixture(next(numbers), (first, second), opening, self.terms, self.log)
                yield Fixture(next(numbers), (second, first), opening, self.terms, self.log)


def play_all(
    executor: Executor,
    play: Callable[[Fixture], PlayedGame],
    fixtures: Iterable[Fixture],
    width: int,
) -> Iterator[PlayedGame]:
    """Records as their games end. At most `width` are submitted, so an early stop is cheap."""
    waiting = iter(fixtures)
    running: set[Future[PlayedGame]] = set()
    while True:
        running |= {
            executor.submit(play, f) for f in itertools.islice(waiting, width - len(running))
        }
        if not running:
            return
        done, running = wait(running, return_when=FIRST_COMPLETED)
        yield from (future.result() for future in done)
