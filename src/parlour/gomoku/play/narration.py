"""A game in words, the same on the screen and to the ear."""

import math

from parlour.gomoku.coach.levels import level_name
from parlour.gomoku.coach.threats import describe, hint_reason
from parlour.gomoku.engine import Line
from parlour.gomoku.play.controller import Controller, Setup
from parlour.gomoku.play.state import Act, Phase, Seat, State, Step
from parlour.gomoku.rules import Point, Position, Rule
from parlour.gomoku.rules.points import label

RULES = {
    Rule.FREESTYLE: "five or more in a row win",
    Rule.STANDARD: "exactly five in a row win",
    Rule.RENJU: "five win; Black may not make 3-3, 4-4 or six",
    Rule.CARO: "exactly five win, unless closed at both ends",
}
CHOICES = {
    Act.TAKE_BLACK: "take Black",
    Act.TAKE_WHITE: "take White",
    Act.ADD_TWO: "add two stones",
}
_MARKS = {"threats": "Threats", "forbidden": "Renju's forbidden points", "numbers": "Move numbers"}
_DEEDS = {
    Act.PASS: "passes",
    Act.TAKE_BLACK: "takes Black",
    Act.TAKE_WHITE: "takes White",
    Act.ADD_TWO: "adds two stones",
    Act.RESIGN: "resigns",
    Act.TIME_OUT: "runs out of time",
}


def level(number: int) -> str:
    return f"level {number} ({level_name(number)})"


def board(setup: Setup) -> str:
    return f"{setup.size}x{setup.size} {setup.rule}" + (", Swap2" if setup.swap2 else "")


def minutes(seconds: float) -> str:
    """A clock's face, which reads 0:00 only when the time is up."""
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def player(setup: Setup, seat: Seat) -> str:
    """Who has a seat, whatever their colour."""
    if setup.person is not None:
        return "You" if seat == setup.person else "Computer"
    return f"{'Computer' if setup.computers[seat] else 'Player'} {seat + 1}"


def side(state: State, seat: Seat) -> str:
    """A seat's colour or, while Swap2 leaves that open, a name for it."""
    if state.phase is Phase.PLAY:
        return str(state.colour_of(seat))
    return "The first player" if seat == 0 else "The second player"


def step(controller: Controller, index: int = -1, *, explain: bool = True) -> str:
    """What happened at a step: `White plays J9, which blocks Black's four.`"""
    taken: Step = controller.steps[index]
    before = controller.states[:-1][index]
    position = before.position
    if not isinstance(taken.action, Point):
        told = f"{side(before, taken.seat)} {_DEEDS[taken.action]}."
        person = controller.setup.person
        if person is not None and taken.action in (Act.TAKE_BLACK, Act.TAKE_WHITE):
            told += f" You are {controller.states[1:][index].colour_of(person)}."
        return told
    name = label(taken.action, position.size)
    if before.phase is not Phase.PLAY:
        return f"A {str(position.to_move).lower()} stone goes on {name}."
    deed = describe(position, taken.action) if explain else ""
    return f"{position.to_move} plays {name}" + (f", which {deed}." if deed else ".")


def news(controller: Controller, *, explain: bool) -> str:
    """The last step, with the choice of colour if that came just before it."""
    steps = controller.steps
    if not steps or controller.state.over:
        return ""
    chosen = len(steps) > 1 and steps[-2].action is Act.TAKE_WHITE
    return " ".join(step(controller, index, explain=explain) for index in range(-1 - chosen, 0))


def taken_back(controller: Controller, steps: list[Step]) -> str:
    size = controller.position.size
    stones = [label(step.action, size) for step in steps if isinstance(step.action, Point)]
    return f"Took back {' and '.join(stones) or 'the last decision'}."


def hint(position: Position, line: Line | None) -> str:
    return f"Hint: {hint_reason(position, line)}" if line else "Every empty point is forbidden."


def marks(kind: str, shown: bool) -> str:
    return f"{_MARKS[kind]} are {'shown' if shown else 'hidden'}."


def turn(controller: Controller) -> str:
    """Who must do what now."""
    state = controller.state
    if state.phase is Phase.PLAY:
        return f"{state.position.to_move} to move."
    who = player(controller.setup, state.actor)
    who = "your turn" if who == "You" else who
    if state.choices:
        return f"Swap2: {who} to choose."
    stone, total = len(state.position.stones) + 1, 3 if state.phase is Phase.FIRST_THREE else 5
    colour = str(state.position.to_move).lower()
    return f"Swap2: {who} to place stone {stone} of {total}, a {colour} one."


def verdict(controller: Controller) -> str:
    """The end of a game, in a word or two."""
    state, person = controller.state, controller.setup.person
    if state.winner is None:
        return "A draw."
    if person is None:
        return "Game over."
    return "You win!" if state.winner == person else "You lose."


def result(controller: Controller) -> str:
    """How a game ended."""
    state, outcome = controller.state, controller.position.outcome
    if state.winner is None:
        return "The board is full."
    wins = f"{side(state, state.winner)} wins"
    if outcome is None:
        resigned = state.ending and state.ending.action is Act.RESIGN
        return f"{wins} {'by resignation' if resigned else 'on time'}."
    if outcome.foul:
        return f"{wins}, since Black made a forbidden {outcome.foul}."
    first, last = (label(outcome.line[end], controller.position.size) for end in (0, -1))
    return f"{wins} with a row from {first} to {last}."
