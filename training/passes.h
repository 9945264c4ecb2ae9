/* The network's forward and backward passes over one position, in floating point.
 *
 * A position has some 130 cells that see a stone. Gathering their rows and scattering the
 * gradients is nearly all the work of training, and only here does it stay in the cache.
 * Model.forward in model.py states the same network plainly.
 */
#include <math.h>
#include <stdint.h>
#include <string.h>

#define EACH(i, count) for (int i = 0; i < (count); i++)
#define ACROSS(i, count) _Pragma("omp simd") EACH(i, count)

/* One colour's half of a shape's row, and where its parts begin. */
enum { GROUP = 16, OWN = 2 * GROUP, SIGNAL = 3 * GROUP, GATE = 4 * GROUP, ROW = 5 * GROUP };
/* One colour's features of a cell: those of its lines, then AROUND, then ALONG. */
enum { AROUND = 2 * GROUP, ALONG = 3 * GROUP, POOLED = 3 * GROUP, FEATURES = 4 * GROUP };
enum { FACTORS = 6, UNITS = 32, VIEWS = 8, DISTANCES = 72, RAY = 4 };
enum { NOT_OFFERED = 255, MOST_CELLS = 485 };

static const float CELL_TOP = 255.0f / 256, UNIT_TOP = 8191.0f / 1024;
static const float POOL_GAIN = 0.25f, POLICY_GAIN = 4;
static const float RISK_TAIL = 0.12f, DECIDED_ODDS = 3.5f, RISK_SHARE = 0.15f;
static const float NEGLIGIBLE = 0.002f; /* A move's error that is not followed along its lines. */
static const int STEPS[4] = {1, 32, 33, 31}, OFFSETS[2 * RAY] = {-4, -3, -2, -1, 1, 2, 3, 4};

/* Every weight but the rows, in the order of HEAD in model.py. The side to move comes first. */
typedef struct {
    float bias[GATE], around[2][GROUP];
    float first[2 * POOLED][UNITS], first_bias[VIEWS][UNITS];
    float second[UNITS][UNITS], second_bias[UNITS], value[UNITS];
    float policy[UNITS][2 * FEATURES], policy_bias[2 * FEATURES];
    float nearby[DISTANCES], value_bias;
    float risk[2][UNITS], risk_bias[2];
} Head;

typedef struct {
    uint16_t place, shapes[4];
    uint8_t nearby[2];
} Cell;

/* `first` and `count` pick its cells. `choice` counts from 1 among them, and 0 is none. */
typedef struct {
    int first, count, view, choice;
    float value, value_weight, policy_weight;
} Sample;

typedef struct {
    const Head *head;
    const float *rows;
    const uint16_t *half_of; /* By shape and colour: its row. */
    const uint8_t *gated;    /* By row: whether the line carries signals. */
    Head *head_gradient;
    float *row_gradient;
    float value_step, policy_step; /* What each loss counts for in the gradient. */
    double value_loss, value_mass, policy_loss, policy_mass, risk_loss;
} Batch;

/* A gated line through a move, with the sum of the signals on it. */
typedef struct {
    _Alignas(64) float heard[GROUP];
    int cell, line, colour, row;
} Link;

/* One position's activations. Cells count from 1, and cell 0 is all zeros. */
static struct {
    _Alignas(64) float features[MOST_CELLS][2][FEATURES];
    float signal[MOST_CELLS][2][GROUP], signal_error[MOST_CELLS][2][GROUP];
    float rings[MOST_CELLS][2][2 * GROUP]; /* The signals beside a cell, and at its corners. */
    float error[MOST_CELLS][2][GATE];
    float pool[2 * POOLED], first[UNITS], second[UNITS], wanted[2 * FEATURES];
    float risk_error[2];
    float pool_error[2 * POOLED], wanted_error[2 * FEATURES];
    Link links[MOST_CELLS * 8];
    float move_error[MOST_CELLS];
    uint16_t number[1024], rows[MOST_CELLS][2][4], moves[MOST_CELLS];
    int link_count, move_count;
} work;

static inline float clamp(float x, float least, float most) {
    x = x > least ? x : least;
    return x < most ? x : most;
}

