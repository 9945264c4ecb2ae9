cimport cython
from engine_constants cimport *
from libc.stdint cimport int16_t, uint16_t, uint32_t, uint64_t


cdef extern from "layers.h" nogil:
    enum:
        ODDS
        FALL
        RISE
        VERDICTS
        SUMMARY
        ROW

    ctypedef struct Head:
        pass

    ctypedef struct Layers:
        Head *heads
        int16_t *nearby

    ctypedef struct Signals:
        pass

    ctypedef struct Points:
        const uint64_t *shapes
        const uint16_t *stones
        const uint16_t *edges
        const uint16_t *threats
        const uint64_t *forcing
        const uint64_t *changed_from
        const uint32_t *changed_side
        const uint32_t *changed_shape
        int empty, first, last

    ctypedef struct Kernels:
        const char *name
        void (*read_board)(const Layers *, Signals *, const Points *, int16_t *) noexcept nogil
        void (*follow_move)(
            const Layers *, Signals *, const Points *, const int16_t *, int16_t *, int, int
        ) noexcept nogil
        void (*undo_changes)(Signals *, int, int) noexcept nogil
        void (*summarise)(
            const Layers *, const Head *, const Signals *, const Points *, int, int16_t *
        ) noexcept nogil
        void (*value)(const Head *, const int16_t *, int *) noexcept nogil
        void (*policy)(
            const Layers *, const Head *, const Signals *, const Points *, const int16_t *,
            int, const int *, int *, int, int,
        ) noexcept nogil
        int (*largest_below)(const int *, int, int) noexcept nogil

    const Kernels *usable_kernels(int index)


@cython.final
cdef class Network:
    cdef const Kernels *kernels
    cdef Layers *layers


@cython.final
cdef class Features:
    cdef Signals *signals
    cdef int16_t *summaries

    cdef int16_t *summary(self, int ply) noexcept nogil
