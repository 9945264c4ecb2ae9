cimport cython
from engine_constants cimport *
from libc.math cimport exp, log

from parlour.gomoku.engine.board cimport Board
from parlour.gomoku.engine.evaluation cimport Evaluation
from parlour.gomoku.engine.moves cimport Moves
from parlour.gomoku.engine.network cimport Kernels, usable_kernels
from parlour.gomoku.engine.shortlists cimport Shortlists


@cython.final
cdef class Picker:
    cdef Board board
    cdef Moves moves
    cdef Evaluation evaluation
    cdef Shortlists shortlists
    cdef const Kernels *kernels
    cdef int[PLIES * MAX_MOVES] keys
    cdef int[PLIES] count, bound, total, breadth, killer
    cdef int[CELLS * 2] history
    cdef int[8 * NAT + 1] likelihood

    cdef void start(self) noexcept nogil
    cdef void prepare(self, int end) noexcept nogil
    @cython.locals(count=int)
    cdef void shortlist(self, int end) noexcept nogil
    cdef bint recall(self) noexcept nogil
    @cython.locals(best=int, mass=int, rating=int)
    cdef void _order(self, int count) noexcept nogil
    cdef int next_move(self) noexcept nogil
    cdef int surprise(self) noexcept nogil
    cdef void reward(self, int move, int depth) noexcept nogil
    cdef void _learn(self, int move, int change) noexcept nogil
