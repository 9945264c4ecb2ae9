/* The network's weights and running sums, and the kernels that this processor can run.
 *
 * Channels come in planes of 32 integers: 16 as Black sees the board, then 16 as White does.
 */
#ifndef PARLOUR_LAYERS_H
#define PARLOUR_LAYERS_H

#include "native.h"

enum { PLANE = 32, HALF = PLANE / 2, UNITS = 32, FIRST = 2 * UNITS, RAY = 4, RINGS = 4 };

/* By constants.py: STRIDE, PLIES * CHANGES, the threats up to MAKES_FIVE, the pairs of distances
 * up to EDGE_SIGHT, MAKES_THREE, the threats from that to MAKES_WIN, and SITUATIONS. */
enum { GRID = 32, JOURNAL = 256 * 41, THREAT_KINDS = 9, EDGES = 15 };
enum { LEAST_THREAT = 2, RANKS = 6, HEADS = 9 };

/* A shape's row, and where its parts begin after the two planes of LINES. */
enum { LINES = 2 * PLANE, OWN = 2 * PLANE, SIGNAL = 3 * PLANE, GATE = 4 * PLANE, ROW = 5 * PLANE };

/* A move's features are LINES and ALONG. */
enum { ALONG = 2 * PLANE, FEATURES = 3 * PLANE };

/* A board's pool is the sum of LINES, then the sum and the peak of the prospects of the side to
 * move, and then those of the other side. A prospect fills a plane. */
enum { SUMMED = 2 * PLANE, PEAK = 3 * PLANE, WAITING = 2 * PLANE, POOLED = 6 * PLANE };

/* Each ply keeps a summary: the sum of LINES, and the first layer's units. */
enum { SUMMARY = LINES + FIRST };

/* What the value head tells: the log-odds, and how far a search may lower or raise them. */
enum { ODDS, FALL, RISE, VERDICTS };

enum { CELL_TOP = 255, SIGNAL_TOP = 4080, UNIT_TOP = 8191, UNIT_SHIFT = 10 };

/* Taken off the logit of a move that is not rated exactly. */
enum { DISMISSAL = 1 << 14 };

/* The layers that read the pool. A matrix holds its inputs in pairs: [input / 2][output][2]. */
typedef struct {
    int16_t first[FIRST / UNITS][POOLED * UNITS], second[FIRST * UNITS], policy[FIRST * FEATURES];
    int16_t value[VERDICTS * UNITS];
    int32_t first_bias[2][FIRST], second_bias[UNITS], policy_bias[FEATURES], value_bias[16];
} Head;

/* The body of a network's file. */
typedef struct {
    int16_t bias[EDGES][GATE], rings[RINGS][PLANE];
    int16_t prospect[2][RANKS][PLANE * PLANE]; /* By whether the threat must wait, and its rank. */
    int32_t prospect_bias[2][THREAT_KINDS * THREAT_KINDS][PLANE];
    Head heads[HEADS];  /* By the situation of the side to move. */
    int16_t nearby[96]; /* By age and distance of the last two moves, padded to a cache line. */
} Layers;               /* A row for each shape follows. */

/* What each cell tells its neighbours, and what each change in the board's journal replaced. */
typedef struct {
    int16_t cells[GRID * GRID][PLANE];
    int16_t replaced[JOURNAL][PLANE];
    int replaced_cell[JOURNAL];
} Signals;

/* The parts of a Board that the network reads. Its points run from `first` to `last` each way. */
typedef struct {
    const uint64_t *shapes, *forcing, *changed_from;
    const uint16_t *stones, *edges, *threats;
    const uint32_t *changed_side, *changed_shape;
    int empty, first, last;
} Points;

typedef struct {
    const char *name;
    void (*read_board)(const Layers *, Signals *, const Points *, int16_t *);
    void (*follow_move)(const Layers *, Signals *, const Points *, const int16_t *, int16_t *, int,
                        int);
    void (*undo_changes)(Signals *, int, int);
    void (*summarise)(const Layers *, const Head *, const Signals *, const Points *, int,
                      int16_t *);
    void (*value)(const Head *, const int16_t *, int *);
    void (*policy)(const Layers *, const Head *, const Signals *, const Points *, const int16_t *,
                   int, const int *, int *, int, int);
    int (*largest_below)(const int *, int, int);
} Kernels;

/* By colour: a stone's signal. It is -1 in the other colour's half, whose lines it cuts. */
#define CUT -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1
static const int16_t STONE_SIGNALS[2][PLANE] = {{[HALF] = CUT}, {CUT}};

/* Lists the moves that make an open three or better, as colour * GRID * GRID + cell. */
static inline int list_threats(const Points *points, int *threats) {
    uint32_t bits[2 * GRID];
    int starts[2 * GRID], rows = 0, count = 0;
    for (int colour = 0; colour < 2; colour++)
        for (int row = colour * GRID + points->first; row <= colour * GRID + points->last; row++) {
            bits[rows] = (uint32_t)points->forcing[row], starts[rows] = row * GRID;
            rows += points->forcing[row] != 0;
        }
    bits[rows] = 0;
    /* This is one loop without branches, since the end of each row would be mispredicted. */
    uint32_t left = bits[0];
    for (int row = 0; row < rows;) {
        uint32_t next = bits[row + 1];
        threats[count++] = starts[row] + lowest_bit(left);
        left &= left - 1;
        row += !left;
        left |= next & -(uint32_t)!left;
    }
    return count;
}

#include "simd.h"

/* The kernels that this processor can run, fastest first; NULL past the last. */
static inline const Kernels *usable_kernels(int index) {
#if defined(X86_64)
    if (has_avx512() && !index--) return &kernels_avx512;
    if (has_avx2() && !index--) return &kernels_avx2;
#elif defined(ARM64)
    if (!index--) return &kernels_neon;
#elif defined(WASM_SIMD)
    if (!index--) return &kernels_simd128;
#endif
    return index ? NULL : &kernels_portable;
}

#endif
