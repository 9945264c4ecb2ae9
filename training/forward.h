/* From a position to its losses, and the errors of the network's outputs. Part of passes.h. */

#define SUM(i) (bias[i] + rows[0][i] + rows[1][i] + rows[2][i] + rows[3][i])

static void read_lines(const Batch *batch, const Cell *cells, int count) {
    float sums[2][POOLED] = {0};
    memset(work.number, 0, sizeof work.number);
    work.move_count = work.studied_count = 0;
    for (int n = 1; n <= count; n++) {
        const float *bias = batch->head->bias[cells[n].edge];
        int is_move = cells[n].nearby[0] != NOT_OFFERED;
        work.number[cells[n].place] = n;
        work.moves[work.move_count] = work.studied[work.studied_count] = n;
        work.move_count += is_move;
        work.studied_count += is_move | (cells[n].threatens != 0);
        EACH(colour, 2) {
            const float *rows[4];
            float *features = work.features[n][colour], *signal = work.signal[n][colour];
            EACH(line, 4) {
                int row = batch->half_of[cells[n].shapes[line] * 2 + colour];
                work.rows[n][colour][line] = row;
                rows[line] = batch->rows + row * ROW;
            }
            ACROSS(i, OWN) sums[colour][i] += features[i] = clamp(SUM(i), 0, CELL_TOP);
            ACROSS(i, GROUP) features[ALONG + i] = SUM(OWN + i);
            ACROSS(i, GROUP) signal[i] = clamp(SUM(SIGNAL + i), 0, CELL_TOP);
        }
    }
    EACH(colour, 2) ACROSS(i, POOLED) work.sums[colour][i] = sums[colour][i] * POOL_GAIN;
}

/* The four cells of a ring: one or two away, straight or slanting. */
static inline void list_ring(int place, int ring, int *cells) {
    EACH(n, 4) {
        int step = STEPS[ring % 2 * 2 + n / 2] * (1 + ring / 2);
        cells[n] = work.number[n % 2 ? place - step : place + step];
    }
}

static void look_around(const Head *head, const Cell *cells) {
    EACH(index, work.studied_count) EACH(ring, RINGS) {
        int n = work.studied[index], near[4];
        list_ring(cells[n].place, ring, near);
        EACH(colour, 2) ACROSS(i, GROUP) {
            float heard = work.signal[near[0]][colour][i] + work.signal[near[1]][colour][i] +
                          work.signal[near[2]][colour][i] + work.signal[near[3]][colour][i];
            work.rings[n][ring][colour][i] = heard;
            work.features[n][colour][ALONG + i] += heard * head->rings[ring][i];
        }
    }
}

static void look_along(const Batch *batch, const Cell *cells) {
    int count = 0, lines[MOST_CELLS * 8];
    EACH(index, work.studied_count) EACH(colour, 2) EACH(line, 4) {
        Link *link = work.links + count;
        link->cell = work.studied[index], link->colour = colour, lines[count] = line;
        link->row = work.rows[link->cell][colour][line];
        count += link->row != 0;
    }
    work.link_count = count;
    EACH(index, count) {
        Link *link = work.links + index;
        float *sum = work.features[link->cell][link->colour] + ALONG;
        const float *gate = batch->rows + link->row * ROW + GATE, *from[2 * RAY];
        int place = cells[link->cell].place, step = STEPS[lines[index]];
        int reach = cells[link->cell].reach[lines[index]][link->colour];
        EACH(n, 2 * RAY) {
            link->sources[n] = work.number[place + OFFSETS[n] * step] * (reach >> n & 1);
            from[n] = work.signal[link->sources[n]][link->colour];
        }
#define STRONGEST(n) fmaxf(fmaxf(from[n][i], from[n + 1][i]), fmaxf(from[n + 2][i], from[n + 3][i]))
        ACROSS(i, GROUP) {
            link->heard[i] = fmaxf(STRONGEST(0), STRONGEST(RAY));
            sum[i] += link->heard[i] * gate[i] * RAY_GAIN;
        }
    }
    EACH(index, work.studied_count) EACH(colour, 2) {
        float *sum = work.features[work.studied[index]][colour] + ALONG;
        ACROSS(i, GROUP) sum[i] = clamp(sum[i], 0, CELL_TOP);
    }
}

/* A cell's ALONG, with one colour's half first. */
static inline void along_for(int n, int colour, float *along) {
    EACH(side, 2) ACROSS(i, GROUP)
        along[side * GROUP + i] = work.features[n][colour ^ side][ALONG + i];
}

