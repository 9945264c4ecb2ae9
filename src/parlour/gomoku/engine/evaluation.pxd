cimport cython
from engine_constants cimport *
from libc.stdint cimport int16_t, uint32_t, uint64_t

from parlour.gomoku.engine.board cimport Board
from parlour.gomoku.engine.network cimport Network


@cython.final
cdef class Evaluation:
    cdef Board board
    cdef Network network
    cdef int16_t[PLIES * CHANNELS] pools
    cdef int16_t[2 * 4 * CELLS] nearby
    cdef int[PLIES * 2] promise
    cdef int[CLASSES] class_worth
    cdef int[THREATS] threat_worth
    cdef uint64_t[CELLS * 4 + 1] root_shapes
    cdef uint32_t[CELLS * 4 + 1] root_swaps

    @cython.locals(seen=uint64_t, shape=uint64_t, count=int)
    cdef void _start(self) noexcept nogil
    cdef void _settle(self) noexcept nogil
    @cython.locals(promise=int)
    cdef void _apply(
        self, int before, int after, const uint64_t *shapes, const uint32_t *swaps, int count
    ) noexcept nogil
    @cython.locals(worth=int)
    cdef int _worth(self, uint64_t shapes, int colour) noexcept nogil
    @cython.locals(score=int, own=int, other=int)
    cpdef int score(self) noexcept nogil
    cdef void rate(self, const int *cells, int *ratings, int count) noexcept nogil
    @cython.locals(cells=int[1], ratings=int[1])
    cpdef int rating(self, int cell)
