"""How good a position is, and how promising each move: by a network, or by patterns."""

from typing import Any

import cython

from parlour.gomoku.engine.board import Board
from parlour.gomoku.engine.network import Features, Network

if not cython.compiled:
    from parlour.gomoku.engine.constants import (
        CELLS,
        EMPTY,
        MAKES_THREE,
        MAKES_WIN,
        MARGIN,
        MAX_EVALUATION,
        NEARBY,
        SCORE_SCALE,
        STRIDE,
        THREATS,
        USUAL_RISK,
    )
    from parlour.gomoku.engine.network import FALL, ODDS, RISE


class Evaluation:
    """Sums over the empty cells, which catch up with the board only when asked.

    Without a network the sums are of fixed values for each class of line. That evaluation
    starts the training, and is the yardstick for what the network adds.
    """

    if not cython.compiled:
        points: Any
        verdicts: list[int]
        changed: list[int]  # The cells in the board's journal, as it was at the last catching up.
        nearby: list[int]  # For the last move and the one before, by offset from it.
        worth: list[int]  # By cell and colour.
        promise: list[int]  # Each colour's sum of those.
        class_worth: list[int]
        threat_worth: list[int]

    def __init__(self, board: Board, network: Network | None) -> None:
        self.board, self.network, self.features = board, network, Features()
        self.points.shapes, self.points.stones = self.board.shapes, self.board.stone
        self.points.empty, self.points.first = EMPTY, MARGIN
        self.fall = self.rise = USUAL_RISK  # How far a short search may move the latest score.
        self.root = 0  # The first ply that has a pool.
        self.followed = 0  # The length of `changed`.
        for line_class, worth in enumerate((0, 0, 2, 6, 8, 22, 22, 40, 0, 40)):
            self.class_worth[line_class] = worth
        for threat, worth in enumerate((0, 0, 0, 50, 0, 25, 80, 60, 60)):
            self.threat_worth[threat] = worth
        if self.network is not None:
            for up in range(-STRIDE + 1, STRIDE):
                for across in range(-STRIDE + 1, STRIDE):
                    distance = min(abs(up), NEARBY - 1) * NEARBY + min(abs(across), NEARBY - 1)
                    offset = (up + STRIDE) * 2 * STRIDE + across + STRIDE
                    for age in range(2):
                        bonus = self.network.layers.nearby[age * NEARBY * NEARBY + distance]
                        self.nearby[age * 4 * CELLS + offset] = bonus

    def score(self) -> int:
        """The position's worth to the side to move. It also sets `fall` and `rise`."""
        self._follow_board()
        turn = self.board.turn
        if self.network is not None:
            pool = self.features.pool(self.board.ply)
            self.network.kernels.value(self.network.layers, pool, turn, self.verdicts)
            score = self.verdicts[ODDS] * SCORE_SCALE >> 10
            self.fall = self.verdicts[FALL] * SCORE_SCALE >> 10
            self.rise = self.verdicts[RISE] * SCORE_SCALE >> 10
        else:
            own, other = self.promise[turn], self.promise[1 - turn]
            for threat in range(MAKES_THREE, MAKES_WIN + 1):
                own += 2 * self.threat_worth[threat] * self.board.count[turn * THREATS + threat]
                other += self.threat_worth[threat] * self.board.count[(1 - turn) * THREATS + threat]
            score = (own * 5 - other * 4 + 200) // 6
        return max(-MAX_EVALUATION, min(MAX_EVALUATION, score))

    def rate(self, cells: Any, ratings: Any, count: int, gap: int) -> None:
        """Rate moves for the side to move, in NATs; only roughly if `gap` below the best.

        Both arrays are C pointers.
        """
        self._follow_board()
        turn = self.board.turn
        if self.network is None:
            for index in range(count):
                cell = cells[index]
                own = self.threat_worth[self.board.threat[turn * CELLS + cell]]
                other = self.threat_worth[self.board.threat[(1 - turn) * CELLS + cell]]
                lines = 10 * self.worth[cell * 2 + turn] + 8 * self.worth[cell * 2 + 1 - turn]
                ratings[index] = lines + 2 * own + other
            return
        last, before = self._centre(0), self._centre(1)
        for index in range(count):
            cell = cells[index] + (cells[index] & -STRIDE)
            ratings[index] = self.nearby[last + cell] + self.nearby[before + cell]
        layers, planes = self.network.layers, self.features.planes
        pool = self.features.pool(self.board.ply)
        self.network.kernels.policy(layers, planes, pool, turn, cells, ratings, count, gap)

    def rating(self, cell: int) -> int:
        cells, ratings = [cell], [0]
        self.rate(cells, ratings, 1, 0)
        return ratings[0]

    def _centre(self, age: int) -> int:
        # Adding a cell's row number doubles the stride, which keeps offsets apart.
        move = self.board.played[self.board.ply + 1 - age]
        return age * 4 * CELLS + 2 * CELLS + STRIDE - move - (move & -STRIDE)

    def _follow_board(self) -> None:
        if self.board.settled < self.root:
            self._start()
        self._follow_cells()
        self._follow_moves()
        self.board.settled = self.board.ply

    def _follow_moves(self) -> None:
        """Work out each ply's pool of lines from the one before. Undoing costs nothing."""
        for ply in range(self.board.settled, self.board.ply):
            first, end = self.board.changes_end[ply], self.board.changes_end[ply + 1]
            if self.network is not None:
                self.network.kernels.follow_move(
                    self.network.layers,
                    self.features.pool(ply),
                    self.features.pool(ply + 1),
                    cython.address(self.board.changed_from[first]),
                    cython.address(self.board.changed_shape[first]),
                    end - first,
                )

    def _follow_cells(self) -> None:
        """Update the cells of the moves undone since the last time, and of those played."""
        followed, end = self.followed, self.board.changes_end[self.board.ply]
        kept = min(followed, self.board.changes_end[self.board.settled])  # Still in the journal.
        if kept == followed == end:
            return
        for index in range(end - kept):
            self.changed[followed + index] = self.board.changed_side[kept + index] >> 19
        self._update(cython.address(self.changed[kept]), followed - kept + end - kept)
        for index in range(kept, end):
            self.changed[index] = self.board.changed_side[index] >> 19
        self.followed = end

    def _start(self) -> None:
        """Sum the present position from nothing."""
        size, ply = self.board.size, self.board.ply
        self.points.last = MARGIN + size - 1
        if self.network is not None:
            layers, points = self.network.layers, cython.address(self.points)
            self.network.kernels.pool_lines(layers, points, self.features.pool(ply))
            self.features.clear()
        self.promise[0] = self.promise[1] = 0
        for index in range(CELLS * 2):
            self.worth[index] = 0
        for index in range(size * size):
            self.changed[index] = (MARGIN + index // size) * STRIDE + MARGIN + index % size
        self._update(self.changed, size * size)
        self.board.settled = self.root = ply
        self.followed = 0

    def _update(self, cells: Any, count: int) -> None:
        if self.network is not None:
            planes, points = self.features.planes, cython.address(self.points)
            pool = self.features.pool(self.board.ply)
            self.network.kernels.follow_cells(
                self.network.layers, planes, points, cells, count, pool
            )
            return
        for index in range(count):
            cell = cells[index]
            for colour in range(2):
                worth = 0
                if self.board.stone[cell] == EMPTY:
                    for line in range(4):
                        worth += self.class_worth[self.board.line_class(cell, line, colour)]
                self.promise[colour] += worth - self.worth[cell * 2 + colour]
                self.worth[cell * 2 + colour] = worth
