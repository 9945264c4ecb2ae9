"""A game in words, the same on the screen and to the ear."""

from collections.abc import Iterable

from parlour.gomoku.coach.levels import level_name
from parlour.gomoku.coach.threats import describe, hint_reason
from parlour.gomoku.engine import Line
from parlour.gomoku.play.controller import Controller, Setup
from parlour.gomoku.rules import Point, Position, Rule
from parlour.gomoku.rules.openings import FREE, OPENING_RULES, Act, Task
from parlour.gomoku.rules.points import label
from parlour.gomoku.rules.state import Seat, State, Step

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
    opening = f", {OPENING_RULES[setup.opening].title}" * (setup.opening != FREE)
    return f"{setup.size}x{setup.size} {setup.rule}{opening}"


def names(points: Iterable[Point], position: Position) -> str:
    return ", ".join(label(point, position.size) for point in points)


def player(setup: Setup, seat: Seat, you: Seat | None) -> str:
    """Who has a seat, whatever their colour."""
    seated = setup.players[seat]
    if seat == you or seated.name:
        return "You" if seat == you else seated.name
    kind = "Computer" if seated.automatic else "Player"
    return kind if setup.person is not None else f"{kind} {seat + 1}"


def side(state: State, seat: Seat) -> str:
    """A seat's colour or, while the opening leaves that open, a name for it."""
    if state.settled:
        return str(state.colour_of(seat))
    return "The first player" if seat == 0 else "The second player"


def introduction(controller: Controller, you: Seat | None) -> list[str]:
    setup = controller.setup
    told = [f"Gomoku, {board(setup)}: {RULES[setup.rule]}."]
    if you is not None:
        other = setup.players[1 - you].name or level(setup.level)
        told.append(
            f"You are {side(controller.state, you).replace('The', 'the')}, against {other}."
        )
    return told


def step(controller: Controller, index: int, you: Seat | None, *, explain: bool) -> str:
    """What happened at a step: `White plays J9, which blocks Black's four.`"""
    (seat, decision, _), before = controller.steps[index], controller.states[index]
    position = before.position
    if not isinstance(decision, Point):
        told = f"{side(before, seat)} {_DEEDS[Act(str(decision))]}."
        if you is not None and decision in (Act.TAKE_BLACK, Act.TAKE_WHITE):
            told += f" You are {controller.states[index + 1].colour_of(you)}."
        return told
    name = label(decision, position.size)
    if before.phase.task is Task.PLACE:
        return f"A {str(position.to_move).lower()} stone goes on {name}."
    deed = describe(position, decision) if explain else ""
    return f"{position.to_move} plays {name}" + (f", which {deed}." if deed else ".")


def log(controller: Controller, you: Seat | None, *, explain: bool) -> list[str]:
    """Every step. Only the last is explained."""
    last = len(controller.steps) - 1
    return [step(controller, n, you, explain=explain and n == last) for n in range(last + 1)]


def news(controller: Controller, log: list[str]) -> str:
    """The last step, with the choice of colour if that came just before it."""
    steps = controller.steps
    chosen = len(steps) > 1 and steps[-2].decision is Act.TAKE_WHITE
    return "" if controller.state.over else " ".join(log[-1 - chosen :])


def taken_back(controller: Controller, steps: list[Step]) -> str:
    size = controller.position.size
    stones = [label(step.decision, size) for step in steps if isinstance(step.decision, Point)]
    return f"Took back {' and '.join(stones) or 'the last decision'}."


def hint(position: Position, line: Line | None) -> str:
    return f"Hint: {hint_reason(position, line)}" if line else "Every empty point is forbidden."


def turn(controller: Controller, you: Seat | None) -> str:
    """Who must do what now."""
    state, setup = controller.state, controller.setup
    if not state.phases:
        return f"{state.position.to_move} to move."
    who = "your turn" if state.actor == you else player(setup, state.actor, you)
    task = "choose"
    if not state.choices:
        placed, colour = len(state.moves), str(state.position.to_move).lower()
        total = placed + state.phases.count(state.phase)
        task = f"place stone {placed + 1} of {total}, a {colour} one"
    return f"{OPENING_RULES[setup.opening].title}: {who} to {task}."


def verdict(state: State, you: Seat | None) -> str:
    """The end of a game, in a word or two."""
    if state.winner is None:
        return "A draw."
    if you is None:
        return "Game over."
    return "You win!" if state.winner == you else "You lose."


def result(state: State) -> str:
    """How a game ended."""
    outcome = state.position.outcome
    if state.winner is None:
        return "The board is full."
    wins = f"{side(state, state.winner)} wins"
    if outcome is None:
        resigned = state.ending and state.ending.decision is Act.RESIGN
        return f"{wins} {'by resignation' if resigned else 'on time'}."
    if outcome.foul:
        return f"{wins}, since Black made a forbidden {outcome.foul}."
    first, last = (label(outcome.line[end], state.position.size) for end in (0, -1))
    return f"{wins} with a row from {first} to {last}."
