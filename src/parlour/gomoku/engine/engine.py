"""`Engine`, through which the rest of Parlour asks for searches and proofs."""

import functools
import math
import os
import threading
from collections.abc import Callable

from parlour.gomoku.engine import weights
from parlour.gomoku.engine.analysis import Analysis, Limits, Line, Stop
from parlour.gomoku.engine.board import Board
from parlour.gomoku.engine.budget import Budget
from parlour.gomoku.engine.cells import cell_of, load, point_of
from parlour.gomoku.engine.clock import Clock
from parlour.gomoku.engine.constants import PROVEN, WIN
from parlour.gomoku.engine.depth_loop import MAX_DEPTH, DepthLoop, Variation
from parlour.gomoku.engine.patterns import Patterns
from parlour.gomoku.engine.proofs import LONGEST_ATTACK, by_threats, proven_line
from parlour.gomoku.engine.prover import Prover
from parlour.gomoku.engine.search import Search
from parlour.gomoku.engine.table import Table
from parlour.gomoku.rules import Point, Position, Rule
from parlour.gomoku.rules.arguments import wrong_type
from parlour.gomoku.rules.position import checked_position

_patterns = functools.cache(Patterns)

_PROOF_SHARE = 0.05  # Of a search's time and nodes, for a long chain of fours at the root.
_PROOF_NODES = 2_000_000
_LINE_NODES = 20_000  # For playing a proven line out to its five.


