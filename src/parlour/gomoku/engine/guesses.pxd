cimport cython
from engine_constants cimport *
from libc.math cimport exp, log

from parlour.gomoku.engine.board cimport Board
from parlour.gomoku.engine.evaluation cimport Evaluation
from parlour.gomoku.engine.proof_table cimport Child


@cython.final
cdef class Guesses:
    cdef Board board
    cdef Evaluation evaluation
    cdef int attacker
    cdef int[MAX_MOVES] ratings
    cdef float[2 * MOST_EXPONENT + 1] powers
    cdef int[CELLS] has_won, won_against, won_after

    cdef void note_win(self, int attack) noexcept nogil
    @cython.locals(top=int, score=int, total=double, gloom=double, surprise=double)
    cdef void fill_all(self, Child *children, int *cells, int count, int favourite) noexcept nogil
    cdef int _doubt(self, int attack) noexcept nogil
    @cython.locals(four=bint, quiet=bint, proof=double, toll=int)
    cdef void fill(
        self, Child *child, int cell, double surprise, double gloom, bint only
    ) noexcept nogil
    cdef double _exp(self, double hundredths) noexcept nogil
