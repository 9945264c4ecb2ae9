cimport cython
from engine_constants cimport *
from libc.stdint cimport int16_t, uint64_t

from parlour.gomoku.engine.board cimport Board, cells_making
from parlour.gomoku.engine.native cimport bounded
from parlour.gomoku.engine.network cimport (
    FALL, ODDS, RISE, VERDICTS, Features, Head, Kernels, Layers, Network, Points
)


@cython.final
cdef class Evaluation:
    cdef readonly Board board
    cdef Network network
    cdef const Kernels *kernels
    cdef Layers *layers
    cdef Features features
    cdef Points points
    cdef readonly int fall, rise
    cdef int[VERDICTS] verdicts
    cdef int root, followed
    cdef public int until_sample
    cdef int sample_length
    cdef int[PLIES] sample_moves
    cdef int[PLIES * CHANGES] changed
    cdef uint64_t[PLIES + 1] summarised
    cdef int16_t[2 * 4 * CELLS] nearby
    cdef int16_t[CELLS * 2] worth
    cdef int[2] promise
    cdef int[CLASSES] class_worth
    cdef int[THREATS] threat_worth

    cdef void _start(self) noexcept nogil
    cdef void _follow_board(self) noexcept nogil
    cdef void _follow_cells(self) noexcept nogil
    cdef void _follow_moves(self) noexcept nogil
    @cython.locals(worth=int)
    cdef void _value_cell(self, int cell) noexcept nogil
    @cython.locals(score=int, own=int, other=int)
    cpdef int score(self) noexcept nogil
    @cython.locals(cell=Py_ssize_t, index=Py_ssize_t)
    cdef void rate(self, const int *cells, int *ratings, int count, int gap) noexcept nogil
    cdef void _count_towards_sample(self) noexcept nogil
    cdef const Head *_head(self) noexcept nogil
    cdef int16_t *_summary(self, const Head *head) noexcept nogil
    cdef int _centre(self, int age) noexcept nogil
    @cython.locals(cells=int[1], ratings=int[1])
    cpdef int rating(self, int cell)
