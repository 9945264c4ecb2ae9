"""Hands out a node's moves, likeliest first."""

import cython

from parlour.gomoku.engine.evaluation import Evaluation
from parlour.gomoku.engine.moves import Moves

if not cython.compiled:
    from math import exp, log

    from parlour.gomoku.engine.constants import (
        CELLS,
        HISTORY_WEIGHT,
        KILLER_BONUS,
        MAX_MOVES,
        NAT,
        PLIES,
        PLY,
    )
    from parlour.gomoku.engine.network import usable_kernels


class Picker:
    """Most nodes need only a few moves, so none are sorted: each is found when it is wanted."""

    if not cython.compiled:
        keys: list[int]  # A rating, made positive, above ten bits of cell.
        count: list[int]
        bound: list[int]  # The key last handed out.
        total: list[int]  # The rating that a certain move would have.
        killer: list[int]  # The latest move to refute a sibling of this node.
        history: list[int]
        likelihood: list[int]

    def __init__(self, moves: Moves, evaluation: Evaluation) -> None:
        self.board, self.moves, self.evaluation = moves.board, moves, evaluation
        self.kernels = usable_kernels(0)
        for gap in range(8 * NAT):
            self.likelihood[gap] = round(4096 * exp(-gap / float(NAT)))

    def forget(self) -> None:
        for ply in range(PLIES):
            self.killer[ply] = 0
        for index in range(CELLS * 2):
            self.history[index] = 0

    def prepare(self, end: int) -> None:
        """Rate the moves that this ply has just generated."""
        ply, own = self.board.ply, self.board.turn * CELLS
        start = ply * MAX_MOVES
        self.count[ply], self.bound[ply] = end - start, 1 << 30
        cells, keys = cython.address(self.moves.cells[start]), cython.address(self.keys[start])
        self.evaluation.rate(cells, keys, end - start)
        best = 0
        killer = self.killer[ply]
        for index in range(end - start):
            cell = cells[index]
            rating = keys[index] + (1 << 18) + (self.history[own + cell] * HISTORY_WEIGHT >> 10)
            rating += KILLER_BONUS if cell == killer else 0
            keys[index] = rating << 10 | cell
            best = max(best, rating)
        mass = 1
        for index in range(end - start):
            mass += self.likelihood[min(best - (keys[index] >> 10), 8 * NAT)]
        self.total[ply] = best + cython.cast(cython.int, NAT * log(mass / 4096.0))

    def next_move(self) -> int:
        """The next move, or 0 after the last."""
        ply = self.board.ply
        keys = cython.address(self.keys[ply * MAX_MOVES])
        self.bound[ply] = self.kernels.largest_below(keys, self.count[ply], self.bound[ply])
        return self.bound[ply] & 1023

    def surprise(self) -> int:
        """Minus the log-probability of the move last handed out, in NATs."""
        return self.total[self.board.ply] - (self.bound[self.board.ply] >> 10)

    def reward(self, move: int, depth: int) -> None:
        """Learn from a cut-off: the move gains, and those tried before it lose."""
        ply = self.board.ply
        self.killer[ply] = move
        change = min(depth * 24 // PLY, 256)
        self._learn(move, change)
        if self.count[ply]:
            for index in range(ply * MAX_MOVES, ply * MAX_MOVES + self.count[ply]):
                if self.keys[index] > self.bound[ply]:
                    self._learn(self.keys[index] & 1023, -change)

    def _learn(self, move: int, change: int) -> None:
        # Each step also pulls towards zero, which keeps a history within 1024 either way.
        slot = self.board.turn * CELLS + move
        self.history[slot] += change - self.history[slot] * abs(change) // 1024