/* The error that passes back through a clamp, given what came out of it. */
static inline float through(float output, float most, float error) {
    return (output > 0) & (output < most) ? error : 0;
}

static inline void add_scaled(float *sums, const float *terms, float scale, int count) {
    ACROSS(i, count) sums[i] += terms[i] * scale;
}

static inline float dot(const float *a, const float *b, int count) {
    float sum = 0;
    _Pragma("omp simd reduction(+:sum)") EACH(i, count) sum += a[i] * b[i];
    return sum;
}

static inline float *signal_at(int place, int colour) {
    return work.signal[work.number[place]][colour];
}

static void read_lines(const Batch *batch, const Cell *cells, int count) {
    const float *bias = batch->head->bias;
    memset(work.number, 0, sizeof work.number);
    work.move_count = 0;
    for (int n = 1; n <= count; n++) {
        work.number[cells[n].place] = n;
        work.moves[work.move_count] = n;
        work.move_count += cells[n].nearby[0] != NOT_OFFERED;
        EACH(colour, 2) {
            const float *rows[4];
            float *features = work.features[n][colour], *signal = work.signal[n][colour];
            EACH(line, 4) {
                int row = batch->half_of[cells[n].shapes[line] * 2 + colour];
                work.rows[n][colour][line] = row;
                rows[line] = batch->rows + row * ROW;
            }
#define SUM(i) (bias[i] + rows[0][i] + rows[1][i] + rows[2][i] + rows[3][i])
            ACROSS(i, OWN) features[i] = clamp(SUM(i), 0, CELL_TOP);
            ACROSS(i, GROUP) features[ALONG + i] = SUM(OWN + i);
            ACROSS(i, GROUP) signal[i] = clamp(SUM(SIGNAL + i), 0, CELL_TOP);
        }
    }
}

static void look_around(const Head *head, const Cell *cells, int count, int turn) {
    float pool[2][POOLED] = {0};
    for (int n = 1; n <= count; n++) {
        const uint16_t *shapes = cells[n].shapes;
        float sees = (shapes[0] | shapes[1] | shapes[2] | shapes[3]) != 0;
        EACH(ring, 2) {
            int place = cells[n].place, one = STEPS[ring * 2], other = STEPS[ring * 2 + 1];
            const float *a = signal_at(place + one, 0), *b = signal_at(place - one, 0);
            const float *c = signal_at(place + other, 0), *d = signal_at(place - other, 0);
            ACROSS(i, 2 * GROUP) work.rings[n][ring][i] = a[i] + b[i] + c[i] + d[i];
        }
        EACH(colour, 2) {
            float *features = work.features[n][colour];
            ACROSS(i, GROUP) {
                features[ALONG + i] += work.rings[n][0][colour * GROUP + i] * head->around[0][i] +
                                       work.rings[n][1][colour * GROUP + i] * head->around[1][i];
                features[AROUND + i] = sees * clamp(features[ALONG + i], 0, CELL_TOP);
            }
            add_scaled(pool[colour], features, 1, POOLED);
        }
    }
    EACH(side, 2) ACROSS(i, POOLED)
        work.pool[side * POOLED + i] = clamp(pool[side ^ turn][i] * POOL_GAIN, 0, UNIT_TOP);
}

static void look_along(const Batch *batch, const Cell *cells) {
    int count = 0;
    EACH(move, work.move_count) EACH(colour, 2) EACH(line, 4) {
        Link *link = work.links + count;
        link->cell = work.moves[move], link->colour = colour, link->line = line;
        link->row = work.rows[link->cell][colour][line];
        count += batch->gated[link->row];
    }
    work.link_count = count;
    for (Link *link = work.links; link < work.links + count; link++) {
        float *sum = work.features[link->cell][link->colour] + ALONG;
        const float *gate = batch->rows + link->row * ROW + GATE, *from[2 * RAY];
        int place = cells[link->cell].place, step = STEPS[link->line];
        EACH(n, 2 * RAY) from[n] = signal_at(place + OFFSETS[n] * step, link->colour);
        ACROSS(i, GROUP) {
            link->heard[i] = from[0][i] + from[1][i] + from[2][i] + from[3][i] + from[4][i] +
                             from[5][i] + from[6][i] + from[7][i];
            sum[i] += link->heard[i] * gate[i];
        }
    }
    EACH(move, work.move_count) EACH(colour, 2) {
        float *sum = work.features[work.moves[move]][colour] + ALONG;
        ACROSS(i, GROUP) sum[i] = clamp(sum[i], 0, CELL_TOP);
    }
}

