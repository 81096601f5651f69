/* Attention is taken as published here, with a value for every token. */
#include "reference/reference.h"

static void normalise(tile_layer norm, const float *token, int64_t width, double *x)
{
    double mean = 0, variance = 0;
    for (int64_t c = 0; c < width; c++) mean += token[c * TILE_TOKENS] / (double)width;
    for (int64_t c = 0; c < width; c++) {
        x[c] = token[c * TILE_TOKENS] - mean;
        variance += x[c] * x[c] / (double)width;
    }
    for (int64_t c = 0; c < width; c++)
        x[c] = x[c] / sqrt(variance + NORMALISATION_EPSILON) * norm.weight[c] + norm.bias[c];
}

static double project(tile_layer layer, const double *x, int64_t inputs, int64_t outputs,
                      int64_t output)
{
    double sum = layer.bias[output];
    for (int64_t c = 0; c < inputs; c++) sum += x[c] * layer.weight[c * outputs + output];
    return sum;
}

typedef struct group_sums {
    double tokens, scores[2 * TILE_MAX_HEADS], values[TILE_MAX_WIDTH];
} group_sums;

static void add_token(const tile_attention *a, const tile_run *run, float *token, double count,
                      group_sums *sums)
{
    const int64_t width = run->width, heads = run->heads;
    double x[TILE_MAX_WIDTH] = {0}, scores[2 * TILE_MAX_HEADS] = {0};
    normalise(a->norm, token, width, x);
    sums->tokens += count;
    for (int64_t i = 0; i < 2 * heads; i++) {
        double z = project(a->scores, x, width, 2 * heads, i);
        scores[i] = z > 0 ? z + 1 : exp(z);
        sums->scores[i] += count * scores[i];
        if (i < heads) token[(width + i) * TILE_TOKENS] = (float)scores[i];
    }
    for (int64_t c = 0; c < width; c++)
        sums->values[c] +=
            count * scores[heads + c * heads / width] * project(a->value, x, width, width, c);
}

static void write_messages(const tile_attention *a, const tile_run *run, const group_sums *sums,
                           int64_t lane)
{
    const int64_t width = run->width, heads = run->heads, head_width = width / heads;
    for (int64_t head = 0; head < heads; head++) {
        double scale = sums->tokens / sums->scores[head] / sums->scores[heads + head];
        for (int64_t c = 0; c < width; c++) {
            double sum = 0;
            for (int64_t i = head * head_width; i < (head + 1) * head_width; i++)
                sum += sums->values[i] * a->out.weight[i * width + c];
            a->messages[(head * width + c) * TILE_TOKENS + lane] = (float)(scale * sum);
        }
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
static void gather(const tile_attention *a, const tile_run *run, UNUSED float *scratch)
{
    const int64_t lanes = a->counts ? TILE_TOKENS : 1;
    for (int64_t first = 0; first < TILE_TOKENS; first += lanes) {
        group_sums sums = {0};
        for (int64_t tile = 0; tile < run->count; tile++)
            for (int64_t lane = first; lane < first + lanes; lane++)
                add_token(a, run, run->first + tile * run->step + lane,
                          a->counts ? a->counts[tile * TILE_TOKENS + lane] : 1, &sums);
        for (int64_t lane = first; lane < first + lanes; lane++)
            write_messages(a, run, &sums, lane);
    }
}

static void spread(const tile_attention *a, const tile_run *run)
{
    const int64_t size = run->width * TILE_TOKENS;
    for (int64_t tile = 0; tile < run->count; tile++) {
        float *x = run->first + tile * run->step;
        for (int64_t i = 0; i < size; i++) {
            double sum = (double)x[i] + a->out.bias[i / TILE_TOKENS];
            for (int64_t head = 0; head < run->heads; head++)
                sum += (double)x[size + head * TILE_TOKENS + i % TILE_TOKENS] *
                       a->messages[head * size + i];
            x[i] = (float)sum;
        }
    }
}

static double project_panels(tile_layer layer, const double *x, int64_t inputs, int64_t output)
{
    double sum = layer.bias[output];
    for (int64_t c = 0; c < inputs; c++)
        sum += x[c] * layer.weight[tile_panel_place(inputs, c, output)];
    return sum;
}

static void transform(const tile_transition *f, const tile_run *run)
{
    const int64_t width = run->width, wide = TILE_WIDENING * width;
    double x[TILE_MAX_WIDTH], hidden[TILE_WIDENING * TILE_MAX_WIDTH];
    for (int64_t i = 0; i < run->count * TILE_TOKENS; i++) {
        float *token = run->first + i / TILE_TOKENS * run->step + i % TILE_TOKENS;
        normalise(f->norm, token, width, x);
        for (int64_t c = 0; c < wide; c++) {
            double z = project_panels(f->up, x, width, c);
            hidden[c] = z * erfc(-z * M_SQRT1_2) / 2;
        }
        double readout = 0;
        for (int64_t c = 0; f->is_readout && c < wide; c++)
            readout += hidden[c] * f->down.weight[c];
        if (f->is_readout) token[width * TILE_TOKENS] = (float)readout;
        for (int64_t c = 0; !f->is_readout && c < width; c++)
            token[c * TILE_TOKENS] += (float)project_panels(f->down, hidden, wide, c);
    }
}

const tile_kernels reference_tiles = {gather, spread, transform};
