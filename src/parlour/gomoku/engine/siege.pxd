cimport cython
from engine_constants cimport *
from libc.stdint cimport uint64_t

from parlour.gomoku.engine.board cimport Board
from parlour.gomoku.engine.budget cimport Budget, spend
from parlour.gomoku.engine.moves cimport Moves
from parlour.gomoku.engine.native cimport depth_of, score_of
from parlour.gomoku.engine.picker cimport Picker
from parlour.gomoku.engine.prover cimport Prover
from parlour.gomoku.engine.search cimport Search
from parlour.gomoku.engine.table cimport Table


@cython.final
cdef class Siege:
    cdef Search search
    cdef Board board
    cdef Moves moves
    cdef Picker picker
    cdef Table table
    cdef Budget budget
    cdef Prover fours
    cdef int attacker, plies, move
    cdef int[CELLS] has_won
    cdef int[SIEGE_PLIES * MAX_MOVES] cells, works, tolls, lengths

    @cython.locals(work=int)
    cpdef int attack(self)
    cdef uint64_t _key(self) noexcept nogil
    cdef int _expand(self, int limit) noexcept nogil
    @cython.locals(best=int, least=int, second=int)
    cdef int _attack(self, int limit) noexcept nogil
    @cython.locals(end=int, hardest=int, most=int, complete=bint)
    cdef int _defend(self, int limit) noexcept nogil
    cdef void _note_longest_defence(self, int end) noexcept nogil
    cdef void _visit(self, int child, int limit) noexcept nogil
    cdef int _generate(self) noexcept nogil
    @cython.locals(end=int)
    cdef int _list_children(self, int generated, int most) noexcept nogil
