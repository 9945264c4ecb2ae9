/* The network's arithmetic, written once. simd.h includes it for each instruction set.
 *
 * It is all in integers, so that every set gives the same numbers.
 */

#define CLAMP(v, top) LEAST(MOST(v, SPLAT(0)), SPLAT(top))
#define ROW_OF(shapes, line) \
    ((const int16_t *)(layers + 1) + ((shapes) >> (line) * 16 & 0xFFFF) * ROW)
#define VECTORS(at, width) UNROLLED for (int at = 0; at < (width); at += LANES)

/* Part of the sum of a cell's bias, which depends on the edges, and of all rows but the first. */
TARGET ALWAYS_INLINE Shorts NAMED(sum_of_three)(const Layers *layers, uint64_t shapes, int edge,
                                                int at) {
    Shorts two = ADD(LOAD(ROW_OF(shapes, 2) + at), LOAD(ROW_OF(shapes, 3) + at));
    return ADD(two, ADD(LOAD(ROW_OF(shapes, 1) + at), LOAD(layers->bias[edge] + at)));
}

TARGET ALWAYS_INLINE Shorts NAMED(sum)(const Layers *layers, uint64_t shapes, int edge, int at) {
    return ADD(NAMED(sum_of_three)(layers, shapes, edge, at), LOAD(ROW_OF(shapes, 0) + at));
}

#define SUM_AT(cell, at) NAMED(sum)(layers, points->shapes[cell], points->edges[cell], at)

/* Works out the signals and the sum of LINES from nothing. */
TARGET static void NAMED(read_board)(const Layers *layers, Signals *signals, const Points *points,
                                     int16_t *pool) {
    memset(pool, 0, LINES * sizeof *pool);
    memset(signals->cells, 0, sizeof signals->cells);
    for (int cell = 0; cell < GRID * GRID; cell++)
        if (points->stones[cell] < points->empty)
            memcpy(signals->cells + cell, STONE_SIGNALS + points->stones[cell], PLANE * 2);
        else if (points->shapes[cell] && points->stones[cell] == points->empty) {
            VECTORS(at, LINES)
                STORE(pool + at, ADD(LOAD(pool + at), CLAMP(SUM_AT(cell, at), CELL_TOP)));
            VECTORS(at, PLANE)
                STORE(signals->cells[cell] + at, CLAMP(SUM_AT(cell, SIGNAL + at), SIGNAL_TOP));
        }
}

/* Notes what a change of the journal is about to replace, and returns the signal to overwrite. */
TARGET ALWAYS_INLINE int16_t *NAMED(replaced)(Signals *signals, int change, int cell) {
    signals->replaced_cell[change] = cell;
    VECTORS(at, PLANE) STORE(signals->replaced[change] + at, LOAD(signals->cells[cell] + at));
    return signals->cells[cell];
}

/* Follows one move's part of the journal, whose first change fills a cell. */
TARGET static void NAMED(follow_move)(const Layers *layers, Signals *signals, const Points *points,
                                      const int16_t *before, int16_t *after, int first, int end) {
    const uint64_t *shapes = points->changed_from;
    const uint32_t *sides = points->changed_side, *swaps = points->changed_shape;
    int cell = sides[first] >> 19;
    Shorts pool[LINES / LANES];
    memcpy(NAMED(replaced)(signals, first, cell), STONE_SIGNALS[points->stones[cell]],
           sizeof *STONE_SIGNALS);
    VECTORS(at, LINES) {
        Shorts was = NAMED(sum)(layers, shapes[first], points->edges[cell], at);
        pool[at / LANES] = SUB(LOAD(before + at), CLAMP(was, CELL_TOP));
    }
    for (int n = first + 1; n < end; n++) {
        /* Turned so that the line that changes comes first, and the other three are summed once. */
        int shift = (sides[n] >> 16 & 6) * 8, edge = points->edges[cell = sides[n] >> 19];
        uint64_t turned = shapes[n] >> shift | shapes[n] << (-shift & 63);
        const int16_t *old_row = ROW_OF(turned, 0), *new_row = ROW_OF(swaps[n], 0);
        Shorts signal[PLANE / LANES];
        VECTORS(at, LINES) {
            Shorts rest = NAMED(sum_of_three)(layers, turned, edge, at);
            Shorts was = CLAMP(ADD(rest, LOAD(old_row + at)), CELL_TOP);
            Shorts is = CLAMP(ADD(rest, LOAD(new_row + at)), CELL_TOP);
            pool[at / LANES] = ADD(pool[at / LANES], SUB(is, was));
            SETTLE(pool);
        }
        VECTORS(at, PLANE) {
            Shorts rest = NAMED(sum_of_three)(layers, turned, edge, SIGNAL + at);
            signal[at / LANES] = CLAMP(ADD(rest, LOAD(new_row + SIGNAL + at)), SIGNAL_TOP);
            SETTLE(signal);
        }
        int16_t *place = NAMED(replaced)(signals, n, cell);
        VECTORS(at, PLANE) STORE(place + at, signal[at / LANES]);
    }
    VECTORS(at, LINES) STORE(after + at, pool[at / LANES]);
}

