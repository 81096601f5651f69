/* Draws trees from the prior of Nesterenko et al. (2025): birth-death trees whose rates drift,
 * scaled to the diameters of real gene trees. */
#include "core/memory.h"
#include "sequence/simulate/parts.h"

#define DEATH_RATE 0.5 /* beside a birth rate of 1 */
#define LEAST_TIP 0.001

/* These are fitted to the diameters and gamma shapes of real gene trees that Nesterenko et al.
 * (2025) draw from: log-linear between these quantiles. */
static const double levels[] = {0,   0.01, 0.025, 0.05, 0.1, 0.15, 0.2,  0.3,   0.4,
                                0.5, 0.6,  0.7,   0.8,  0.9, 0.95, 0.98, 0.995, 1};
static const double diameters[] = {0.0205, 0.0295, 0.0525, 0.13, 0.39, 0.724, 1.05, 1.63, 2.18,
                                   2.76,   3.41,   4.39,   5.82, 8.16, 9.78,  12.2, 14.1, 15};
static const double shapes[] = {0.02, 0.382, 0.474, 0.547, 0.636, 0.701, 0.75, 0.845, 0.935,
                                1.04, 1.14,  1.26,  1.42,  1.69,  1.97,  2.42, 3.55,  998};

/* Draws from the distribution with these quantiles, and adds noise of a tenth of the value. */
static double draw_fitted(random_stream *random, const double *quantiles, double least)
{
    const double level = random_uniform(random);
    int i = 1;
    while (levels[i] < level) i++;
    double value = quantiles[i - 1] * pow(quantiles[i] / quantiles[i - 1],
                                          (level - levels[i - 1]) / (levels[i] - levels[i - 1]));
    return fmax(least, value * (1 + random_normal(random) / 10));
}

double draw_prior_shape(random_stream *random)
{
    return draw_fitted(random, shapes, 0.05);
}

typedef struct birth {
    double time;
    int64_t living; /* just after it */
} birth;

/* Simulates births and deaths until a birth first gives `leaves` lineages. Only their number is
 * followed. */
static phylonn_status grow_clade(phylonn_context *ctx, random_stream *random, int64_t leaves,
                                 birth **births, int64_t *count)
{
    double time = 0;
    for (int64_t living = 0; living < leaves;) {
        if (living == 0) *count = 0;
        living = MAX(living, 1);
        time += random_wait(random, (1 + DEATH_RATE) * (double)living);
        bool is_birth = random_uniform(random) * (1 + DEATH_RATE) < 1;
        living += is_birth ? 1 : -1;
        RETURN_IF_FAILED(mem_reserve(ctx, births, *count + 1, sizeof **births));
        if (is_birth && *births) (*births)[(*count)++] = (birth){time, living};
    }
    return PHYLONN_OK;
}

/* Going back, a birth joins two of k followed lineages with chance k(k - 1)/(N(N - 1)). Until a
 * node has a parent, its `length` holds its time. */
static void join_lineages(random_stream *random, const birth *births, int64_t count,
                          int32_t *followed, leaf_tree *tree)
{
    int64_t k = tree->leaves;
    for (int32_t i = 0; i < k; i++) {
        followed[i] = i;
        tree->nodes[i].length = births[count - 1].time;
    }
    for (int64_t i = count - 1; i >= 0 && k > 1; i--) {
        const int64_t living = births[i].living;
        if (random_uniform(random) * (double)(living * (living - 1)) >= (double)(k * (k - 1)))
            continue;
        int32_t *first = &followed[random_below(random, k)], pair[2] = {*first, 0};
        *first = followed[--k];
        int32_t *second = &followed[random_below(random, k)];
        pair[1] = *second;
        const double lengths[] = {tree->nodes[pair[0]].length - births[i].time,
                                  tree->nodes[pair[1]].length - births[i].time};
        *second = leaf_tree_join(tree, pair, lengths, 2);
        tree->nodes[*second].length = births[i].time;
    }
    tree->nodes[tree->count - 1].length = NAN;
}

/* Each branch has the same time for its rate to drift in. `rates` is scratch, by node. */
static void let_rates_drift(random_stream *random, double jitter, double *rates, leaf_tree *tree)
{
    const double small = 1 / 0.03, large = 1;
    double span = 0;
    for (int32_t i = 0; i + 1 < tree->count; i++) span += tree->nodes[i].length / (tree->count - 1);
    rates[tree->count - 1] = 1;
    for (int32_t i = tree->count - 2; i >= 0; i--) {
        double rate = rates[tree->nodes[i].parent], average = 0, left = span;
        while (left > 0) {
            double wait = fmin(random_wait(random, small + large), left);
            average += rate * wait / span;
            left -= wait;
            double spread = random_uniform(random) * (small + large) < small ? 0.1 : 0.2;
            if (left > 0) rate *= exp(spread * random_normal(random));
        }
        rates[i] = rate;
        tree->nodes[i].length *= average * exp(jitter * random_normal(random));
    }
}

/* Scales the tree to a diameter that is drawn from the prior. `depths` is scratch. */
static void scale_to_diameter(random_stream *random, double *depths, leaf_tree *tree)
{
    double diameter = 0;
    memset(depths, 0, (size_t)tree->count * sizeof *depths);
    for (int32_t i = 0; i + 1 < tree->count; i++) {
        double reach = depths[i] + tree->nodes[i].length, *above = &depths[tree->nodes[i].parent];
        diameter = fmax(diameter, reach + *above);
        *above = fmax(*above, reach);
    }
    const double factor = draw_fitted(random, diameters, 0.02) / diameter;
    for (int32_t i = 0; i + 1 < tree->count; i++) {
        double *length = &tree->nodes[i].length;
        *length *= factor;
        if (i < tree->leaves && *length < LEAST_TIP)
            *length = LEAST_TIP + 0.005 * fabs(random_normal(random));
    }
}

phylonn_status draw_prior_tree(phylonn_context *ctx, random_stream *random, int64_t leaves,
                               double jitter, leaf_tree *tree)
{
    RETURN_IF_FAILED(leaf_tree_begin(ctx, tree, leaves));
    birth *births = NULL;
    int64_t count = 0;
    int32_t *followed = mem_alloc(ctx, leaves, sizeof *followed);
    double *scratch = mem_zeroed(ctx, 2 * leaves, sizeof *scratch);
    phylonn_status status =
        followed && scratch ? grow_clade(ctx, random, leaves, &births, &count) : PHYLONN_ERR_MEMORY;
    if (status == PHYLONN_OK && births) {
        join_lineages(random, births, count, followed, tree);
        let_rates_drift(random, jitter, scratch, tree);
        scale_to_diameter(random, scratch, tree);
    }
    mem_free(births);
    mem_free(followed);
    mem_free(scratch);
    return status;
}
