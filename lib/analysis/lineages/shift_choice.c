/* Decides which shifts to report. A shift's place is uncertain among neighbouring branches, so each
 * is supported by the scores of its parent, sisters and daughters too. */
#include "analysis/lineages/shift_result.h"

#include <stdlib.h>

#define LEAST_SCORE 0.1   /* A branch with less is never the place of a shift. */
#define LEAST_SUPPORT 0.5 /* A shift with less is not reported. */

#define LEAST_PLACED 0.02 /* A branch with a lower score counts only if the first tree has it. */

phylonn_status score_branches(phylonn_context *ctx, int index, const jump_means *jumps,
                              shift_result *result)
{
    tree_set *set = &result->set;
    const double differ = 1 - named_probability(result->probabilities[index], MODEL_UNIFORM);
    for (int32_t node = 1; node < set->trees[index].binary.count; node++) {
        const jump_means *own = &jumps[node];
        const double score = differ * (own->chance - own->prior_chance) / (1 - own->prior_chance);
        int32_t to = set->matches[index] ? set->matches[index][node] : node;
        if (to > 0) {
            result->branches[to].trees++;
            result->branches[to].jumps += own->jumps;
            result->branches[to].probability += own->chance;
            result->branches[to].prior_probability += own->prior_chance;
        } else if (score >= LEAST_PLACED) {
            RETURN_IF_FAILED(find_similar_branch(ctx, set, index, node, &to));
        }
        if (to <= 0) continue;
        result->branches[to].score += score / set->count;
        result->branches[to].chances += own->chance;
        result->branches[to].log_changes += own->log_change;
    }
    return PHYLONN_OK;
}

typedef struct ranked_branch {
    double key;
    int32_t node;
} ranked_branch;

static int compare_branches(const void *left, const void *right)
{
    const ranked_branch *a = left, *b = right;
    return a->key != b->key ? (a->key < b->key) - (a->key > b->key) : a->node - b->node;
}

/* Adds up the unspent scores of a branch's daughters, and spends them if asked. */
static double score_daughters(branch_finding *branches, int32_t node, bool spends)
{
    double sum = 0;
    for (int32_t child = branches[node].first_child; child; child = branches[child].next_sister) {
        if (!branches[child].is_spent) sum += fmax(0, branches[child].score);
        branches[child].is_spent |= spends;
    }
    return sum;
}

static double score_around(shift_result *result, int32_t node, bool spends)
{
    const int32_t above = result->set.listed[node].parent;
    branch_finding *parent = &result->branches[above];
    const double sum = (parent->is_spent ? 0 : fmax(0, parent->score)) +
                       score_daughters(result->branches, above, spends) +
                       score_daughters(result->branches, node, spends);
    parent->is_spent |= spends;
    return sum;
}

/* Turns the sums over trees into means, adds up the tips' rates, and links sisters. */
static void link_branches(shift_result *result)
{
    const binary_tree *tree = &result->set.trees[0].binary;
    branch_finding *branches = result->branches;
    for (int32_t node = (int32_t)tree->count - 1; node > 0; node--) {
        const double share = branches[node].trees > 0 ? 1 / branches[node].trees : (double)NAN;
        branches[node].jumps *= share;
        branches[node].probability *= share;
        branches[node].prior_probability *= share;
        if (tree->nodes[node].second < 0)
            branches[node].log_rates = log(tip_quantile(&result->rates, node, RATE_LAMBDA, 0.5));
        branches[tree->nodes[node].parent].log_rates += branches[node].log_rates;
        if (result->set.listed[node].number < 0) continue;
        branch_finding *parent = &branches[result->set.listed[node].parent];
        branches[node].next_sister = parent->first_child;
        parent->first_child = node;
    }
}

phylonn_status pick_shifts(phylonn_context *ctx, shift_result *result)
{
    const int64_t nodes = result->set.trees[0].binary.count;
    link_branches(result);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, result->shifts, nodes));
    ranked_branch *ranked = mem_alloc(ctx, nodes, sizeof *ranked);
    if (!ranked) return PHYLONN_ERR_MEMORY;
    int64_t candidates = 0, count = 0;
    for (int32_t node = 1; node < nodes; node++)
        if (result->branches[node].score >= LEAST_SCORE)
            ranked[candidates++] = (ranked_branch){result->branches[node].score, node};
    qsort(ranked, (size_t)candidates, sizeof *ranked, compare_branches);
    for (int64_t i = 0; i < candidates; i++) {
        const int32_t node = ranked[i].node;
        if (result->branches[node].is_spent || score_around(result, node, false) < LEAST_SUPPORT)
            continue;
        result->branches[node].support = fmin(score_around(result, node, true), 1);
        ranked[count++] = (ranked_branch){result->branches[node].support, node};
    }
    qsort(ranked, (size_t)count, sizeof *ranked, compare_branches);
    for (int64_t i = 0; i < count; i++) result->shifts[i] = ranked[i].node;
    result->shift_count = count;
    mem_free(ranked);
    return PHYLONN_OK;
}

void rates_about_branch(const shift_result *result, int32_t node, double *inside, double *outside)
{
    const binary_tree *tree = &result->set.trees[0].binary;
    const double own = result->branches[node].log_rates, tips = tree->nodes[node].tips;
    *inside = exp(own / tips);
    *outside = exp((result->branches[0].log_rates - own) / ((double)tree->tips - tips));
}

double jump_bayes_factor(const branch_finding *branch)
{
    const double after = fmin(branch->probability, 1 - 1e-9), before = branch->prior_probability;
    return before > 1e-12 ? after / (1 - after) / (before / (1 - before)) : (double)NAN;
}
