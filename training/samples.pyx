# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The sparse half of training: games to features, and the sums over a board's cells.

A position has some 200 cells of four shapes each. Gathering and scattering those is nearly all
the work of a training step, and is ten times faster here than in PyTorch.
"""

from engine_constants cimport *
from libc.math cimport expf, logf
from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memset

from parlour.gomoku.engine.board cimport Board
from parlour.gomoku.engine.moves cimport Moves

import numpy as np
import torch

cdef enum:
    NO_MOVE = 255

cdef float TOP = 255.0 / 256


cdef inline int distance(int cell, int move) noexcept:
    cdef int up = abs((cell >> 5) - (move >> 5)), across = abs((cell & 31) - (move & 31))
    return min(up, NEARBY - 1) * NEARBY + min(across, NEARBY - 1)


cdef inline void add_lines(float *out, const float *rows, const float *bias,
                           const uint16_t *shapes) noexcept:
    cdef const float *a = rows + shapes[0] * CHANNELS
    cdef const float *b = rows + shapes[1] * CHANNELS
    cdef const float *c = rows + shapes[2] * CHANNELS
    cdef const float *d = rows + shapes[3] * CHANNELS
    cdef int i
    for i in range(CHANNELS):
        out[i] = min(max(bias[i] + a[i] + b[i] + c[i] + d[i], <float>0), TOP)


cdef class Samples:
    """Positions as lists of cells. A batch goes through `pool`, `policy` and `backward`."""

    cdef readonly int count
    cdef readonly object views, values, value_weights, policy_weights
    cdef int[::1] ends, choices
    cdef uint16_t[:, ::1] shapes
    cdef uint8_t[:, ::1] nearby
    cdef float[::1] errors

    def __init__(self, int capacity):
        self.views = np.zeros(capacity, np.int64)  # Twice the rule, plus the side to move.
        self.values, self.value_weights, self.policy_weights = np.zeros((3, capacity), np.float32)
        self.ends, self.choices = np.zeros((2, capacity + 1), np.int32)
        self.shapes = np.empty((capacity * 484, 4), np.uint16)
        self.nearby = np.empty((capacity * 484, 2), np.uint8)
        self.errors = np.empty(capacity * 484, np.float32)

    def clear(self):
        self.count = 0

    def add_game(self, Moves moves, int first_shape, record, list values):
        """Add the searched positions of a game that the network would be asked about."""
        cdef Board board = moves.board
        cdef int choice, own
        board.clear(record.size)
        board.begin(0, 0, 0)
        for move, choice, score, value in zip(record.moves, record.choices, record.scores, values):
            own = board.turn * THREATS
            if choice and not (
                board.count[MAKES_FIVE]
                or board.count[THREATS + MAKES_FIVE]
                or board.count[own + MAKES_WIN]
            ):
                # The search finds a chain of fours by itself, so the value need not.
                moves.effort = CHAIN_EFFORT
                self.value_weights[self.count] = not moves.chain_of_fours(True)
                self.policy_weights[self.count] = 0.2 if score < -DECIDED else 1.0
                self.values[self.count] = value
                self.views[self.count] = record.rule * 2 + board.turn
                self._add_cells(moves, first_shape, choice)
            board.play(move)

    cdef void _add_cells(self, Moves moves, int first_shape, int choice):
        cdef Board board = moves.board
        cdef uint8_t[CELLS] offered
        cdef int cell, index, line, shape, at = self.ends[self.count]
        cdef bint threatened = board.count[(1 - board.turn) * THREATS + MAKES_WIN]
        memset(offered, 0, CELLS)
        for index in range(moves.defences(0) if threatened else moves.candidates(0, False)):
            offered[moves.cells[index]] = True
        self.choices[self.count] = -1
        for cell in range(CELLS):
            if board.stone[cell] == EMPTY and (board.shapes[cell] or offered[cell]):
                # Lines with no stones come last, as row 0, which is all zeros.
                memset(&self.shapes[at, 0], 0, 4 * sizeof(uint16_t))
                index = 0
                for line in range(4):
                    shape = board.shapes[cell] >> line * 16 & 0xFFFF
                    self.shapes[at, index] = (first_shape + shape) * (shape != 0)
                    index += shape != 0
                self.nearby[at, 0] = NO_MOVE
                if offered[cell]:
                    self.nearby[at, 0] = distance(cell, board.played[board.ply + 1])
                    self.nearby[at, 1] = NEARBY * NEARBY + distance(cell, board.played[board.ply])
                    if cell == choice:
                        self.choices[self.count] = at
                at += 1
        self.count += 1
        self.ends[self.count] = at

    def pool(self, long[::1] batch, float[:, ::1] rows, float[::1] bias):
        """Each position's features, summed over its cells."""
        cdef float[:, ::1] pools = np.empty((batch.shape[0], CHANNELS), np.float32)
        cdef float[CHANNELS] cell, total
        cdef int n, at, i
        for n in range(batch.shape[0]):
            memset(total, 0, sizeof(total))
            for at in range(self.ends[batch[n]], self.ends[batch[n] + 1]):
                add_lines(cell, &rows[0, 0], &bias[0], &self.shapes[at, 0])
                for i in range(CHANNELS):
                    total[i] += cell[i]
            for i in range(CHANNELS):
                pools[n, i] = total[i]
        return np.asarray(pools)

    def policy(self, long[::1] batch, float[:, ::1] rows, float[::1] bias, float[:, ::1] wanted,
               float[::1] nearby, float scale):
        """The mean cross-entropy of the choices, and its scaled gradients for the two weights."""
        cdef float[:, ::1] wanted_gradient = np.zeros((batch.shape[0], CHANNELS), np.float32)
        cdef float[::1] nearby_gradient = np.zeros(nearby.shape[0], np.float32)
        cdef float[::1] weights = self.policy_weights
        cdef float[MAX_MOVES][CHANNELS] cells
        cdef float[MAX_MOVES] odds
        cdef float[CHANNELS] gradient
        cdef float logit, top, total, error, loss = 0, mass = 1e-9
        cdef int n, at, i, first, last, choice
        for n in range(batch.shape[0]):
            first, last = self.ends[batch[n]], self.ends[batch[n] + 1]
            choice = self.choices[batch[n]]
            memset(&self.errors[first], 0, (last - first) * sizeof(float))
            if choice < 0:
                continue
            top, total = -1e9, 0
            for at in range(first, last):
                if self.nearby[at, 0] != NO_MOVE:
                    add_lines(cells[at - first], &rows[0, 0], &bias[0], &self.shapes[at, 0])
                    logit = nearby[self.nearby[at, 0]] + nearby[self.nearby[at, 1]]
                    for i in range(CHANNELS):
                        logit += cells[at - first][i] * wanted[n, i]
                    odds[at - first], top = logit, max(top, logit)
            for at in range(first, last):
                if self.nearby[at, 0] != NO_MOVE:
                    odds[at - first] = expf(max(odds[at - first] - top, <float>-30))
                    total += odds[at - first]
            loss -= weights[batch[n]] * logf(odds[choice - first] / total)
            mass += weights[batch[n]]
            memset(gradient, 0, sizeof(gradient))
            for at in range(first, last):
                if self.nearby[at, 0] != NO_MOVE:
                    error = (odds[at - first] / total - (at == choice)) * weights[batch[n]] * scale
                    self.errors[at] = error
                    nearby_gradient[self.nearby[at, 0]] += error
                    nearby_gradient[self.nearby[at, 1]] += error
                    for i in range(CHANNELS):
                        gradient[i] += error * cells[at - first][i]
            for i in range(CHANNELS):
                wanted_gradient[n, i] = gradient[i]
        return loss / mass, np.asarray(wanted_gradient), np.asarray(nearby_gradient)

    def backward(self, long[::1] batch, float[:, ::1] rows, float[::1] bias, float[:, ::1] wanted,
                 float[:, ::1] pool_gradient):
        """The gradients of the rows and the bias, from the pools' and the latest `policy`."""
        # PyTorch aligns its arrays to cache lines, and NumPy does not.
        cdef float[:, ::1] gradient = torch.zeros(rows.shape[0], CHANNELS).numpy()
        cdef float[CHANNELS] cell, pooled, weights, total
        cdef float *row
        cdef float error
        cdef int n, at, i, line
        memset(total, 0, sizeof(total))
        for n in range(batch.shape[0]):
            for i in range(CHANNELS):
                pooled[i], weights[i] = pool_gradient[n, i], wanted[n, i]
            for at in range(self.ends[batch[n]], self.ends[batch[n] + 1]):
                add_lines(cell, &rows[0, 0], &bias[0], &self.shapes[at, 0])
                error = self.errors[at]
                for i in range(CHANNELS):
                    cell[i] = pooled[i] + error * weights[i] if (cell[i] > 0) & (cell[i] < TOP) else 0
                    total[i] += cell[i]
                for line in range(4):
                    if not self.shapes[at, line]:
                        break
                    row = &gradient[self.shapes[at, line], 0]
                    for i in range(CHANNELS):
                        row[i] += cell[i]
        return np.asarray(gradient), np.array(total, np.float32)
