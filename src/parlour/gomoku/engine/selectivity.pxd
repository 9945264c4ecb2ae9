cimport cython
from engine_constants cimport *


@cython.locals(margin=int)
cdef int futility_margin(int depth, bint threatened, int fall) noexcept nogil
@cython.locals(change=int)
cdef int extension(int lead, int fall, int rise) noexcept nogil
cdef int principal_extension(int fall, int rise) noexcept nogil
@cython.locals(cost=int)
cdef int move_cost(int threat, bint threatened, int breadth) noexcept nogil
@cython.locals(reduction=int)
cdef int late_reduction(int surprise, int lateness, bint threatened, bint root) noexcept nogil
@cython.locals(most=int)
cdef bint is_unlikely(int surprise, int depth, int reduced, bint threatened) noexcept nogil
cdef int tempered(int score, int beta, int depth) noexcept nogil
