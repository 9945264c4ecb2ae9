cimport cython
from engine_constants cimport *
from libc.stdint cimport int16_t

from parlour.gomoku.engine.board cimport Board


@cython.final
cdef class Corrections:
    cdef Board board
    cdef int16_t[CONTEXTS * CONTEXT_SLOTS] errors
    cdef int[CONTEXTS] slots

    @cython.locals(total=int)
    cpdef int amount(self) noexcept nogil
    @cython.locals(change=int, slot=int)
    cpdef void learn(self, int error, int depth) noexcept nogil
    @cython.locals(own=int, last=int, lines=int)
    cdef void _locate(self) noexcept nogil
