cimport cython
from engine_constants cimport *
from libc.math cimport log
from libc.stdint cimport uint64_t

from parlour.gomoku.engine.board cimport Board, can_make, faces
from parlour.gomoku.engine.budget cimport Budget, spend
from parlour.gomoku.engine.corrections cimport Corrections
from parlour.gomoku.engine.evaluation cimport Evaluation
from parlour.gomoku.engine.moves cimport Moves
from parlour.gomoku.engine.native cimport (
    bound_of, bounded, depth_of, fall_of, move_of, pack_verdict, rise_of, score_of, value_of,
    verdict_of,
)
from parlour.gomoku.engine.picker cimport Picker
from parlour.gomoku.engine.selectivity cimport (
    extension, futility_margin, is_unlikely, late_reduction, move_cost, principal_extension,
    tempered,
)
from parlour.gomoku.engine.table cimport Table


@cython.final
cdef class Search:
    cdef readonly Board board
    cdef readonly Moves moves
    cdef readonly Evaluation evaluation
    cdef readonly Picker picker
    cdef Corrections corrections
    cdef public Budget budget
    cdef readonly Table table
    cdef public bint thorough
    cdef bint[CELLS] barred
    cdef short[PLIES * PLIES] lines
    cdef int[PLIES] line_length, ceiling
    cdef int[MAX_MOVES] logarithm

    @cython.locals(score=int)
    cpdef int root(self, int depth, int alpha, int beta, int hint)
    @cython.locals(
        standing=int, value=int, verdict=int, searched=int, asked=int, unseen=int, score=int,
        bound=int, principal=bint, selective=bint, proof=bint, useful=bint, deep=bint,
        threatened=bint, is_new=bint,
    )
    cdef int _node(self, int depth, int alpha, int beta) noexcept nogil
    @cython.locals(value=int, verdict=int)
    cdef int _ask_network(self) noexcept nogil
    @cython.locals(erred=bint)
    cdef void _learn(self, int value, int score, int alpha, int beta, int depth) noexcept nogil
    @cython.locals(best=int)
    cdef int _forced(self, int depth, int alpha, int beta) noexcept nogil
    @cython.locals(plies=int)
    cdef int _horizon(self, int standing, int verdict, int beta) noexcept nogil
    @cython.locals(
        best=int, tried=int, stage=int, cost=int, breadth=int, move=int, score=int, threatened=bint
    )
    cdef int _branch(self, int depth, int alpha, int beta, int hint) noexcept nogil
    cdef bint _allowed(self, int move) noexcept nogil
    @cython.locals(end=int, holds=bint)
    cdef int _next_stage(self, int stage, int depth, int best, bint threatened) noexcept nogil
    cdef int _urgent_root_moves(self, bint threatened) noexcept nogil
    cdef int _reduction(self, int depth, int tried, bint threatened) noexcept nogil
    cdef bint _is_hopeless(self, int depth, int reduced, int best, bint threatened) noexcept nogil
    @cython.locals(score=int, principal=bint)
    cdef int _try(
        self, int move, int depth, int reduction, int alpha, int beta, bint first
    ) noexcept nogil
    cdef void _extend_line(self, int move) noexcept nogil


cdef int _shifted(int score, int plies) noexcept nogil
