"""The choices that make a new game, and the form in which they are made."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from parlour.common.activity import Action, Activity, ActivityStack, Page
from parlour.common.errors import ParlourError
from parlour.common.profile import Profile
from parlour.gomoku.coach.levels import FRIENDLY_LEVEL, MAX_LEVEL, MIN_LEVEL, level_name
from parlour.gomoku.play import narration
from parlour.gomoku.play.controller import Clock, Setup
from parlour.gomoku.play.players import COMPUTER, COMPUTERS, PEOPLE, PERSON
from parlour.gomoku.rules import MAX_SIZE, MIN_SIZE, Rule
from parlour.gomoku.rules.openings import OPENING_RULES

SECTION = "gomoku"
_NEW = "gomoku_new_game"
_PLAYERS = {
    (PERSON, COMPUTER): ("black", "You are Black"),
    (COMPUTER, PERSON): ("white", "You are White"),
    PEOPLE: ("two", "Two people"),
    COMPUTERS: ("watch", "Two computers"),
}
_CLOCKS = (None, *map(Clock.parse, ("1+1", "3+2", "5", "5+3", "10", "15+10", "30")))


class Row(NamedTuple):
    name: str
    """The action that sets it, whose answer is one of `options`."""
    title: str
    value: str
    options: Mapping[str, str]
    """Each value as it is typed, and as it is shown."""
    offer: str
    about: str
    applies: bool


class FormContent(NamedTuple):
    rows: Sequence[Row]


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

    def row(self, setup: Setup) -> Row:
        value = getattr(setup, self.name)
        options = {self.spell(each): self.show(each) for each in (*self.values, value)}
        applies = self.name != "level" or COMPUTER in setup.players
        about = self.explain(value)
        return Row(self.name, self.title, self.spell(value), options, self.offer, about, applies)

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
        "players",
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
        lambda _: "it can be changed during a game",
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
        "opening",
        "Opening",
        list(OPENING_RULES),
        " or ".join(OPENING_RULES),
        str,
        lambda name: OPENING_RULES[name].title,
        lambda name: OPENING_RULES[name].about,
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


def remembered_level(profile: Profile) -> int:
    return min(max(profile.settings.get(SECTION, "level", FRIENDLY_LEVEL), MIN_LEVEL), MAX_LEVEL)


class ChoosingGame(Activity):
    """Starts from what was last chosen or, where nothing was, from `setup`."""

    def __init__(
        self, stack: ActivityStack, profile: Profile, setup: Setup, start: Callable[[Setup], object]
    ) -> None:
        super().__init__(stack)
        self._settings, self._start = profile.settings, start
        self.setup = setup
        if setup.person is None:
            self.setup = setup._replace(level=remembered_level(profile))
        for field in FIELDS:
            if field.name != "level":
                with contextlib.suppress(ParlourError):
                    self._set(field, self._settings.get(_NEW, field.name, ""))

    def page(self) -> Page[FormContent]:
        actions = [Action(f.name, f.title, partial(self._set, f), asks=f.offer) for f in FIELDS]
        actions += [Action("start", "Start the game", self._finish, "start"), self.back("Cancel")]
        return Page("New game", FormContent([f.row(self.setup) for f in FIELDS]), [], actions)

    def _set(self, field: Field, text: str) -> None:
        self.setup = field.typed(self.setup, text)

    def _finish(self) -> None:
        chosen = {f.name: f.row(self.setup).value for f in FIELDS if f.name != "level"}
        self._settings.update(_NEW, **chosen)
        if self.setup.person is not None:
            self._settings.update(SECTION, level=self.setup.level)
        self.stack.close()
        self._start(self.setup)
