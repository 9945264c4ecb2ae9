/* The network's weights and running sums, and the kernels that this processor can run.
 *
 * Channels come in planes of 32 integers: 16 as Black sees the board, then 16 as White does.
 */
#ifndef PARLOUR_LAYERS_H
#define PARLOUR_LAYERS_H

#include "native.h"

enum { PLANE = 32, HALF = PLANE / 2, UNITS = 32, RAY = 4 };
enum { GRID = 32 }; /* STRIDE in constants.py. */

/* A shape's row, and where its parts begin after the two planes of LINES. */
enum { LINES = 2 * PLANE, OWN = 2 * PLANE, SIGNAL = 3 * PLANE, GATE = 4 * PLANE, ROW = 5 * PLANE };

/* A cell's features are LINES, AROUND and ALONG. The value sums the first two over the board. */
enum { AROUND = 2 * PLANE, ALONG = 3 * PLANE, POOLED = 3 * PLANE, FEATURES = 4 * PLANE };

/* What the value head tells: the log-odds, and how far a search may lower or raise them. */
enum { ODDS, FALL, RISE, VERDICTS };

enum { CELL_TOP = 255, SIGNAL_TOP = 2040, UNIT_TOP = 8191, UNIT_SHIFT = 10 };

/* Taken off `own` where a cell sees no stone, so that its AROUND is 0. */
enum { SILENCE = 20000 };

/* The body of a network's file. A matrix holds its inputs in pairs: [input / 2][output][2]. */
typedef struct {
    int16_t bias[GATE], beside[PLANE], cornerwise[PLANE];
    int16_t first[POOLED * UNITS], second[UNITS * UNITS], policy[UNITS * FEATURES];
    int16_t value[VERDICTS * UNITS];
    int32_t first_bias[2][UNITS], second_bias[UNITS], policy_bias[FEATURES], value_bias[16];
    int16_t nearby[96]; /* By age and distance of the last two moves, padded to a cache line. */
} Layers;               /* A row for each shape follows. */

typedef struct {
    int16_t signal[PLANE], own[PLANE], around[PLANE];
} Cell;

/* The spatial planes of a board, for the shapes last read. */
typedef struct {
    int16_t pool[PLANE]; /* The sum of AROUND. */
    Cell cells[GRID * GRID];
    uint64_t shapes[GRID * GRID];
} Planes;

/* The parts of a Board that the network reads. Its points run from `first` to `last` each way. */
typedef struct {
    const uint64_t *shapes;
    const uint16_t *stones;
    int empty, first, last;
} Points;

typedef struct {
    const char *name;
    void (*pool_lines)(const Layers *, const Points *, int16_t *);
    void (*follow_move)(const Layers *, const int16_t *, int16_t *, const uint64_t *,
                        const uint32_t *, int);
    void (*follow_cells)(const Layers *, Planes *, const Points *, int *, int, int16_t *);
    void (*value)(const Layers *, const int16_t *, int, int *);
    void (*policy)(const Layers *, const Planes *, const int16_t *, int, const int *, int *, int,
                   int);
    int (*largest_below)(const int *, int, int);
} Kernels;

#include "simd.h"

/* The kernels that this processor can run, fastest first; NULL past the last. */
static inline const Kernels *usable_kernels(int index) {
#if defined(X86_64)
    if (has_avx512() && !index--) return &kernels_avx512;
    if (has_avx2() && !index--) return &kernels_avx2;
#elif defined(ARM64)
    if (!index--) return &kernels_neon;
#endif
    return index ? NULL : &kernels_portable;
}

#endif
