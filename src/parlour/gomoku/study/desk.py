"""What the full screen and line mode both drive: a stack of activities, each showing a Page.

An activity knows no terminal. It is used from one thread, and a Page is safe to hand to another.
"""

import contextlib
import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from parlour.common.activity import sentence
from parlour.common.errors import ParlourError
from parlour.common.files import write_file
from parlour.gomoku.coach.assessment import Analyst, Stopped
from parlour.gomoku.coach.commentary import spell
from parlour.gomoku.engine import Engine, Stop
from parlour.gomoku.rules import Game, Point
from parlour.gomoku.rules.diagram import Diagram


class Tone(Enum):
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


class Command(NamedTuple):
    key: str
    """One character, or `Esc` or `Return`."""
    word: str
    """What line mode takes for it."""
    help: str
    run: Callable[..., object]
    label: str = ""
    """Its name in the line of keys, if it belongs there."""
    asks: str = ""
    """A question, whose answer `run` takes."""
    suggestion: str = ""


class Chart(NamedTuple):
    chances: Sequence[float | None]
    """Black's, at the start and after each move."""
    faults: dict[int, Tone]
    current: int


class Page(NamedTuple):
    heading: str
    diagram: Diagram
    notes: Sequence[Note]
    commands: Sequence[Command]
    aiming: bool = True
    """A point is wanted, so the board has its cursor."""
    rows: Sequence[Note] = ()
    """A list to glance at, which says nothing that the notes cannot."""
    chart: Chart | None = None
    progress: tuple[int, int] | None = None
    about: str = ""


def spelt_line(diagram: Diagram) -> list[Note]:
    """A diagram's numbered stones in words, if it has any."""
    line = diagram.variation
    return [Note(f"Line: {spell(line, diagram.position.size)}", Tone.QUIET)] if line else []


def play_command(run: Callable[[], None]) -> Command:
    return Command("p", "play", "Play on from here against the computer", run, "play")


def save_command(what: str, run: Callable[[str], None]) -> Command:
    help = "Save as SGF, with comments and variations"
    return Command("S", "save", help, run, "save", f"Save the {what} as:", f"{what}.sgf")


class Activity(ABC):
    def __init__(self, desk: "Desk") -> None:
        self.desk = desk

    @abstractmethod
    def page(self) -> Page: ...

    @abstractmethod
    def choose(self, point: Point) -> None:
        """The player picked a point. May raise ParlourError, as any command may."""

    def think(self, analyst: Analyst) -> None:  # noqa: B027
        """Work while the player looks. Any input stops it, and it is then called again."""

    def back(self, help: str = "Go back") -> Command:
        alone = self.desk.activities[0] is self
        return Command("Esc", "back", "Leave" if alone else help, self.desk.close, "back")


class Desk:
    def __init__(self, *, live: bool) -> None:
        self.live = live
        """The player sees a search as it runs, and need not wait for its end."""
        self.closing = threading.Event()
        self.analyst = Analyst(Engine(), self.closing)
        self.activities: list[Activity] = []
        self.game_to_play: Game | None = None
        self.refresh: Callable[[], None] = lambda: None
        """Shows the page in the middle of some work."""
        self.message: Note | None = None
        """About the last input, and gone with the next."""
        self._may_replace: set[str] = set()
        self._followed = 0

    def open(self, activity: Activity) -> None:
        self.activities.append(activity)

    def close(self) -> None:
        self.activities.pop()

    def play_on(self, game: Game) -> None:
        """Leave, for a game against the computer from the end of this one."""
        if game.position().outcome:
            raise ParlourError("the game is over here", "go back a move first")
        self.game_to_play = game
        self.activities.clear()

    def page(self) -> Page:
        page = self.activities[-1].page()
        if len(line := page.diagram.variation) > 1:
            follow = Command(
                "f", "follow", "Follow the line stone by stone", self._follow, "follow"
            )
            stones = self._followed % len(line) or len(line)
            page = page._replace(
                diagram=page.diagram._replace(variation=line[:stones]),
                commands=[*page.commands[:1], follow, *page.commands[1:]],
            )
        return page._replace(notes=[self.message, *page.notes]) if self.message else page

    def act(self, deed: Callable[[], object]) -> bool:
        """Carry out one input, and say whether it was in order."""
        self.message, followed = None, self._followed
        try:
            deed()
        except ParlourError as error:
            self.message = Note(sentence(error), Tone.DOUBTFUL)
            return False
        if self._followed == followed:  # Anything else that is done shows lines whole again.
            self._followed = 0
        return True

    def choose(self, point: Point) -> None:
        self.activities[-1].choose(point)

    def think(self, stop: Stop) -> None:
        with contextlib.suppress(Stopped):
            self.activities[-1].think(Analyst(self.analyst.engine, stop))

    def save(self, game: Game, name: str) -> None:
        """Write SGF. A file that this desk did not write is replaced only when named twice."""
        from parlour.gomoku.formats import write

        if not name:
            raise ParlourError("nothing was saved", "give a file name")
        name += "" if os.path.splitext(name)[1] else ".sgf"
        path = os.path.abspath(os.path.expanduser(name))
        known = path in self._may_replace
        self._may_replace.add(path)
        if os.path.lexists(path) and not known:
            raise ParlourError("already exists", "save to it again to replace it", file=name)
        write_file(path, write(game, "sgf").data)
        self.message = Note(f"Saved {name}.", Tone.GOOD)

    def _follow(self) -> None:
        self._followed += 1
