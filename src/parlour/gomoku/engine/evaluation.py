"""How good a position is, and how promising each move: by a network, or by patterns."""

from typing import Any

import cython

from parlour.gomoku.engine.board import Board
from parlour.gomoku.engine.network import Network

if not cython.compiled:
    from parlour.gomoku.engine.constants import (
        CELLS,
        CHANNELS,
        EMPTY,
        MAKES_THREE,
        MAKES_WIN,
        MAX_EVALUATION,
        NEARBY,
        SCORE_SCALE,
        STRIDE,
        THREATS,
    )


class Evaluation:
    """Sums over the empty cells, kept for each ply and brought up to date only when asked.

    Without a network the sums are of fixed values for each class of line. That evaluation
    starts the training, and is the yardstick for what the network adds.
    """

    if not cython.compiled:
        pools: list[int]
        nearby: list[int]  # For the last move and the one before, by offset from it.
        promise: list[int]
        class_worth: list[int]
        threat_worth: list[int]
        root_shapes: list[int]
        root_swaps: list[int]

    def __init__(self, board: Board, network: Network | None) -> None:
        self.board = board
        self.network = network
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
                        bonus = self.network.nearby[age * NEARBY * NEARBY + distance]
                        self.nearby[age * 4 * CELLS + offset] = bonus

    def score(self) -> int:
        """The position's worth to the side to move."""
        self._settle()
        ply, turn = self.board.ply, self.board.turn
        if self.network is not None:
            pool = cython.address(self.pools[ply * CHANNELS])
            score = self.network.kernels.value(self.network.layers, pool, turn) * SCORE_SCALE >> 10
        else:
            own, other = self.promise[ply * 2 + turn], self.promise[ply * 2 + 1 - turn]
            for threat in range(MAKES_THREE, MAKES_WIN + 1):
                own += 2 * self.threat_worth[threat] * self.board.count[turn * THREATS + threat]
                other += self.threat_worth[threat] * self.board.count[(1 - turn) * THREATS + threat]
            score = (own * 5 - other * 4 + 200) // 6
        return max(-MAX_EVALUATION, min(MAX_EVALUATION, score))

    def rate(self, cells: Any, ratings: Any, count: int) -> None:
        """Rate moves for the side to move, in NATs. Both arrays are C pointers."""
        turn, ply = self.board.turn, self.board.ply
        if self.network is None:
            for index in range(count):
                shapes = self.board.shapes[cells[index]]
                own = self.threat_worth[self.board.threat[turn * CELLS + cells[index]]]
                other = self.threat_worth[self.board.threat[(1 - turn) * CELLS + cells[index]]]
                lines = 10 * self._worth(shapes, turn) + 8 * self._worth(shapes, 1 - turn)
                ratings[index] = lines + 2 * own + other
            return
        self._settle()
        pool = cython.address(self.pools[ply * CHANNELS])
        self.network.kernels.policy(
            self.network.layers, pool, turn, self.board.shapes, cells, ratings, count
        )
        for age in range(2):
            move = self.board.played[ply + 1 - age]
            # Adding a cell's row number doubles the stride, which keeps offsets apart.
            centre = age * 4 * CELLS + 2 * CELLS + STRIDE - move - (move & -STRIDE)
            for index in range(count):
                ratings[index] += self.nearby[centre + cells[index] + (cells[index] & -STRIDE)]

    def rating(self, cell: int) -> int:
        cells, ratings = [cell], [0]
        self.rate(cells, ratings, 1)
        return ratings[0]

    def _settle(self) -> None:
        if self.board.settled < 0:
            self._start()
        for ply in range(self.board.settled, self.board.ply):
            first = self.board.changes_end[ply]
            self._apply(
                ply,
                ply + 1,
                cython.address(self.board.changed_from[first]),
                cython.address(self.board.changed_shape[first]),
                self.board.changes_end[ply + 1] - first,
            )
        self.board.settled = self.board.ply

    def _start(self) -> None:
        """Sum the present position from nothing, as if each line had just gained its shape."""
        ply = self.board.ply
        count = 1
        for cell in range(CELLS):
            if self.board.stone[cell] == EMPTY:
                seen = 0
                for line in range(4):
                    shape = self.board.shapes[cell] >> line * 16 & 0xFFFF
                    self.root_shapes[count], self.root_swaps[count] = seen, shape
                    count += shape != 0
                    seen |= shape << line * 16
        for channel in range(CHANNELS):
            self.pools[ply * CHANNELS + channel] = 0
        self.promise[ply * 2] = self.promise[ply * 2 + 1] = 0
        self._apply(ply, ply, self.root_shapes, self.root_swaps, count)
        self.board.settled = ply

    def _apply(self, before: int, after: int, shapes: Any, swaps: Any, count: int) -> None:
        if self.network is not None:
            source = cython.address(self.pools[before * CHANNELS])
            target = cython.address(self.pools[after * CHANNELS])
            self.network.kernels.update(self.network.layers, source, target, shapes, swaps, count)
            return
        for colour in range(2):
            promise = self.promise[before * 2 + colour] - self._worth(shapes[0], colour)
            for change in range(1, count):
                old, new = swaps[change] >> 16, swaps[change] & 0xFFFF
                promise += self.class_worth[self.board.patterns.class_of[new * 2 + colour]]
                promise -= self.class_worth[self.board.patterns.class_of[old * 2 + colour]]
            self.promise[after * 2 + colour] = promise

    def _worth(self, shapes: int, colour: int) -> int:
        worth = 0
        for line in range(4):
            shape = shapes >> line * 16 & 0xFFFF
            worth += self.class_worth[self.board.patterns.class_of[shape * 2 + colour]]
        return worth
