"""What hangman's pages hold, and what its games share."""

from enum import StrEnum, auto
from typing import NamedTuple

from parlour.common.activity import Action, Activity, ActivityStack, Note, Tone
from parlour.common.profile import Profile
from parlour.hangman.play.options import PICTURES, Options
from parlour.hangman.rules import TURNS
from parlour.hangman.words.pool import Pool


class State(StrEnum):
    OPEN = auto()
    """A hidden cell, or a key not yet tried."""
    SIGN = auto()
    """A space, hyphen or digit, shown from the start."""
    FOUND = auto()
    RIGHT = auto()
    """A key that hit, a cell of a won word, or a place that the player has marked."""
    WRONG = auto()
    TOLD = auto()
    """A cell of a lost word that was never found."""


class Tile(NamedTuple):
    """A cell of the word, or a key. `number` is set where the player may mark it."""

    text: str
    state: State = State.OPEN
    number: int | None = None


class Scene(NamedTuple):
    """The turns and their picture, which is at one of the steps 0 to 7."""

    picture: str
    step: int
    solved: bool
    turns: int
    turns_left: int


class Source(NamedTuple):
    """The list in play. `own` says that it is the player's file."""

    name: str
    language: str
    right_to_left: bool
    own: bool
    account: str
    notices: tuple[str, ...]


class Game(Activity):
    """A game with a list and a picture, whichever side guesses."""

    def __init__(
        self, stack: ActivityStack, profile: Profile, pool: Pool, options: Options
    ) -> None:
        super().__init__(stack)
        self.profile = profile
        self.pool = pool
        self.options = options
        self.alphabet = pool.alphabet
        self._source = Source(
            pool.source.name,
            pool.alphabet.language,
            options.right_to_left,
            pool.own,
            pool.account(),
            tuple(map(str, pool.notices)),
        )
        chosen = options.picture
        if chosen is None and not options.plain:
            chosen = profile.settings.get("hangman", "picture", PICTURES[0])
        self._picture = chosen if chosen in PICTURES else PICTURES[0]

    def interrupt(self) -> None:
        raise KeyboardInterrupt

    def farewell(self) -> list[str]:
        """What the player is to take away."""
        return []

    def _scene(self, turns_left: int, solved: bool) -> Scene:
        return Scene(self._picture, TURNS - turns_left, solved, TURNS, turns_left)

    def _usual_actions(self) -> list[Action]:
        about = f"Next picture: {', '.join(PICTURES)}"
        return [Action("picture", about, self._next_picture, "picture"), self.back()]

    def _next_picture(self) -> None:
        self._picture = PICTURES[(PICTURES.index(self._picture) + 1) % len(PICTURES)]
        self.profile.settings.update("hangman", picture=self._picture)

    def _remark(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        self.stack.message = Note(text, tone)

    def _record(self, mode: str, word: str, won: bool, turns_left: int) -> None:
        # The database is not needed before the first word ends, so start-up does not pay for it.
        from parlour.hangman.play.results import record

        record(self.profile.store, mode, word, won, TURNS - turns_left, self.alphabet.language)
