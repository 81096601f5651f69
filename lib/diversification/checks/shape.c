#include "diversification/checks/shape.h"

#include "core/memory.h"

#include <math.h>
#include <stdlib.h>

/* Splits whose ages differ by this share of the crown age, or less, are of one age. */
#define SAME_AGE 1e-8

struct ranked_split {
    double key;     /* while they are sorted; then the splits that its clade was due */
    int32_t node;   /* in the binary tree */
    int32_t parent; /* by rank */
    int32_t below;  /* splits in its clade, without rungs */
    int32_t before; /* splits from the crown up to this one, without rungs */
    uint8_t inner;  /* children that split */
    bool is_rung;   /* It is as old as its parent, and so is part of a polytomy. */
};

/* The clade of a split, or else a tip that hangs from it. */
typedef struct candidate {
    double statistic, observed, expected, total;
    int64_t rank;
    bool is_tip;
} candidate;

void shape_scratch_release(shape_scratch *scratch)
{
    binary_tree_release(&scratch->binary);
    mem_free(scratch->splits);
    mem_free(scratch->places);
    mem_free(scratch->hazards);
}

static int compare_keys(const void *first, const void *second)
{
    const ranked_split *left = first, *right = second;
    return left->key != right->key ? (left->key > right->key) - (left->key < right->key)
                                   : left->node - right->node;
}

/* Splits of one age happen in a random order, parents first. `hazards` is scratch. */
static void shuffle_ties(shape_scratch *scratch, int64_t count)
{
    const binary_node *nodes = scratch->binary.nodes;
    random_stream random = random_open(1, RANDOM_RANKED_TREES, 0);
    double *times = scratch->hazards, near = SAME_AGE * nodes[0].age;
    for (ranked_split *first = scratch->splits, *end; first < scratch->splits + count;
         first = end) {
        double age = nodes[first->node].age;
        for (end = first; end < scratch->splits + count && nodes[end->node].age >= age - near;
             end++)
            end->key = 0;
        if (end - first == 1) continue;
        qsort(first, (size_t)(end - first), sizeof *first, compare_keys); /* rounding has no say */
        for (ranked_split *split = first; split < end; split++) {
            int32_t parent = nodes[split->node].parent;
            bool follows = parent >= 0 && nodes[parent].age <= age;
            split->key = times[split->node] =
                (follows ? times[parent] : 0) - log(random_uniform(&random));
        }
        qsort(first, (size_t)(end - first), sizeof *first, compare_keys);
    }
}

static phylonn_status reserve(phylonn_context *ctx, int64_t tips, shape_scratch *scratch)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, scratch->splits, tips));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, scratch->places, 2 * tips));
    return MEM_RESERVE(ctx, scratch->hazards, 2 * tips);
}

static phylonn_status rank_splits(phylonn_context *ctx, const phylonn_tree *tree,
                                  const chronogram *dated, shape_scratch *scratch)
{
    RETURN_IF_FAILED(binary_tree_fill(ctx, tree, dated, &scratch->binary));
    RETURN_IF_FAILED(reserve(ctx, dated->tips, scratch));
    const binary_node *nodes = scratch->binary.nodes;
    int32_t count = 0;
    for (int32_t i = 0; i < scratch->binary.count; i++) {
        if (nodes[i].second < 0) continue;
        const bool is_rung = i > 0 && nodes[i].length <= SAME_AGE * nodes[0].age;
        scratch->splits[count++] =
            (ranked_split){.key = -nodes[i].age, .node = i, .is_rung = is_rung};
    }
    qsort(scratch->splits, (size_t)count, sizeof *scratch->splits, compare_keys);
    shuffle_ties(scratch, count);
    for (int32_t rank = 0; rank < count; rank++) {
        ranked_split *split = &scratch->splits[rank];
        scratch->places[split->node] = rank;
        split->parent = rank ? scratch->places[nodes[split->node].parent] : -1;
        split->key = 0;
    }
    return PHYLONN_OK;
}

/* Counts the splits up to each rank, and the share of them that one lineage was due. */
static void add_up_hazards(shape_scratch *scratch, int64_t count)
{
    scratch->hazards[0] = 0;
    for (int64_t rank = 1; rank < count; rank++) {
        ranked_split *split = &scratch->splits[rank];
        const int events = !split->is_rung;
        split->before = split[-1].before + events;
        scratch->hazards[rank] = scratch->hazards[rank - 1] + events / (double)(rank + 1);
    }
}

/* Of the two sides of the crown, which tie, the smaller is the one to name. */
static inline void consider(candidate clade, candidate *best)
{
    double excess = clade.observed - clade.expected, rest = clade.total - clade.observed;
    /* Pearson's statistic is never the smaller, and saves most of the logarithms. */
    if (excess * excess * clade.total <=
        best->statistic * clade.expected * (clade.total - clade.expected))
        return;
    clade.statistic =
        (clade.observed > 0 ? clade.observed * log(clade.observed / clade.expected) : 0) +
        (rest > 0 ? rest * log(rest / (clade.total - clade.expected)) : 0);
    if (clade.statistic > best->statistic + 1e-9 ||
        (clade.statistic > best->statistic - 1e-9 && clade.observed < best->observed))
        *best = clade;
}

