"""The engine's decisions under any opening rule.

Whoever acts before a choice of colour aims at a level position, since the other takes the better
side. Where Black must offer n fifth moves, a position is worth the nth best, which White will keep.
Scores here are Black's.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from parlour.gomoku.coach import balance, swap2
from parlour.gomoku.engine import Engine, Limits, Stop
from parlour.gomoku.rules import Colour, Point, Position
from parlour.gomoku.rules.openings import Act, Decision, Task
from parlour.gomoku.rules.points import transform
from parlour.gomoku.rules.state import State, twins

_SLIGHT = 30  # A smaller difference is within the search's error, and chance decides.
_USUAL_OFFERS = 8  # The most that it names.
_OPENINGS_TRIED = 6
_FOURTH_MOVES = 4  # How many of White's best are weighed.
_REACH = 3  # How far from the stones a fifth move is looked for.

Ranking = list[tuple[Point, int]]


def decide(
    engine: Engine, state: State, limits: Limits, rng: Random, stop: Stop | None = None
) -> tuple[Decision, ...]:
    """The actor's next decision, or next few, in an opening that is not over."""
    return _Opener(engine, balance.share(limits, 1), rng, stop).decide(state)


class _Opener(NamedTuple):
    engine: Engine
    limits: Limits
    rng: Random
    stop: Stop | None

    def decide(self, state: State) -> tuple[Decision, ...]:
        position, phase = state.position, state.phase
        match phase.task:
            case Task.CHOOSE:
                return (self._choose(state),)
            case Task.COUNT:
                scores = self._worths(position, min(phase.offers, _USUAL_OFFERS))
                return (1 + min(range(len(scores)), key=lambda index: abs(scores[index])),)
            case Task.OFFER:
                left = (state.wanted or phase.offers) - len(state.offers)
                return tuple(move for move, _ in self._fifths(position, left, state.allowed()))
            case Task.KEEP:
                each = self._part(1 / len(state.offers))
                return (min(state.offers, key=lambda move: each._score(position.play(move))),)
            case Task.MOVE:
                return (self._move(state),)
        return self._place(state)

    def _choose(self, state: State) -> Act:
        position, (phase, *rest) = state.position, state.phases
        offers = phase.instead[1][0].offers if phase.instead else 0
        if offers and self._worths(position, offers)[-1] > _SLIGHT:
            return state.choices[-1]
        if any(later.task is Task.CHOOSE for later in rest):
            # Whoever places next will make it level, so all that is at stake is the last choice.
            if sum(later.task is Task.CHOOSE for later in rest) > 1 or _offers_ahead(state):
                return self.rng.choice(state.choices[:2])
            return Act.TAKE_BLACK if rest[0].colour is Colour.WHITE else Act.TAKE_WHITE
        score = self._worth(state)
        if phase.instead and abs(score) < _SLIGHT:
            return phase.instead[0]
        return Act.TAKE_BLACK if score > 0 else Act.TAKE_WHITE

    def _move(self, state: State) -> Point:
        """A move for a colour that is the actor's for good."""
        position, sign = state.position, 1 if state.position.to_move is Colour.BLACK else -1
        if count := _offers_ahead(state):
            ranking = [(move, scores[-1]) for move, scores in self._fourths(position, count)]
        else:
            ranking = self._rank(position, state.allowed(), _FOURTH_MOVES)
        best = max(sign * score for _, score in ranking)
        move = self.rng.choice([move for move, score in ranking if sign * score >= best - _SLIGHT])
        return self._any_twin(state, move)

    def _place(self, state: State) -> tuple[Point, ...]:
        """The stones up to the next decision of another kind."""
        position, phase = state.position, state.phase
        count = next(n for n, later in enumerate(state.phases) if later.task is not Task.PLACE)
        swaps = sum(later.task is Task.CHOOSE for later in state.phases)
        instead = state.phases[count].instead
        if len(position.stones) == 3 and (_offers_ahead(state) or (instead and phase.within)):
            return (self._any_twin(state, self._level_fourth(state)),)
        if swaps > 1:
            return self._at_random(state, count)  # A later stone will make it level.
        if _offers_ahead(state):
            tries = [self._at_random(state, count) for _ in range(_OPENINGS_TRIED)]
            each = self._part(1 / len(tries))
            worths = (each._worth(state._replace(position=position.play(*it))) for it in tries)
            return min(zip(map(abs, worths), tries, strict=True))[1]
        if not position.stones:
            return swap2.propose(self.engine, position, self.limits, self.rng, self.stop)
        limits = self.limits._replace(moves=set(state.allowed()))
        stones = balance.level(self.engine, position, count, limits, self.rng, self.stop)
        return stones or self._at_random(state, count)

    def _level_fourth(self, state: State) -> Point:
        position, instead = state.position, state.phases[1].instead
        if instead:  # The other may insist on offering, so that must not pay; nor must White.
            fourths = self._fourths(position, instead[1][0].offers, state.allowed())
            risks = [max(scores[-1], -scores[0], -_SLIGHT) for _, scores in fourths]
        else:
            fourths = self._fourths(position, _offers_ahead(state), spread=2)
            risks = [min(map(abs, scores)) for _, scores in fourths]
        return fourths[risks.index(min(risks))][0]

    def _worth(self, state: State) -> int:
        """What a position is worth, given the offers to come and a level choice of their number."""
        if not (count := _offers_ahead(state)):
            return self._score(state.position)
        scores = self._worths(state.position, count)
        to_be_named = any(phase.task is Task.COUNT for phase in state.phases)
        return min(scores, key=abs) if to_be_named else scores[-1]

    def _worths(self, position: Position, count: int) -> list[int]:
        """What three or four stones are worth with one offer, with two, and so on."""
        if position.to_move is Colour.BLACK:
            return [score for _, score in self._fifths(position, count)]
        replies = (scores for _, scores in self._fourths(position, count))
        return [min(scores) for scores in zip(*replies, strict=True)]

    def _fourths(
        self, position: Position, count: int, allowed: Sequence[Point] = (), spread: int = 1
    ) -> list[tuple[Point, list[int]]]:
        """Some good fourth moves, with their `_worths`. A wider `spread` takes in weaker ones."""
        points = allowed or balance.near(position, position.stones, _REACH)
        ranking = self._part(0.2)._rank(position, points, _FOURTH_MOVES * spread)
        moves = self.rng.sample([move for move, _ in ranking], min(_FOURTH_MOVES, len(ranking)))
        each = self._part(0.8 / len(moves))
        return [(move, each._worths(position.play(move), count)) for move in moves]

    def _fifths(self, position: Position, count: int, allowed: Sequence[Point] = ()) -> Ranking:
        points = set(allowed or position.empty_points())
        near = [
            point for point in balance.near(position, position.stones, _REACH) if point in points
        ]
        return self._rank(position, near if len(near) >= 4 * count else sorted(points), count)

    def _rank(self, position: Position, points: Sequence[Point], count: int) -> Ranking:
        """The mover's best few of some points, no two of them symmetric."""
        moves: list[Point] = []
        for point in points:
            if not position.stones or twins(position, point).isdisjoint(moves):
                moves.append(point)
        limits = self.limits._replace(lines=count, moves=moves)
        sign = 1 if position.to_move is Colour.BLACK else -1
        ranked = {
            line.moves[0]: sign * (line.score if line.win_in is None else _decided(line.win_in))
            for line in self.engine.analyse(position, limits, self.stop).lines
        }
        # A search that is cut short, or that has found a win, scores fewer than were asked for.
        last = next(reversed(ranked.values()), 0)
        return [*ranked.items(), *((move, last) for move in moves if move not in ranked)][:count]

    def _score(self, position: Position) -> int:
        score = balance.score(self.engine, position, self.limits, self.stop)
        return score if position.to_move is Colour.BLACK else -score

    def _at_random(self, state: State, count: int) -> tuple[Point, ...]:
        for _ in range(count):
            state = state.after(*state.steps([self.rng.choice(state.allowed())]))
        return tuple(state.position.stones)[-count:]

    def _any_twin(self, state: State, move: Point) -> Point:
        """The same move, turned any way that leaves the board as it is."""
        size, stones = state.position.size, state.position.stones
        turns = [
            symmetry
            for symmetry in range(8 if size % 2 else 1)
            if all(stones.get(transform(p, size, symmetry)) is stones[p] for p in stones)
        ]
        return transform(move, size, self.rng.choice(turns))

    def _part(self, part: float) -> "_Opener":
        return self._replace(limits=balance.share(self.limits, part))


def _offers_ahead(state: State) -> int:
    """How many fifth moves Black is bound to offer or, until that is named, the most."""
    counts = [phase.offers for phase in state.phases if phase.task in (Task.COUNT, Task.OFFER)]
    return (state.wanted or min(max(counts), _USUAL_OFFERS)) if counts else 0


def _decided(win_in: int) -> int:
    return balance.DECIDED if win_in > 0 else -balance.DECIDED