/* Gives back the signals that part of the journal replaced. */
TARGET static void NAMED(undo_changes)(Signals *signals, int first, int end) {
    for (int n = end - 1; n >= first; n--) {
        int16_t *place = signals->cells[signals->replaced_cell[n]];
        VECTORS(at, PLANE) STORE(place + at, LOAD(signals->replaced[n] + at));
    }
}

/* The strongest of the RAY signals in one direction, short of a stone that cuts the line. */
TARGET ALWAYS_INLINE Shorts NAMED(strongest)(const int16_t *centre, int step) {
    Shorts best = LOAD(centre + RAY * step);
    UNROLLED for (int n = RAY - 1; n > 0; n--) {
        /* A stone's -1 is the most unsigned, so it hides all beyond, and the least signed. */
        Shorts nearer = LOAD(centre + n * step);
        best = MOST_U(MOST(best, nearer), nearer);
    }
    return best;
}

/* Part of a cell's ALONG: its own sum, each line's strongest signal times the line's gate, and
 * the signals one and two cells away, straight and slanting. */
TARGET ALWAYS_INLINE Shorts NAMED(along)(const Layers *layers, const Signals *signals, int cell,
                                         uint64_t shapes, int edge, int at) {
    static const int steps[4] = {PLANE, GRID * PLANE, (GRID + 1) * PLANE, (GRID - 1) * PLANE};
    const int16_t *centre = (const int16_t *)signals->cells + cell * PLANE + at;
    Shorts sum = NAMED(sum)(layers, shapes, edge, OWN + at);
#define BOTH_WAYS(step) ADD(LOAD(centre + (step)), LOAD(centre - (step)))
    EACH(slant, 2) {
        UNROLLED for (int line = slant * 2; line < slant * 2 + 2; line++) {
            Shorts ahead = NAMED(strongest)(centre, steps[line]);
            Shorts heard = MOST(ahead, NAMED(strongest)(centre, -steps[line]));
            sum = ADD(sum, SCALE(heard, LOAD(ROW_OF(shapes, line) + GATE + at)));
        }
        EACH(gap, 2) {
            Shorts ring = ADD(BOTH_WAYS((gap + 1) * steps[slant * 2]),
                              BOTH_WAYS((gap + 1) * steps[slant * 2 + 1]));
            sum = ADD(sum, SCALE(ring, LOAD(layers->rings[gap * 2 + slant] + at)));
        }
    }
    return CLAMP(sum, CELL_TOP);
}

/* UNITS outputs of a matrix that has `width`. A flip swaps the halves of each plane of inputs. */
TARGET ALWAYS_INLINE void NAMED(multiply)(const int16_t *input, int inputs, int flip,
                                          const int16_t *weights, int width, const int32_t *bias,
                                          int16_t *output) {
    Ints totals[UNITS * 2 / LANES];
    VECTORS(at, UNITS * 2) totals[at / LANES] = LOAD_INTS(bias + at / 2);
    for (int half = 0; half < inputs; half += HALF) {
        const int16_t *from = input + (half ^ flip * HALF), *matrix = weights + half * width;
        EACH(pair, HALF / 2) {
            Shorts both = PAIR(from + pair * 2);
            VECTORS(at, UNITS * 2) totals[at / LANES] =
                MADD(totals[at / LANES], both, LOAD(matrix + pair * 2 * width + at));
        }
    }
    VECTORS(at, UNITS * 2) NARROW(output + at / 2, totals[at / LANES]);
}

/* Those outputs, clamped. */
TARGET ALWAYS_INLINE void NAMED(dense)(const int16_t *input, int inputs, const int16_t *weights,
                                       int width, const int32_t *bias, int16_t *output,
                                       int16_t least) {
    NAMED(multiply)(input, inputs, 0, weights, width, bias, output);
    VECTORS(at, UNITS)
        STORE(output + at, LEAST(MOST(LOAD(output + at), SPLAT(least)), SPLAT(UNIT_TOP)));
}

