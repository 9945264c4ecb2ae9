"""What the store knows of a player's puzzles and lessons, and which puzzle comes next.

Everything is derived from records that are only ever added, so two sessions cannot clash.
"""

import datetime
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from parlour.common.errors import ParlourError
from parlour.common.store import Store
from parlour.gomoku.coach.puzzles import Puzzle, nearest

FIRST_RATING = 900
OWN_EVERY = 4
"""One puzzle in this many is a win that the player missed, while any is unsolved."""

_TRIES, _OWN, _LESSONS = "gomoku.puzzle", "gomoku.missed_win", "gomoku.lesson"
_FIRST_STEP, _LAST_STEP, _SETTLING = 160, 32, 16
_TOP_RATING = 10_000


class Try(NamedTuple):
    id: str
    score: float
    rating: int | None
    """The puzzle's, or None if this try was not rated."""
    day: str | None
    """The date whose daily puzzle it was."""


class Progress:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.tries: list[Try] = []
        for record in store.each(_TRIES, Try.__annotations__):
            tried = Try._make(map(record.fields.get, Try._fields))
            if 0 <= tried.score <= 1 and 0 <= (tried.rating or 0) < _TOP_RATING:
                self.tries.append(tried)
            else:
                store.skipped(_TRIES, record.id)

    @property
    def rating(self) -> int:
        """Elo, with long steps at first so that a strong player is soon past the easy ones."""
        rating = float(FIRST_RATING)
        rated = [(each.rating, each.score) for each in self.tries if each.rating is not None]
        for count, (opponent, score) in enumerate(rated):
            step = _LAST_STEP + (_FIRST_STEP - _LAST_STEP) * max(0, 1 - count / _SETTLING)
            rating += step * (score - 1 / (1 + 10 ** ((opponent - rating) / 400)))
        return round(rating)

    def record(self, puzzle: Puzzle, score: float, day: datetime.date | None = None) -> None:
        """Keep a result. Only the first try at a puzzle of the set is rated."""
        known = {each.id for each in self.tries} | {each.id for each in self.own()}
        rating = None if puzzle.id in known else puzzle.rating
        self.tries.append(Try(puzzle.id, score, rating, day.isoformat() if day else None))
        self._store.add(_TRIES, self.tries[-1]._asdict())

    def daily_streak(self, today: datetime.date) -> int:
        """Days in a row with the daily puzzle solved. Today counts, but is not yet missed."""
        days = {each.day for each in self.tries if each.score > 0}
        one = datetime.timedelta(1)
        day, streak = today if today.isoformat() in days else today - one, 0
        while day.isoformat() in days:
            day, streak = day - one, streak + 1
        return streak

    def own(self) -> list[Puzzle]:
        """The wins that the player missed in reviewed games."""
        puzzles = []
        for record in self._store.each(_OWN, {"row": str}):
            try:
                puzzle = Puzzle.from_row(record.fields["row"])
                puzzle.position.play(*puzzle.line)
                puzzles.append(puzzle)
            except (KeyError, ValueError, ParlourError):
                self._store.skipped(_OWN, record.id)
        return puzzles

    def add_own(self, puzzles: Iterable[Puzzle]) -> int:
        """Keep missed wins, and return how many were new."""
        known = {puzzle.id for puzzle in self.own()}
        new = {puzzle.id: puzzle for puzzle in puzzles if puzzle.id not in known}
        for puzzle in new.values():
            self._store.add(_OWN, {"row": puzzle.row})
        return len(new)

    def own_due(self) -> list[Puzzle]:
        """The missed wins not yet solved without help, the longest unseen first."""
        mastered = {each.id for each in self.tries if each.score == 1}
        seen = {each.id: index for index, each in enumerate(self.tries)}
        due = [puzzle for puzzle in self.own() if puzzle.id not in mastered]
        return sorted(due, key=lambda puzzle: seen.get(puzzle.id, -1))

    def pick(self, puzzles: list[Puzzle], rng: Random, rating: int | None = None) -> Puzzle:
        """One near the player's rating: a new one, or else one that went wrong, or else any."""
        tried = {each.id for each in self.tries}
        mastered = {each.id for each in self.tries if each.score == 1}
        pool = (
            [puzzle for puzzle in puzzles if puzzle.id not in tried]
            or [puzzle for puzzle in puzzles if puzzle.id not in mastered]
            or puzzles
        )
        return nearest(pool, self.rating if rating is None else rating, rng)

    def lessons(self) -> set[str]:
        """The names of the finished lessons."""
        return {record.fields["name"] for record in self._store.each(_LESSONS, {"name": str})}

    def finish_lesson(self, name: str) -> None:
        if name not in self.lessons():
            self._store.add(_LESSONS, {"name": name})


def summary_lines(store: Store) -> list[str]:
    """For `parlour stats`; nothing until there is something to tell."""
    progress, lines = Progress(store), []
    if progress.tries:
        solved = len({each.id for each in progress.tries if each.score > 0})
        tried = len({each.id for each in progress.tries})
        lines.append(f"Puzzle rating {progress.rating}: {solved} solved of {tried} tried.")
    if streak := progress.daily_streak(datetime.date.today()):
        lines.append(f"Daily puzzles in a row: {streak}.")
    if due := len(progress.own_due()):
        lines.append(f"Missed wins waiting as puzzles: {due}.")
    if finished := len(progress.lessons()):
        lines.append(f"Lessons finished: {finished}.")
    return lines