static inline void dense(const float *input, int inputs, const float *weights, const float *bias,
                         float *output, int outputs, float least) {
    float sums[2 * FEATURES];
    ACROSS(i, outputs) sums[i] = bias[i];
    EACH(j, inputs) add_scaled(sums, weights + j * outputs, input[j], outputs);
    ACROSS(i, outputs) output[i] = clamp(sums[i], least, UNIT_TOP);
}

/* Adds to the gradients of a layer's weights and bias, and to the error of its input. */
static inline void dense_back(const float *input, int inputs, const float *weights,
                              const float *error, int outputs, float *gradient,
                              float *bias_gradient, float *input_error) {
    add_scaled(bias_gradient, error, 1, outputs);
    EACH(j, inputs) {
        add_scaled(gradient + j * outputs, error, input[j], outputs);
        input_error[j] += dot(weights + j * outputs, error, outputs);
    }
}

/* A search lowers the log-odds by more than the first risk, or raises them by more than the
 * second, in RISK_TAIL of positions. This counts their quantile loss, and leaves their errors. */
static void judge_risks(Batch *batch, const Sample *sample, float odds) {
    const Head *head = batch->head;
    float target = clamp(sample->value, 0.01f, 0.99f), fall = odds - logf(target / (1 - target));
    float weight = sample->value_weight * (fabsf(odds) < DECIDED_ODDS);
    EACH(side, 2) {
        float risk = dot(work.second, head->risk[side], UNITS) + head->risk_bias[side];
        float excess = (side ? -fall : fall) - risk;
        float slope = (excess > 0 ? RISK_TAIL - 1 : RISK_TAIL) * weight;
        batch->risk_loss -= slope * excess;
        work.risk_error[side] = slope * RISK_SHARE * batch->value_step;
    }
}

/* Counts the value's loss, and returns the error of its log-odds. */
static float judge_value(Batch *batch, const Sample *sample) {
    const Head *head = batch->head;
    const float *first_bias = head->first_bias[sample->view];
    dense(work.pool, 2 * POOLED, *head->first, first_bias, work.first, UNITS, 0);
    dense(work.first, UNITS, *head->second, head->second_bias, work.second, UNITS, 0);
    float odds = dot(work.second, head->value, UNITS) + head->value_bias;
    float loss = log1pf(expf(-fabsf(odds))) + fmaxf(odds, 0) - sample->value * odds;
    batch->value_loss += sample->value_weight * loss;
    batch->value_mass += sample->value_weight;
    judge_risks(batch, sample, odds);
    float chance = 1 / (1 + expf(clamp(-odds, -30, 30)));
    return (chance - sample->value) * sample->value_weight * batch->value_step;
}

/* Counts the policy's loss, and leaves the error of each move's logit. */
static void judge_policy(Batch *batch, const Sample *sample, const Cell *cells) {
    const Head *head = batch->head;
    float odds[MOST_CELLS], wanted[2 * FEATURES], top = -1e9f, total = 0;
    int turn = sample->view & 1;
    dense(work.first, UNITS, *head->policy, head->policy_bias, wanted, 2 * FEATURES, -UNIT_TOP);
    EACH(side, 2) ACROSS(i, FEATURES)
        work.wanted[(side ^ turn) * FEATURES + i] = wanted[side * FEATURES + i] * POLICY_GAIN;
    memset(work.move_error, 0, sizeof work.move_error);
    if (!sample->choice) return;
    EACH(move, work.move_count) {
        int n = work.moves[move];
        odds[move] = dot(*work.features[n], work.wanted, 2 * FEATURES) +
                     head->nearby[cells[n].nearby[0]] + head->nearby[cells[n].nearby[1]];
        top = fmaxf(top, odds[move]);
    }
    EACH(move, work.move_count) total += odds[move] = expf(fmaxf(odds[move] - top, -30));
    EACH(move, work.move_count) work.move_error[work.moves[move]] = odds[move] / total;
    batch->policy_loss -= sample->policy_weight * logf(work.move_error[sample->choice]);
    batch->policy_mass += sample->policy_weight;
    work.move_error[sample->choice] -= 1;
}

