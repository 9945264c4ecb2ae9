cimport cython
from engine_constants cimport *
from libc.stdint cimport uint64_t

from parlour.gomoku.engine.board cimport Board
from parlour.gomoku.engine.budget cimport Budget, spend
from parlour.gomoku.engine.moves cimport Moves
from parlour.gomoku.engine.native cimport depth_of, evaluation_of, score_of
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
    cdef int attacker, win, loss, plies, move
    cdef int[PLIES * MAX_MOVES] cells, wins, losses, lengths, tolls

    cpdef int attack(self)
    cdef uint64_t _key(self) noexcept nogil
    @cython.locals(end=int, best=int, second=int, total=int, least=int, work=int, widened=bint, attacking=bint)
    cdef void _expand(self, int win_limit, int loss_limit) noexcept nogil
    @cython.locals(plies=int, move=int)
    cdef void _conclude_from(self, int end, int best, int win, int loss) noexcept nogil
    @cython.locals(proven=bint)
    cdef void _conclude(self, int win, int loss, int plies, int move) noexcept nogil
    @cython.locals(plies=int, attacking=bint)
    cdef int _generate(self) noexcept nogil
    @cython.locals(end=int, move=int, key=uint64_t, attacking=bint)
    cdef int _list_children(self, int generated, int most) noexcept nogil
    cdef bint _is_quiet(self) noexcept nogil
    cdef void _visit(self, int child, int win_limit, int loss_limit) noexcept nogil
