cimport cython
from engine_constants cimport *
from libc.stdint cimport int16_t, uint16_t, uint32_t, uint64_t


cdef extern from "layers.h" nogil:
    enum:
        ODDS
        FALL
        RISE
        VERDICTS
        POOLED
        ROW

    ctypedef struct Layers:
        int16_t *nearby

    ctypedef struct Planes:
        uint64_t shapes[CELLS]

    ctypedef struct Points:
        const uint64_t *shapes
        const uint16_t *stones
        int empty, first, last

    ctypedef struct Kernels:
        const char *name
        void (*pool_lines)(const Layers *, const Points *, int16_t *) noexcept nogil
        void (*follow_move)(
            const Layers *, const int16_t *, int16_t *, const uint64_t *, const uint32_t *, int
        ) noexcept nogil
        void (*follow_cells)(
            const Layers *, Planes *, const Points *, int *, int, int16_t *
        ) noexcept nogil
        void (*value)(const Layers *, const int16_t *, int, int *) noexcept nogil
        void (*policy)(
            const Layers *, const Planes *, const int16_t *, int, const int *, int *, int, int
        ) noexcept nogil
        int (*largest_below)(const int *, int, int) noexcept nogil

    const Kernels *usable_kernels(int index)


@cython.final
cdef class Network:
    cdef const Kernels *kernels
    cdef Layers *layers


@cython.final
cdef class Features:
    cdef Planes *planes
    cdef int16_t *pools

    cdef int16_t *pool(self, int ply) noexcept nogil
    cdef void clear(self) noexcept nogil