static void heads_back(Batch *batch, const Sample *sample, const Cell *cells, float value_error) {
    const Head *head = batch->head;
    Head *gradient = batch->head_gradient;
    float wanted[2 * FEATURES] = {0}, second[UNITS], first[UNITS] = {0}, pool[2 * POOLED] = {0};
    float step = sample->policy_weight * batch->policy_step;
    int turn = sample->view & 1;
    EACH(move, work.move_count) {
        int n = work.moves[move];
        float error = work.move_error[n] * step;
        EACH(age, 2) gradient->nearby[cells[n].nearby[age]] += error;
        add_scaled(wanted, *work.features[n], error * POLICY_GAIN, 2 * FEATURES);
    }
    EACH(side, 2) ACROSS(i, FEATURES) {
        int at = (side ^ turn) * FEATURES + i;
        int is_clamped = fabsf(work.wanted[at]) >= UNIT_TOP * POLICY_GAIN;
        work.wanted_error[side * FEATURES + i] = is_clamped ? 0 : wanted[at];
    }
    ACROSS(i, 2 * FEATURES) work.wanted[i] *= step;
    dense_back(work.first, UNITS, *head->policy, work.wanted_error, 2 * FEATURES, *gradient->policy,
               gradient->policy_bias, first);
    gradient->value_bias += value_error;
    add_scaled(gradient->value, work.second, value_error, UNITS);
    ACROSS(i, UNITS) second[i] = value_error * head->value[i];
    EACH(side, 2) {
        gradient->risk_bias[side] += work.risk_error[side];
        add_scaled(gradient->risk[side], work.second, work.risk_error[side], UNITS);
        add_scaled(second, head->risk[side], work.risk_error[side], UNITS);
    }
    ACROSS(i, UNITS) second[i] = through(work.second[i], UNIT_TOP, second[i]);
    dense_back(work.first, UNITS, *head->second, second, UNITS, *gradient->second,
               gradient->second_bias, first);
    ACROSS(i, UNITS) first[i] = through(work.first[i], UNIT_TOP, first[i]);
    dense_back(work.pool, 2 * POOLED, *head->first, first, UNITS, *gradient->first,
               gradient->first_bias[sample->view], pool);
    EACH(side, 2) ACROSS(i, POOLED) work.pool_error[(side ^ turn) * POOLED + i] =
        through(work.pool[side * POOLED + i], UNIT_TOP, pool[side * POOLED + i] * POOL_GAIN);
}

/* The errors of each cell's sums, and of the signals that reached it along its lines. */
static void along_back(Batch *batch, const Cell *cells, int count) {
    memset(work.signal_error, 0, (count + 1) * sizeof *work.signal_error);
    for (int n = 1; n <= count; n++) EACH(colour, 2) {
        const float *features = work.features[n][colour], *wanted = work.wanted + colour * FEATURES;
        const float *pooled = work.pool_error + colour * POOLED;
        float move = work.move_error[n], *error = work.error[n][colour];
        ACROSS(i, POOLED) error[i] = through(features[i], CELL_TOP, pooled[i] + move * wanted[i]);
        ACROSS(i, GROUP) {
            error[ALONG + i] = through(features[ALONG + i], CELL_TOP, move * wanted[ALONG + i]);
            error[OWN + i] += error[ALONG + i];
        }
    }
    for (const Link *link = work.links; link < work.links + work.link_count; link++) {
        if (fabsf(work.move_error[link->cell]) < NEGLIGIBLE) continue;
        const float *error = work.error[link->cell][link->colour] + ALONG;
        const float *gate = batch->rows + link->row * ROW + GATE;
        float heard[GROUP], *gradient = batch->row_gradient + link->row * ROW + GATE;
        int place = cells[link->cell].place, step = STEPS[link->line];
        ACROSS(i, GROUP) gradient[i] += error[i] * link->heard[i], heard[i] = error[i] * gate[i];
        EACH(n, 2 * RAY) {
            int source = work.number[place + OFFSETS[n] * step];
            add_scaled(work.signal_error[source][link->colour], heard, 1, GROUP);
        }
    }
}

