"""Working through the lessons."""

from parlour.common.errors import ParlourError
from parlour.gomoku.coach.commentary import spell
from parlour.gomoku.coach.lessons import LESSONS, SIZE, Goal, Step
from parlour.gomoku.coach.progress import Progress
from parlour.gomoku.coach.threats import threat
from parlour.gomoku.rules import Game, Point, Position
from parlour.gomoku.rules.diagram import Diagram
from parlour.gomoku.study.desk import Activity, Command, Desk, Note, Page, Tone
from parlour.gomoku.study.puzzling import Solving

_FIRST_BOARD = 15


class Learning(Activity):
    _step: Step
    _solving: Solving | None
    _notes: list[Note]
    _done: bool

    def __init__(self, desk: Desk, progress: Progress, number: int | None = None) -> None:
        """Starts at a lesson, counted from 1, or at the first that is not finished."""
        super().__init__(desk)
        self._progress = progress
        self._finished = progress.lessons()
        waiting = (n for n, lesson in enumerate(LESSONS) if lesson.name not in self._finished)
        self._open(next(waiting, 0) if number is None else number - 1)

    def choose(self, point: Point) -> None:
        if self._done:
            raise ParlourError("this step is done", "go on to the next")
        step = self._step
        if self._solving:
            self._solving.choose(point)
            self._done = self._solving.over
        else:
            after = step.position.play(point)
            self._done = step.accepts(point)
            self._notes = [] if self._done else [Note(step.objection(point), Tone.DOUBTFUL)]
            made = threat(after, step.colour) if self._done else None
            marks = dict.fromkeys(made.points if made else (), "!")
            self._diagram = Diagram(after, point, marks) if self._done else Diagram(step.position)
        lesson = LESSONS[self._lesson]
        if self._done and step is lesson.steps[-1]:
            self._finished.add(lesson.name)
            self._progress.finish_lesson(lesson.name)

    def page(self) -> Page:
        lesson, solving = LESSONS[self._lesson], self._solving
        notes = [Note(self._step.text), *(solving.notes if solving else self._notes)]
        if self._done:
            notes = [*notes[1:], Note(self._step.praise, Tone.GOOD)]
            if self._at_the_end:
                notes.append(Note("That was the last lesson. You are ready for a game."))
        elif (self._lesson, self._index) == (0, 0):
            how = "Move with the arrows and press Space, or click." if self.desk.live else None
            notes.append(Note(how or "Black is X. Type a point, such as A1.", Tone.QUIET))
        rows = [
            Note(f"{'✓' if each.name in self._finished else ' '} {each.name}", Tone.QUIET, here)
            for each in LESSONS
            for here in [each is lesson]
        ]
        return Page(
            f"{lesson.name}, {self._index + 1} of {len(lesson.steps)}",
            solving.diagram if solving else self._diagram,
            notes,
            self._commands(),
            aiming=not (self._done or (solving and solving.refuted)),
            rows=rows,
            about="Each step asks for one thing. Nothing here is scored.",
        )

    @property
    def _at_the_end(self) -> bool:
        return self._step is LESSONS[-1].steps[-1]

    def _commands(self) -> list[Command]:
        if self._done and self._at_the_end:
            commands = [Command("Return", "play", "Play a game", self._play, "play a game")]
        elif self._done:
            commands = [Command("Return", "next", "The next step", self._next, "go on")]
        elif self._solving:
            commands = self._solving.commands()
        else:
            commands = [Command("i", "hint", "Mark the right points", self._hint, "hint")]
        return [
            *commands,
            Command("]", "skip", "Next lesson", lambda: self._turn(1), "next lesson"),
            Command("[", "previous", "Previous lesson", lambda: self._turn(-1), "previous"),
            self.back(),
        ]

    def _open(self, lesson: int, index: int = 0) -> None:
        self._lesson, self._index, self._done = lesson, index, False
        self._step = step = LESSONS[lesson].steps[index]
        self._solving = Solving(self.desk, step.puzzle) if step.goal is Goal.WIN else None
        self._diagram = Diagram(step.position)
        self._notes = []

    def _turn(self, by: int) -> None:
        self._open((self._lesson + by) % len(LESSONS))

    def _next(self) -> None:
        if self._index + 1 < len(LESSONS[self._lesson].steps):
            self._open(self._lesson, self._index + 1)
        else:
            self._turn(1)

    def _hint(self) -> None:
        points = self._step.answers()
        self._diagram = Diagram(self._step.position, marks=dict.fromkeys(points, "?"))
        self._notes = [Note(f"Try {spell(points, SIZE).replace(' ', ' or ')}.", Tone.DOUBTFUL)]

    def _play(self) -> None:
        self.desk.play_on(Game(Position(_FIRST_BOARD)))
