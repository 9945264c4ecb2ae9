/* A few vector operations for each instruction set, each followed by kernels.h, which uses them.
 *
 * Shorts holds LANES 16-bit numbers, and Ints half as many of 32 bits. Sums wrap round.
 *   SCALE(a, b)    a * b / 32768, rounded
 *   MOST_U(a, b)   the greater, unsigned
 *   PAIR(x)        two shorts, repeated
 *   MADD(v, a, b)  v plus the products, which are added in adjacent pairs
 *   NARROW(to, v)  stores v >> UNIT_SHIFT as shorts, saturating
 */

#define PASTE(a, b) a##_##b
#define JOIN(a, b) PASTE(a, b)
#define QUOTE(a) #a
#define QUOTED(a) QUOTE(a)
#define NAMED(name) JOIN(name, SET)
#define EACH(i, count) UNROLLED for (int i = 0; i < (count); i++)

static const int32_t NO_TOTALS[16] = {0};

ALWAYS_INLINE int32_t both_shorts(const int16_t *two) {
    int32_t both;
    memcpy(&both, two, sizeof both);
    return both;
}

/* Plain loops. A compiler vectorises them best if it does not unroll them first. */
#define SET portable
#define TARGET
#define LANES 8
typedef struct { int16_t at[LANES]; } PlainShorts;
typedef struct { int32_t at[LANES / 2]; } PlainInts;
#define LANEWISE(Type, name, parameters, lanes, result)          \
    ALWAYS_INLINE Type plain_##name parameters {                 \
        Type v;                                                  \
        ROLLED for (int i = 0; i < lanes; i++) v.at[i] = result; \
        return v;                                                \
    }
#define TWO_SHORTS(name, result) \
    LANEWISE(PlainShorts, name, (PlainShorts a, PlainShorts b), LANES, (int16_t)(result))
LANEWISE(PlainShorts, load, (const int16_t *from), LANES, from[i])
LANEWISE(PlainShorts, splat, (int16_t x), LANES, x)
TWO_SHORTS(add, a.at[i] + b.at[i])
TWO_SHORTS(sub, a.at[i] - b.at[i])
TWO_SHORTS(least, a.at[i] < b.at[i] ? a.at[i] : b.at[i])
TWO_SHORTS(least_u, (uint16_t)a.at[i] < (uint16_t)b.at[i] ? a.at[i] : b.at[i])
TWO_SHORTS(most, a.at[i] > b.at[i] ? a.at[i] : b.at[i])
TWO_SHORTS(most_u, (uint16_t)a.at[i] > (uint16_t)b.at[i] ? a.at[i] : b.at[i])
TWO_SHORTS(scale, (int16_t)(a.at[i] * b.at[i] >> 16) * 2 + /* In halves, to stay in 16 bits. */
                      ((((uint16_t)(a.at[i] * b.at[i]) >> 14) + 1) >> 1))
LANEWISE(PlainInts, load_ints, (const int32_t *from), LANES / 2, from[i])
LANEWISE(PlainInts, add_ints, (PlainInts a, PlainInts b), LANES / 2,
         (int32_t)((uint32_t)a.at[i] + (uint32_t)b.at[i]))
ALWAYS_INLINE PlainInts plain_madd(PlainShorts a, PlainShorts b) {
    int32_t products[LANES];
    PlainInts v;
    ROLLED for (int i = 0; i < LANES; i++) products[i] = a.at[i] * b.at[i];
    ROLLED for (int i = 0; i < LANES / 2; i++) v.at[i] = products[i * 2] + products[i * 2 + 1];
    return v;
}
ALWAYS_INLINE PlainShorts plain_pair(const int16_t *two) {
    int32_t both = both_shorts(two), spread[] = {both, both, both, both};
    PlainShorts v;
    memcpy(&v, spread, sizeof v);
    return v;
}
ALWAYS_INLINE void plain_store(int16_t *to, PlainShorts v) { memcpy(to, &v, sizeof v); }
ALWAYS_INLINE int plain_total(PlainInts v) { return v.at[0] + v.at[1] + v.at[2] + v.at[3]; }
ALWAYS_INLINE void plain_narrow(int16_t *to, PlainInts v) {
    EACH(i, LANES / 2) {
        int32_t x = v.at[i] >> UNIT_SHIFT;
        to[i] = (int16_t)(x < INT16_MIN ? INT16_MIN : x > INT16_MAX ? INT16_MAX : x);
    }
}
#define Shorts PlainShorts
#define Ints PlainInts
#define LOAD plain_load
#define STORE plain_store
#define SPLAT plain_splat
#define PAIR plain_pair
#define ADD plain_add
#define SUB plain_sub
#define LEAST plain_least
#define LEAST_U plain_least_u
#define MOST plain_most
#define MOST_U plain_most_u
#define SCALE plain_scale
#define LOAD_INTS plain_load_ints
#define MADD(v, a, b) plain_add_ints(v, plain_madd(a, b))
#define NARROW plain_narrow
#define TOTAL plain_total
#include "kernels.h"