static void around_back(Batch *batch, const Cell *cells, int count) {
    float around[2][GROUP] = {0};
    for (int n = 1; n <= count; n++) EACH(ring, 2) {
        int place = cells[n].place, one = STEPS[ring * 2], other = STEPS[ring * 2 + 1];
        int a = work.number[place + one], b = work.number[place - one];
        int c = work.number[place + other], d = work.number[place - other];
        EACH(colour, 2) ACROSS(i, GROUP) {
            int own = OWN + i;
            around[ring][i] += work.error[n][colour][own] * work.rings[n][ring][colour * GROUP + i];
            float error = work.error[a][colour][own] + work.error[b][colour][own] +
                          work.error[c][colour][own] + work.error[d][colour][own];
            work.signal_error[n][colour][i] += batch->head->around[ring][i] * error;
        }
    }
    add_scaled(*batch->head_gradient->around, *around, 1, 2 * GROUP);
}

static void lines_back(Batch *batch, const Cell *cells, int count) {
    float bias[GATE] = {0};
    int lines[MOST_CELLS * 4], line_count = 0;
    for (int n = 1; n <= count; n++) {
        EACH(colour, 2) {
            float *error = work.error[n][colour];
            ACROSS(i, GROUP) error[SIGNAL + i] =
                through(work.signal[n][colour][i], CELL_TOP, work.signal_error[n][colour][i]);
            add_scaled(bias, error, 1, GATE);
        }
        EACH(line, 4) lines[line_count] = n * 4 + line, line_count += cells[n].shapes[line] != 0;
    }
    add_scaled(batch->head_gradient->bias, bias, 1, GATE);
    EACH(index, line_count) EACH(colour, 2) {
        int n = lines[index] / 4, row = work.rows[n][colour][lines[index] % 4];
        add_scaled(batch->row_gradient + row * ROW, work.error[n][colour], 1, GATE);
    }
}

/* Each row is the sum of its vectors, which are kept in two arrays: up to OWN, and the rest. */
static void build_rows(float *rows, int count, const int *parts, const float *lines,
                       const float *spatial) {
    for (int row = 1; row < count; row++) {
        float sum[ROW] = {0};
        EACH(n, FACTORS) {
            int part = parts[row * FACTORS + n];
            add_scaled(sum, lines + part * OWN, 1, OWN);
            add_scaled(sum + OWN, spatial + part * (ROW - OWN), 1, ROW - OWN);
        }
        memcpy(rows + row * ROW, sum, sizeof sum);
    }
}

/* Hands the rows' gradients on to their vectors, and leaves zeros for the next batch. */
static void rows_back(float *rows, int count, const int *parts, float *lines, float *spatial) {
    for (int row = 1; row < count; row++) {
        EACH(n, FACTORS) {
            int part = parts[row * FACTORS + n];
            add_scaled(lines + part * OWN, rows + row * ROW, 1, OWN);
            add_scaled(spatial + part * (ROW - OWN), rows + row * ROW + OWN, 1, ROW - OWN);
        }
        memset(rows + row * ROW, 0, ROW * sizeof *rows);
    }
}

/* Adds a position's losses to the batch, and its gradients too if the batch has room for them. */
static void learn_from(Batch *batch, const Sample *sample, const Cell *all_cells) {
    const Cell *cells = all_cells + sample->first - 1;
    read_lines(batch, cells, sample->count);
    look_around(batch->head, cells, sample->count, sample->view & 1);
    look_along(batch, cells);
    float value_error = judge_value(batch, sample);
    judge_policy(batch, sample, cells);
    if (!batch->head_gradient) return;
    heads_back(batch, sample, cells, value_error);
    along_back(batch, cells, sample->count);
    around_back(batch, cells, sample->count);
    lines_back(batch, cells, sample->count);
}
