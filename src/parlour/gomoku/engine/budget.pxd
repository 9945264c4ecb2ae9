cimport cython
from cpython.exc cimport PyErr_CheckSignals

from parlour.gomoku.engine.native cimport now


@cython.final
cdef class Budget:
    cdef readonly long long nodes
    cdef public bint spent
    cdef public object error
    cdef long long node_limit, next_look
    cdef double deadline, next_call
    cdef object stop

    cdef void look(self) noexcept nogil
    cdef void _ask(self) noexcept


cdef inline bint spend(Budget budget, int nodes) noexcept nogil:
    budget.nodes += nodes
    if budget.nodes >= budget.next_look:
        budget.look()
    return budget.spent
