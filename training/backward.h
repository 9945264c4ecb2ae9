/* From the errors of the network's outputs to its gradients. Part of passes.h. */

/* Adds to the error of the first layer, and scales `wanted` by the sample's weight. */
static void policy_back(Batch *batch, const Sample *sample, const Cell *cells, float *first) {
    Head *gradient = batch->head_gradient;
    float wanted[2][FEATURES] = {0}, errors[2 * FEATURES];
    float step = sample->policy_weight * batch->policy_step;
    int turn = sample->view & 1, at = sample->situation;
    EACH(move, work.move_count) {
        int n = work.moves[move];
        EACH(age, 2) gradient->nearby[cells[n].nearby[age]] += work.lines_error[n] * step;
        EACH(colour, 2) {
            const float *features = work.features[n][colour];
            add_scaled(wanted[colour], features, work.lines_error[n], ALONG);
            add_scaled(wanted[colour] + ALONG, features + ALONG, work.move_error[n], GROUP);
        }
    }
    EACH(side, 2) ACROSS(i, FEATURES) {
        int is_clamped = fabsf(work.wanted[(side ^ turn) * FEATURES + i]) >= UNIT_TOP * POLICY_GAIN;
        float error = wanted[side ^ turn][i] * step * POLICY_GAIN;
        errors[side * FEATURES + i] = is_clamped ? 0 : error;
    }
    ACROSS(i, 2 * FEATURES) work.wanted[i] *= step;
    dense_back(work.first, FIRST, *batch->head->policy[at], errors, 2 * FEATURES,
               *gradient->policy[at], gradient->policy_bias[at], first);
}

/* Carries the errors of the value, the risks and the first layer back to the pool. */
static void value_back(Batch *batch, const Sample *sample, float value_error, float *first) {
    const Head *head = batch->head;
    Head *gradient = batch->head_gradient;
    float second[UNITS], pool[2 * POOLED] = {0};
    int at = sample->situation;
    gradient->value_bias[at] += value_error;
    add_scaled(gradient->value[at], work.second, value_error, UNITS);
    ACROSS(i, UNITS) second[i] = value_error * head->value[at][i];
    EACH(side, 2) {
        gradient->risk_bias[at][side] += work.risk_error[side];
        add_scaled(gradient->risk[at][side], work.second, work.risk_error[side], UNITS);
        add_scaled(second, head->risk[at][side], work.risk_error[side], UNITS);
    }
    ACROSS(i, UNITS) second[i] = through(work.second[i], UNIT_TOP, second[i]);
    dense_back(work.first, FIRST, *head->second[at], second, UNITS, *gradient->second[at],
               gradient->second_bias[at], first);
    ACROSS(i, FIRST) first[i] = through(work.first[i], UNIT_TOP, first[i]);
    dense_back(work.pool, 2 * POOLED, *head->first[at], first, FIRST, *gradient->first[at],
               gradient->first_bias[at][sample->view], pool);
    EACH(side, 2) ACROSS(i, POOLED) work.pool_error[side ^ (sample->view & 1)][i] =
        through(work.pool[side * POOLED + i], UNIT_TOP, pool[side * POOLED + i]);
}

/* Of several cells that share a peak, the first takes all its error. */
static inline void take_peak(float *error, float *unclaimed, const float *own, const float *peak,
                             int count) {
    ACROSS(i, count) {
        float share = unclaimed[i];
        share = own[i] >= peak[i] ? share : 0;
        error[i] += share, unclaimed[i] -= share;
    }
}

