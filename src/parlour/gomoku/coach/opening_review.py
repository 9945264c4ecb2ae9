"""Judging an opening by its rule: the setter aims at balance, and the chooser takes the best."""

from enum import StrEnum
from typing import NamedTuple

from parlour.gomoku.coach.assessment import Analyst, Assessment
from parlour.gomoku.engine import Limits
from parlour.gomoku.rules import Colour, Game, Point
from parlour.gomoku.rules.openings import Act, Decision, Task
from parlour.gomoku.rules.state import State, Step, twins

_EVEN = 0.5
_FOURTH_MOVES = 4  # Tried for White, where fifth moves are still to be offered.


class Role(StrEnum):
    SET = "set"  # Placed stones, after which the other player picked a colour.
    CHOSE = "chose"
    KEPT = "kept"  # Picked one of the fifth moves on offer.


class OpeningStep(NamedTuple):
    """What one player's part in the opening did to their chances."""

    stones: int
    """On the board at the time."""
    colour: Colour
    """The one that this player ended up with."""
    role: Role
    black_chance: float
    """With the stones as they stood, or after the kept move."""
    taken: Decision | None
    best: Decision | None
    fall: float


def judge_opening(analyst: Analyst, game: Game, nodes: int) -> list[OpeningStep]:
    """A swap that another must follow changes nobody's chances, and is left out."""
    last, steps = game.opening_state() or (State(game.start), [])
    state, found = State.first(game.start, game.opening.rule) if steps else last, []
    for step in steps:
        stones, colour = len(state.moves), last.colour_of(step.seat)
        if state.choices and state.after(step._replace(decision=Act.TAKE_BLACK)).settled:
            black = _black_chance(analyst, state.after(Step(step.seat, Act.TAKE_BLACK)), nodes)
            # Adding stones hands the choice back, so it gets an even game at best.
            worth: dict[Decision, float] = {Act.TAKE_BLACK: black, Act.TAKE_WHITE: 1 - black}
            best = max(worth, key=worth.__getitem__)
            fall = worth[best] - worth.get(step.decision, _EVEN)
            found += [
                OpeningStep(stones, colour.other, Role.SET, black, None, None, abs(black - _EVEN)),
                OpeningStep(stones, colour, Role.CHOSE, black, step.decision, best, fall),
            ]
        elif state.phase.task is Task.KEEP and len(state.offers) > 1:
            worth = {p: analyst.look(state.position.play(p), nodes).chance for p in state.offers}
            best, kept = max(worth, key=worth.__getitem__), worth[step.decision]
            fall = worth[best] - kept
            found.append(
                OpeningStep(stones, colour, Role.KEPT, 1 - kept, step.decision, best, fall)
            )
        state = state.after(step)
    return found


def _black_chance(analyst: Analyst, state: State, nodes: int) -> float:
    """Once the colours are settled. Of the fifth moves that Black offers, White keeps the worst."""
    position = state.position
    offering = next((phase for phase in state.phases if phase.task is Task.OFFER), None)
    if offering is None:
        chance = analyst.look(position, nodes).chance
        return chance if position.to_move is Colour.BLACK else 1 - chance
    if state.phase.task is not Task.OFFER:
        lines = analyst.lines(position, Limits(nodes=nodes, lines=_FOURTH_MOVES))
        afters = (state.after(Step(state.actor, line.moves[0])) for line in lines)
        return min(_black_chance(analyst, after, nodes) for after in afters)
    count = state.wanted or offering.offers
    chances: dict[Point, float] = {}
    for line in analyst.lines(position, Limits(nodes=2 * nodes, lines=2 * count)):
        chances.setdefault(min(twins(position, line.moves[0])), Assessment.of(line).chance)
    return sorted(chances.values(), reverse=True)[:count][-1]
