/* The network's forward and backward passes over one position, in floating point.
 *
 * A position has some 130 cells that see a stone. Gathering their rows and scattering the
 * gradients is nearly all the work of training, and only here does it stay in the cache.
 * reference.py states the same network plainly.
 */
#include <math.h>
#include <stdint.h>
#include <string.h>

#define EACH(i, count) for (int i = 0; i < (count); i++)
#define ACROSS(i, count) _Pragma("omp simd") EACH(i, count)

/* One colour's half of a shape's row, and where its parts begin. */
enum { GROUP = 16, OWN = 2 * GROUP, SIGNAL = 3 * GROUP, GATE = 4 * GROUP, ROW = 5 * GROUP };
/* One colour's features of a cell: those of its lines, then ALONG. */
enum { ALONG = 2 * GROUP, FEATURES = 3 * GROUP };
/* One colour's pool: the sum of the lines, then the sum and the peak of its threats' prospects. */
enum { PROSPECT = 2 * GROUP, SUMMED = OWN, PEAK = SUMMED + PROSPECT, POOLED = PEAK + PROSPECT };
enum { FACTORS = 6, FIRST = 64, UNITS = 32, VIEWS = 8, DISTANCES = 72, RAY = 4, RINGS = 4 };
enum { HEADS = 9, RANKS = 6, LEAST_THREAT = 2, THREAT_KINDS = 9 };
enum { EDGES = 15, KINDS = 81, NOT_OFFERED = 255, MOST_CELLS = 485 };

static const float CELL_TOP = 255.0f / 256, UNIT_TOP = 8191.0f / 1024;
static const float POOL_GAIN = 0.25f, RAY_GAIN = 4, POLICY_GAIN = 4;
static const float RISK_TAIL = 0.12f, DECIDED_ODDS = 3.5f, RISK_SHARE = 0.15f;
static const float GUESS_SHARE = 0.15f; /* Of the policy's loss, for the lines' guess alone. */
static const float NEGLIGIBLE = 0.002f; /* A move's error that is not followed along its lines. */
static const int STEPS[4] = {1, 32, 33, 31}, OFFSETS[2 * RAY] = {-1, -2, -3, -4, 1, 2, 3, 4};

/* Every weight but the rows, in the order of HEAD in model.py. The side to move comes first. */
typedef struct {
    float bias[EDGES][GATE], rings[RINGS][GROUP];
    float prospect[2][RANKS][2 * GROUP][PROSPECT], prospect_bias[2][KINDS][PROSPECT];
    float first[HEADS][2 * POOLED][FIRST], first_bias[HEADS][VIEWS][FIRST];
    float second[HEADS][FIRST][UNITS], second_bias[HEADS][UNITS], value[HEADS][UNITS];
    float policy[HEADS][FIRST][2 * FEATURES], policy_bias[HEADS][2 * FEATURES];
    float nearby[DISTANCES], value_bias[HEADS];
    float risk[HEADS][2][UNITS], risk_bias[HEADS][2];
} Head;

typedef struct {
    uint16_t place, shapes[4];
    uint8_t nearby[2], edge;
    uint8_t threatens, kinds[2]; /* A bit, and a row of `prospect_bias`, for each colour. */
    uint8_t reach[4][2];         /* By line and colour: a bit for each of OFFSETS not cut off. */
} Cell;

/* `first` and `count` pick its cells. `choice` counts from 1 among them, and 0 is none. */
typedef struct {
    int first, count, view, situation, choice;
    float value, value_weight, policy_weight;
} Sample;

typedef struct {
    const Head *head;
    const float *rows;
    const uint16_t *half_of; /* By shape and colour: its row. */
    Head *head_gradient;
    float *row_gradient;
    float value_step, policy_step; /* What each loss counts for in the gradient. */
    double value_loss, value_mass, policy_loss, policy_mass, risk_loss;
} Batch;

/* A line that has a stone, with the strongest signals on it. */
typedef struct {
    _Alignas(64) float heard[GROUP];
    uint16_t sources[2 * RAY];
    int cell, colour, row;
} Link;

