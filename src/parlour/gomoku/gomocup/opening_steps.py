"""Our brain's answers to the steps by which Yixin-Board plays Swap2 and Soosorv."""

from random import Random

from parlour.common.errors import ParlourError
from parlour.gomoku.coach import balance, opening_play, swap2
from parlour.gomoku.engine import Engine, Limits, Stop
from parlour.gomoku.gomocup.protocol import coordinates, numbers
from parlour.gomoku.rules import Point, Position
from parlour.gomoku.rules.openings import OPENING_RULES, Act, Task
from parlour.gomoku.rules.state import State

_LONGEST = 5.0  # Seconds for a step. The GUI's levels allow half an hour, and limit the nodes.
_MOST_OFFERS = 20
# For each step of Soosorv: the stones on the board, and the index of its phase.
_SOOSORV = {1: (0, 0), 2: (3, 3), 3: (3, 4), 4: (4, 6), 5: (4, 7), 6: (4, 8)}


class OpeningSteps:
    """Each answer is the text of some MESSAGE lines."""

    def __init__(self, engine: Engine, limits: Limits, rng: Random, stop: Stop) -> None:
        self._engine = engine
        limits = balance.share(limits, 1)
        self._limits = limits._replace(time=limits.time and min(limits.time, _LONGEST))
        self._rng = rng
        self._stop = stop

    def swap2(self, step: int, position: Position) -> list[str]:
        _expect(f"YXSWAP2STEP{step}", (0, 3, 5)[step - 1], position)
        decide = swap2.choose if position.stones else swap2.propose
        stones = decide(self._engine, position, self._limits, self._rng, self._stop)
        if len(stones) < 2:
            return [f"SWAP2 SWAP{step - 1} {'NO' if stones else 'YES'}"]
        numbered = enumerate(stones, len(position.stones) + 1)
        return [f"SWAP2 MOVE{number} {_spell(stone, position)}" for number, stone in numbered]

    def soosorv(
        self, step: int, position: Position, offers: list[Point], argument: str, rule: str
    ) -> list[str]:
        """RIF's rule is asked for by the same steps, but plans the first two differently."""
        stones, phase = _SOOSORV[step]
        _expect(f"YXSOOSORVSTEP{step}", stones, position)
        wanted = (numbers(argument) or [len(offers)])[0]
        if step > 3 and not 1 <= wanted <= _MOST_OFFERS:
            raise ParlourError(f"YXSOOSORVSTEP{step} needs 1 to {_MOST_OFFERS} fifth moves")
        rule = "rif" if rule == "rif" and step < 3 else "soosorv8"
        State.first(position, rule)  # It refuses a board that is too small.
        phases = OPENING_RULES[rule].phases[phase:]
        state = State(position, phases, wanted=wanted, offers=tuple(offers))
        if state.phase.task is Task.CHOOSE:
            kept = Act(state.phase.colour.name.lower())
            return [f"SOOSORV SWAP{step // 2} {'NO' if kept in self._decide(state) else 'YES'}"]
        if step == 3:
            (fourth,) = self._points(state, 0.7)
            (count,) = self._decide(state.after(*state.steps([fourth])), 0.3)
            return [f"SOOSORV MOVE4 {_spell(fourth, position)} {count}"]
        points = [_spell(point, position) for point in self._points(state)]
        if step == 1:
            return [f"SOOSORV MOVE{number} {it}" for number, it in enumerate(points, 1)]
        if step == 5:
            return [f"SOOSORV MOVE5 {it}" for it in ("REFRESH", *points, "DONE")]
        return [f"SOOSORV MOVE5C {points[0]}"]

    def _decide(self, state: State, part: float = 1) -> tuple[object, ...]:
        limits = balance.share(self._limits, part)
        return opening_play.decide(self._engine, state, limits, self._rng, self._stop)

    def _points(self, state: State, part: float = 1) -> list[Point]:
        return [it for it in self._decide(state, part) if isinstance(it, Point)]


def _expect(command: str, stones: int, position: Position) -> None:
    if len(position.stones) != stones:
        raise ParlourError(f"{command} takes {stones} stones, not {len(position.stones)}")


def _spell(point: Point, position: Position) -> str:
    return coordinates(point, position.size).replace(",", " ")
