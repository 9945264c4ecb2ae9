"""One moment of a game: the position, who must act, and what each action leads to."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from parlour.gomoku.rules import Colour, IllegalMoveError, Point, Position

Seat = int
"""0 or 1. Seat 0 starts as Black, but under Swap2 the colours may change hands."""


class Act(StrEnum):
    """What can happen, apart from a stone being placed."""

    PASS = "pass"
    TAKE_BLACK = "black"
    TAKE_WHITE = "white"
    ADD_TWO = "two"
    RESIGN = "resign"
    TIME_OUT = "time"


Action = Point | Act
ENDINGS = (Act.RESIGN, Act.TIME_OUT)


class Phase(Enum):
    """The stages of Swap2, and ordinary play."""

    FIRST_THREE = auto()
    FIRST_CHOICE = auto()
    TWO_MORE = auto()
    LAST_CHOICE = auto()
    PLAY = auto()


_ACTORS = {Phase.FIRST_THREE: 0, Phase.FIRST_CHOICE: 1, Phase.TWO_MORE: 1, Phase.LAST_CHOICE: 0}
_CHOICES = {
    Phase.FIRST_CHOICE: (Act.TAKE_BLACK, Act.TAKE_WHITE, Act.ADD_TWO),
    Phase.LAST_CHOICE: (Act.TAKE_BLACK, Act.TAKE_WHITE),
}
_PLACING_ENDS = {(Phase.FIRST_THREE, 3): Phase.FIRST_CHOICE, (Phase.TWO_MORE, 5): Phase.LAST_CHOICE}


class Step(NamedTuple):
    """An action, who took it, and the seconds that it took off their clock."""

    seat: Seat
    action: Action
    seconds: float = 0.0


class State(NamedTuple):
    position: Position
    phase: Phase = Phase.PLAY
    black: Seat = 0
    ending: Step | None = None
    """The resignation or loss on time that ended the game."""

    @property
    def over(self) -> bool:
        return bool(self.ending or self.position.outcome)

    @property
    def actor(self) -> Seat:
        """Whose turn it is."""
        return _ACTORS.get(self.phase, self.seat_of(self.position.to_move))

    @property
    def choices(self) -> tuple[Act, ...]:
        """What the actor must choose from, if it is no time for a stone."""
        return () if self.over else _CHOICES.get(self.phase, ())

    @property
    def winner(self) -> Seat | None:
        if self.ending:
            return 1 - self.ending.seat
        outcome = self.position.outcome
        return None if outcome is None or outcome.winner is None else self.seat_of(outcome.winner)

    def seat_of(self, colour: Colour) -> Seat:
        return self.black ^ colour

    def colour_of(self, seat: Seat) -> Colour:
        return Colour(self.black ^ seat)

    def after(self, step: Step) -> "State":
        """The next state. Raises IllegalMoveError."""
        action = step.action
        if self.over:
            raise IllegalMoveError("the game is over")
        if action in ENDINGS:
            return self._replace(ending=step)
        if step.seat != self.actor:
            raise IllegalMoveError("it is not your turn")
        if action in self.choices:
            if action is Act.ADD_TWO:
                return self._replace(phase=Phase.TWO_MORE)
            black = step.seat if action is Act.TAKE_BLACK else 1 - step.seat
            return self._replace(phase=Phase.PLAY, black=black)
        if self.choices:
            raise IllegalMoveError("a colour must be chosen first")
        if isinstance(action, Point):
            position = self.position.play(action)
            phase = _PLACING_ENDS.get((self.phase, len(position.stones)), self.phase)
            return self._replace(position=position, phase=phase)
        if action is Act.PASS and self.phase is Phase.PLAY:
            return self._replace(position=self.position.play(None))
        raise IllegalMoveError("there is no colour to choose now")