/* Each clade is followed from the start of its stem. */
static candidate scan(shape_scratch *scratch, int64_t count)
{
    add_up_hazards(scratch, count);
    candidate best = {.rank = -1};
    const int64_t last = count - 1;
    const double all = scratch->splits[last].before;
    for (int64_t rank = last; rank >= 0; rank--) {
        ranked_split *split = &scratch->splits[rank];
        double tip = scratch->hazards[last] - scratch->hazards[rank];
        if (split->inner < 2)
            consider((candidate){0, 0, tip, all - split->before, rank, true}, &best);
        if (rank == 0) break;
        ranked_split *parent = &scratch->splits[split->parent];
        double due = split->key + (2 - split->inner) * tip + scratch->hazards[rank] -
                     scratch->hazards[split->parent];
        parent->key += due;
        split->below += !split->is_rung;
        parent->below += split->below;
        parent->inner++;
        if (!split->is_rung)
            consider((candidate){0, split->below, due, all - parent->before, rank, false}, &best);
    }
    return best;
}

phylonn_status draw_shape_statistic(phylonn_context *ctx, int64_t tips, random_stream *random,
                                    shape_scratch *scratch, double *statistic)
{
    RETURN_IF_FAILED(reserve(ctx, tips, scratch));
    int32_t *open = scratch->places; /* the split that each lineage comes from */
    open[0] = open[1] = 0;
    scratch->splits[0] = (ranked_split){.parent = -1};
    for (int32_t rank = 1; rank < tips - 1; rank++) {
        int32_t *chosen = &open[random_below(random, rank + 1)];
        scratch->splits[rank] = (ranked_split){.parent = *chosen};
        *chosen = open[rank + 1] = rank;
    }
    *statistic = scan(scratch, tips - 1).statistic;
    return PHYLONN_OK;
}

/* Returns the clade's tip that is first in the alphabet, which no order of the file changes. */
static int64_t first_tip(const phylonn_tree *tree, const binary_node *clade)
{
    int64_t first = -1;
    for (const binary_node *node = clade; node < clade + 2 * (int64_t)clade->tips - 1; node++) {
        if (node->second >= 0) continue;
        const char *name = phylonn_tree_label(tree, node->source);
        if (first < 0 || strcmp(name, phylonn_tree_label(tree, first)) < 0) first = node->source;
    }
    return first;
}

static void describe(const phylonn_tree *tree, const shape_scratch *scratch, candidate best,
                     shape_check *out)
{
    const binary_node *nodes = scratch->binary.nodes;
    const binary_node *clade = &nodes[scratch->splits[MAX(best.rank, 0)].node];
    if (best.is_tip) clade++; /* the smaller sister comes first */
    out->statistic = best.statistic;
    out->node = clade->source;
    out->tips = clade->tips;
    out->ratio = best.observed / best.expected /
                 ((best.total - best.observed) / (best.total - best.expected));
    out->named_tips[0] = first_tip(tree, best.is_tip ? clade : clade + 1);
    out->named_tips[1] = best.is_tip ? -1 : first_tip(tree, &nodes[clade->second]);
}

phylonn_status scan_shape(phylonn_context *ctx, const phylonn_tree *tree, const chronogram *dated,
                          shape_scratch *scratch, shape_check *out)
{
    *out = (shape_check){.statistic = NAN, .p = NAN};
    if (tree->shapeless) return PHYLONN_OK;
    RETURN_IF_FAILED(rank_splits(ctx, tree, dated, scratch));
    describe(tree, scratch, scan(scratch, dated->tips - 1), out);
    return PHYLONN_OK;
}

int subclade_names(const phylonn_tree *tree, const shape_check *found, const char *names[2])
{
    const int count = found->named_tips[1] < 0 ? 1 : 2;
    for (int i = 0; i < count; i++) {
        names[i] = phylonn_tree_label(tree, found->named_tips[i]);
        if (!*names[i]) return 0;
    }
    return count == 2 && strcmp(names[0], names[1]) == 0 ? 0 : count;
}

void describe_subclade(phylonn_context *ctx, const phylonn_tree *tree, const shape_check *found,
                       text_buffer *text)
{
    const char *names[2];
    const int name_count = subclade_names(tree, found, names);
    if (found->tips == 1) {
        text_printf(ctx, text, "%.200s has gone too long without splitting",
                    name_count ? names[0] : "one tip");
        return;
    }
    text_printf(ctx, text, "the %lld tips ", (long long)found->tips);
    if (name_count == 2)
        text_printf(ctx, text, "that descend from the common ancestor of %.200s and %.200s ",
                    names[0], names[1]);
    else
        text_add(ctx, text, "of one subclade ");
    if (isinf(found->ratio))
        text_add(ctx, text,
                 "have kept splitting, while no other lineage has split since they arose");
    else
        text_printf(ctx, text, "split at %.*f times the rate of the rest", found->ratio < 1 ? 2 : 1,
                    found->ratio);
}
