"""One moment of a game: the position, who must act, and what each decision leads to."""

from typing import NamedTuple

from parlour.gomoku.rules.openings import FREE, OPENING_RULES, Act, Decision, Phase, Task
from parlour.gomoku.rules.points import Colour, Point
from parlour.gomoku.rules.position import IllegalMoveError, Position

Seat = int
"""0 or 1. Seat 0 starts as Black, but under an opening rule the colours may change hands."""


class Step(NamedTuple):
    """A decision, who took it, and the seconds that it took off their clock."""

    seat: Seat
    decision: Decision
    seconds: float = 0.0


class State(NamedTuple):
    position: Position
    phases: tuple[Phase, ...] = ()
    """What is left of the opening."""
    black: Seat = 0
    moves: tuple[Point | None, ...] = ()
    """The stones so far; None is a pass."""
    ending: Step | None = None
    """What ended the game, if the board did not."""

    @classmethod
    def first(cls, position: Position, opening: str = FREE) -> "State":
        return cls(position, OPENING_RULES[opening].phases)

    @property
    def over(self) -> bool:
        return bool(self.ending or self.position.outcome)

    @property
    def phase(self) -> Phase:
        return self.phases[0] if self.phases else Phase(self.position.to_move, Task.MOVE)

    @property
    def actor(self) -> Seat:
        """Whose turn it is."""
        return self.seat_of(self.phase.colour)

    @property
    def settled(self) -> bool:
        """Whether the players have their colours for good."""
        return all(phase.task is not Task.CHOOSE for phase in self.phases)

    @property
    def choices(self) -> tuple[Act, ...]:
        """What the actor must choose from, if it is no time for a stone."""
        if self.over or self.phase.task is not Task.CHOOSE:
            return ()
        return Act.TAKE_BLACK, Act.TAKE_WHITE, *(self.phase.instead or ())[:1]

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
        decision, phase, rest = step.decision, self.phase, self.phases[1:]
        if self.over:
            raise IllegalMoveError("the game is over")
        if decision in (Act.RESIGN, Act.TIME_OUT):
            return self._replace(ending=step)
        if step.seat != self.actor:
            raise IllegalMoveError("it is not your turn")
        if decision in self.choices:
            if phase.instead and decision is phase.instead[0]:
                return self._replace(phases=phase.instead[1])
            return self._replace(phases=rest, black=step.seat ^ (decision is Act.TAKE_WHITE))
        if self.choices:
            raise IllegalMoveError("a colour must be chosen first")
        if isinstance(decision, Point):
            return self._moved(decision)
        if decision is Act.PASS and not self.phases:
            return self._moved(None)
        raise IllegalMoveError("there is no colour to choose now")

    def _moved(self, move: Point | None) -> "State":
        position = self.position.play(move)
        return self._replace(position=position, phases=self.phases[1:], moves=(*self.moves, move))
