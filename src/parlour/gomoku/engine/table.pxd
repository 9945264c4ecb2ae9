cimport cython
from engine_constants cimport *
from libc.stdint cimport uint64_t

from parlour.gomoku.engine.native cimport *


@cython.final
cdef class Table:
    cdef uint64_t *words
    cdef uint64_t buckets
    cdef readonly int age

    cdef uint64_t _bucket(self, uint64_t key) noexcept nogil
    cdef void expect(self, uint64_t key) noexcept nogil
    cdef uint64_t find(self, uint64_t key) noexcept nogil
    @cython.locals(entry=uint64_t, slot=uint64_t, victim=uint64_t, worth=int, least=int)
    cdef void store(
        self, uint64_t key, int move, int score, int verdict, int depth, int bound
    ) noexcept nogil
