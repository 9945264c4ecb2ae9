/* The few things that Python cannot spell. */
#ifndef PARLOUR_NATIVE_H
#define PARLOUR_NATIVE_H

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

#define lowest_bit __builtin_ctz
#define prefetch __builtin_prefetch
#define release free
#define wipe(memory, size) memset(memory, 0, size)

static inline double now(void) {
    struct timespec moment;
    clock_gettime(CLOCK_MONOTONIC, &moment);
    return moment.tv_sec + moment.tv_nsec * 1e-9;
}

/* Aligned for SIMD, and for huge pages, which spare a hash table most of its TLB misses. */
static inline void *allocate(size_t size) {
    const size_t huge_page = 2 << 20;
    void *memory;
    if (posix_memalign(&memory, size >= huge_page ? huge_page : 64, size)) return NULL;
#ifdef MADV_HUGEPAGE
    if (size >= huge_page) madvise(memory, size, MADV_HUGEPAGE);
#endif
    return memory;
}

#endif
