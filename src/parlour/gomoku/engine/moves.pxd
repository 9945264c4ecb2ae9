cimport cython
from engine_constants cimport *
from libc.stdint cimport uint32_t

from parlour.gomoku.engine.board cimport Board, can_make, cells_making, faces
from parlour.gomoku.engine.native cimport lowest_bit


@cython.final
cdef class Moves:
    cdef readonly Board board
    cdef int effort, winner
    cdef int[PLIES * MAX_MOVES] cells

    @cython.locals(bits=uint32_t)
    cdef int threats(self, int end, int colour, int least) noexcept nogil
    @cython.locals(bits=uint32_t)
    cdef int threes(self, int end) noexcept nogil
    cdef int blocks(self, int end) noexcept nogil
    cdef int defences(self, int end) noexcept nogil
    cdef bint is_pressed(self) noexcept nogil
    cdef int replies(self, int end) noexcept nogil
    @cython.locals(tried=int, target=int)
    cdef int _answers(self, int end, int threat) noexcept nogil
    @cython.locals(direction=int)
    cdef bint _stops(self, int cell, int target, int threat) noexcept nogil
    @cython.locals(bits=uint32_t, inside=uint32_t, one=uint32_t, two=uint32_t, three=uint32_t)
    cdef int candidates(self, int end, bint remote) noexcept nogil
    @cython.locals(end=int)
    cdef int chain_of_fours(self, bint first) noexcept nogil
    @cython.locals(plies=int)
    cdef int _after_four(self) noexcept nogil
    cdef int _counter_four(self) noexcept nogil
