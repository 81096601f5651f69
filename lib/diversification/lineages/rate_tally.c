#include "diversification/lineages/rate_tally.h"

#include "core/memory.h"

enum { BINS = 256 };

#define KNEE_SHARE 0.2         /* The knee is this share of the least speciation rate today. */
#define NEGLIGIBLE_CHANCE 1e-4 /* A class with less is left out of the histograms. */

const char *const rate_names[RATE_COUNT] = {"lambda", "mu", "net"};

void rate_tally_release(rate_tally *tally)
{
    for (int rate = 0; rate < RATE_COUNT; rate++) {
        mem_free(tally->tips[rate].bins);
        mem_free(tally->branches[rate].bins);
    }
    mem_free(tally->sums);
    mem_free(tally->tip_places);
}

/* Computes the rates of each class today, in the tree's unit of time. */
static void class_rates(const state_problem *problem, const state_rates *point,
                        double rates[MOST_HIDDEN_CLASSES][RATE_COUNT])
{
    for (int k = 0; k < problem->grid.classes; k++) {
        const double age = problem->tree->crown_age;
        rates[k][RATE_LAMBDA] = class_lambda(problem->grid, point, 0, k) / age;
        rates[k][RATE_MU] = class_mu(problem->grid, point, 0, k) / age;
        rates[k][RATE_NET] = rates[k][RATE_LAMBDA] - rates[k][RATE_MU];
    }
}

static void include_value(rate_histograms *histograms, double value, double knee)
{
    const bool is_first = histograms->knee == 0;
    histograms->least = is_first ? value : fmin(histograms->least, value);
    histograms->most = is_first ? value : fmax(histograms->most, value);
    histograms->knee = is_first ? knee : fmin(histograms->knee, knee);
}

/* Computes the mean rates of a slowdown between two ages, all in the tree's unit of time. */
static void slowdown_rates(slowdown draw, const state_tree *tree, double young, double old,
                           double rates[RATE_COUNT])
{
    const double age = tree->crown_age;
    rates[RATE_LAMBDA] = slowdown_lambda(draw, young / age, old / age) / age;
    rates[RATE_MU] = draw.mu / age;
    rates[RATE_NET] = rates[RATE_LAMBDA] - rates[RATE_MU];
}

static void include_slowdown(rate_tally *tally, slowdown draw, const state_tree *tree)
{
    double today[RATE_COUNT], at_crown[RATE_COUNT];
    slowdown_rates(draw, tree, 0, 0, today);
    slowdown_rates(draw, tree, tree->crown_age, tree->crown_age, at_crown);
    const double knee = KNEE_SHARE * today[RATE_LAMBDA];
    for (int rate = 0; rate < RATE_COUNT; rate++) {
        include_value(&tally->tips[rate], today[rate], knee);
        include_value(&tally->branches[rate], today[rate], knee);
        include_value(&tally->branches[rate], at_crown[rate], knee);
    }
}

void rate_tally_include(rate_tally *tally, const tally_draws *draws)
{
    for (int64_t i = 0; draws->slowdowns && i < draws->count; i++)
        include_slowdown(tally, draws->slowdowns[i], draws->problem->tree);
    if (draws->slowdowns) return;
    for (const state_rates *point = draws->points; point < draws->points + draws->count; point++) {
        double rates[MOST_HIDDEN_CLASSES][RATE_COUNT];
        class_rates(draws->problem, point, rates);
        const double at_crown = exp(point->trend);
        const double knee = KNEE_SHARE * point->lambda[0] / draws->problem->tree->crown_age;
        for (int k = 0; k < draws->problem->grid.classes; k++) {
            for (int rate = 0; rate < RATE_COUNT; rate++) {
                include_value(&tally->tips[rate], rates[k][rate], knee);
                include_value(&tally->branches[rate], rates[k][rate], knee);
                include_value(&tally->branches[rate], rates[k][rate] * at_crown, knee);
            }
        }
    }
}

