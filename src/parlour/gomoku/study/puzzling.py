"""Solving puzzles, one after another."""

import datetime
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from parlour.common.errors import ParlourError
from parlour.gomoku.coach import puzzles
from parlour.gomoku.coach.progress import OWN_EVERY, Progress
from parlour.gomoku.coach.puzzles import Kind, Puzzle
from parlour.gomoku.coach.solving import Attempt, Result
from parlour.gomoku.rules import Game, Point, Position, Rule
from parlour.gomoku.rules.diagram import Diagram
from parlour.gomoku.study.desk import Activity, Command, Desk, Note, Page, Tone
from parlour.gomoku.study.trial import Trial

_ABOUT = """\
Every winning move is accepted. A first try moves your rating: up if you
solve it, half as well with a hint, and down after a wrong move or once
the move is shown. A win's length counts your own moves, the five too."""


class Wish(NamedTuple):
    """Which puzzles the player asked for."""

    rule: Rule | None = None
    kind: Kind | None = None
    rating: int | None = None
    own: bool = False
    day: datetime.date | None = None
    """Start with this date's puzzle."""
    id: str | None = None
    """Start with this one."""


class Solving(Trial):
    """An attempt as it looks on the board. Lessons use it too."""

    def __init__(
        self, desk: Desk, puzzle: Puzzle, scored: Callable[[float], None] | None = None
    ) -> None:
        """`scored` hears once: at the first slip, which leaving cannot undo, or at the end."""
        self.desk = desk
        self._scored = scored
        self.attempt = Attempt(puzzle)
        self.over = False
        self.resume()

    def resume(self) -> None:
        """Show the position to be solved."""
        position = self.attempt.position
        marks = dict.fromkeys([] if self.over else position.forbidden_points(), "x")
        self.show(Diagram(position, self.attempt.last, marks))
        self.refuted = False

    def choose(self, point: Point) -> None:
        self.try_move(self.attempt.position, point)

    def judge(self, point: Point, after: Position) -> None:
        answer = self.attempt.play(self.desk.analyst, point)
        self.over = self.attempt.solved
        self._keep_score()
        self.resume()
        if answer.result in (Result.RIGHT, Result.SOLVED):
            self.notes = [Note(answer.words, Tone.GOOD)]
            return
        self.refuted = True
        tone = Tone.BAD if answer.result is Result.WRONG else Tone.DOUBTFUL
        self.show(Diagram(after, point, variation=answer.refutation), Note(answer.words, tone))

    def hint(self) -> None:
        self.resume()
        hint = self.attempt.hint(self.desk.analyst)
        self._keep_score()
        marks = {**self.diagram.marks, **dict.fromkeys(hint.points, "?")}
        self.show(self.diagram._replace(marks=marks), Note(hint.words, Tone.DOUBTFUL))

    def give_up(self) -> None:
        self.over = True
        self.resume()
        line = self.attempt.give_up(self.desk.analyst)
        self._keep_score()
        self.show(self.diagram._replace(variation=line), Note("The solution is on the board."))

    def commands(self) -> list[Command]:
        return [
            *self.again(),
            Command("i", "hint", "A hint; ask again for more", self.hint, "hint"),
        ]

    def _keep_score(self) -> None:
        if self._scored and (self.attempt.failed or self.attempt.solved):
            self._scored(self.attempt.score)
            self._scored = None


class Puzzling(Activity):
    def __init__(self, desk: Desk, progress: Progress, wish: Wish, rng: Random) -> None:
        super().__init__(desk)
        self._progress = progress
        self._wish = wish
        self._rng = rng
        self._seen: list[str] = []
        self._pool = [puzzle for puzzle in puzzles.built_in() if self._suits(puzzle)]
        if wish.id:
            known = (*puzzles.built_in(), *progress.own())
            first = next((puzzle for puzzle in known if puzzle.id == wish.id), None)
            if first is None:
                raise ParlourError(f"no puzzle is called {wish.id!r}", "check its eight characters")
        else:
            first = puzzles.daily(wish.day) if wish.day else self._pick()
        self._begin(first, wish.day)

    def choose(self, point: Point) -> None:
        if self._solving.over:
            raise ParlourError("this puzzle is over", "go on to the next")
        self._solving.choose(point)

    def page(self) -> Page:
        solving, puzzle = self._solving, self._solving.attempt.puzzle
        notes = [Note(puzzle.task, Tone.STRONG), *solving.notes]
        if solving.attempt.solved:
            aided = solving.attempt.score < 1
            notes.append(Note("Solved, with some help." if aided else "Solved!", Tone.GOOD))
        heading = f"Daily puzzle, {self._day}" if self._day else "Puzzle"
        return Page(
            "A win that you missed" if self._own else heading,
            solving.diagram,
            [*notes, Note(self._standing(), Tone.QUIET)],
            self._commands(),
            aiming=not (solving.over or solving.refuted),
            about=_ABOUT,
        )

    def _standing(self) -> str:
        puzzle, rating = self._solving.attempt.puzzle, self._progress.rating
        change = f" ({rating - self._old_rating:+})" if rating != self._old_rating else ""
        lines = [f"{puzzle.rule.title()}, rated {puzzle.rating}, {puzzle.id}"]
        lines.append(f"Your rating: {rating}{change}")
        if self._day and (streak := self._progress.daily_streak(self._day)):
            lines.append(f"Daily puzzles in a row: {streak}")
        return "\n".join(lines)

    def _commands(self) -> list[Command]:
        if self._solving.over:
            return [
                Command("Return", "next", "The next puzzle", self._next, "next puzzle"),
                Command("r", "repeat", "This puzzle again, unrated", self._repeat, "repeat"),
                Command("a", "analyse", "Open it on the analysis board", self._analyse, "analyse"),
                self.back(),
            ]
        return [
            *self._solving.commands(),
            Command(
                "v", "answer", "Give up, and see the solution", self._solving.give_up, "answer"
            ),
            Command("s", "skip", "Another puzzle", self._next, "skip"),
            self.back(),
        ]

    def _suits(self, puzzle: Puzzle) -> bool:
        return self._wish.rule in (None, puzzle.rule) and self._wish.kind in (None, puzzle.kind)

    def _pick(self) -> Puzzle:
        due = [p for p in self._progress.own_due() if self._suits(p) and p.id not in self._seen]
        if due and (self._wish.own or len(self._seen) % OWN_EVERY == 0):
            return due[0]
        if self._wish.own:
            raise ParlourError("no missed win of yours is waiting", "review a game to find some")
        pool = [puzzle for puzzle in self._pool if puzzle.id not in self._seen] or self._pool
        return self._progress.pick(pool, self._rng, self._wish.rating)

    def _begin(self, puzzle: Puzzle, day: datetime.date | None = None) -> None:
        self._day = day
        self._solving = Solving(
            self.desk, puzzle, lambda score: self._progress.record(puzzle, score, day)
        )
        self._own = puzzle in self._progress.own()
        self._old_rating = self._progress.rating
        self._seen.append(puzzle.id)

    def _next(self) -> None:
        self._begin(self._pick())

    def _repeat(self) -> None:
        self._solving = Solving(self.desk, self._solving.attempt.puzzle)

    def _analyse(self) -> None:
        from parlour.gomoku.study.exploring import Exploring

        puzzle = self._solving.attempt.puzzle
        self.desk.open(Exploring(self.desk, Game(puzzle.position, puzzle.line)))
