cimport cython
from engine_constants cimport *
from libc.math cimport INFINITY as inf, exp, log, pow

from parlour.gomoku.engine.board cimport Board
from parlour.gomoku.engine.budget cimport Budget, spend
from parlour.gomoku.engine.chains cimport Chains
from parlour.gomoku.engine.moves cimport Moves
from parlour.gomoku.engine.native cimport wipe
from parlour.gomoku.engine.proof_table cimport Child, Entry, ProofTable
from parlour.gomoku.engine.search cimport Search


@cython.final
cdef class Solver:
    cdef Search search
    cdef Board board
    cdef Moves moves
    cdef Budget budget
    cdef Chains chains
    cdef ProofTable table
    cdef int attacker
    cdef public bint exhaustive
    cdef Entry[PLIES] path
    cdef Child[PLIES * MAX_MOVES] children
    cdef int[MAX_MOVES] ratings
    cdef char[CELLS] marks
    cdef int[CELLS] has_won, won_against, won_after

    @cython.locals(fresh=bint)
    cdef void _visit(self, double win_limit, double loss_limit, long long until) noexcept nogil
    @cython.locals(
        best=int, attacking=bint, beyond=bint, end="long long",
        cost=double, least=double, second=double, win=double, loss=double, limit=double,
    )
    cdef void _descend(
        self, double win_limit, double loss_limit, long long until, bint may_leave
    ) noexcept nogil
    cdef void _recall(self) noexcept nogil
    @cython.locals(attacking=bint, power=int)
    cdef void _learn(self, Child *child, Entry *known) noexcept nogil
    cdef void _settle(self, bint won, int plies, int move) noexcept nogil
    cdef bint _expand(self) noexcept nogil
    @cython.locals(end=int, at=int, useful=bint)
    cdef int _attacks(self) noexcept nogil
    @cython.locals(end=int)
    cdef int _defences(self) noexcept nogil
    cdef int _threat(self) noexcept nogil
    @cython.locals(plies=int, listed=int)
    cdef bint _list_overlooked(self) noexcept nogil
    @cython.locals(count=int, top=int, total=double, gloom=double, cost=double, place=int, score=int)
    cdef void _list(self, int end) noexcept nogil
    @cython.locals(four=bint, proof=double, toll=int)
    cdef void _guess(self, Child *child, double surprise, double gloom, bint only) noexcept nogil