/* The error of each cell's ALONG, from the policy and through its prospects. */
static void prospects_back(Batch *batch, const Cell *cells, int turn) {
    EACH(index, work.studied_count) {
        int n = work.studied[index];
        float move = work.move_error[n], errors[2][GROUP];
        work.counts[n] = cells[n].threatens || fabsf(move) >= NEGLIGIBLE;
        if (!work.counts[n]) continue;
        EACH(colour, 2) ACROSS(i, GROUP)
            errors[colour][i] = move * work.wanted[colour * FEATURES + ALONG + i];
        EACH(colour, 2) {
            if (!(cells[n].threatens >> colour & 1)) continue;
            const float *prospect = work.prospects[n][colour];
            float error[PROSPECT], along[2 * GROUP], along_error[2 * GROUP] = {0};
            float *pooled = work.pool_error[colour];
            ACROSS(i, PROSPECT) error[i] = pooled[SUMMED + i];
            take_peak(error, pooled + PEAK, prospect, work.sums[colour] + PEAK, PROSPECT);
            ACROSS(i, PROSPECT) error[i] = through(prospect[i], UNIT_TOP, error[i]);
            along_for(n, colour, along);
            int waits = colour ^ turn, kind = cells[n].kinds[colour], rank = rank_of(kind);
            dense_back(along, 2 * GROUP, *batch->head->prospect[waits][rank], error, PROSPECT,
                       *batch->head_gradient->prospect[waits][rank],
                       batch->head_gradient->prospect_bias[waits][kind], along_error);
            EACH(side, 2) add_scaled(errors[colour ^ side], along_error + side * GROUP, 1, GROUP);
        }
        EACH(colour, 2) {
            float *error = work.along_error[n][colour], *rows = batch->row_gradient + OWN;
            const float *along = work.features[n][colour] + ALONG;
            ACROSS(i, GROUP) error[i] = through(along[i], CELL_TOP, errors[colour][i]);
            add_scaled(batch->head_gradient->bias[cells[n].edge] + OWN, error, 1, GROUP);
            EACH(line, 4) add_scaled(rows + work.rows[n][colour][line] * ROW, error, 1, GROUP);
        }
    }
}

/* The errors of the gates, and of the signals that came through them. */
static void along_back(Batch *batch, int count) {
    memset(work.signal_error, 0, (count + 1) * sizeof *work.signal_error);
    for (const Link *link = work.links; link < work.links + work.link_count; link++) {
        if (!work.counts[link->cell]) continue;
        const float *error = work.along_error[link->cell][link->colour];
        const float *gate = batch->rows + link->row * ROW + GATE;
        float heard[GROUP], *gradient = batch->row_gradient + link->row * ROW + GATE;
        ACROSS(i, GROUP) {
            gradient[i] += error[i] * link->heard[i] * RAY_GAIN;
            heard[i] = error[i] * gate[i] * RAY_GAIN;
        }
        EACH(n, 2 * RAY) take_peak(work.signal_error[link->sources[n]][link->colour], heard,
                                   work.signal[link->sources[n]][link->colour], link->heard,
                                   GROUP);
    }
}

static void around_back(Batch *batch, const Cell *cells) {
    EACH(index, work.studied_count) {
        int n = work.studied[index], near[4];
        if (!work.counts[n]) continue;
        EACH(ring, RINGS) {
            float errors[2][GROUP], *gradient = batch->head_gradient->rings[ring];
            EACH(colour, 2) ACROSS(i, GROUP) {
                gradient[i] += work.along_error[n][colour][i] * work.rings[n][ring][colour][i];
                errors[colour][i] = work.along_error[n][colour][i] * batch->head->rings[ring][i];
            }
            list_ring(cells[n].place, ring, near);
            EACH(k, 4) EACH(colour, 2)
                add_scaled(work.signal_error[near[k]][colour], errors[colour], 1, GROUP);
        }
    }
}

static void lines_back(Batch *batch, const Cell *cells, int count) {
    int lines[MOST_CELLS * 4], line_count = 0;
    for (int n = 1; n <= count; n++) {
        float move = work.lines_error[n], *bias = batch->head_gradient->bias[cells[n].edge];
        EACH(colour, 2) {
            /* The errors take the place of the features, which are not needed again. */
            float *error = work.features[n][colour], *signal = work.signal_error[n][colour];
            const float *wanted = work.wanted + colour * FEATURES;
            const float *pooled = work.pool_error[colour];
            ACROSS(i, OWN) bias[i] += error[i] =
                through(error[i], CELL_TOP, pooled[i] * POOL_GAIN + move * wanted[i]);
            ACROSS(i, GROUP) bias[SIGNAL + i] += signal[i] =
                through(work.signal[n][colour][i], CELL_TOP, signal[i]);
        }
        EACH(line, 4) lines[line_count] = n * 4 + line, line_count += cells[n].shapes[line] != 0;
    }
    EACH(index, line_count) EACH(colour, 2) {
        int n = lines[index] / 4;
        float *gradient = batch->row_gradient + work.rows[n][colour][lines[index] % 4] * ROW;
        add_scaled(gradient, work.features[n][colour], 1, OWN);
        add_scaled(gradient + SIGNAL, work.signal_error[n][colour], 1, GROUP);
    }
}
