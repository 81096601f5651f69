#include "sequence/infer/compact/lengths.h"

#include "core/memory.h"
#include "math/variates.h"

enum { FACTOR_POINTS = 401 };

#define MOST_SHARED 0.9 /* of an edge's deviation */
#define LEAST_LENGTH 1e-12

static double variance_of(cube_root root)
{
    return root.own * root.own + root.shared * root.shared;
}

/* Returns the mean of the cube with its sign, which is seldom negative. */
static double mean_length(cube_root root)
{
    return fabs(root.mean) * (root.mean * root.mean + 3 * variance_of(root));
}

static double length_variance(cube_root root)
{
    const double square = root.mean * root.mean, variance = variance_of(root);
    return variance * (9 * square * square + 36 * square * variance + 15 * variance * variance);
}

static void share_scale(cube_root *roots, int32_t edges)
{
    double total = 0, squares = 0, unexplained = length_variance(roots[edges]);
    for (int32_t i = 0; i < edges; i++) {
        const double mean = mean_length(roots[i]);
        total += mean;
        squares += mean * mean;
        unexplained -= length_variance(roots[i]);
    }
    const double relative = unexplained > 0 ? sqrt(unexplained / (total * total - squares)) : 0;
    for (cube_root *root = roots; root < roots + edges; root++) {
        root->shared = fmin(relative * fabs(root->mean) / 3, MOST_SHARED * root->own);
        root->own = sqrt(root->own * root->own - root->shared * root->shared);
    }
}

phylonn_status predict_lengths(phylonn_context *ctx, compact_reading *reading, const walk *w,
                               cube_root *roots)
{
    const int32_t count = w->tree.count;
    const compact_layout *layout = reading->net->layout;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, reading->features, (int64_t)count * EDGE_FEATURES));
    for (int64_t i = 0; i < count; i++) {
        const length_scale scale =
            edge_features(w, (int32_t)i, reading->features + i * EDGE_FEATURES);
        roots[i] = (cube_root){scale.centre, scale.unit, 0};
    }
    const float *outputs;
    RETURN_IF_FAILED(compact_run(ctx, reading, &layout->lengths, count, &outputs));
    for (int32_t i = 0; i < count; i++, outputs += LENGTH_OUTPUTS) {
        roots[i].mean += roots[i].own * outputs[1];
        roots[i].own *= exp(fmin(fmax(-outputs[2], -3), 3));
    }
    share_scale(roots, count - 1);
    return PHYLONN_OK;
}

void set_mean_lengths(const cube_root *roots, leaf_tree *tree)
{
    for (int32_t i = 0; i + 1 < tree->count; i++) tree->nodes[i].length = mean_length(roots[i]);
}

void draw_lengths(const cube_root *roots, random_stream *random, leaf_tree *tree)
{
    const double factor = random_normal(random);
    for (int32_t i = 0; i + 1 < tree->count; i++) {
        const double root =
            roots[i].mean + roots[i].shared * factor + roots[i].own * random_normal(random);
        tree->nodes[i].length = fabs(root * root * root);
    }
}

static double log_sum(double a, double b)
{
    return fmax(a, b) + log1p(exp(-fabs(a - b)));
}

static double root_of(const leaf_tree *tree, int32_t node)
{
    return cbrt(fmax(tree->nodes[node].length, LEAST_LENGTH));
}

static double log_density_given(const cube_root *roots, const leaf_tree *tree, double factor)
{
    double sum = -factor * factor / 2 - tree->count * log(2 * M_PI) / 2;
    for (int32_t i = 0; i + 1 < tree->count; i++) {
        const double x = root_of(tree, i), centre = roots[i].mean + roots[i].shared * factor,
                     above = (x - centre) / roots[i].own, below = (x + centre) / roots[i].own;
        sum += log_sum(-above * above / 2, -below * below / 2) - log(3 * x * x * roots[i].own);
    }
    return sum;
}

/* The factor is summed out on a grid around what the lengths say of it. */
double log_density_of_lengths(const cube_root *roots, const leaf_tree *tree)
{
    double precision = 1, pull = 0, sum = -INFINITY;
    for (int32_t i = 0; i + 1 < tree->count; i++) {
        const double loading = roots[i].shared / roots[i].own;
        precision += loading * loading;
        pull += loading * (root_of(tree, i) - roots[i].mean) / roots[i].own;
    }
    const double step = 0.1 / sqrt(precision);
    for (int point = 0; point < FACTOR_POINTS; point++) {
        const double factor = pull / precision + (point - (FACTOR_POINTS - 1) / 2.0) * step;
        sum = log_sum(sum, log_density_given(roots, tree, factor));
    }
    return sum + log(step);
}
