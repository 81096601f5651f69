/* With every tip at height 0 and one calibration, the rate only scales the answer. So the problem
 * is to find heights that minimise the sum of (length - span)^2 / variance, where a branch's span
 * is the fall in height along it, and no span is negative. Without that bound it takes two passes
 * over the tree. With it, an interior-point method repeats those passes some tens of times; an
 * active set may need as many as the tree is deep. */
#include "dating/clock.h"

#include "core/memory.h"
#include "math/numeric.h"

#include <math.h>

enum { MAX_NEWTON_STEPS = 200 };

/* Lengths are shares of the longest, so these need no unit. */
static const double least_offset = 1e-9, pinned_variance = 1e-40, barrier_fall = 1e-16;

typedef struct clock_node {
    double length, variance; /* the data */
    double target, slack;    /* the same, for one unbounded fit */
    double mean, doubt;      /* of its height and that height's variance, from its subtree alone */
    double height, fitted;   /* the unbounded fit's answer, and its span */
    double span, force;      /* the bounded fit so far, and the multiplier of its bound */
    int32_t parent;
} clock_node;

typedef struct clock_tree {
    clock_node *nodes;
    int64_t count;
} clock_tree;

/* While its children are added, a node holds the sums of their weights and weighted heights. */
static void look_up(const clock_tree *tree)
{
    clock_node *nodes = tree->nodes;
    for (int64_t i = 0; i < tree->count; i++) nodes[i].mean = nodes[i].doubt = 0;
    for (int64_t i = tree->count - 1; i >= 0; i--) {
        clock_node *node = &nodes[i];
        if (node->doubt > 0) {
            node->doubt = 1 / node->doubt;
            node->mean *= node->doubt;
        }
        if (i == 0) break;
        const double weight = 1 / (node->doubt + node->slack);
        nodes[node->parent].doubt += weight;
        nodes[node->parent].mean += weight * (node->mean + node->target);
    }
}

/* Fits the targets with no bound on the spans. Returns whether none came out negative. */
static bool fit_unbounded(const clock_tree *tree)
{
    look_up(tree);
    bool is_ordered = true;
    tree->nodes[0].height = tree->nodes[0].mean;
    for (int64_t i = 1; i < tree->count; i++) {
        clock_node *node = &tree->nodes[i];
        const double strain = (tree->nodes[node->parent].height - node->mean - node->target) /
                              (node->doubt + node->slack);
        node->height = node->mean + strain * node->doubt;
        node->fitted = node->target + strain * node->slack;
        is_ordered &= node->fitted >= 0;
    }
    return is_ordered;
}

static void aim_at_data(const clock_tree *tree)
{
    for (int64_t i = 1; i < tree->count; i++) {
        tree->nodes[i].target = tree->nodes[i].length;
        tree->nodes[i].slack = tree->nodes[i].variance;
    }
}

/* Starts from a clock in which every branch is at least as long as its variance. */
static void start_inside(const clock_tree *tree)
{
    clock_node *nodes = tree->nodes;
    for (int64_t i = 0; i < tree->count; i++) nodes[i].height = 0;
    for (int64_t i = tree->count - 1; i > 0; i--) {
        double *above = &nodes[nodes[i].parent].height;
        *above = MAX(*above, nodes[i].height + nodes[i].variance);
    }
    for (int64_t i = 1; i < tree->count; i++) {
        nodes[i].span = MAX(nodes[nodes[i].parent].height - nodes[i].height, nodes[i].variance);
        nodes[i].force = 1;
    }
}

/* Returns the mean of span x force, which is 0 at the answer. */
static double duality_gap(const clock_tree *tree)
{
    double sum = 0;
    for (int64_t i = 1; i < tree->count; i++) sum += tree->nodes[i].span * tree->nodes[i].force;
    return sum / (double)(tree->count - 1);
}

/* Newton's step towards span x force = `barrier` is itself an unbounded fit. */
static void newton_step(const clock_tree *tree, double barrier)
{
    static const double most_loss = 0.9; /* at 0.99, hard trees take up to thrice the steps */
    clock_node *const first = tree->nodes + 1, *const end = tree->nodes + tree->count;
    for (clock_node *node = first; node < end; node++) {
        node->slack = 1 / (1 / node->variance + node->force / node->span);
        node->target =
            node->slack * (node->length / node->variance + node->force + barrier / node->span);
    }
    fit_unbounded(tree);
    double step = 1;
    for (const clock_node *node = first; node < end; node++)
        if (step * (node->span - node->fitted) > most_loss * node->span)
            step = most_loss * node->span / (node->span - node->fitted);
    for (clock_node *node = first; node < end; node++) {
        const double force = node->force + (barrier - node->force * node->fitted) / node->span;
        node->force = MAX(force, (1 - most_loss) * node->force);
        node->span += step * (node->fitted - node->span);
    }
}

