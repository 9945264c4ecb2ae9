# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Turns games into positions to learn from, and runs batches of them through passes.h."""

from engine_constants cimport *
from libc.stdint cimport int64_t, uint8_t, uint16_t
from libc.string cimport memset

from parlour.gomoku.engine.board cimport Board
from parlour.gomoku.engine.moves cimport Moves
from parlour.gomoku.engine.native cimport allocate_bytes, prefetch, release
from training.offers cimport advance, choice_weight, is_forced, offer, start_game, wins_by_fours

from training.records import Effort
from training.rows import rows as numbered_rows


cdef extern from "passes.h":
    enum:
        NOT_OFFERED
        MOST_CELLS

    ctypedef struct Head:
        pass

    ctypedef struct Cell:
        uint16_t place
        uint16_t shapes[4]
        uint8_t nearby[2]
        uint8_t edge, threatens
        uint8_t kinds[2]
        uint8_t reach[4][2]

    ctypedef struct Sample:
        int first, count, view, situation, choice
        float value, value_weight, policy_weight

    ctypedef struct Batch:
        const Head *head
        const float *rows
        const uint16_t *half_of
        Head *head_gradient
        float *row_gradient
        float value_step, policy_step
        double value_loss, value_mass, policy_loss, policy_mass, risk_loss

    void build_rows(float *, int, const int *, const uint8_t *, const float *, const float *)
    void rows_back(float *, int, const int *, const uint8_t *, float *, float *)
    void learn_from(Batch *batch, const Sample *sample, const Cell *cells)


cdef int UNLABELLED = Effort.NONE, QUICK = Effort.QUICK
cdef int QUICK_EVERY = 4  # A quick search mostly repeats the policy, so few are worth its time.


cdef float *floats(array) except NULL:
    if array.dtype != "float32" or not array.flags.c_contiguous:
        raise ValueError("the weights must be contiguous 32-bit floats")
    return <float *><size_t>array.ctypes.data


cdef inline int distance(int cell, int move) noexcept:
    cdef int up = abs((cell >> 5) - (move >> 5)), across = abs((cell & 31) - (move & 31))
    return min(up, NEARBY - 1) * NEARBY + min(across, NEARBY - 1)


cdef inline void note_threats(Cell *cell, Board board) noexcept:
    cdef int black = board.threat[cell.place], white = board.threat[CELLS + cell.place]
    cell.threatens = (black >= MAKES_THREE) + 2 * (white >= MAKES_THREE)
    cell.kinds[0] = black * (MAKES_FIVE + 1) + white
    cell.kinds[1] = white * (MAKES_FIVE + 1) + black


cdef inline void note_reach(Cell *cell, Board board) noexcept:
    cdef int line, colour, ahead, behind
    for line in range(4):
        for colour in range(2):
            ahead = board.patterns.gaps[board.sides[cell.place * 8 + line * 2] * 2 + colour]
            behind = board.patterns.gaps[board.sides[cell.place * 8 + line * 2 + 1] * 2 + colour]
            cell.reach[line][colour] = (ahead & 15) << 4 | behind & 15


