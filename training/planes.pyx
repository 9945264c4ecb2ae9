# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Turns games into positions of a byte a point, which are small enough to keep on a GPU."""

from engine_constants cimport *
from libc.math cimport exp
from libc.stdint cimport uint8_t
from libc.string cimport memset

from parlour.gomoku.engine.board cimport Board, can_make, faces
from parlour.gomoku.engine.evaluation cimport Evaluation
from parlour.gomoku.engine.moves cimport Moves
from parlour.gomoku.engine.patterns cimport Patterns
from training.offers cimport advance, choice_weight, is_forced, offer, start_game, wins_by_fours

import random

import numpy as np

from training.records import Effort

cpdef enum:
    SIDE = 20  # A smaller board lies in a corner, with walls beyond it.
    # What a point's byte says. From OFFERED up it is a move, with its surprise in 16ths of a nat.
    VACANT = 0
    BLACK = 1
    WHITE = 2
    BEYOND = 3
    LAST_MOVE = 4
    MOVE_BEFORE = 5
    OFFERED = 8
    NEVER_CHOSEN = 255
    # A position's facts. Its source counts 1 for a full search, and 2 for the deeper games.
    RULE = 0
    TURN = 1
    SITUATION = 2
    SOURCE = 3
    VALUE = 4
    VALUE_WEIGHT = 5
    POLICY_WEIGHT = 6
    FACTS = 7

cdef int WALK_GAP = 6 * NAT  # A walk never takes a move that is rated this far below the best.


def tables(Patterns patterns):
    """A rule's tables: from two sides to a shape, from that to a tally, and on to a threat."""
    return (
        [patterns.shape_of[index] for index in range(MAX_SIDES * MAX_SIDES)],
        [patterns.tally_of[index] for index in range(len(patterns.shapes))],
        [patterns.threat_of[index] for index in range(2 * TALLIES)],
    )


cdef inline int point_at(int cell) noexcept:
    return (cell // STRIDE - MARGIN) * SIDE + cell % STRIDE - MARGIN


cdef class Planes:
    """Positions that the network would be asked about. Any past the capacity are left out."""

    cdef uint8_t[:, ::1] points
    cdef float[:, ::1] facts
    cdef int count
    cdef object uniform

    def __init__(self, int capacity, seed):
        self.points = np.empty((capacity, SIDE * SIDE), np.uint8)
        self.facts = np.zeros((capacity, FACTS), np.float32)
        self.uniform = random.Random(seed).random

    def arrays(self):
        return np.asarray(self.points)[: self.count], np.asarray(self.facts)[: self.count]

    def add_game(self, Moves moves, record, values, bint is_deep):
        """Add a game's searched positions, with their labels."""
        cdef Board board = moves.board
        cdef int move
        start_game(board, record.size)
        plies = zip(record.moves, record.efforts, record.choices, record.scores, values)
        for move, effort, choice, score, value in plies:
            if effort != Effort.NONE and not is_forced(board) and self._add(moves, record.rule):
                self._label(moves, effort > Effort.QUICK, choice, score, value)
                self.facts[self.count - 1, SOURCE] = 2 * is_deep + (effort > Effort.QUICK)
            advance(board, move)

    def add_walks(self, Moves moves, Evaluation evaluation, record, int steps):
        """Add the positions, without labels, of a short walk from each undecided one of a game."""
        cdef Board board = moves.board
        cdef int move
        start_game(board, record.size)
        for move, effort, score in zip(record.moves, record.efforts, record.scores):
            if effort != Effort.NONE and abs(score) < DECIDED and not is_forced(board):
                self._walk(moves, evaluation, record.rule, steps, move)
                while board.ply:
                    board.undo()
            advance(board, move)

    cdef bint _add(self, Moves moves, int rule):
        cdef Board board = moves.board
        cdef int row, column, index, age, start = board.ply * MAX_MOVES, end = offer(moves, start)
        if self.count == self.points.shape[0] or end == start:
            return False
        cdef uint8_t *points = &self.points[self.count, 0]
        memset(points, BEYOND, SIDE * SIDE)
        for row in range(board.size):
            for column in range(board.size):
                index = board.stone[(row + MARGIN) * STRIDE + column + MARGIN]
                points[row * SIDE + column] = VACANT if index == EMPTY else BLACK + index
        for age in range(2):
            if board.played[board.ply + 1 - age]:
                points[point_at(board.played[board.ply + 1 - age])] = LAST_MOVE + age
        for index in range(start, end):
            points[point_at(moves.cells[index])] = NEVER_CHOSEN
        self.facts[self.count, RULE], self.facts[self.count, TURN] = rule, board.turn
        self.facts[self.count, SITUATION] = board.situation()
        self.count += 1
        return True

    cdef _label(self, Moves moves, bint is_full, int choice, int score, float value):
        cdef float *facts = &self.facts[self.count - 1, 0]
        facts[VALUE], facts[VALUE_WEIGHT] = value, not wins_by_fours(moves)
        if self.points[self.count - 1, point_at(choice)] == NEVER_CHOSEN:
            self.points[self.count - 1, point_at(choice)] = OFFERED
            facts[POLICY_WEIGHT] = choice_weight(is_full, score)

    cdef _walk(self, Moves moves, Evaluation evaluation, int rule, int steps, int played):
        """Leave the game by another move than the one played, and stop at a forced win."""
        cdef Board board = moves.board
        cdef int start, move = self._draw(moves, evaluation, played)
        while move and board.room > 2 and not board.is_foul(move):
            board.play(move)
            start = board.ply * MAX_MOVES
            if faces(board, MAKES_FIVE) and not can_make(board, MAKES_FIVE):
                move = moves.cells[start] if moves.blocks(start) > start else 0
            elif is_forced(board) or wins_by_fours(moves) or not self._add(moves, rule):
                return
            else:
                steps -= 1
                move = self._draw(moves, evaluation, 0) if steps else 0

    cdef int _draw(self, Moves moves, Evaluation evaluation, int barred):
        """A move at random, by the policy's chances, or 0 if there is none."""
        cdef int[MAX_MOVES] ratings
        cdef double[MAX_MOVES] sums
        cdef int index, best = -INFINITE, start = moves.board.ply * MAX_MOVES
        cdef int count = offer(moves, start) - start
        cdef double total = 0
        evaluation.rate(&moves.cells[start], ratings, count, ALONG_GAP)
        for index in range(count):
            best = max(best, ratings[index])
        for index in range(count):
            if ratings[index] > best - WALK_GAP and moves.cells[start + index] != barred:
                total += exp(<double>(ratings[index] - best) / NAT)
            sums[index] = total
        total *= self.uniform()
        for index in range(count):
            if sums[index] > total:
                return moves.cells[start + index]
        return 0
