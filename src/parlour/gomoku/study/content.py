"""What the pages of study hold, for a view to draw."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.common.activity import Tone
from parlour.gomoku.coach.review import Verdict
from parlour.gomoku.rules import Colour
from parlour.gomoku.rules.diagram import Diagram

TONES = {
    Verdict.GOOD: Tone.GOOD,
    Verdict.INACCURACY: Tone.STRONG,
    Verdict.MISTAKE: Tone.DOUBTFUL,
    Verdict.BLUNDER: Tone.BAD,
}


class ReviewedMove(NamedTuple):
    number: int
    colour: Colour
    move: str
    """Its label and its sign, such as `K11??`."""
    verdict: Verdict | None = None
    missed_win: bool = False
    remarks: Sequence[str] = ()
    """What is wrong with a move that is not good."""

    @property
    def title(self) -> str:
        return f"{self.number}. {self.colour} {self.move}"


class ReviewContent(NamedTuple):
    diagram: Diagram
    moves: Sequence[ReviewedMove]
    chances: Sequence[float | None]
    """Black's, at the start and after each move, where they are known."""
    number: int | None
    """The move on show, or None for the summary."""
    players: tuple[str, str]
    aiming: bool = False


class RetryContent(NamedTuple):
    diagram: Diagram
    aiming: bool
    number: int
    """Which mistake this is, from 1."""
    total: int


class EngineLine(NamedTuple):
    letter: str
    """Its mark on the board."""
    chance: float
    """For the side to move."""
    worth: str
    """Such as `62%` or `win 3`."""
    moves: Sequence[str]


class TreeMove(NamedTuple):
    id: int
    """The answer to the action `node`."""
    parent: int | None
    number: int
    colour: Colour
    move: str
    """Empty for the start."""
    commented: bool
    hidden: int
    """How many of its continuations are left out."""


class AnalysisContent(NamedTuple):
    diagram: Diagram
    lines: Sequence[EngineLine]
    depth: int
    engine_on: bool
    tree: Sequence[TreeMove]
    """The moves around the one on show, each after its parent and its elder siblings."""
    current: int
    comment: str
    aiming: bool = True


class PuzzleContent(NamedTuple):
    diagram: Diagram
    aiming: bool
    id: str
    task: str
    rating: int
    your_rating: int
    rating_change: int
    over: bool
    solved: bool


class ListedLesson(NamedTuple):
    name: str
    finished: bool


class LessonContent(NamedTuple):
    diagram: Diagram
    aiming: bool
    lessons: Sequence[ListedLesson]
    lesson: int
    """From 1, as is the step. It is the answer to the action `lesson`."""
    step: int
    steps: int
    done: bool
