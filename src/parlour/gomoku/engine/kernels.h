/* The network's arithmetic, written once. simd.h includes it for each instruction set.
 *
 * It is all in integers, so that every set gives the same numbers.
 */

#define CLAMP(v, top) LEAST(MOST(v, SPLAT(0)), SPLAT(top))
#define ROW_OF(shapes, line) \
    ((const int16_t *)(layers + 1) + ((shapes) >> (line) * 16 & 0xFFFF) * ROW)
#define VECTORS(at, width) UNROLLED for (int at = 0; at < (width); at += LANES)

/* Part of what a cell's four lines add up to. */
TARGET ALWAYS_INLINE Shorts NAMED(sum)(const Layers *layers, uint64_t shapes, int at) {
    Shorts straight = ADD(LOAD(ROW_OF(shapes, 0) + at), LOAD(ROW_OF(shapes, 1) + at));
    Shorts slanting = ADD(LOAD(ROW_OF(shapes, 2) + at), LOAD(ROW_OF(shapes, 3) + at));
    return ADD(ADD(straight, slanting), LOAD(layers->bias + at));
}

/* Sums LINES over the whole board. */
TARGET static void NAMED(pool_lines)(const Layers *layers, const Points *points, int16_t *pool) {
    memset(pool, 0, POOLED * sizeof *pool);
    for (int cell = 0; cell < GRID * GRID; cell++)
        if (points->shapes[cell] && points->stones[cell] == points->empty)
            VECTORS(at, LINES) {
                Shorts lines = CLAMP(NAMED(sum)(layers, points->shapes[cell], at), CELL_TOP);
                STORE(pool + at, ADD(LOAD(pool + at), lines));
            }
}

/* The pool's LINES after a move. The first change is the cell that is filled. */
TARGET static void NAMED(follow_move)(const Layers *layers, const int16_t *before, int16_t *after,
                                      const uint64_t *shapes, const uint32_t *swaps, int count) {
    Shorts pool[LINES / LANES];
    VECTORS(at, LINES)
        pool[at / LANES] = SUB(LOAD(before + at), CLAMP(NAMED(sum)(layers, *shapes, at), CELL_TOP));
    for (int n = 1; n < count; n++) VECTORS(at, LINES) {
        Shorts was = NAMED(sum)(layers, shapes[n], at);
        Shorts is = ADD(SUB(was, LOAD(ROW_OF(swaps[n], 1) + at)), LOAD(ROW_OF(swaps[n], 0) + at));
        pool[at / LANES] = ADD(pool[at / LANES], SUB(CLAMP(is, CELL_TOP), CLAMP(was, CELL_TOP)));
    }
    VECTORS(at, LINES) STORE(after + at, pool[at / LANES]);
}

/* A 3x3 convolution of the signals, channel by channel, over a rectangle of cells. */
TARGET ALWAYS_INLINE void NAMED(look_around)(const Layers *layers, Planes *planes, int left,
                                             int right, int top, int bottom) {
#define LEVEL(across) LOAD(cell[across].signal + at)
#define FLANKS(across) ADD(LEVEL(across - GRID), LEVEL(across + GRID))
    /* A row is finished before the next, as the whole rectangle would overflow the cache. */
    for (int row = top; row <= bottom; row++) VECTORS(at, PLANE) {
        Cell *cell = planes->cells + row * GRID + left, *last = cell + right - left;
        Shorts beside = LOAD(layers->beside + at), cornerwise = LOAD(layers->cornerwise + at);
        Shorts pool = LOAD(planes->pool + at), level_before = LEVEL(-1), level = LEVEL(0);
        Shorts flanks_before = FLANKS(-1), flanks = FLANKS(0);
        for (; cell <= last; cell++) {
            Shorts level_after = LEVEL(1), flanks_after = FLANKS(1);
            Shorts heard = ADD(SCALE(ADD(ADD(level_before, level_after), flanks), beside),
                               SCALE(ADD(flanks_before, flanks_after), cornerwise));
            Shorts around = CLAMP(ADD(heard, LOAD(cell->own + at)), CELL_TOP);
            pool = ADD(pool, SUB(around, LOAD(cell->around + at)));
            STORE(cell->around + at, around);
            level_before = level, level = level_after;
            flanks_before = flanks, flanks = flanks_after;
        }
        STORE(planes->pool + at, pool);
    }
}

