"""Chains of fours as threats: finding one, and telling which moves break it."""

from typing import Any

import cython

from parlour.gomoku.engine.moves import Moves

if not cython.compiled:
    from parlour.gomoku.engine.constants import (
        CELLS,
        FOUR,
        MAKES_FIVE,
        MAKES_FOUR,
        MAKES_FOUR_AND_MORE,
        MAKES_WIN,
        MAX_MOVES,
        MAX_PLY,
        THREE,
        TWO,
    )
    from parlour.gomoku.engine.native import can_make, faces


class Chains:
    """Keeps the chain last found. Wins are the side to move's, in plies, and 0 is no win."""

    if not cython.compiled:
        fours: list[int]  # The winner's moves, up to where the win is plain.

    def __init__(self, moves: Moves) -> None:
        self.moves, self.board = moves, moves.board
        self.effort = self.length = 0
        self.wide = False
        self.played = 0  # Moves made, for the caller to count as nodes.

    def find(self, effort: int, wide: bool) -> int:
        """A win by fours that each build on the one before, among the first so many tried.

        A wide search also tries the fours that make nothing else yet.
        """
        self.effort, self.wide = effort, wide
        return self._extend(0)

    def _extend(self, step: int) -> int:
        self.length = step
        plies = self._plain_win()
        if plies or self.board.ply >= MAX_PLY:
            return plies
        own, end = self.board.turn * CELLS, self._list_fours(step)
        for index in range(self.board.ply * MAX_MOVES, end):
            if self.effort <= 0:
                break
            for other in range(index + 1, end):
                cell = self.moves.cells[other]
                if self.board.threat[own + cell] > self.board.threat[own + self.moves.cells[index]]:
                    self.moves.cells[other], self.moves.cells[index] = self.moves.cells[index], cell
            self.effort -= 1
            self.fours[step], self.length = self.moves.cells[index], step + 1
            plies = self._play(step, True)
            if plies:
                return plies
        return 0

    def _list_fours(self, step: int) -> int:
        start, turn = self.board.ply * MAX_MOVES, self.board.turn
        if faces(self.board, MAKES_FIVE):
            return self.moves.blocks(start)
        # Under renju any white four can win, if its block is a foul.
        any_four = self.wide or (self.board.patterns.renju and turn == 1)
        least = MAKES_FOUR if any_four else MAKES_FOUR_AND_MORE
        end = start
        for index in range(start, self.moves.threats(start, turn, least)):
            cell = self.moves.cells[end] = self.moves.cells[index]
            end += step == 0 or self._follows(cell, self.fours[step - 1])
        return end

    def _follows(self, cell: int, last: int) -> bool:
        """Whether the two could share a five."""
        across, up = (cell & 31) - (last & 31), (cell >> 5) - (last >> 5)
        if max(abs(across), abs(up)) > 4 or (across and up and abs(across) != abs(up)):
            return False
        line = 0 if not up else 1 if not across else 2 if across == up else 3
        return self.board.line_class(cell, line, self.board.turn) >= TWO

    def _play(self, step: int, searching: bool) -> int:
        """Play a step's four and its block, then search on or replay the rest."""
        cell = self.fours[step]
        if self.board.threat_at(cell, self.board.turn) < MAKES_FOUR or self.board.is_foul(cell):
            return 0
        self.board.play(cell)
        self.played += 2
        block = self._block()
        plies = 0 if block else 3
        if block > 0:
            self.board.play(block)
            plies = self._extend(step + 1) if searching else self.replay(step + 1)
            plies += 2 if plies else 0
            self.board.undo()
        self.board.undo()
        return plies

    def _block(self) -> int:
        """The one answer to a four: 0 if there is none, and -1 if there is a choice or a five."""
        start = self.board.ply * MAX_MOVES
        end = self.moves.blocks(start)
        if end > start + 1 or can_make(self.board, MAKES_FIVE):
            return -1
        if end == start or self.board.is_foul(self.moves.cells[start]):
            return 0
        return self.moves.cells[start]

    def _plain_win(self) -> int:
        if can_make(self.board, MAKES_FIVE):
            return 1
        free = not faces(self.board, MAKES_FIVE)
        return 3 if free and can_make(self.board, MAKES_WIN) else 0

    def replay(self, step: int) -> int:
        """The win that the kept chain gives in this position, from a step on."""
        plies = self._plain_win()
        return plies if plies or step == self.length else self._play(step, False)

    def mark_breakers(self, step: int, marks: Any) -> None:
        """Mark the cells likely to break the chain just found: its own, and the counter-fours.

        A stone that works from afar, as by changing a foul, is missed: only `replay` is sure.
        """
        start, defender = self.board.ply * MAX_MOVES, 1 - self.board.turn
        if step == self.length:
            self.board.skip_turn()
            self._mark(self.moves.replies(start), marks)
            self.board.skip_turn()
            return
        self._mark(self.moves.threats(start, defender, MAKES_FOUR), marks)
        marks[self.fours[step]] = True
        self.board.play(self.fours[step])
        self._mark(self.moves.threats(start + MAX_MOVES, 1 - defender, MAKES_FIVE), marks)
        block = self._block()
        if block:
            self.board.play(block)
            self.mark_breakers(step + 1, marks)
            self.board.undo()
        self.board.undo()

    def mark_zone(self, step: int, marks: Any) -> bool:
        """Mark every cell where a defender's quiet move could break the chain just found.

        Such a stone lies on the line of a four, or makes a four together with a block. A foul can
        depend on stones anywhere, so if one is in question there is no zone, and this is False.
        """
        start, attacker = self.board.ply * MAX_MOVES, self.board.turn
        if step == self.length:
            for index in range(start, self.moves.threats(start, attacker, MAKES_WIN)):
                self._mark_lines(self.moves.cells[index], FOUR, marks)
            return True
        cell, renju = self.fours[step], self.board.patterns.renju
        if renju and attacker == 0 and self.board.has_two_black_threes(cell):
            return False
        self._mark_lines(cell, FOUR, marks)
        self.board.play(cell)
        block = self._block()
        if block:
            self._mark_lines(block, THREE, marks)
            self.board.play(block)
            has_zone = self.mark_zone(step + 1, marks)
            self.board.undo()
        else:
            has_zone = not (renju and attacker == 1)
        self.board.undo()
        return has_zone

    def _mark_lines(self, cell: int, least: int, marks: Any) -> None:
        """Mark a cell, and its lines on which the side to move would make at least this class."""
        marks[cell] = True
        for direction in range(8):
            if self.board.line_class(cell, direction >> 1, self.board.turn) >= least:
                for distance in range(1, self.board.patterns.reach + 1):
                    marks[cell + distance * self.board.steps[direction]] = True

    def _mark(self, end: int, marks: Any) -> None:
        for index in range(self.board.ply * MAX_MOVES, end):
            marks[self.moves.cells[index]] = True
