/* The network's arithmetic, in integers, so that every instruction set gives the same numbers.
 *
 * The kernels at the end are written once over a handful of vector operations. This file
 * includes itself once for each instruction set, and the CPU picks among them at run time.
 */
#ifndef PARLOUR_SIMD_H
#define PARLOUR_SIMD_H

#include <stdint.h>
#include <string.h>

/* The same as CHANNELS and HIDDEN in constants.py; the weights' length checks that. */
enum { WIDTH = 64, UNITS = 32, CELL_TOP = 255, UNIT_TOP = 8191, UNIT_SHIFT = 10 };

/* The dense layers. A matrix holds its inputs in pairs: [input / 2][output][input % 2]. */
typedef struct {
    int16_t cell_bias[WIDTH];
    int16_t first[WIDTH * UNITS], second[UNITS * UNITS], policy[UNITS * WIDTH], value[UNITS];
    int32_t first_bias[2][UNITS], second_bias[UNITS], policy_bias[WIDTH], value_bias[16];
    int16_t rows[]; /* WIDTH numbers for each shape. */
} Layers;

typedef struct {
    const char *name;
    void (*update)(const Layers *, const int16_t *, int16_t *, const uint64_t *, const uint32_t *,
                   int);
    int (*value)(const Layers *, const int16_t *, int);
    void (*policy)(const Layers *, const int16_t *, int, const uint64_t *, const int *, int *, int);
    int (*largest_below)(const int *, int, int);
} Kernels;

#define PASTE(a, b) a##_##b
#define JOIN(a, b) PASTE(a, b)
#define QUOTE(a) #a
#define TEXT(a) QUOTE(a)
#define NAMED(name) JOIN(name, SET)
#define EACH(i, count) _Pragma("GCC unroll 16") for (int i = 0; i < (count); i++)

#define SET portable
#define TARGET
#define LANES 8
typedef int16_t Shorts_portable __attribute__((vector_size(16), aligned(2), may_alias));
typedef int32_t Ints_portable __attribute__((vector_size(16), aligned(4), may_alias));
static inline Shorts_portable clamp_portable(Shorts_portable v) {
    Shorts_portable high = v > CELL_TOP;
    return (v & (v > 0) & ~high) | (high & CELL_TOP);
}
static inline Ints_portable madd_portable(Shorts_portable a, Shorts_portable b) {
    Ints_portable x = (Ints_portable)a, y = (Ints_portable)b;
    typedef uint32_t Bits __attribute__((vector_size(16)));
    Ints_portable low_x = (Ints_portable)((Bits)x << 16), low_y = (Ints_portable)((Bits)y << 16);
    return (low_x >> 16) * (low_y >> 16) + (x >> 16) * (y >> 16);
}
#define CLAMP clamp_portable
#define MADD madd_portable
#define TOTAL(v) (v[0] + v[1] + v[2] + v[3])
#include "simd.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define SET avx2
#define TARGET __attribute__((target("avx2")))
#define LANES 16
typedef int16_t Shorts_avx2 __attribute__((vector_size(32), aligned(2), may_alias));
typedef int32_t Ints_avx2 __attribute__((vector_size(32), aligned(4), may_alias));
TARGET static inline int total_avx2(__m256i v) {
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(v), _mm256_extracti128_si256(v, 1));
    half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 0xB1)));
}
#define CLAMP(v) \
    _mm256_min_epi16(_mm256_max_epi16((__m256i)(v), _mm256_setzero_si256()), \
                     _mm256_set1_epi16(CELL_TOP))
#define MADD(a, b) _mm256_madd_epi16((__m256i)(a), (__m256i)(b))
#define TOTAL(v) total_avx2((__m256i)(v))
#include "simd.h"

#define SET avx512
#define TARGET __attribute__((target("avx512f,avx512bw,avx512vl")))
#define LANES 32
typedef int16_t Shorts_avx512 __attribute__((vector_size(64), aligned(2), may_alias));
typedef int32_t Ints_avx512 __attribute__((vector_size(64), aligned(4), may_alias));
#define CLAMP(v) \
    _mm512_min_epi16(_mm512_max_epi16((__m512i)(v), _mm512_setzero_si512()), \
                     _mm512_set1_epi16(CELL_TOP))
#define MADD(a, b) _mm512_madd_epi16((__m512i)(a), (__m512i)(b))
#define TOTAL(v) _mm512_reduce_add_epi32((__m512i)(v))
#include "simd.h"

#elif defined(__aarch64__)
#include <arm_neon.h>

#define SET neon
#define TARGET
#define LANES 8
typedef Shorts_portable Shorts_neon;
typedef Ints_portable Ints_neon;
static inline int32x4_t madd_neon(int16x8_t a, int16x8_t b) {
    return vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
}
#define CLAMP(v) vminq_s16(vmaxq_s16((int16x8_t)(v), vdupq_n_s16(0)), vdupq_n_s16(CELL_TOP))
#define MADD(a, b) madd_neon((int16x8_t)(a), (int16x8_t)(b))
#define TOTAL(v) vaddvq_s32((int32x4_t)(v))
#include "simd.h"
#endif

/* The kernels that this CPU can run, fastest first; NULL past the last. */
static inline const Kernels *usable_kernels(int index) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") && !index--)
        return &kernels_avx512;
    if (__builtin_cpu_supports("avx2") && !index--) return &kernels_avx2;
#elif defined(__aarch64__)
    if (!index--) return &kernels_neon;
