"""How a position stands for the side to move, as a win chance or a proof, and the lines to show."""

import math
from collections.abc import Collection
from typing import NamedTuple

from parlour.common.flow.job import Stopped
from parlour.gomoku.coach.threats import five_points, moves_to_win, near_stones
from parlour.gomoku.engine import Engine, Limits, Line, Stop
from parlour.gomoku.rules import Point, Position

CHANCE_SCALE = 510
"""The score at which the odds are e to 1 in real games; benchmarks/calibration.py fits it."""

_STEP_NODES = 2_000


class Assessment(NamedTuple):
    """The prospects of the side to move."""

    chance: float
    """The expected result from 0 to 1."""
    plies: int | None = None
    """To the end of the game, if that is proven. The chance is then 0 or 1."""
    line: tuple[Point, ...] = ()

    @classmethod
    def of(cls, line: Line) -> "Assessment":
        if line.win_in is not None:
            return cls(line.win_chance, abs(line.win_in), line.moves)
        return cls(chance_of(line.score), None, line.moves)

    @property
    def won(self) -> bool:
        return self.plies is not None and self.chance > 0.5

    @property
    def lost(self) -> bool:
        return self.plies is not None and self.chance < 0.5

    @property
    def moves(self) -> int:
        """How many moves the winner needs."""
        return moves_to_win(self.plies or 0)

    @property
    def rank(self) -> tuple[float, int]:
        """Sorts from worst to best: a quick win beats a slow one, and a slow loss a quick one."""
        plies = self.plies or 0
        return self.chance, -plies if self.won else plies

    def before(self, move: Point | None) -> "Assessment":
        """The same prospects one move earlier, as the other side sees them."""
        plies = None if self.plies is None else self.plies + 1
        return Assessment(1 - self.chance, plies, () if move is None else (move, *self.line))

    def after(self) -> "Assessment":
        """The same prospects after the line's first move, as the other side sees them."""
        plies = None if self.plies is None else self.plies - 1
        return Assessment(1 - self.chance, plies, self.line[1:])


def chance_of(score: int, scale: float = CHANCE_SCALE) -> float:
    """Never quite 0 or 1, which are kept for what is proven."""
    return min(max(0.5 + math.tanh(score / scale / 2) / 2, 0.01), 0.99)


class Analyst:
    """Asks the engine about positions. Every method raises Stopped once `stop` is set."""

    def __init__(self, engine: Engine, stop: Stop | None = None) -> None:
        self.engine = engine
        self.stop = stop
        self._fresh_looks: dict[tuple[Position, int, frozenset[Point]], Assessment] = {}

    def look(self, position: Position, nodes: int, without: Collection[Point] = ()) -> Assessment:
        """The prospects with best play, leaving out some first moves."""
        if outcome := position.outcome:
            if outcome.winner is None:
                return Assessment(0.5)
            return Assessment(float(outcome.winner is position.to_move), 0)
        moves = [p for p in position.empty_points() if p not in without] if without else None
        lines = () if moves == [] else self.lines(position, Limits(nodes=nodes, moves=moves))
        assessment = Assessment.of(lines[0]) if lines else Assessment(0.0, 1)
        if assessment.plies is not None:
            return assessment
        # Whatever the chance: the network can take a won position for a lost one.
        limits = Limits(nodes=nodes // (2 if assessment.chance > 0.5 else 4), moves=moves)
        proof = self.engine.prove(position, limits, self.stop)
        self._check()
        return assessment if proof is None else Assessment.of(proof)

    def forget(self) -> None:
        """Make what follows independent of every earlier search."""
        self.engine.clear()

    def fresh_look(
        self, position: Position, nodes: int, without: Collection[Point] = ()
    ) -> Assessment:
        """A look that depends on its arguments alone.

        A slightly longer one then retraces it, and differs only if the extra nodes find something.
        """
        question = position, nodes, frozenset(without)
        if question not in self._fresh_looks:
            self.forget()
            self._fresh_looks[question] = self.look(position, nodes, without)
        return self._fresh_looks[question]

    def lines(self, position: Position, limits: Limits) -> tuple[Line, ...]:
        lines = self.engine.analyse(position, limits, self.stop).lines
        self._check()
        return lines

    def forced_win(
        self,
        position: Position,
        nodes: int,
        within: int | None = None,
        *,
        threes: bool = True,
        first: Point | None = None,
    ) -> Assessment | None:
        """A win by threats. With a bound on its moves, the shortest."""
        limits = Limits(nodes=nodes, depth=within, moves=None if first is None else [first])
        line = self.engine.prove(position, limits, self.stop, threes=threes)
        self._check()
        return None if line is None else Assessment.of(line)

    def shortened(self, position: Position, win: Assessment, nodes: int) -> Assessment:
        """The shortest win that can be found, given one."""
        shorter = self.forced_win(position, nodes, win.moves - 1) if win.moves > 1 else None
        return shorter if shorter and shorter.rank > win.rank else win

    def played_out(self, position: Position, assessment: Assessment) -> Assessment:
        """A proven assessment with its line carried on to the end, where a search left it short."""
        if assessment.plies is None:
            return assessment
        line = list(assessment.line)
        position = position.play(*line)
        while not position.outcome and len(line) < assessment.plies:
            fives = five_points(position, position.to_move)
            rest = Assessment(1, 1, (fives[0],)) if fives else self.look(position, _STEP_NODES)
            if rest.plies is None or not rest.line:
                break
            line += rest.line
            position = position.play(*rest.line)
        return (
            assessment._replace(line=tuple(line)) if len(line) <= assessment.plies else assessment
        )

    def longest_defence(self, position: Position, nodes: int) -> tuple[Point | None, Assessment]:
        """In a lost position, the move that loses most slowly, and the winner's prospects after it.

        The move is None if only fouls are left.
        """
        me, banned = position.to_move, position.forbidden_points()
        blocks = five_points(position, me.other)
        candidates = [point for point in blocks if point not in banned][:1]
        if not candidates:
            lines = self.lines(position, Limits(nodes=nodes, lines=1 if blocks else 8))
            candidates = [line.moves[0] for line in lines]
            # When all lose at once, a person would still try the points where the threat lands.
            near = set(near_stones(position, 1))
            candidates.sort(key=lambda point: point not in near)
        results = []
        for move in candidates:
            after = position.play(move)
            win = self.forced_win(after, nodes // 4) or self.look(after, nodes // 2)
            results.append((move, self.shortened(after, win, nodes // 4) if win.won else win))
        return min(results, key=lambda result: result[1].rank, default=(None, Assessment(1.0, 0)))

    def _check(self) -> None:
        if self.stop is not None and self.stop.is_set():
            raise Stopped
