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
        NEARBY,
        SCORE_SCALE,
        STRIDE,
        USUAL_RISK,
    )
    from parlour.gomoku.engine.native import bounded, cells_making
    from parlour.gomoku.engine.network import FALL, ODDS, RISE


class Evaluation:
    """Sums over the empty cells, which catch up with the board only when asked.

    Without a network the sums are of fixed values for each class of line. That evaluation
    starts the training, and is the yardstick for what the network adds.
    """

    if not cython.compiled:
        points: Any
        verdicts: list[int]
        changed: list[int]  # The cells in the journal, as it was at the last catching up.
        summarised: list[int]  # By ply: the key of the position whose summary is complete.
        nearby: list[int]  # For the last move and the one before, by offset from it.
        sample_moves: list[int]
        worth: list[int]  # By cell and colour.
        promise: list[int]  # Each colour's sum of those.
        class_worth: list[int]
        threat_worth: list[int]

    def __init__(self, board: Board, network: Network | None) -> None:
        self.board, self.network, self.features = board, network, Features()
        self.points.shapes, self.points.stones = self.board.shapes, self.board.stone
        self.points.edges, self.points.threats = self.board.edge, self.board.threat
        self.points.forcing, self.points.changed_from = self.board.forcing, self.board.changed_from
        self.points.changed_side = self.board.changed_side
        self.points.changed_shape = self.board.changed_shape
        self.points.empty, self.points.first = EMPTY, MARGIN
        self.fall = self.rise = USUAL_RISK  # How far a short search may move the latest score.
        # Training counts this down to pick one of the positions that a search judges.
        self.until_sample = self.sample_length = 0
        self.root = 0  # The first ply that has a summary.
        self.followed = 0  # The length of the journal at the last catching up.
        for line_class, worth in enumerate((0, 0, 2, 6, 8, 22, 22, 40, 0, 40)):
            self.class_worth[line_class] = worth
        for threat, worth in enumerate((0, 0, 0, 50, 0, 25, 80, 60, 60)):
            self.threat_worth[threat] = worth
        if self.network is not None:
            self.kernels, self.layers = self.network.kernels, self.network.layers
            for up in range(-STRIDE + 1, STRIDE):
                for across in range(-STRIDE + 1, STRIDE):
                    distance = min(abs(up), NEARBY - 1) * NEARBY + min(abs(across), NEARBY - 1)
                    offset = (up + STRIDE) * 2 * STRIDE + across + STRIDE
                    for age in range(2):
                        bonus = self.layers.nearby[age * NEARBY * NEARBY + distance]
                        self.nearby[age * 4 * CELLS + offset] = bonus

    def score(self) -> int:
        """The position's worth to the side to move. It also sets `fall` and `rise`."""
        self._follow_board()
        if self.until_sample:
            self._count_towards_sample()
        turn = self.board.turn
        if self.network is not None:
            head = self._head()
            self.kernels.value(head, self._summary(head), self.verdicts)
            score = self.verdicts[ODDS] * SCORE_SCALE >> 10
            self.fall = self.verdicts[FALL] * SCORE_SCALE >> 10
            self.rise = self.verdicts[RISE] * SCORE_SCALE >> 10
        else:
            own, other = self.promise[turn], self.promise[1 - turn]
            for threat in range(MAKES_THREE, MAKES_WIN + 1):
                own += 2 * self.threat_worth[threat] * cells_making(self.board, turn, threat)
                other += self.threat_worth[threat] * cells_making(self.board, 1 - turn, threat)
            score = (own * 5 - other * 4 + 200) // 6
        return bounded(score)

    def rate(self, cells: Any, ratings: Any, count: int, gap: int) -> None:
        """Rate the moves of the side to move, in NATs. Both arrays are C pointers.

        To save time, a move whose guess is `gap` below the best gets only a very low rating.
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
        layers, head, signals = self.layers, self._head(), self.features.signals
        points, summary = cython.address(self.points), self._summary(head)
        self.kernels.policy(
            layers, head, signals, points, summary, turn, cells, ratings, count, gap
        )

    def rating(self, cell: int) -> int:
        cells, ratings = [cell], [0]
        self.rate(cells, ratings, 1, 0)
        return ratings[0]

    def sample(self) -> list[int]:
        """The moves to the position at which `until_sample` ran out, or else to the last one."""
        return [self.sample_moves[ply] for ply in range(self.sample_length)]

    def _count_towards_sample(self) -> None:
        self.until_sample -= 1
        self.sample_length = self.board.ply
        for ply in range(self.board.ply):
            self.sample_moves[ply] = self.board.played[ply + 2]

    def _head(self) -> Any:
        return cython.address(self.layers.heads[self.board.situation()])

    def _summary(self, head: Any) -> Any:
        """What the network's outputs read. The value and the policy often ask for the same."""
        summary = self.features.summary(self.board.ply)
        if self.summarised[self.board.ply] != self.board.key:
            self.summarised[self.board.ply] = self.board.key
            signals, points = self.features.signals, cython.address(self.points)
            self.kernels.summarise(self.layers, head, signals, points, self.board.turn, summary)
        return summary

    def _centre(self, age: int) -> int:
        # Adding a cell's row number doubles the stride, which keeps offsets apart.
        move = self.board.played[self.board.ply + 1 - age]
        return age * 4 * CELLS + 2 * CELLS + STRIDE - move - (move & -STRIDE)

    def _follow_board(self) -> None:
        if self.board.settled < self.root:
            self._start()
        elif self.network is not None:
            self._follow_moves()
        else:
            self._follow_cells()
        self.board.settled, self.followed = self.board.ply, self.board.changes_end[self.board.ply]

    def _follow_moves(self) -> None:
        """Take back the moves undone since the last time, and work out each later ply's lines."""
        layers, signals = self.layers, self.features.signals
        first = self.board.changes_end[self.board.settled]
        self.kernels.undo_changes(signals, first, self.followed)
        for ply in range(self.board.settled, self.board.ply):
            before, after = self.features.summary(ply), self.features.summary(ply + 1)
            points, end = cython.address(self.points), self.board.changes_end[ply + 1]
            self.kernels.follow_move(layers, signals, points, before, after, first, end)
            first = end

    def _follow_cells(self) -> None:
        """Value the cells of the moves undone since the last time, and of those played."""
        kept = self.board.changes_end[self.board.settled]
        for index in range(kept, self.followed):
            self._value_cell(self.changed[index])
        for index in range(kept, self.board.changes_end[self.board.ply]):
            self.changed[index] = self.board.changed_side[index] >> 19
            self._value_cell(self.changed[index])

    def _start(self) -> None:
        """Sum the present position from nothing."""
        self.root = self.board.ply
        self.points.last = MARGIN + self.board.size - 1
        if self.network is not None:
            layers, signals = self.layers, self.features.signals
            points, lines = cython.address(self.points), self.features.summary(self.root)
            self.kernels.read_board(layers, signals, points, lines)
        else:
            for cell in range(CELLS):
                self._value_cell(cell)

    def _value_cell(self, cell: int) -> None:
        for colour in range(2):
            worth = 0
            if self.board.stone[cell] == EMPTY:
                for line in range(4):
                    worth += self.class_worth[self.board.line_class(cell, line, colour)]
            self.promise[colour] += worth - self.worth[cell * 2 + colour]
            self.worth[cell * 2 + colour] = worth