/* Updates the planes and the pool's AROUND, given every cell that may have changed. */
TARGET static void NAMED(follow_cells)(const Layers *layers, Planes *planes, const Points *points,
                                       int *cells, int count, int16_t *pool) {
    int changed = 0, left = GRID, right = 0, lowest = GRID * GRID, highest = 0;
    for (int n = 0; n < count; n++) { /* Many are as they were, or are listed twice. */
        int cell = cells[changed] = cells[n];
        uint64_t is_empty = points->stones[cell] == points->empty;
        uint64_t shapes = points->shapes[cell] & (0 - is_empty);
        changed += shapes != planes->shapes[cell];
        planes->shapes[cell] = shapes;
    }
    for (int n = 0; n < changed; n++) {
        int cell = cells[n], column = cell & (GRID - 1);
        uint64_t shapes = planes->shapes[cell];
        left = column < left ? column : left, right = column > right ? column : right;
        lowest = cell < lowest ? cell : lowest, highest = cell > highest ? cell : highest;
        /* A cell that sees no stone is silent, so the board's size does not count. */
        Shorts muted = SPLAT((int16_t)(SILENCE * (shapes == 0)));
        VECTORS(at, PLANE) {
            Shorts signal = CLAMP(NAMED(sum)(layers, shapes, SIGNAL + at), SIGNAL_TOP);
            STORE(planes->cells[cell].own + at, SUB(NAMED(sum)(layers, shapes, OWN + at), muted));
            STORE(planes->cells[cell].signal + at, signal);
        }
    }
    int top = lowest / GRID, bottom = highest / GRID, first = points->first, last = points->last;
    NAMED(look_around)(layers, planes, left - (left > first), right + (right < last),
                       top - (top > first), bottom + (bottom < last));
    VECTORS(at, PLANE) STORE(pool + AROUND + at, LOAD(planes->pool + at));
}

/* UNITS outputs of a matrix that has `width`. A flip swaps the halves of each plane of inputs. */
TARGET ALWAYS_INLINE void NAMED(dense)(const int16_t *input, int inputs, int flip,
                                       const int16_t *weights, int width, const int32_t *bias,
                                       int16_t *output, int16_t least) {
    Ints totals[UNITS * 2 / LANES];
    VECTORS(at, UNITS * 2) totals[at / LANES] = LOAD_INTS(bias + at / 2);
    for (int half = 0; half < inputs; half += HALF) {
        const int16_t *from = input + (half ^ flip * HALF), *matrix = weights + half * width;
        EACH(pair, HALF / 2) {
            Shorts both = PAIR(from + pair * 2);
            VECTORS(at, UNITS * 2) totals[at / LANES] =
                ADD_INTS(totals[at / LANES], MADD(both, LOAD(matrix + pair * 2 * width + at)));
        }
    }
    VECTORS(at, UNITS * 2) NARROW(output + at / 2, totals[at / LANES]);
    VECTORS(at, UNITS)
        STORE(output + at, LEAST(MOST(LOAD(output + at), SPLAT(least)), SPLAT(UNIT_TOP)));
}

/* The first hidden layer, which sees the halves of the side to move first. */
TARGET ALWAYS_INLINE void NAMED(overview)(const Layers *layers, const int16_t *pool, int turn,
                                          int16_t *hidden) {
    int16_t input[POOLED];
    VECTORS(at, POOLED) STORE(input + at, LEAST_U(LOAD(pool + at), SPLAT(UNIT_TOP)));
    NAMED(dense)(input, POOLED, turn, layers->first, UNITS, layers->first_bias[turn], hidden, 0);
}

/* The VERDICTS for the side to move, times 1024. */
TARGET static void NAMED(value)(const Layers *layers, const int16_t *pool, int turn,
                                int *verdicts) {
    int16_t first[UNITS], second[UNITS];
    NAMED(overview)(layers, pool, turn, first);
    NAMED(dense)(first, UNITS, 0, layers->second, UNITS, layers->second_bias, second, 0);
    EACH(n, VERDICTS) {
        const int16_t *weights = layers->value + n * UNITS;
        Ints total = MADD(SPLAT(0), SPLAT(0));
        VECTORS(at, UNITS) total = ADD_INTS(total, MADD(LOAD(second + at), LOAD(weights + at)));
        verdicts[n] = (TOTAL(total) + layers->value_bias[n]) >> UNIT_SHIFT;
    }
}

