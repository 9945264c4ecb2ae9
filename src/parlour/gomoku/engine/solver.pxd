cimport cython
from engine_constants cimport *
from libc.math cimport INFINITY as inf, pow
from libc.stdint cimport uint64_t

from parlour.gomoku.engine.board cimport Board
from parlour.gomoku.engine.budget cimport Budget, spend
from parlour.gomoku.engine.chains cimport Chains
from parlour.gomoku.engine.guesses cimport Guesses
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
    cdef Guesses guesses
    cdef ProofTable table
    cdef int attacker
    cdef public bint exhaustive
    cdef Entry[PLIES] path
    cdef Child[PLIES * MAX_MOVES] children
    cdef char[CELLS] marks
    cdef uint64_t[PLIES + 1] precedents

    @cython.locals(fresh=bint, kept=bint)
    cdef void _visit(self, double win_limit, double loss_limit, long long until) noexcept nogil
    @cython.locals(
        best=int, attacking=bint, beyond=bint, end="long long",
        cost=double, least=double, second=double, win=double, loss=double, limit=double,
    )
    cdef void _descend(
        self, double win_limit, double loss_limit, long long until, bint may_leave
    ) noexcept nogil
    @cython.locals(key=uint64_t, work="unsigned int", blocks=bint)
    cdef uint64_t _precedent(self, int cell) noexcept nogil
    @cython.locals(end=int)
    cdef void _recall(self, bint relisted) noexcept nogil
    @cython.locals(attacking=bint, power=int)
    cdef void _learn(self, Child *child, Entry *known) noexcept nogil
    cdef void _settle(self, bint won, int plies, int move) noexcept nogil
    cdef bint _expand(self) noexcept nogil
    @cython.locals(end=int, at=int, useful=bint)
    cdef int _attacks(self) noexcept nogil
    @cython.locals(end=int)
    cdef int _defences(self) noexcept nogil
    cdef int _threat(self) noexcept nogil
    @cython.locals(plies=int, listed=int, cell=int)
    cdef bint _list_overlooked(self) noexcept nogil
    @cython.locals(has_zone=bint, cell=int)
    cdef void _mark_unlisted(self) noexcept nogil
    @cython.locals(count=int, favourite=int)
    cdef void _list(self, int end) noexcept nogil