/* The pool from SUMMED on. A threat's prospect is its ALONG, through one small layer. */
TARGET ALWAYS_INLINE void NAMED(pool_threats)(const Layers *layers, const Signals *signals,
                                              const Points *points, int turn, int16_t *pool) {
    enum { AT_ONCE = 64 };
    int threats[2 * GRID * GRID], count = list_threats(points, threats);
    int16_t alongs[AT_ONCE][PLANE], prospects[AT_ONCE][PLANE];
    VECTORS(at, POOLED - SUMMED) STORE(pool + SUMMED + at, SPLAT(0));
    for (const int *some = threats; some < threats + count; some += AT_ONCE) {
        /* Each step is done for many at once, so that none waits for what it has just stored. */
        int size = (int)(threats + count - some < AT_ONCE ? threats + count - some : AT_ONCE);
        for (int n = 0; n < size; n++) {
            int cell = some[n] & (GRID * GRID - 1), edge = points->edges[cell];
            uint64_t shapes = points->shapes[cell];
            UNROLLED_NATIVELY for (int at = 0; at < PLANE; at += LANES)
                STORE(alongs[n] + at, NAMED(along)(layers, signals, cell, shapes, edge, at));
        }
        for (int n = 0; n < size; n++) {
            int own = points->threats[some[n]], other = points->threats[some[n] ^ GRID * GRID];
            int colour = some[n] >= GRID * GRID, waits = colour ^ turn;
            int rank = own - LEAST_THREAT < RANKS ? own - LEAST_THREAT : RANKS - 1;
            const int32_t *bias = layers->prospect_bias[waits][own * THREAT_KINDS + other];
            NAMED(multiply)(alongs[n], PLANE, colour, layers->prospect[waits][rank], PLANE, bias,
                            prospects[n]);
        }
        for (int n = 0; n < size; n++) VECTORS(at, PLANE) {
            int16_t *side = pool + ((some[n] >= GRID * GRID) ^ turn) * WAITING + at;
            Shorts prospect = CLAMP(LOAD(prospects[n] + at), UNIT_TOP);
            STORE(side + SUMMED, LEAST(ADD(LOAD(side + SUMMED), prospect), SPLAT(UNIT_TOP)));
            STORE(side + PEAK, MOST(LOAD(side + PEAK), prospect));
        }
    }
}

/* Completes a summary from its LINES. The first layer sees the side to move first. */
TARGET static void NAMED(summarise)(const Layers *layers, const Head *head, const Signals *signals,
                                    const Points *points, int turn, int16_t *summary) {
    int16_t pool[POOLED], lines[LINES];
    VECTORS(at, LINES) STORE(lines + at, LEAST_U(LOAD(summary + at), SPLAT(UNIT_TOP)));
    EACH(half, LINES / HALF) memcpy(pool + (half ^ turn) * HALF, lines + half * HALF, HALF * 2);
    NAMED(pool_threats)(layers, signals, points, turn, pool);
    for (int at = 0; at < FIRST; at += UNITS)
        NAMED(dense)(pool, POOLED, head->first[at / UNITS], UNITS, head->first_bias[turn] + at,
                     summary + LINES + at, 0);
}

/* The VERDICTS for the side to move, times 1024. */
TARGET static void NAMED(value)(const Head *head, const int16_t *summary, int *verdicts) {
    int16_t second[UNITS];
    NAMED(dense)(summary + LINES, FIRST, head->second, UNITS, head->second_bias, second, 0);
    EACH(n, VERDICTS) {
        const int16_t *weights = head->value + n * UNITS;
        Ints total = LOAD_INTS(NO_TOTALS);
        VECTORS(at, UNITS) total = MADD(total, LOAD(second + at), LOAD(weights + at));
        verdicts[n] = (TOTAL(total) + head->value_bias[n]) >> UNIT_SHIFT;
    }
}

/* Adds to each move's logit, times 64: its features, weighted by what the whole board calls for.
 *
 * ALONG is most of the work, so a move that is `gap` below the best without it is dismissed.
 */
TARGET static void NAMED(policy)(const Layers *layers, const Head *head, const Signals *signals,
                                 const Points *points, const int16_t *summary, int turn,
                                 const int *moves, int *logits, int count, int gap) {
    int16_t plane[PLANE], wanted[FEATURES];
    int close[GRID * GRID], close_count = 0, best = INT32_MIN / 2;
    for (int at = 0; at < FEATURES; at += PLANE) {
        NAMED(dense)(summary + LINES, FIRST, head->policy + at * 2, FEATURES,
                     head->policy_bias + at, plane, -UNIT_TOP);
        EACH(side, 2) memcpy(wanted + at + (side ^ turn) * HALF, plane + side * HALF, HALF * 2);
    }
#define WEIGH(features, at) total = MADD(total, features, LOAD(wanted + at))
    for (int n = 0; n < count; n++) {
        Ints total = LOAD_INTS(NO_TOTALS);
        VECTORS(at, LINES) WEIGH(CLAMP(SUM_AT(moves[n], at), CELL_TOP), at);
        logits[n] += TOTAL(total) >> UNIT_SHIFT;
        best = logits[n] > best ? logits[n] : best;
    }
    for (int n = 0; n < count; n++) {
        close[close_count] = n, close_count += logits[n] >= best - gap;
        logits[n] -= DISMISSAL;
    }
    for (const int *n = close; n < close + close_count; n++) {
        Ints total = LOAD_INTS(NO_TOTALS);
        int cell = moves[*n], edge = points->edges[cell];
        uint64_t shapes = points->shapes[cell];
        VECTORS(at, PLANE) WEIGH(NAMED(along)(layers, signals, cell, shapes, edge, at), ALONG + at);
        logits[*n] += DISMISSAL + (TOTAL(total) >> UNIT_SHIFT);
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
    QUOTED(SET),      NAMED(read_board), NAMED(follow_move), NAMED(undo_changes),
    NAMED(summarise), NAMED(value),      NAMED(policy),      NAMED(largest_below),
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
#undef MOST_U
#undef SCALE
#undef LOAD_INTS
#undef MADD
#undef NARROW
#undef TOTAL
