"""Lists of moves: threats, their defences, and quiet candidates."""

import cython

from parlour.gomoku.engine.board import Board

if not cython.compiled:
    from parlour.gomoku.engine.constants import (
        CELLS,
        CHANGES,
        EMPTY,
        FOUR,
        MAKES_FIVE,
        MAKES_FOUR,
        MAKES_FOUR_AND_MORE,
        MAKES_WIN,
        MARGIN,
        MAX_MOVES,
        MAX_PLY,
        MAX_SIDES,
        STRIDE,
        TALLIES,
    )
    from parlour.gomoku.engine.native import can_make, cells_making, faces, lowest_bit


class Moves:
    """Each generator appends to `cells` at `end` and returns the new end.

    A ply's list starts at `ply * MAX_MOVES`. Lists may hold fouls: test before playing.
    """

    if not cython.compiled:
        cells: list[int]

    def __init__(self, board: Board) -> None:
        self.board = board
        self.effort = 0  # How many more moves a chain of fours may try.
        self.winner = 0  # The first move of the chain last found.

    def threats(self, end: int, colour: int, least: int) -> int:
        """The cells where a colour makes at least this threat, a four or better."""
        for row in range(MARGIN, MARGIN + self.board.size):
            bits = self.board.forcing[colour * STRIDE + row] >> STRIDE
            while bits:
                cell = row * STRIDE + lowest_bit(bits)
                bits &= bits - 1
                self.cells[end] = cell
                end += self.board.threat[colour * CELLS + cell] >= least
        return end

    def threes(self, end: int) -> int:
        """The cells where the side to move makes an open three and no four."""
        own = self.board.turn * STRIDE
        for row in range(MARGIN, MARGIN + self.board.size):
            bits = self.board.forcing[own + row] & ~(self.board.forcing[own + row] >> STRIDE)
            while bits:
                self.cells[end] = row * STRIDE + lowest_bit(bits)
                end += 1
                bits &= bits - 1
        return end

    def blocks(self, end: int) -> int:
        """Every move that leaves the opponent no five."""
        if self.board.patterns.caro:
            return self._answers(end, MAKES_FIVE)
        opponent = 1 - self.board.turn
        if cells_making(self.board, opponent, MAKES_FIVE) > 1:
            return end
        return self.threats(end, opponent, MAKES_FIVE)

    def defences(self, end: int) -> int:
        """Every move that does not lose at once to a coming open four or double four."""
        return self.threats(self._answers(end, MAKES_WIN), self.board.turn, MAKES_FOUR)

    def is_pressed(self) -> bool:
        """Whether the opponent has a five or an unstoppable four to make."""
        return faces(self.board, MAKES_FIVE) or faces(self.board, MAKES_WIN)

    def replies(self, end: int) -> int:
        """The blocks or the defences, whichever the opponent's threat calls for; else none."""
        if faces(self.board, MAKES_FIVE):
            return self.blocks(end)
        return self.defences(end) if self.is_pressed() else end

    def _answers(self, end: int, threat: int) -> int:
        """The moves that remove all such threats. Against MAKES_WIN, fours are left out."""
        own = self.board.turn * CELLS
        targets = end + CHANGES
        targets_end = self.threats(targets, 1 - self.board.turn, threat)
        first = self.cells[targets]
        # An answer to all is an answer to the first: on its cell, or on one of its busy lines.
        self.cells[end] = first
        tried = end + 1
        for direction in range(8):
            if self.board.line_class(first, direction >> 1, 1 - self.board.turn) >= FOUR:
                for distance in range(1, self.board.patterns.reach + 1):
                    self.cells[tried] = first + distance * self.board.steps[direction]
                    tried += self.board.stone[self.cells[tried]] == EMPTY
        start = end
        for index in range(start, tried):
            cell = self.cells[index]
            if threat == MAKES_WIN and self.board.threat[own + cell] >= MAKES_FOUR:
                continue
            target = targets
            while target < targets_end and self._stops(cell, self.cells[target], threat):
                target += 1
            if target == targets_end:
                self.cells[end] = cell
                end += 1
        return end

    def _stops(self, cell: int, target: int, threat: int) -> bool:
        """Whether our stone on a cell would take the opponent's threat away from the target."""
        across, up = (cell & 31) - (target & 31), (cell >> 5) - (target >> 5)
        distance = max(abs(across), abs(up))
        if distance == 0:
            return True
        if distance > self.board.patterns.reach or (across and up and abs(across) != abs(up)):
            return False
        direction = 0
        while target + distance * self.board.steps[direction] != cell:
            direction += 1
        at, opponent = target * 8 + direction, 1 - self.board.turn
        side = self.board.patterns.after[
            self.board.sides[at] * 16 + self.board.turn * 8 + distance - 1
        ]
        new = self.board.patterns.shape_of[side * MAX_SIDES + self.board.sides[at ^ 1]]
        old = self.board.shapes[target] >> (direction >> 1) * 16 & 0xFFFF
        gain = self.board.patterns.tally_of[new] - self.board.patterns.tally_of[old]
        tally = (self.board.tally[target] + gain) >> opponent * 16 & 0xFFFF
        return self.board.patterns.threat_of[opponent * TALLIES + tally] < threat

    def candidates(self, end: int, remote: bool) -> int:
        """The empty cells within two of a stone, or three along a line; or all the others."""
        inside = ((1 << self.board.size) - 1) << MARGIN
        for row in range(MARGIN, MARGIN + self.board.size):
            one = self.board.occupied[row]
            two = one | self.board.occupied[row - 1] | self.board.occupied[row + 1]
            two |= self.board.occupied[row - 2] | self.board.occupied[row + 2]
            three = self.board.occupied[row - 3] | self.board.occupied[row + 3]
            bits = two | two << 1 | two >> 1 | two << 2 | two >> 2
            bits |= three | (one | three) << 3 | (one | three) >> 3
            bits = (~bits if remote else bits) & inside & ~one
            while bits:
                self.cells[end] = row * STRIDE + lowest_bit(bits)
                end += 1
                bits &= bits - 1
        return end

    def chain_of_fours(self, first: bool) -> int:
        """Plies to a win by fours that each build on the one before, or 0.

        This runs at every leaf, so it is quick rather than complete. Neither side may have a five
        or a winning four to make, except that after the first move the defender may have the four.
        """
        ply, own = self.board.ply, self.board.turn * CELLS
        # Under renju any white four can win, if its block is a foul.
        least = MAKES_FOUR if self.board.patterns.renju and own else MAKES_FOUR_AND_MORE
        start = end = ply * MAX_MOVES
        if first:
            end = self.threats(start, self.board.turn, least)
        elif ply < MAX_PLY:
            for entry in range(
                self.board.retallies_end[ply - 2], self.board.retallies_end[ply - 1]
            ):
                self.cells[end] = self.board.retallied_cell[entry]
                end += self.board.threat[own + self.cells[end]] >= least
        for index in range(start, end):
            for other in range(index + 1, end):
                cell = self.cells[other]
                if self.board.threat[own + cell] > self.board.threat[own + self.cells[index]]:
                    self.cells[other], self.cells[index] = self.cells[index], cell
            if self.effort <= 0:
                break
            if not self.board.is_foul(self.cells[index]):
                self.board.play(self.cells[index])
                plies = self._after_four()
                self.board.undo()
                if plies:
                    self.winner = self.cells[index]
                    return plies + 1
        return 0

    def _after_four(self) -> int:
        start = self.board.ply * MAX_MOVES
        end = self.blocks(start)
        self.effort -= 1
        if end > start + 1:
            return 0
        if end == start or self.board.is_foul(self.cells[start]):
            return 2
        self.board.play(self.cells[start])
        self.effort -= 1
        plies = 0
        if faces(self.board, MAKES_FIVE):
            plies = self._counter_four()
        elif can_make(self.board, MAKES_WIN):
            plies = 3
        else:
            plies = self.chain_of_fours(False)
        self.board.undo()
        return plies + 1 if plies else 0

    def _counter_four(self) -> int:
        """The block made a four. The chain lives on only if our own block makes one too."""
        start = self.board.ply * MAX_MOVES
        if self.board.ply >= MAX_PLY or self.blocks(start) == start:
            return 0
        cell = self.cells[start]
        if self.board.threat_at(cell, self.board.turn) < MAKES_FOUR or self.board.is_foul(cell):
            return 0
        self.board.play(cell)
        plies = self._after_four()
        self.board.undo()
        return plies + 1 if plies else 0
