cimport cython
from engine_constants cimport *

from parlour.gomoku.engine.board cimport Board, can_make, faces
from parlour.gomoku.engine.moves cimport Moves


@cython.final
cdef class Chains:
    cdef Board board
    cdef Moves moves
    cdef int effort, length, played
    cdef bint wide
    cdef int[PLIES] fours

    cdef int find(self, int effort, bint wide) noexcept nogil
    @cython.locals(plies=int)
    cdef int _extend(self, int step) noexcept nogil
    @cython.locals(end=int, least=int, any_four=bint)
    cdef int _list_fours(self, int step) noexcept nogil
    @cython.locals(line=int)
    cdef bint _follows(self, int cell, int last) noexcept nogil
    @cython.locals(plies=int)
    cdef int _play(self, int step, bint searching) noexcept nogil
    cdef int _block(self) noexcept nogil
    cdef int _plain_win(self) noexcept nogil
    cdef int replay(self, int step) noexcept nogil
    cdef void mark_breakers(self, int step, char *marks) noexcept nogil
    @cython.locals(has_zone=bint, renju=bint)
    cdef bint mark_zone(self, int step, char *marks) noexcept nogil
    cdef void _mark_lines(self, int cell, int least, char *marks) noexcept nogil
    cdef void _mark(self, int end, char *marks) noexcept nogil