/* The bits of a float, read as an integer, rise about as its logarithm does, and cost far less. */
static inline int32_t bits_of(float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float key_of(const rate_histograms *histograms, double value)
{
    const float size = (float)(bits_of((float)(fabs(value) / histograms->knee + 1)) - bits_of(1));
    return value < 0 ? -size : size;
}

static double value_of(const rate_histograms *histograms, double key)
{
    const int32_t bits = (int32_t)fabs(key) + bits_of(1);
    float size;
    memcpy(&size, &bits, sizeof size);
    return copysign(((double)size - 1) * histograms->knee, key);
}

static phylonn_status open_histograms(phylonn_context *ctx, int64_t count,
                                      rate_histograms *histograms)
{
    histograms->first_key = key_of(histograms, histograms->least);
    histograms->bins_per_key =
        (BINS - 1) / (key_of(histograms, histograms->most) - histograms->first_key + 1);
    histograms->bins = mem_zeroed(ctx, count * BINS, sizeof *histograms->bins);
    return histograms->bins ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

phylonn_status rate_tally_open(phylonn_context *ctx, const binary_tree *tree,
                               bool wants_all_of_tips, bool wants_branches, rate_tally *tally)
{
    tally->sums = mem_zeroed(ctx, tree->count, sizeof *tally->sums);
    if (!tally->sums) return PHYLONN_ERR_MEMORY;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, tally->tip_places, tree->count));
    for (int32_t node = 0, tips = 0; node < tree->count; node++)
        tally->tip_places[node] = tree->nodes[node].second < 0 ? tips++ : -1;
    for (int rate = 0; rate < RATE_COUNT; rate++) {
        if (rate == RATE_LAMBDA || wants_all_of_tips)
            RETURN_IF_FAILED(open_histograms(ctx, tree->tips, &tally->tips[rate]));
        if (wants_branches)
            RETURN_IF_FAILED(open_histograms(ctx, tree->count, &tally->branches[rate]));
    }
    return PHYLONN_OK;
}

static inline void count_rates(const rate_histograms *histograms, int64_t place,
                               const double *rates, double factor, double weight)
{
    for (int rate = 0; rate < RATE_COUNT; rate++, histograms++) {
        if (!histograms->bins) continue;
        const float key = key_of(histograms, rates[rate] * factor);
        const int bin = (int)((key - histograms->first_key) * histograms->bins_per_key);
        histograms->bins[place * BINS + MAX(0, MIN(bin, BINS - 1))] += (float)weight;
    }
}

/* One draw, and what is worked out from it once for many nodes. */
typedef struct lane_view {
    const state_pass *pass;
    int lane, classes;
    double weight, trend;
    double leaving; /* The rate of jumps to another class, in a class drawn as a jump's is. */
    double rates[MOST_HIDDEN_CLASSES][RATE_COUNT];
} lane_view;

typedef struct tally_job {
    const tally_draws *draws;
    rate_tally *tally;
} tally_job;

static void add_node(const tally_job *job, const lane_view *view, int64_t node, int32_t to)
{
    const state_tree *tree = job->draws->problem->tree;
    const rate_tally *tally = job->tally;
    const int lane = view->lane;
    const lanes *chances = view->pass->chances + node * view->classes;
    const lanes *times = view->pass->times + node * view->classes;
    const double length = tree->binary.nodes[node].length / tree->crown_age;
    double clock_length = 0;
    for (int k = 0; k < view->classes; k++) clock_length += times[k][lane];
    /* A branch without length takes the rates of its node. */
    const bool is_empty = !(length > NEGLIGIBLE_SHARE && clock_length > 0);
    const double pace = is_empty ? exp(view->trend * tree->binary.nodes[node].age / tree->crown_age)
                                 : clock_length / length;
    const double per_time = is_empty ? 0 : 1 / clock_length;
    branch_sums *sums = &tally->sums[to];
    sums->weight += view->weight;
    for (int k = 0; tally->branches->bins && k < view->classes; k++) {
        const double share = is_empty ? chances[k][lane] : times[k][lane] * per_time;
        for (int rate = 0; rate < RATE_COUNT; rate++)
            sums->rates[rate] += view->weight * share * pace * view->rates[k][rate];
        if (share > NEGLIGIBLE_CHANCE)
            count_rates(tally->branches, to, view->rates[k], pace, view->weight * share);
    }
    for (int k = 0; tally->tip_places[to] >= 0 && k < view->classes; k++)
        if (chances[k][lane] > NEGLIGIBLE_CHANCE)
            count_rates(tally->tips, tally->tip_places[to], view->rates[k], 1,
                        view->weight * chances[k][lane]);
}

