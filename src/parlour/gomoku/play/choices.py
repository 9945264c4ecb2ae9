"""The choices that make a new game, for the dialog and for line mode's questions."""

import contextlib
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from parlour.common.errors import ParlourError
from parlour.gomoku.coach.levels import MAX_LEVEL, MIN_LEVEL, level_name
from parlour.gomoku.play import narration
from parlour.gomoku.play.controller import COMPUTERS, PEOPLE, Clock, Setup
from parlour.gomoku.rules import MAX_SIZE, MIN_SIZE, Rule

_PLAYERS = {
    (False, True): ("black", "You are Black"),
    (True, False): ("white", "You are White"),
    PEOPLE: ("two", "Two people"),
    COMPUTERS: ("watch", "Two computers"),
}
_CLOCKS = (None, *map(Clock.parse, ("1+1", "3+2", "5", "5+3", "10", "15+10", "30")))


class Field(NamedTuple):
    """One attribute of a Setup."""

    name: str
    title: str
    values: Sequence[Any]
    offer: str
    """What may be typed."""
    spell: Callable[[Any], str]
    """A value as it is typed, and as the settings hold it."""
    show: Callable[[Any], str]
    explain: Callable[[Any], str] = lambda _: ""

    def get(self, setup: Setup) -> Any:
        return getattr(setup, self.name)

    def applies(self, setup: Setup) -> bool:
        return self.name != "level" or any(setup.computers)

    def stepped(self, setup: Setup, step: int) -> Setup:
        """The setup with the next value, or the one before."""
        value = self.get(setup)
        index = self.values.index(value) if value in self.values else 0
        return setup._replace(**{self.name: self.values[(index + step) % len(self.values)]})

    def typed(self, setup: Setup, text: str) -> Setup:
        """The setup with a value that was typed, in full or by its start; nothing changes none."""
        if not text:
            return setup
        text = text.lower()
        fitting = [value for value in self.values if self.spell(value) == text]
        if text.isalpha() and not fitting:
            fitting = [value for value in self.values if self.spell(value).startswith(text)]
        if self.name == "clock" and not fitting:
            with contextlib.suppress(ValueError):
                fitting = [Clock.parse(text)]
        if len(fitting) != 1:
            raise ParlourError(f"the choices are {self.offer}")
        return setup._replace(**{self.name: fitting[0]})


def _clock(clock: Clock | None) -> str:
    if clock is None:
        return "None"
    return f"{clock.seconds / 60:g} min" + (f" + {clock.increment:g} s" if clock.increment else "")


FIELDS = (
    Field(
        "computers",
        "Players",
        list(_PLAYERS),
        "black, white, two or watch",
        lambda players: _PLAYERS[players][0],
        lambda players: _PLAYERS[players][1],
        lambda _: "Black moves first",
    ),
    Field(
        "level",
        "Level",
        range(MIN_LEVEL, MAX_LEVEL + 1),
        f"{MIN_LEVEL} to {MAX_LEVEL}",
        str,
        lambda level: f"{level} {level_name(level)}",
        lambda _: "+ and - change it during a game",
    ),
    Field(
        "rule",
        "Rule",
        list(Rule),
        "freestyle, standard, renju or caro",
        str,
        str.title,
        narration.RULES.__getitem__,
    ),
    Field(
        "size",
        "Size",
        range(MIN_SIZE, MAX_SIZE + 1),
        f"{MIN_SIZE} to {MAX_SIZE}",
        str,
        lambda size: f"{size}x{size}",
        lambda _: "clubs play on 15x15",
    ),
    Field(
        "swap2",
        "Opening",
        (False, True),
        "free or swap2",
        lambda swap2: "swap2" if swap2 else "free",
        lambda swap2: "Swap2" if swap2 else "Free",
        lambda swap2: "one places three stones, the other picks a colour" if swap2 else "",
    ),
    Field(
        "clock",
        "Clock",
        _CLOCKS,
        "none, or minutes such as 10 or 5+3",
        lambda clock: str(clock or "none"),
        _clock,
        lambda clock: "minutes for the game, and seconds that a move adds" if clock else "",
    ),
)