#if defined(X86_64)
#define SET avx2
#define TARGET USING("avx2")
#define LANES 16
TARGET ALWAYS_INLINE void narrow_avx2(int16_t *to, __m256i v) {
    v = _mm256_srai_epi32(v, UNIT_SHIFT);
    __m128i shorts = _mm_packs_epi32(_mm256_castsi256_si128(v), _mm256_extracti128_si256(v, 1));
    _mm_storeu_si128((__m128i *)to, shorts);
}
TARGET ALWAYS_INLINE int total_avx2(__m256i v) {
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(v), _mm256_extracti128_si256(v, 1));
    half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 0xB1)));
}
#define Shorts __m256i
#define Ints __m256i
#define LOAD(from) _mm256_loadu_si256((const __m256i *)(from))
#define STORE(to, v) _mm256_storeu_si256((__m256i *)(to), v)
#define SPLAT _mm256_set1_epi16
#define PAIR(two) _mm256_set1_epi32(both_shorts(two))
#define ADD _mm256_add_epi16
#define SUB _mm256_sub_epi16
#define LEAST _mm256_min_epi16
#define LEAST_U _mm256_min_epu16
#define MOST _mm256_max_epi16
#define MOST_U _mm256_max_epu16
#define SCALE _mm256_mulhrs_epi16
#define LOAD_INTS LOAD
#define MADD(v, a, b) _mm256_add_epi32(v, _mm256_madd_epi16(a, b))
#define NARROW narrow_avx2
#define TOTAL total_avx2
#include "kernels.h"

#define SET avx512
#define TARGET USING("avx512f,avx512bw,avx512vl")
#define LANES 32
#define Shorts __m512i
#define Ints __m512i
#define LOAD _mm512_loadu_si512
#define STORE _mm512_storeu_si512
#define SPLAT _mm512_set1_epi16
#define PAIR(two) _mm512_set1_epi32(both_shorts(two))
#define ADD _mm512_add_epi16
#define SUB _mm512_sub_epi16
#define LEAST _mm512_min_epi16
#define LEAST_U _mm512_min_epu16
#define MOST _mm512_max_epi16
#define MOST_U _mm512_max_epu16
#define SCALE _mm512_mulhrs_epi16
#define LOAD_INTS LOAD
#define MADD(v, a, b) _mm512_add_epi32(v, _mm512_madd_epi16(a, b))
#define NARROW(to, v) \
    _mm256_storeu_si256((__m256i *)(to), _mm512_cvtsepi32_epi16(_mm512_srai_epi32(v, UNIT_SHIFT)))
#define TOTAL _mm512_reduce_add_epi32
#include "kernels.h"

#elif defined(ARM64)
#define SET neon
#define TARGET
#define LANES 8
/* NEON multiplies and adds in one step, but not in pairs. So each lane keeps a total of its own,
 * and the pairs are added once, at the end. */
typedef struct { int32x4_t low, high; } NeonInts;
ALWAYS_INLINE NeonInts load_ints_neon(const int32_t *from) {
    int32x4_t ints = vld1q_s32(from), zero = vdupq_n_s32(0);
    return (NeonInts){vzip1q_s32(ints, zero), vzip2q_s32(ints, zero)};
}
ALWAYS_INLINE NeonInts madd_neon(NeonInts v, int16x8_t a, int16x8_t b) {
    v.low = vmlal_s16(v.low, vget_low_s16(a), vget_low_s16(b));
    v.high = vmlal_high_s16(v.high, a, b);
    return v;
}
ALWAYS_INLINE int32x4_t pairs_neon(NeonInts v) { return vpaddq_s32(v.low, v.high); }
#define Shorts int16x8_t
#define Ints NeonInts
#define LOAD vld1q_s16
#define STORE vst1q_s16
#define SPLAT vdupq_n_s16
#define PAIR(two) vreinterpretq_s16_s32(vdupq_n_s32(both_shorts(two)))
#define ADD vaddq_s16
#define SUB vsubq_s16
#define LEAST vminq_s16
#define LEAST_U(a, b) \
    vreinterpretq_s16_u16(vminq_u16(vreinterpretq_u16_s16(a), vreinterpretq_u16_s16(b)))
#define MOST vmaxq_s16
#define MOST_U(a, b) \
    vreinterpretq_s16_u16(vmaxq_u16(vreinterpretq_u16_s16(a), vreinterpretq_u16_s16(b)))
#define SCALE vqrdmulhq_s16
#define LOAD_INTS load_ints_neon
#define MADD madd_neon
#define NARROW(to, v) vst1_s16(to, vqshrn_n_s32(pairs_neon(v), UNIT_SHIFT))
#define TOTAL(v) vaddvq_s32(pairs_neon(v))
#include "kernels.h"

#elif defined(WASM_SIMD)
#define SET simd128
#define TARGET
#define LANES 8
ALWAYS_INLINE void narrow_simd128(int16_t *to, v128_t v) {
    v = wasm_i32x4_shr(v, UNIT_SHIFT);
    wasm_v128_store64_lane(to, wasm_i16x8_narrow_i32x4(v, v), 0);
}
ALWAYS_INLINE int total_simd128(v128_t v) {
    v = wasm_i32x4_add(v, wasm_i32x4_shuffle(v, v, 2, 3, 0, 1));
    return wasm_i32x4_extract_lane(wasm_i32x4_add(v, wasm_i32x4_shuffle(v, v, 1, 0, 3, 2)), 0);
}
#define Shorts v128_t
#define Ints v128_t
#define LOAD wasm_v128_load
#define STORE wasm_v128_store
#define SPLAT wasm_i16x8_splat
#define PAIR wasm_v128_load32_splat
#define ADD wasm_i16x8_add
#define SUB wasm_i16x8_sub
#define LEAST wasm_i16x8_min
#define LEAST_U wasm_u16x8_min
#define MOST wasm_i16x8_max
#define MOST_U wasm_u16x8_max
#define SCALE wasm_i16x8_q15mulr_sat
#define LOAD_INTS wasm_v128_load
#define MADD(v, a, b) wasm_i32x4_add(v, wasm_i32x4_dot_i16x8(a, b))
#define NARROW narrow_simd128
#define TOTAL total_simd128
#include "kernels.h"
#endif