/* One position's activations. Cells count from 1, and cell 0 is all zeros. */
static struct {
    _Alignas(64) float features[MOST_CELLS][2][FEATURES];
    float signal[MOST_CELLS][2][GROUP], signal_error[MOST_CELLS][2][GROUP];
    float rings[MOST_CELLS][RINGS][2][GROUP];
    float along_error[MOST_CELLS][2][GROUP], prospects[MOST_CELLS][2][PROSPECT];
    float sums[2][POOLED], pool[2 * POOLED], first[FIRST], second[UNITS], wanted[2 * FEATURES];
    float pool_error[2][POOLED];
    Link links[MOST_CELLS * 8];
    float risk_error[2], move_error[MOST_CELLS], lines_error[MOST_CELLS];
    uint16_t number[1024], rows[MOST_CELLS][2][4];
    uint16_t moves[MOST_CELLS], studied[MOST_CELLS]; /* The latter: moves and threats. */
    uint8_t counts[MOST_CELLS];                      /* Whether a cell has an `along_error`. */
    int link_count, move_count, studied_count;
} work;

static inline float clamp(float x, float least, float most) {
    x = x > least ? x : least;
    return x < most ? x : most;
}

/* The error that passes back through a clamp, given what came out of it. */
static inline float through(float output, float most, float error) {
    return (output > 0) & (output < most) ? error : 0;
}

/* Which layer of prospects a kind of cell has. */
static inline int rank_of(int kind) {
    int rank = kind / THREAT_KINDS - LEAST_THREAT;
    return rank < RANKS ? rank : RANKS - 1;
}

static inline void add_scaled(float *sums, const float *terms, float scale, int count) {
    ACROSS(i, count) sums[i] += terms[i] * scale;
}

static inline float dot(const float *a, const float *b, int count) {
    float sum = 0;
    _Pragma("omp simd reduction(+:sum)") EACH(i, count) sum += a[i] * b[i];
    return sum;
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

#include "forward.h"

#include "backward.h"

/* A spatial vector has a row's channels from OWN on, and then the gate of a barren line. */
enum { SPATIAL = ROW - OWN + GROUP };

/* Each row is the sum of its vectors, which are kept in two arrays: up to OWN, and the rest. */
static void build_rows(float *rows, int count, const int *parts, const uint8_t *barren,
                       const float *lines, const float *spatial) {
    for (int row = 1; row < count; row++) {
        float sum[ROW] = {0};
        EACH(n, FACTORS) {
            int part = parts[row * FACTORS + n];
            const float *vector = spatial + part * SPATIAL;
            add_scaled(sum, lines + part * OWN, 1, OWN);
            add_scaled(sum + OWN, vector, 1, GATE - OWN);
            add_scaled(sum + GATE, vector + GATE - OWN + barren[row] * GROUP, 1, GROUP);
        }
        memcpy(rows + row * ROW, sum, sizeof sum);
    }
}

/* Hands the rows' gradients on to their vectors, and leaves zeros for the next batch. */
static void rows_back(float *rows, int count, const int *parts, const uint8_t *barren,
                      float *lines, float *spatial) {
    for (int row = 1; row < count; row++) {
        float *gradient = rows + row * ROW;
        EACH(n, FACTORS) {
            int part = parts[row * FACTORS + n];
            float *vector = spatial + part * SPATIAL;
            add_scaled(lines + part * OWN, gradient, 1, OWN);
            add_scaled(vector, gradient + OWN, 1, GATE - OWN);
            add_scaled(vector + GATE - OWN + barren[row] * GROUP, gradient + GATE, 1, GROUP);
        }
        memset(gradient, 0, ROW * sizeof *rows);
    }
}

/* Adds a position's losses to the batch, and its gradients too if the batch has room for them. */
static void learn_from(Batch *batch, const Sample *sample, const Cell *all_cells) {
    const Cell *cells = all_cells + sample->first - 1;
    float first_error[FIRST] = {0};
    memset(work.move_error, 0, (sample->count + 1) * sizeof *work.move_error);
    memset(work.lines_error, 0, (sample->count + 1) * sizeof *work.lines_error);
    read_lines(batch, cells, sample->count);
    look_around(batch->head, cells);
    look_along(batch, cells);
    find_prospects(batch->head, cells, sample->view & 1);
    float value_error = judge_value(batch, sample);
    if (sample->choice) judge_policy(batch, sample, cells);
    if (!batch->head_gradient) return;
    if (sample->choice) policy_back(batch, sample, cells, first_error);
    value_back(batch, sample, value_error, first_error);
    prospects_back(batch, cells, sample->view & 1);
    along_back(batch, sample->count);
    around_back(batch, cells);
    lines_back(batch, cells, sample->count);
}