cdef class Samples:
    """Positions as lists of the cells that see a stone or may be played."""

    cdef readonly int count, capacity
    cdef int cell_count, quick_count
    cdef Sample *samples
    cdef Cell *cells

    def __init__(self, int capacity):
        self.capacity = capacity
        self.samples = <Sample *>allocate_bytes(capacity * sizeof(Sample))
        self.cells = <Cell *>allocate_bytes(capacity * sizeof(Cell) * MOST_CELLS)
        if not self.samples or not self.cells:
            raise MemoryError

    def __dealloc__(self):
        release(self.samples)
        release(self.cells)

    def clear(self):
        self.count = self.cell_count = 0

    def add_game(self, Moves moves, int first_shape, record, values):
        """Add the searched positions of a game that the network would be asked about."""
        cdef Board board = moves.board
        cdef Sample *sample
        cdef int move, effort, choice, score
        start_game(board, record.size)
        plies = zip(record.moves, record.efforts, record.choices, record.scores, values)
        for move, effort, choice, score, value in plies:
            if effort != UNLABELLED and self.count < self.capacity and not is_forced(board):
                sample = &self.samples[self.count]
                sample.value_weight = not wins_by_fours(moves)
                sample.policy_weight = choice_weight(effort != QUICK, score)
                if effort == QUICK:
                    self.quick_count += 1
                    sample.policy_weight *= 0 if self.quick_count % QUICK_EVERY else QUICK_EVERY
                sample.value, sample.view = value, record.rule * 2 + board.turn
                sample.situation = board.situation()
                if sample.value_weight or sample.policy_weight:
                    self._add_cells(sample, moves, first_shape, choice)
                    self.count += 1
            advance(board, move)

    cdef void _add_cells(self, Sample *sample, Moves moves, int first_shape, int choice):
        cdef Board board = moves.board
        cdef uint8_t[CELLS] offered
        cdef Cell *cell
        cdef int place, index, line, shape, row, count = 0
        cdef bint matters
        memset(offered, 0, CELLS)
        if sample.policy_weight:
            for index in range(offer(moves, 0)):
                offered[moves.cells[index]] = True
        sample.first, sample.choice = self.cell_count, 0
        for row in range(MARGIN, MARGIN + board.size):
            for place in range(row * STRIDE + MARGIN, row * STRIDE + MARGIN + board.size):
                self.cells[sample.first + count].place = place
                matters = (board.shapes[place] | offered[place]) != 0
                count += matters & (board.stone[place] == EMPTY)
        for index in range(count):
            cell = &self.cells[sample.first + index]
            place = cell.place
            for line in range(4):
                cell.shapes[line] = shape = board.shapes[place] >> line * 16 & 0xFFFF
                cell.shapes[line] += first_shape * (shape != 0)
            cell.nearby[0] = distance(place, board.played[1]) | NOT_OFFERED * (1 - offered[place])
            cell.nearby[1] = NEARBY * NEARBY + distance(place, board.played[0])
            cell.edge = board.edge[place]
            note_threats(cell, board)
            if offered[place] or cell.threatens:
                note_reach(cell, board)
            if place == choice and offered[place]:
                sample.choice = index + 1
        sample.count = count
        self.cell_count += count

    def losses(self, const int64_t[::1] numbers, model, gradients=None, float policy_share=0):
        """The mean losses of the value, the policy and the risks.

        Given `gradients`, it adds to them, and counts the policy's loss at `policy_share`.
        """
        rows = numbered_rows()
        cdef const uint16_t[:, ::1] half_of = rows.half_of
        cdef const uint8_t[::1] barren = rows.barren
        cdef const int[:, ::1] parts = rows.parts
        cdef float *table = floats(rows.scratch[0])
        cdef Batch batch
        cdef Py_ssize_t index, part
        if len(model.head) * sizeof(float) != sizeof(Head):
            raise ValueError("model.py and passes.h disagree about the head")
        build_rows(
            table, len(parts), &parts[0, 0], &barren[0], floats(model.lines), floats(model.spatial)
        )
        memset(&batch, 0, sizeof(batch))
        batch.head, batch.rows = <const Head *>floats(model.head), table
        batch.half_of = &half_of[0, 0]
        if gradients is not None:
            batch.head_gradient = <Head *>floats(gradients.head)
            batch.row_gradient = floats(rows.scratch[1])
            batch.value_step = 1.0 / len(numbers)
            batch.policy_step = policy_share * batch.value_step
        for index in range(len(numbers)):
            if index + 1 < len(numbers):
                for part in range(0, self.samples[numbers[index + 1]].count, 5):
                    prefetch(&self.cells[self.samples[numbers[index + 1]].first + part])
            learn_from(&batch, &self.samples[numbers[index]], self.cells)
        if gradients is not None:
            rows_back(
                batch.row_gradient, len(parts), &parts[0, 0], &barren[0],
                floats(gradients.lines), floats(gradients.spatial),
            )
        return (
            batch.value_loss / max(batch.value_mass, 1e-9),
            batch.policy_loss / max(batch.policy_mass, 1e-9),
            batch.risk_loss / max(batch.value_mass, 1e-9),
        )