static void add_jumps(const tally_draws *draws, const lane_view *view, int64_t node)
{
    const int lane = view->lane;
    const int64_t parent = draws->problem->tree->binary.nodes[node].parent;
    const lanes *after = view->pass->chances + node * view->classes;
    const lanes *before = view->pass->chances + parent * view->classes;
    const double share = 1 / (double)draws->count;
    jump_means *means = &draws->jumps[node];
    double clock_length = 0;
    for (int k = 0; k < view->classes; k++) {
        clock_length += view->pass->times[node * view->classes + k][lane];
        means->log_change +=
            share * (after[k][lane] - before[k][lane]) * class_offset(draws->problem->grid, k);
    }
    means->jumps += share * view->pass->events[node].jumps[lane];
    means->chance += share * fmax(0, view->pass->events[node].jump_chance[lane]);
    means->prior_chance -= share * expm1(-view->leaving * clock_length);
}

static void add_batch(void *user, const descent *batch, int64_t first, int64_t end)
{
    const tally_job *job = user;
    const tally_draws *draws = job->draws;
    const state_grid grid = draws->problem->grid;
    lane_view views[STATE_LANES];
    for (int lane = 0; lane < batch->count; lane++) {
        const state_rates *point = &draws->points[batch->first_point + lane];
        lane_view *view = &views[lane];
        *view = (lane_view){batch->pass,  lane,
                            grid.classes, draws->weight / (double)draws->count,
                            point->trend, .leaving = point->jump};
        class_rates(draws->problem, point, view->rates);
        double chances[MOST_HIDDEN_CLASSES];
        jump_chances(grid, point->spread, chances);
        for (int k = 0; k < grid.classes; k++)
            view->leaving -= point->jump * chances[k] * chances[k];
    }
    for (int64_t node = MAX(first, 1); node < end; node++) {
        const int32_t to = draws->matches ? draws->matches[node] : (int32_t)node;
        for (int lane = 0; to >= 0 && lane < batch->count; lane++)
            add_node(job, &views[lane], node, to);
        for (int lane = 0; draws->jumps && lane < batch->count; lane++)
            add_jumps(draws, &views[lane], node);
    }
}

static phylonn_status add_slowdowns(phylonn_context *ctx, const tally_draws *draws,
                                    rate_tally *tally)
{
    const state_tree *tree = draws->problem->tree;
    const double weight = draws->weight / (double)draws->count;
    for (const slowdown *draw = draws->slowdowns; draw < draws->slowdowns + draws->count; draw++) {
        RETURN_IF_FAILED(ctx_poll(ctx));
        double today[RATE_COUNT], rates[RATE_COUNT];
        slowdown_rates(*draw, tree, 0, 0, today);
        for (int32_t node = 1; node < tree->binary.count; node++) {
            const binary_node *own = &tree->binary.nodes[node];
            const int32_t to = draws->matches ? draws->matches[node] : node;
            if (to < 0) continue;
            if (tally->tip_places[to] >= 0)
                count_rates(tally->tips, tally->tip_places[to], today, 1, weight);
            if (!tally->branches->bins) continue;
            slowdown_rates(*draw, tree, own->age, own->age + own->length, rates);
            count_rates(tally->branches, to, rates, 1, weight);
            tally->sums[to].weight += weight;
            for (int rate = 0; rate < RATE_COUNT; rate++)
                tally->sums[to].rates[rate] += weight * rates[rate];
        }
    }
    return PHYLONN_OK;
}

phylonn_status rate_tally_add(phylonn_context *ctx, batch_runner *runner, const tally_draws *draws,
                              rate_tally *tally)
{
    if (draws->slowdowns) return add_slowdowns(ctx, draws, tally);
    tally_job job = {draws, tally};
    return runner_descend(ctx, runner, draws->problem, draws->points, draws->count,
                          draws->jumps != NULL, add_batch, &job);
}

static double quantile_of(const rate_histograms *histograms, int64_t place, double level)
{
    const float *bins = histograms->bins + place * BINS;
    double left = 0;
    for (int bin = 0; bin < BINS; bin++) left += bins[bin];
    left *= level;
    int bin = 0;
    while (bin < BINS - 1 && left > bins[bin]) left -= bins[bin++];
    const double at = bin + (bins[bin] > 0 ? left / bins[bin] : 0);
    const double value =
        value_of(histograms, histograms->first_key + at / histograms->bins_per_key);
    return fmin(fmax(value, histograms->least), histograms->most);
}

double tip_quantile(const rate_tally *tally, int32_t node, int rate, double level)
{
    return quantile_of(&tally->tips[rate], tally->tip_places[node], level);
}

double branch_quantile(const rate_tally *tally, int32_t node, int rate, double level)
{
    return quantile_of(&tally->branches[rate], node, level);
}