/* The barrier only finds which branches have no span. A last fit with those pinned is exact. */
static phylonn_status fit_bounded(phylonn_context *ctx, const clock_tree *tree, double offset)
{
    aim_at_data(tree);
    if (fit_unbounded(tree)) return PHYLONN_OK;
    start_inside(tree);
    for (int steps = 0;; steps++) {
        const double gap = duality_gap(tree);
        if (gap < barrier_fall * offset) break;
        if (steps == MAX_NEWTON_STEPS)
            return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                            "the fit of a molecular clock did not converge in %d steps", steps);
        RETURN_IF_FAILED(ctx_poll(ctx));
        newton_step(tree, gap / 10);
    }
    aim_at_data(tree);
    for (int64_t i = 1; i < tree->count; i++) {
        clock_node *node = &tree->nodes[i];
        if (node->span >= node->force * node->variance) continue;
        node->target = 0;
        node->slack = pinned_variance;
    }
    fit_unbounded(tree);
    return PHYLONN_OK;
}

/* Shares the root's two lengths so that both sides give it one height, if the branch allows it. */
static void slide_root(const clock_tree *tree)
{
    clock_node *first = &tree->nodes[1], *other = first + 1;
    while (other->parent != 0) other++;
    aim_at_data(tree);
    look_up(tree);
    const double sum = first->length + other->length;
    first->length = fmin(fmax((sum + other->mean - first->mean) / 2, 0), sum);
    other->length = sum - first->length;
}

/* Returns the coefficient of variation of the tips' depths. It overwrites each `height` with a
 * depth. */
static double spread_of_tips(const clock_tree *tree, const phylonn_tree *shape)
{
    double mean = 0, squares = 0, tips = 0;
    tree->nodes[0].height = 0;
    for (int64_t i = 1; i < tree->count; i++) {
        clock_node *node = &tree->nodes[i];
        node->height = tree->nodes[node->parent].height + node->length;
        if (shape->nodes[i].children) continue;
        const double before = node->height - mean;
        mean += before / ++tips;
        squares += before * (node->height - mean);
    }
    return sqrt(squares / tips) / mean;
}

/* Finds the median of the lengths above zero, of which there must be one. */
static phylonn_status median_length(phylonn_context *ctx, const clock_tree *tree, double *median)
{
    double *lengths = mem_alloc(ctx, 2 * tree->count, sizeof *lengths);
    if (!lengths) return PHYLONN_ERR_MEMORY;
    int64_t count = 0;
    for (int64_t i = 1; i < tree->count; i++)
        if (tree->nodes[i].length > 0) lengths[count++] = tree->nodes[i].length;
    sort_descending(lengths, lengths + count, count);
    *median = descending_quantile(lengths, count, 0.5);
    mem_free(lengths);
    return PHYLONN_OK;
}

static phylonn_status fit_rounds(phylonn_context *ctx, const clock_settings *settings,
                                 const clock_tree *tree, double offset)
{
    if (settings->offset == 0) RETURN_IF_FAILED(median_length(ctx, tree, &offset));
    offset = fmin(fmax(offset, least_offset), 1 / least_offset);
    for (int round = 0; round < settings->rounds; round++) {
        for (int64_t i = 1; i < tree->count; i++) {
            clock_node *node = &tree->nodes[i];
            node->variance =
                (offset + (round ? MAX(node->fitted, 0) : node->length)) / (1 + offset);
        }
        if (settings->root_slides) slide_root(tree);
        RETURN_IF_FAILED(fit_bounded(ctx, tree, offset / (1 + offset)));
    }
    return PHYLONN_OK;
}

/* Rounding must leave neither a negative length nor a trace of a pinned one. */
static void write_lengths(const clock_tree *fit, double age, phylonn_tree *tree)
{
    const double top = fit->nodes[0].height;
    fit->nodes[0].height = age;
    for (int64_t i = 1; i < fit->count; i++) {
        clock_node *node = &fit->nodes[i];
        const double above = fit->nodes[node->parent].height, share = node->height / top;
        node->height = share < 1e-14 ? 0 : node->fitted < 1e-14 * top ? above : share * age;
        node->height = MIN(node->height, above);
        tree->nodes[i].length = above - node->height;
    }
}

phylonn_status clock_date(phylonn_context *ctx, const clock_settings *settings, double age,
                          phylonn_tree *tree, clock_fit *fit)
{
    double unit = 0;
    for (int64_t i = 1; i < tree->node_count; i++) unit = MAX(unit, tree->nodes[i].length);
    if (unit == 0)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "every branch has zero length, so the ages cannot be estimated");
    const clock_tree own = {mem_alloc(ctx, tree->node_count, sizeof *own.nodes), tree->node_count};
    if (!own.nodes) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < own.count; i++)
        own.nodes[i] =
            (clock_node){.length = tree->nodes[i].length / unit, .parent = tree->nodes[i].parent};
    const phylonn_status status = fit_rounds(ctx, settings, &own, settings->offset / unit);
    if (status == PHYLONN_OK) {
        fit->height = own.nodes[0].height * unit;
        write_lengths(&own, age, tree);
        fit->spread = spread_of_tips(&own, tree);
    }
    mem_free(own.nodes);
    return status;
}
