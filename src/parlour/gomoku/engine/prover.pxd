cimport cython
from engine_constants cimport *
from libc.stdint cimport uint64_t

from parlour.gomoku.engine.board cimport Board, can_make, faces
from parlour.gomoku.engine.budget cimport Budget, spend
from parlour.gomoku.engine.moves cimport Moves
from parlour.gomoku.engine.native cimport depth_of, move_of, score_of
from parlour.gomoku.engine.search cimport Search
from parlour.gomoku.engine.table cimport Table


@cython.final
cdef class Prover:
    cdef Search search
    cdef Board board
    cdef Moves moves
    cdef Table table
    cdef Budget budget
    cdef bint threes, cut_short
    cdef int winner
    cdef int[CELLS] refutation

    @cython.locals(plies=int)
    cpdef int attack(self, int moves_left)
    @cython.locals(plies=int, move=int, free=bint)
    cdef int find(self, int moves_left) noexcept nogil
    cdef uint64_t _key(self) noexcept nogil
    cdef bint _has_failed(self, uint64_t entry, int moves_left) noexcept nogil
    @cython.locals(kept=int, move=int)
    cdef int _without_failures(self, int end, int moves_left) noexcept nogil
    cdef uint64_t _key_after(self, int attack) noexcept nogil
    cdef int _attacks(self, int moves_left) noexcept nogil
    @cython.locals(best=int, best_worth=int, cell=int, linked=bint)
    cdef void _bring_best_first(self, int start, int end) noexcept nogil
    @cython.locals(longest=int)
    cdef int _defend(self, int moves_left) noexcept nogil