static void find_prospects(const Head *head, const Cell *cells, int turn) {
    EACH(index, work.studied_count) EACH(colour, 2) {
        int n = work.studied[index];
        if (!(cells[n].threatens >> colour & 1)) continue;
        float along[2 * GROUP], *prospect = work.prospects[n][colour], *sums = work.sums[colour];
        along_for(n, colour, along);
        int waits = colour ^ turn, kind = cells[n].kinds[colour];
        dense(along, 2 * GROUP, *head->prospect[waits][rank_of(kind)],
              head->prospect_bias[waits][kind], prospect, PROSPECT, 0);
        add_scaled(sums + SUMMED, prospect, 1, PROSPECT);
        ACROSS(i, PROSPECT) sums[PEAK + i] = fmaxf(sums[PEAK + i], prospect[i]);
    }
    EACH(side, 2) ACROSS(i, POOLED)
        work.pool[side * POOLED + i] = clamp(work.sums[side ^ turn][i], 0, UNIT_TOP);
}

/* A search lowers the log-odds by more than the first risk, or raises them by more than the
 * second, in RISK_TAIL of positions. This counts their quantile loss, and leaves their errors. */
static void judge_risks(Batch *batch, const Sample *sample, float odds) {
    const Head *head = batch->head;
    int at = sample->situation;
    float target = clamp(sample->value, 0.01f, 0.99f), fall = odds - logf(target / (1 - target));
    float weight = sample->value_weight * (fabsf(odds) < DECIDED_ODDS);
    EACH(side, 2) {
        float risk = dot(work.second, head->risk[at][side], UNITS) + head->risk_bias[at][side];
        float excess = (side ? -fall : fall) - risk;
        float slope = (excess > 0 ? RISK_TAIL - 1 : RISK_TAIL) * weight;
        batch->risk_loss -= slope * excess;
        work.risk_error[side] = slope * RISK_SHARE * batch->value_step;
    }
}

/* Counts the value's loss, and returns the error of its log-odds. */
static float judge_value(Batch *batch, const Sample *sample) {
    const Head *head = batch->head;
    int at = sample->situation;
    const float *first_bias = head->first_bias[at][sample->view];
    dense(work.pool, 2 * POOLED, *head->first[at], first_bias, work.first, FIRST, 0);
    dense(work.first, FIRST, *head->second[at], head->second_bias[at], work.second, UNITS, 0);
    float odds = dot(work.second, head->value[at], UNITS) + head->value_bias[at];
    float loss = log1pf(expf(-fabsf(odds))) + fmaxf(odds, 0) - sample->value * odds;
    batch->value_loss += sample->value_weight * loss;
    batch->value_mass += sample->value_weight;
    judge_risks(batch, sample, odds);
    float chance = 1 / (1 + expf(clamp(-odds, -30, 30)));
    return (chance - sample->value) * sample->value_weight * batch->value_step;
}

/* Turns the moves' logits into their errors. Returns the loss. */
static float judge_logits(float *logits, int choice) {
    float top = -1e9f, total = 0, chosen = 1;
    EACH(move, work.move_count) top = fmaxf(top, logits[move]);
    EACH(move, work.move_count) total += logits[move] = expf(fmaxf(logits[move] - top, -30));
    EACH(move, work.move_count) {
        logits[move] /= total;
        if (work.moves[move] == choice) chosen = logits[move]--;
    }
    return -logf(chosen);
}

/* Counts the policy's loss. Leaves the error of each move's logit, and of its lines' part. */
static void judge_policy(Batch *batch, const Sample *sample, const Cell *cells) {
    const Head *head = batch->head;
    float logits[MOST_CELLS], guesses[MOST_CELLS], wanted[2 * FEATURES];
    int turn = sample->view & 1, at = sample->situation;
    dense(work.first, FIRST, *head->policy[at], head->policy_bias[at], wanted, 2 * FEATURES,
          -UNIT_TOP);
    EACH(side, 2) ACROSS(i, FEATURES)
        work.wanted[(side ^ turn) * FEATURES + i] = wanted[side * FEATURES + i] * POLICY_GAIN;
    EACH(move, work.move_count) {
        int n = work.moves[move];
        float guess = head->nearby[cells[n].nearby[0]] + head->nearby[cells[n].nearby[1]], rest = 0;
        EACH(colour, 2) {
            const float *own = work.wanted + colour * FEATURES;
            const float *features = work.features[n][colour];
            guess += dot(features, own, ALONG), rest += dot(features + ALONG, own + ALONG, GROUP);
        }
        guesses[move] = guess, logits[move] = guess + rest;
    }
    batch->policy_loss += sample->policy_weight * judge_logits(logits, sample->choice);
    batch->policy_mass += sample->policy_weight;
    judge_logits(guesses, sample->choice);
    EACH(move, work.move_count) {
        work.move_error[work.moves[move]] = logits[move];
        work.lines_error[work.moves[move]] = logits[move] + GUESS_SHARE * guesses[move];
    }
}
