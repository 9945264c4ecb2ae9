"""What a flow is: an activity offers a frozen page, and takes an action by name.

An activity knows no key, terminal, socket or thread. All its methods are called on one thread and
return at once. Whatever takes longer is a Job, which a view runs elsewhere and can always stop.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from parlour.common.errors import ParlourError

Content = TypeVar("Content", covariant=True)
Result = TypeVar("Result")


class Tone(StrEnum):
    PLAIN = auto()
    STRONG = auto()
    QUIET = auto()
    GOOD = auto()
    DOUBTFUL = auto()
    BAD = auto()


class Note(NamedTuple):
    """A paragraph, or a row of a list."""

    text: str
    tone: Tone = Tone.PLAIN
    current: bool = False
    repeats: bool = False
    """It puts in words what the content holds, so a view that draws that may leave it out."""


class Action(NamedTuple):
    """Something that the player may do now. Views know it by its name, and never call `run`."""

    name: str
    """What line mode takes for it, the browser sends, and key maps look up."""
    help: str
    run: Callable[..., object]
    label: str = ""
    """Its short title, if it is important enough for the key bar."""
    asks: str = ""
    """A question, whose answer `run` takes as text."""
    suggestion: str = ""
    local: bool = False
    """Whether the answer names a file or a command, so that no browser may give it."""
    paragraphs: bool = False
    """Whether the answer is an edit of the suggestion, which may have many lines."""
    barred: str = ""
    """Why it cannot be done now, if so. The stack then leaves it off the page."""


class Page(NamedTuple, Generic[Content]):
    """All that the player may see now, and nothing that they may not."""

    heading: str
    content: Content
    """The board, the word or the list: plain values, whose type tells a view how to draw them."""
    notes: Sequence[Note]
    actions: Sequence[Action]
    progress: tuple[int, int] | None = None
    about: str = ""
    question: str = ""
    """What must be answered first, by the action `yes` or `no`."""


class Stop(Protocol):
    def is_set(self) -> bool: ...


class Stopped(Exception):
    """The stop signal came, so that a job's result cannot be trusted."""


class Job(NamedTuple, Generic[Result]):
    """Long work. It goes on for as long as its activity's `job` is this very object."""

    work: Callable[[Stop, Callable[[Any], None]], Result]
    """Runs on another thread, with a stop signal and a way to report. It changes no activity."""
    finish: Callable[[Result], object]
    progress: Callable[[Any], object] = lambda report: None
    holds_input: bool = False
    """Whether actions wait for its end, as those typed just after a puzzle's move must."""


class Activity(ABC):
    job: Job[Any] | None = None
    """The work that is wanted now. The stack clears it just before `finish`."""

    def __init__(self, stack: "ActivityStack") -> None:
        self.stack = stack

    @abstractmethod
    def page(self) -> Page[Any]: ...

    def wake_in(self) -> float | None:
        """The seconds after which `wake` is due, as when a clock runs out."""
        return None

    def wake(self) -> None:  # noqa: B027
        """Take note of the time."""

    def interrupt(self) -> None:
        """In line mode, the player has stopped the job. KeyboardInterrupt from here leaves."""
        self.job = None

    def close(self) -> None:  # noqa: B027
        """Let go of files and programs."""

    def back(self, help: str = "Go back") -> Action:
        alone = self.stack.activities[0] is self
        return Action("back", "Leave" if alone else help, self.stack.close, "back")


class ActivityStack:
    """What a view drives. The player sees the top activity, and has left when none remains."""

    def __init__(self, *, live: bool = True) -> None:
        self.live = live
        """The player sees a job as it runs, and need not wait for its end."""
        self.activities: list[Activity] = []
        self.message: Note | None = None
        """About the last action, and gone with the next."""
        self._asked: tuple[str, Callable[[], object], Callable[[], object]] | None = None

    @property
    def job(self) -> Job[Any] | None:
        return self.activities[-1].job if self.activities else None

    def open(self, activity: Activity) -> None:
        self.activities.append(activity)

    def close(self) -> None:
        self.activities.pop().close()

    def close_all(self) -> None:
        while self.activities:
            self.close()

    def page(self) -> Page[Any]:
        page = self._page()
        return page._replace(actions=[action for action in page.actions if not action.barred])

    def _page(self) -> Page[Any]:
        page = self.activities[-1].page()
        if self._asked:
            question, yes, no = self._asked
            answers = [Action("yes", "Yes", yes, "yes"), Action("no", "No", no, "no")]
            page = page._replace(question=question, actions=answers)
        return page._replace(notes=[self.message, *page.notes]) if self.message else page

    def act(
        self, name: str, answer: str = "", permits: Callable[[Action], bool] = lambda _: True
    ) -> bool:
        """Take an action, and say whether it was in order. If not, `message` says why."""
        self.message = None
        action = next((it for it in self._page().actions if it.name == name), None)
        try:
            if action is None or action.barred:
                raise ParlourError(action.barred if action else "that cannot be done now")
            if not permits(action):
                raise ParlourError("that cannot be done here")
            self._asked = None
            action.run(*[answer] * bool(action.asks))
        except ParlourError as error:
            self.refuse(error)
            return False
        return True

    def confirm(
        self, question: str, yes: Callable[[], object], no: Callable[[], object] = lambda: None
    ) -> None:
        """Ask before doing something."""
        self._asked = question, yes, no

    def finish(self, job: Job[Result], result: Callable[[], Result]) -> None:
        """End the current job. `result` returns what its work did, or raises what that raised."""
        self.activities[-1].job = None
        try:
            job.finish(result())
        except ParlourError as error:
            self.refuse(error)
        except Stopped:
            pass

    def refuse(self, error: ParlourError) -> None:
        self.message = Note(sentence(error), Tone.DOUBTFUL)


def sentence(error: ParlourError | str) -> str:
    """A refusal or a notice, as a sentence of its own."""
    text = str(error)
    if not (isinstance(error, ParlourError) and error.file):
        text = text[:1].upper() + text[1:]
    return text + "."