/* Part of a move's ALONG plane: the signals on each of its lines, as far as that shape admits. */
TARGET ALWAYS_INLINE Shorts NAMED(look_along)(const Layers *layers, const Cell *cell,
                                              uint64_t shapes, int at) {
    static const int steps[4] = {1, GRID, GRID + 1, GRID - 1};
    const int16_t *own = shapes ? cell->own : layers->bias + OWN;
    Shorts next[4], sum = LOAD(own + at);
    EACH(line, 4) {
        Shorts heard = next[line] = ADD(LEVEL(steps[line]), LEVEL(-steps[line]));
        UNROLLED for (int n = 2; n <= RAY; n++)
            heard = ADD(heard, ADD(LEVEL(n * steps[line]), LEVEL(-n * steps[line])));
        sum = ADD(sum, SCALE(heard, LOAD(ROW_OF(shapes, line) + GATE + at)));
    }
    sum = ADD(sum, SCALE(ADD(next[0], next[1]), LOAD(layers->beside + at)));
    return ADD(sum, SCALE(ADD(next[2], next[3]), LOAD(layers->cornerwise + at)));
}

/* Adds to each move's logit, times 64: its features, weighted by what the whole board calls for.
 *
 * ALONG is most of the work. AROUND stands in for it in a move that is then `gap` below the best.
 */
TARGET static void NAMED(policy)(const Layers *layers, const Planes *planes, const int16_t *pool,
                                 int turn, const int *moves, int *logits, int count, int gap) {
    int16_t first[UNITS], plane[PLANE], wanted[FEATURES];
    int guesses[GRID * GRID], close[GRID * GRID], close_count = 0, best = INT32_MIN / 2;
    NAMED(overview)(layers, pool, turn, first);
    for (int at = 0; at < FEATURES; at += PLANE) {
        NAMED(dense)(first, UNITS, 0, layers->policy + at * 2, FEATURES, layers->policy_bias + at,
                     plane, -UNIT_TOP);
        EACH(side, 2) memcpy(wanted + at + (side ^ turn) * HALF, plane + side * HALF, HALF * 2);
    }
    VECTORS(at, PLANE)
        STORE(wanted + AROUND + at, ADD(LOAD(wanted + AROUND + at), LOAD(wanted + ALONG + at)));
#define WEIGH(features, at) total = ADD_INTS(total, MADD(features, LOAD(wanted + at)))
    for (int n = 0; n < count; n++) {
        uint64_t shapes = planes->shapes[moves[n]];
        Ints total = MADD(SPLAT(0), SPLAT(0));
        VECTORS(at, LINES) WEIGH(CLAMP(NAMED(sum)(layers, shapes, at), CELL_TOP), at);
        VECTORS(at, PLANE) WEIGH(LOAD(planes->cells[moves[n]].around + at), AROUND + at);
        guesses[n] = TOTAL(total);
        logits[n] += guesses[n] >> UNIT_SHIFT;
        best = logits[n] > best ? logits[n] : best;
    }
    for (int n = 0; n < count; n++) close[close_count] = n, close_count += logits[n] >= best - gap;
    for (const int *n = close; n < close + close_count; n++) {
        const Cell *cell = planes->cells + moves[*n];
        Ints total = MADD(SPLAT(0), SPLAT(0));
        for (int at = 0; at < PLANE; at += LANES) {
            Shorts along = NAMED(look_along)(layers, cell, planes->shapes[moves[*n]], at);
            WEIGH(SUB(CLAMP(along, CELL_TOP), LOAD(cell->around + at)), ALONG + at);
        }
        logits[*n] += ((guesses[*n] + TOTAL(total)) >> UNIT_SHIFT) - (guesses[*n] >> UNIT_SHIFT);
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

static const Kernels NAMED(kernels) = {
    QUOTED(SET),  NAMED(pool_lines), NAMED(follow_move),   NAMED(follow_cells),
    NAMED(value), NAMED(policy),     NAMED(largest_below),
};

#undef SET
#undef TARGET
#undef LANES
#undef Shorts
#undef Ints
#undef LOAD
#undef STORE
#undef SPLAT
#undef PAIR
#undef ADD
#undef SUB
#undef LEAST
#undef LEAST_U
#undef MOST
#undef SCALE
#undef LOAD_INTS
#undef ADD_INTS
#undef MADD
#undef NARROW
#undef TOTAL
