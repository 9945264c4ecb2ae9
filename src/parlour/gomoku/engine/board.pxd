cimport cython
from engine_constants cimport *
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from parlour.gomoku.engine.native cimport lowest_bit
from parlour.gomoku.engine.patterns cimport Patterns


@cython.final
cdef class Board:
    cdef readonly Patterns patterns
    cdef readonly int size, ply, turn, room
    cdef readonly uint64_t key
    cdef int settled
    cdef int[8] steps
    cdef int[8 * 8] facing
    cdef uint64_t[CELLS * 2] zobrist
    cdef uint16_t[CELLS] stone, edge
    cdef uint16_t[CELLS * 8] sides
    cdef uint64_t[CELLS] shapes
    cdef uint32_t[CELLS] tally
    cdef uint16_t[CELLS * 2] threat
    cdef uint64_t[2] census
    cdef uint64_t[THREATS] census_of, forcing_of
    cdef uint64_t[PLIES * 2] earlier_census
    cdef uint32_t[STRIDE] occupied
    cdef uint64_t[STRIDE * 2] forcing
    cdef int[PLIES + 2] played
    cdef int[PLIES + 1] changes_end, retallies_end
    cdef uint32_t[PLIES * CHANGES] changed_side, changed_shape, retallied_cell, retallied_from
    cdef uint64_t[PLIES * CHANGES] changed_from

    @cython.locals(mixed=uint64_t)
    cdef void _make_keys(self, uint64_t seed) noexcept
    @cython.locals(room=int, inside=bint)
    cpdef void clear(self, int size) noexcept
    cdef int _edge_number(self, int cell) noexcept
    cpdef void set_up(self, int cell, int colour) noexcept
    cpdef void begin(self, int turn, int last, int before_last) noexcept
    cpdef void play(self, int cell) noexcept nogil
    cpdef void undo(self) noexcept nogil
    cdef void skip_turn(self) noexcept nogil
    cdef uint64_t move_key(self, int cell) noexcept nogil
    @cython.locals(
        old=uint64_t, shape=uint64_t, change=Py_ssize_t, retally=Py_ssize_t, near=Py_ssize_t,
        at=Py_ssize_t, side=Py_ssize_t, grown=Py_ssize_t, seen=uint64_t, bit=Py_ssize_t,
        black=uint64_t, white=uint64_t, entry=Py_ssize_t,
    )
    cdef void _place(self, int cell, int colour) noexcept nogil
    @cython.locals(bits=uint64_t)
    cdef inline void _retally(self, Py_ssize_t cell, uint32_t tally) noexcept nogil
    @cython.locals(change=Py_ssize_t, entry=Py_ssize_t, at=Py_ssize_t)
    cdef void _lift(self) noexcept nogil
    cpdef int shape_at(self, int cell, int line) noexcept nogil
    cdef int line_class(self, int cell, int line, int colour) noexcept nogil
    @cython.locals(holds=int)
    cpdef int situation(self) noexcept nogil
    cpdef bint is_foul(self, int cell) noexcept nogil
    @cython.locals(threes=int)
    cdef bint has_two_black_threes(self, int cell) noexcept nogil
    cdef bint _is_black_foul(self, int cell) noexcept nogil
    @cython.locals(gap=int)
    cdef bint _is_three(self, int cell, int line) noexcept nogil
    cpdef int threat_at(self, int cell, int colour) noexcept nogil


cdef inline int cells_making(Board board, int colour, int threat) noexcept nogil:
    return board.census[colour] >> (threat - MAKES_THREE) * CENSUS_BITS & (1 << CENSUS_BITS) - 1

# Whether the side to move has a cell with this threat.
cdef inline bint can_make(Board board, int threat) noexcept nogil:
    return cells_making(board, board.turn, threat) > 0

cdef inline bint can_make_at_least(Board board, int threat) noexcept nogil:
    return board.census[board.turn] >> (threat - MAKES_THREE) * CENSUS_BITS != 0

# Whether its opponent has a cell with this threat.
cdef inline bint faces(Board board, int threat) noexcept nogil:
    return cells_making(board, 1 - board.turn, threat) > 0