#endif
    return index ? NULL : &kernels_portable;
}

#elif defined(SET)

#define Shorts NAMED(Shorts)
#define Ints NAMED(Ints)
#define PARTS (WIDTH / LANES)
#define INLINE TARGET static inline __attribute__((always_inline))
#define ROW(shape) ((const Shorts *)(layers->rows + ((shape) & 0xFFFF) * WIDTH))

/* One part of a cell's features, before clamping: the sum over its four lines. */
INLINE Shorts NAMED(cell)(const Layers *layers, uint64_t shapes, int part) {
    return ((const Shorts *)layers->cell_bias)[part] + ROW(shapes)[part] + ROW(shapes >> 16)[part] +
           ROW(shapes >> 32)[part] + ROW(shapes >> 48)[part];
}

/* The pooled features after a move. The first change is the cell that the stone fills. */
TARGET static void NAMED(update)(const Layers *layers, const int16_t *before, int16_t *after,
                                 const uint64_t *shapes, const uint32_t *swaps, int count) {
    Shorts pool[PARTS];
    EACH(i, PARTS) pool[i] = ((const Shorts *)before)[i] - (Shorts)CLAMP(NAMED(cell)(layers, *shapes, i));
    for (int change = 1; change < count; change++) EACH(i, PARTS) {
        Shorts old = NAMED(cell)(layers, shapes[change], i);
        Shorts new = old - ROW(swaps[change] >> 16)[i] + ROW(swaps[change])[i];
        pool[i] += (Shorts)CLAMP(new) - (Shorts)CLAMP(old);
    }
    EACH(i, PARTS) ((Shorts *)after)[i] = pool[i];
}

INLINE void NAMED(dense)(const int16_t *input, int inputs, const int16_t *weights,
                         const int32_t *bias, int16_t *output, int outputs, int least) {
    Ints sums[WIDTH * 2 / LANES];
    int32_t flat[WIDTH];
    const int parts = outputs * 2 / LANES;
    EACH(i, parts) sums[i] = ((const Ints *)bias)[i];
    EACH(pair, inputs / 2) {
        int32_t both;
        memcpy(&both, input + pair * 2, sizeof both);
        Shorts spread = (Shorts)((Ints){0} + both);
        EACH(i, parts) sums[i] += (Ints)MADD(spread, ((const Shorts *)weights)[pair * parts + i]);
    }
    EACH(i, parts) ((Ints *)flat)[i] = sums[i] >> UNIT_SHIFT;
    for (int i = 0; i < outputs; i++)
        output[i] = flat[i] < least ? least : flat[i] > UNIT_TOP ? UNIT_TOP : flat[i];
}

/* The first hidden layer, which sees the half of the side to move first. */
INLINE void NAMED(overview)(const Layers *layers, const int16_t *pool, int turn, int16_t *hidden) {
    int16_t input[WIDTH];
    EACH(half, 2) {
        const uint16_t *sums = (const uint16_t *)pool + (half ^ turn) * (WIDTH / 2);
        for (int i = 0; i < WIDTH / 2; i++)
            input[half * (WIDTH / 2) + i] = sums[i] > UNIT_TOP ? UNIT_TOP : sums[i];
    }
    NAMED(dense)(input, WIDTH, layers->first, layers->first_bias[turn], hidden, UNITS, 0);
}

/* The log-odds that the side to move wins, times 1024. */
TARGET static int NAMED(value)(const Layers *layers, const int16_t *pool, int turn) {
    int16_t first[UNITS], second[UNITS];
    Ints sum = {0};
    NAMED(overview)(layers, pool, turn, first);
    NAMED(dense)(first, UNITS, layers->second, layers->second_bias, second, UNITS, 0);
    EACH(i, UNITS / LANES) sum += (Ints)MADD(((Shorts *)second)[i], ((const Shorts *)layers->value)[i]);
    return (TOTAL(sum) + layers->value_bias[0]) >> UNIT_SHIFT;
}

/* Each cell's logit, times 64: its features, weighted by what the whole board calls for. */
TARGET static void NAMED(policy)(const Layers *layers, const int16_t *pool, int turn,
                                 const uint64_t *shapes, const int *cells, int *logits, int count) {
    int16_t first[UNITS], wanted[WIDTH];
    Shorts weights[PARTS];
    NAMED(overview)(layers, pool, turn, first);
    NAMED(dense)(first, UNITS, layers->policy, layers->policy_bias, wanted, WIDTH, -UNIT_TOP);
    EACH(i, PARTS) weights[i] = ((Shorts *)wanted)[i ^ turn * (PARTS / 2)];
    for (int move = 0; move < count; move++) {
        Ints sum = {0};
        EACH(i, PARTS) sum += (Ints)MADD(CLAMP(NAMED(cell)(layers, shapes[cells[move]], i)), weights[i]);
        logits[move] = TOTAL(sum) >> 10;
    }
}

/* The largest of some positive keys that lies below a bound, or 0. */
TARGET static int NAMED(largest_below)(const int *keys, int count, int bound) {
    int largest = 0;
    for (int i = 0; i < count; i++) {
        int key = keys[i] & -(keys[i] < bound);
        largest = key > largest ? key : largest;
    }
    return largest;
}

static const Kernels NAMED(kernels) = {TEXT(SET), NAMED(update), NAMED(value), NAMED(policy),
                                       NAMED(largest_below)};

#undef SET
#undef TARGET
#undef LANES
#undef CLAMP
#undef MADD
#undef TOTAL
#endif
