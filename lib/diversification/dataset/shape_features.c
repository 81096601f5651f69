/* Computes the features of shape, which show whether some lineages split more readily than others.
 * When all are alike, one of k splits next with chance 1/k; a branch's "surprise" is whether it
 * split, less the sum of those chances over its life. Under protracted speciation the surprises of
 * relatives go together. */
#include "core/memory.h"
#include "diversification/dataset/features.h"

#include <math.h>
#include <string.h>

struct shape_node {
    int64_t split;      /* the nearest node, from this one up, with two children */
    int64_t rank;       /* how many splits are older */
    double hazard;      /* the sum of 1/k up to its age */
    double surprise[2]; /* of the branch above it, and of the one above that */
    double first_child; /* the surprise of the child seen first, or NaN */
};

enum { BRANCH_SUMS = 7, OLD_BRANCHES = 0, YOUNG_BRANCHES = BRANCH_SUMS };
enum {
    CHERRIES = 2 * BRANCH_SUMS,
    TRIPLETS,
    LOG_SIZES,
    IMBALANCE, /* of small, middling and large clades */
    LONG_TIPS = IMBALANCE + 3,
    VERY_LONG_TIPS,
    ROOT_BALANCE,
    IS_KNOWN,
};

static int64_t splits_older_than(const chronogram *dated, double age)
{
    int64_t low = 0, high = dated->tips - 1;
    while (low < high) {
        int64_t middle = (low + high) / 2;
        if (dated->ages[middle] > age + 1e-8 * dated->crown_age) /* near ties are ties */
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static double harmonic(double k)
{
    return log(k) + 1 / (2 * k) - 1 / (12 * k * k);
}

/* Adds a branch to the BRANCH_SUMS. The first three multiply its surprise by that of its sister,
 * its parent and its grandparent. The rest describe its exposure, which is its summed chance to
 * split. */
static void add_branch(shape_node *node, shape_node *parent, bool splits, double *sums)
{
    double exposure = node->hazard - parent->hazard, surprise = (splits ? 1 : 0) - exposure;
    node->surprise[0] = surprise;
    node->surprise[1] = parent->surprise[0];
    if (!isnan(parent->first_child)) sums[0] += surprise * parent->first_child;
    parent->first_child = surprise;
    sums[1] += surprise * parent->surprise[0];
    sums[2] += surprise * parent->surprise[1];
    sums[3] += exposure * exposure;
    if (splits) sums[4] += exposure;
    sums[splits ? 6 : 5] += exp(-4 * exposure);
}

static void add_clade(int32_t tips, int32_t parent_tips, double parent_age, double *sums)
{
    if (tips == 2) sums[CHERRIES]++;
    if (tips == 3) sums[TRIPLETS]++;
    if (tips > 2) sums[LOG_SIZES] += log(tips - 1);
    if (parent_tips > 3) {
        double lopsided = fabs(2.0 * tips - parent_tips) / (parent_tips - 2);
        const int size_class = parent_tips < 8 ? 0 : parent_tips < 32 ? 1 : 2;
        sums[IMBALANCE + size_class] += lopsided - 0.5;
    }
    if (tips > 1) return;
    sums[LONG_TIPS] += pow(parent_age, 2);
    sums[VERY_LONG_TIPS] += pow(parent_age, 8);
}

phylonn_status shape_features(phylonn_context *ctx, const phylonn_tree *tree,
                              const chronogram *dated, shape_node **scratch, float *features)
{
    _Static_assert(IS_KNOWN + 1 == SHAPE_FEATURES, "the layout");
    memset(features, 0, SHAPE_FEATURES * sizeof *features);
    if (!dated->has_shape) return PHYLONN_OK;
    RETURN_IF_FAILED(mem_reserve(ctx, scratch, tree->node_count, sizeof **scratch));
    shape_node *nodes = *scratch;
    double sums[SHAPE_FEATURES] = {0}, tips = (double)dated->tips;
    nodes[dated->crown] = (shape_node){dated->crown, 0, harmonic(1), {0, 0}, NAN};
    for (int64_t i = dated->crown + 1; i < tree->node_count; i++) {
        int64_t up = nodes[tree->nodes[i].parent].split;
        bool splits = is_split(tree, dated, i);
        nodes[i] = (shape_node){.split = splits ? i : up, .first_child = NAN};
        if (!splits && (tree->nodes[i].children || !dated->clade_tips[i])) continue;
        nodes[i].rank = splits ? splits_older_than(dated, dated->node_ages[i]) : dated->tips - 2;
        nodes[i].hazard = harmonic((double)nodes[i].rank + 1);
        add_branch(&nodes[i], &nodes[up], splits,
                   sums + (3 * nodes[up].rank < dated->tips ? OLD_BRANCHES : YOUNG_BRANCHES));
        add_clade(dated->clade_tips[i], dated->clade_tips[up],
                  dated->node_ages[up] / dated->crown_age, sums);
    }
    for (int i = 0; i < ROOT_BALANCE; i++) features[i] = (float)(sums[i] / tips);
    features[ROOT_BALANCE] = (float)log((double)dated->tips_beside_root / tips);
    features[IS_KNOWN] = 1;
    return PHYLONN_OK;
}

bool balance_measures(const float *features, float measures[BALANCE_MEASURES])
{
    measures[0] = features[CHERRIES];
    measures[1] = features[LOG_SIZES];
    return features[IS_KNOWN] != 0;
}
