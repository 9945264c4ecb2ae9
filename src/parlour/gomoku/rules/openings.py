"""Opening rules. Each is a list of phases, which `State` works through one decision at a time."""

from enum import StrEnum, auto
from typing import NamedTuple

from parlour.gomoku.rules.points import Colour, Point


class Act(StrEnum):
    """What can happen, apart from a stone being placed."""

    PASS = "pass"
    TAKE_BLACK = "black"
    TAKE_WHITE = "white"
    ADD_TWO = "two"
    RESIGN = "resign"
    TIME_OUT = "time"


Decision = Point | Act


class Task(StrEnum):
    MOVE = auto()  # Ordinary play.
    PLACE = auto()  # A stone of the opening, which may be of the other colour.
    CHOOSE = auto()  # A colour.


class Phase(NamedTuple):
    colour: Colour
    """Who acts, as the colours stand."""
    task: Task
    instead: "tuple[Act, tuple[Phase, ...]] | None" = None
    """A choice besides the colours, and the phases that then replace the rest."""


class OpeningRule(NamedTuple):
    title: str
    about: str
    phases: tuple[Phase, ...]


_B, _W = Colour
_THREE = (Phase(_B, Task.PLACE),) * 3
_TWO_MORE = (Phase(_W, Task.PLACE), Phase(_W, Task.PLACE), Phase(_B, Task.CHOOSE))

FREE = "free"
OPENING_RULES = {
    FREE: OpeningRule("Free", "", ()),
    "swap2": OpeningRule(
        "Swap2",
        "one places three stones, the other picks a colour",
        (*_THREE, Phase(_W, Task.CHOOSE, (Act.ADD_TWO, _TWO_MORE))),
    ),
}