class Engine:
    """Runs one search at a time, without the GIL, and keeps its table from one to the next."""

    def __init__(
        self,
        *,
        threads: int = 1,
        hash_mib: int = 16,
        seed: int | None = 0,
        network: bool | str | os.PathLike[str] = True,
    ) -> None:
        """A seed of None varies the play; any number makes one thread's search repeatable.

        `network` is True for the built-in networks, False for the pattern evaluation, or a
        folder of networks that training has made.
        """
        if threads < 1 or hash_mib < 1:
            raise ValueError("an engine needs at least one thread and 1 MiB of table")
        self._threads = threads
        self._seed = int.from_bytes(os.urandom(8)) if seed is None else seed % 2**64
        self._folder = weights.FOLDER if network is True else os.fspath(network or "")
        self._table = Table(hash_mib)
        self._hash_mib = hash_mib
        self._rule: Rule | None = None
        self._searches: list[Search] = []
        self._busy = threading.RLock()

    @property
    def nodes(self) -> int:
        """How many the latest search or proof took."""
        return sum(search.budget.nodes for search in self._searches)

    def clear(self) -> None:
        """Forget earlier searches."""
        with self._busy:
            self._table.clear()
            for search in self._searches:
                search.forget()

    def analyse(
        self,
        position: Position,
        limits: Limits,
        stop: Stop | None = None,
        progress: Callable[[Analysis], None] | None = None,
    ) -> Analysis:
        """Find the best moves. `progress` is called after each depth, in the calling thread."""
        with self._busy:
            _check_arguments(position, limits)
            clock = Clock(limits, position)
            if position.outcome:
                return Analysis((), 0, 0, 0.0)
            if not position.stones:
                limits = limits._replace(moves=_first_moves(position, limits))
            barred = self._prepare(position, limits, stop)
            main = DepthLoop(self._searches[0], barred, max(1, limits.lines))
            # One ply is searched whatever the limits, so that there is always a move.
            main.search.budget = Budget(None)
            next(main.depths(1, 1), None)
            _raise_interruption(main.search)
            main.search.budget = Budget(stop)
            if main.best and main.lines == 1:
                self._try_fours(main, limits, clock)
            if progress and main.best:
                progress(self._report(main, clock))
            if main.best and not self._is_settled(main, limits):
                main = self._deepen(main, limits, clock, progress)
            _raise_interruption(self._searches[0])
            return self._report(main, clock, play_out=not limits.play)

    def prove(
        self, position: Position, limits: Limits, stop: Stop | None = None, *, threes: bool = True
    ) -> Line | None:
        """A win for the side to move by threats alone, or None if none is found in the limits.

        With `threes=False` only fours are tried. `limits.depth` bounds the attacker's moves, and
        then the win is the shortest by fours and open threes. Without it, a quiet move that
        threatens a chain of fours counts too. The line shows the longest defence that was tried.
        """
        with self._busy:
            _check_arguments(position, limits)
            clock = Clock(limits, position)
            if position.outcome:
                return None
            barred = self._prepare(position, limits, stop)
            search = self._searches[0]
            search.bar(barred)
            search.budget.allow(clock.left(), limits.nodes)
            if limits.depth is None and threes:
                win = by_threats(search, position.to_move, clock, limits.nodes, self._hash_mib)
            elif limits.depth is None:
                prover = Prover(search, threes=False)
                win = proven_line(search, prover, prover.attack(LONGEST_ATTACK))
            else:
                prover = Prover(search, threes)
                plies = prover.shortest(min(limits.depth, LONGEST_ATTACK))
                win = proven_line(search, prover, plies)
            _raise_interruption(search)
            return _line(win) if win else None

    def prove_loss(
        self, position: Position, limits: Limits, stop: Stop | None = None
    ) -> Line | None:
        """The longest defence, if every move of the side to move is proved to lose to threats."""
        with self._busy:
            _check_arguments(position, limits)
            clock = Clock(limits, position)
            if position.outcome:
                return None
            self._prepare(position, Limits(), stop)
            search = self._searches[0]
            search.bar([])
            loss = by_threats(search, position.to_move.other, clock, limits.nodes, self._hash_mib)
            _raise_interruption(search)
            return _line(loss) if loss else None

    def _prepare(self, position: Position, limits: Limits, stop: Stop | None) -> list[int]:
        """Put the position on every thread's board, and return the root's barred moves."""
        if position.rule is not self._rule:
            patterns = _patterns(position.rule)
            network = (
                weights.read_network(self._folder, position.rule, patterns)
                if self._folder
                else None
            )
            self._searches = [
                Search(Board(patterns, self._seed), network, self._table)
                for _ in range(self._threads)
            ]
            if self._rule is not None:
                self._table.clear()
            self._rule = position.rule
        self._table.grow_older()
        for search in self._searches:
            load(search.board, position)
            search.budget = Budget(stop)
        if limits.moves is None:
            return []
        allowed = set(limits.moves)
        return [cell_of(point) for point in position.empty_points() if point not in allowed]

    def _try_fours(self, main: DepthLoop, limits: Limits, clock: Clock) -> None:
        """Look for a chain of fours of any length, which is beyond the search's horizon."""
        search, left = main.search, clock.left()
        nodes = min(_PROOF_NODES, int((limits.nodes or 1e12) * _PROOF_SHARE))
        nodes = nodes if limits.depth is None else min(nodes, 10 * limits.depth**2)
        search.bar(main.barred)
        search.budget.allow(None if left is None else left * _PROOF_SHARE, nodes)
        prover = Prover(search, threes=False)
        if main.best[0].score > PROVEN or not (plies := prover.attack(LONGEST_ATTACK)):
            return
        plies = prover.shortest(plies // 2) or plies
        if win := proven_line(search, prover, plies):
            main.best = [win]

    def _is_settled(self, main: DepthLoop, limits: Limits) -> bool:
        """Whether more depth has nothing to add."""
        if main.depth > 2 * main.search.board.room:
            return True
        if all(abs(line.score) > PROVEN for line in main.best):
            # A few more plies may yet find a shorter win, or a longer defence.
            plies = max(WIN - abs(line.score) for line in main.best)
            return main.depth >= min(plies - 2, 20) or (limits.play and main.best[0].score > 0)
        return limits.play and main.depth == 1 and self._has_one_move(main)

    def _has_one_move(self, main: DepthLoop) -> bool:
        """Whether every move but the best is barred, or loses at once."""
        main.search.budget.allow(None, None)
        main.search.bar([*main.barred, main.best[0].cells[0]])
        lost = 4 - WIN
        score = main.search.root(1, lost, lost + 1, 0)
        return score <= lost and not main.search.budget.spent

    def _deepen(
        self,
        main: DepthLoop,
        limits: Limits,
        clock: Clock,
        progress: Callable[[Analysis], None] | None,
    ) -> DepthLoop:
        """Search with every thread, and return the one whose result is to be trusted."""
        last = MAX_DEPTH if limits.depth is None else limits.depth
        for search in self._searches:
            nodes_left = None
            if limits.nodes is not None:
                nodes_left = limits.nodes // self._threads - search.budget.nodes
            search.budget.allow(clock.left(), nodes_left)
        helpers = [DepthLoop(search, main.barred, main.lines) for search in self._searches[1:]]
        threads = [
            threading.Thread(target=list, args=(helper.depths(2 + number % 2, last),), daemon=True)
            for number, helper in enumerate(helpers, 1)
        ]
        try:
            for thread in threads:
                thread.start()
            for _ in main.depths(2, last):
                if progress:
                    progress(self._report(main, clock))
                best = main.best[0]
                if self._is_settled(main, limits) or clock.is_enough(best.cells[0], best.score):
                    break
        finally:
            for helper, thread in zip(helpers, threads, strict=True):
                helper.search.budget.spent = True
                if thread.ident:
                    thread.join()
        finished = [loop for loop in (main, *helpers) if len(loop.best) == len(main.best)]
        # The shortest proven win comes first. Without one, the deepest search does.
        return max(finished, key=lambda loop: (max(loop.best[0].score, PROVEN), loop.depth))

    def _report(self, main: DepthLoop, clock: Clock, play_out: bool = False) -> Analysis:
        best = [_played_out(main.search, line) for line in main.best] if play_out else main.best
        return Analysis(tuple(map(_line, best)), main.depth, self.nodes, clock.elapsed())


def _check_arguments(position: Position, limits: Limits) -> None:
    checked_position(position)
    if not isinstance(limits, Limits):
        raise wrong_type(limits, "Limits, such as Limits(time=1)")


def _first_moves(position: Position, limits: Limits) -> list[Point]:
    """The allowed points nearest the centre. With no stone to go by, the policy cannot choose."""
    centre = position.size // 2
    points = [p for p in position.empty_points() if limits.moves is None or p in limits.moves]
    points.sort(key=lambda point: math.dist(point, (centre, centre)))
    return points[: max(1, limits.lines)]


def _raise_interruption(search: Search) -> None:
    if search.budget.error:
        raise search.budget.error


def _line(variation: Variation) -> Line:
    score, win_in = variation.score, None
    if score > PROVEN:
        win_in = WIN - score
    elif score < -PROVEN:
        win_in = -WIN - score
    return Line(tuple(map(point_of, variation.cells)), score, win_in)


def _played_out(search: Search, variation: Variation) -> Variation:
    """Extend a proven line to its five, since the search ends it once the win is certain."""
    plies = WIN - abs(variation.score) - len(variation.cells)
    if abs(variation.score) < PROVEN or plies <= 0:
        return variation
    for cell in variation.cells:
        search.board.play(cell)
    search.budget.allow(None, _LINE_NODES)
    rest = Prover(search, threes=False).line(plies)
    if len(rest) < plies:
        rest = max(rest, Prover(search, threes=True).line(plies), key=len)
    for _ in variation.cells:
        search.board.undo()
    return Variation(variation.score, variation.cells + rest)
