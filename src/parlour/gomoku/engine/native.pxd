from libc.stdint cimport uint32_t, uint64_t


cdef extern from "native.h" nogil:
    int lowest_bit(uint32_t bits)
    void prefetch(const void *address)
    double now()
    void *allocate_bytes "allocate" (size_t size)
    void release(void *memory)
    void wipe(void *memory, size_t size)


cdef inline uint64_t *allocate(size_t size) noexcept nogil:
    return <uint64_t *>allocate_bytes(size)


# A table entry, from its lowest bit: bound 2, age 6, move 10, depth 14, score 16, evaluation 16.
cdef inline uint64_t pack(
    int bound, int age, int move, int depth, int score, int evaluation
) noexcept nogil:
    return (
        bound | age << 2 | move << 8 | <uint64_t>depth << 18
        | <uint64_t><unsigned short>score << 32 | <uint64_t><unsigned short>evaluation << 48
    )

cdef inline int bound_of(uint64_t entry) noexcept nogil:
    return entry & 3

cdef inline int age_of(uint64_t entry) noexcept nogil:
    return entry >> 2 & 63

cdef inline int move_of(uint64_t entry) noexcept nogil:
    return entry >> 8 & 1023

cdef inline int depth_of(uint64_t entry) noexcept nogil:
    return entry >> 18 & 16383

cdef inline int score_of(uint64_t entry) noexcept nogil:
    return <short>(entry >> 32)

cdef inline int evaluation_of(uint64_t entry) noexcept nogil:
    return <short>(entry >> 48)
