cimport cython
from engine_constants cimport *
from libc.stdint cimport int16_t, uint32_t, uint64_t


cdef extern from "simd.h" nogil:
    ctypedef struct Layers:
        pass

    ctypedef struct Kernels:
        const char *name
        void (*update)(
            const Layers *, const int16_t *, int16_t *, const uint64_t *, const uint32_t *, int
        ) noexcept nogil
        int (*value)(const Layers *, const int16_t *, int) noexcept nogil
        void (*policy)(
            const Layers *, const int16_t *, int, const uint64_t *, const int *, int *, int
        ) noexcept nogil
        int (*largest_below)(const int *, int, int) noexcept nogil

    const Kernels *usable_kernels(int index)


@cython.final
cdef class Network:
    cdef const Kernels *kernels
    cdef Layers *layers
    cdef int16_t[2 * NEARBY * NEARBY] nearby
