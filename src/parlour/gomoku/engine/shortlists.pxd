cimport cython
from engine_constants cimport *
from libc.stdint cimport uint16_t, uint64_t

from parlour.gomoku.engine.native cimport allocate, prefetch, release, wipe


cdef struct Shortlist:
    uint64_t key
    uint16_t count
    uint16_t[SHORTLIST_MOVES] moves  # How far it is rated below the best, above ten bits of cell.


cdef inline Shortlist *allocate_shortlists(size_t count) noexcept:
    return <Shortlist *>allocate(count * sizeof(Shortlist))


@cython.final
cdef class Shortlists:
    cdef Shortlist *lists

    cdef void expect(self, uint64_t key) noexcept nogil
    @cython.locals(count=int, index=int)
    cdef int fetch(self, uint64_t key, int *cells, int *ratings) noexcept nogil
    @cython.locals(best=int, least=int, kept=int, gap=int, index=int)
    cdef void store(self, uint64_t key, int *cells, int *ratings, int count) noexcept nogil
