cimport cython
from engine_constants cimport *


@cython.final
cdef class Patterns:
    cdef readonly int reach
    cdef readonly bint renju, caro
    cdef readonly list sides, shapes
    cdef bint[2] exact
    cdef unsigned char[MAX_SIDES * 16] after
    cdef unsigned char[MAX_SIDES] empties
    cdef unsigned char[MAX_SIDES * 2] run, closed, gaps
    cdef unsigned char[MAX_SIDES * MAX_SIDES * 2] known
    cdef unsigned short[MAX_SIDES * MAX_SIDES] shape_of
    cdef unsigned char[MAX_SHAPES * 2] class_of
    cdef unsigned int[MAX_SHAPES] tally_of
    cdef unsigned char[TALLIES * 2] threat_of

    @cython.locals(left=int, right=int, black=int, white=int, shape=int, side=int)
    cdef list _number_shapes(self)
    cdef int _classify(self, int left, int right, int colour) noexcept
    @cython.locals(best=int, can_foul=bint)
    cdef int _derive(self, int left, int right, int colour) noexcept
    cdef bint _wins(self, int left, int right, int colour) noexcept
    @cython.locals(fives=int)
    cdef int _count_fives(self, int left, int right, int colour) noexcept
    cdef bint _can_block(self, int left, int right, int colour) noexcept


@cython.locals(tally=int)
cdef int _tally(int line_class) noexcept
cdef int _threat(int tally, bint can_foul) noexcept
