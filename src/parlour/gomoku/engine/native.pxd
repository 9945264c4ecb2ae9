from engine_constants cimport MAX_EVALUATION, RISK_STEP
from libc.stdint cimport int64_t, uint64_t


cdef extern from "native.h" nogil:
    int lowest_bit(uint64_t bits)
    void prefetch(const void *address)
    double now()
    void *allocate_bytes "allocate" (size_t size)
    void release(void *memory)
    void wipe(void *memory, size_t size)


cdef inline uint64_t *allocate(size_t size) noexcept nogil:
    return <uint64_t *>allocate_bytes(size)


# A value, kept clear of the scores that stand for wins.
cdef inline int bounded(int value) noexcept nogil:
    return max(-MAX_EVALUATION, min(MAX_EVALUATION, value))


# A table entry, from its lowest bit: bound 2, age 4, move 10, depth 11, score 16, verdict 21.
cdef inline uint64_t pack(
    int bound, int age, int move, int depth, int score, int verdict
) noexcept nogil:
    return (
        bound | age << 2 | move << 6 | depth << 16
        | <uint64_t><unsigned short>score << 27 | <uint64_t>verdict << 43
    )

cdef inline int bound_of(uint64_t entry) noexcept nogil:
    return entry & 3

cdef inline int age_of(uint64_t entry) noexcept nogil:
    return entry >> 2 & 15

cdef inline int move_of(uint64_t entry) noexcept nogil:
    return entry >> 6 & 1023

cdef inline int depth_of(uint64_t entry) noexcept nogil:
    return entry >> 16 & 2047

cdef inline int score_of(uint64_t entry) noexcept nogil:
    return <short>(entry >> 27)

cdef inline int verdict_of(uint64_t entry) noexcept nogil:
    return <int64_t>entry >> 43


# A verdict, from its lowest bit: rise 4 and fall 4, in steps of RISK_STEP, and value 13.
cdef inline int risk_steps(int risk) noexcept nogil:
    return max(0, min(15, (risk + RISK_STEP // 2) // RISK_STEP))

cdef inline int pack_verdict(int value, int fall, int rise) noexcept nogil:
    return value * 256 + risk_steps(fall) * 16 + risk_steps(rise)

cdef inline int value_of(int verdict) noexcept nogil:
    return verdict >> 8

cdef inline int fall_of(int verdict) noexcept nogil:
    return (verdict >> 4 & 15) * RISK_STEP

cdef inline int rise_of(int verdict) noexcept nogil:
    return (verdict & 15) * RISK_STEP
