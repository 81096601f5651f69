#include "tree/chronogram.h"

#include "core/memory.h"
#include "math/numeric.h"
#include "tree/same_species.h"

#include <math.h>

const char *const tree_status_names[] = {"ok", "repaired", "unusable"};

void chronogram_release(chronogram *dated)
{
    text_release(&dated->note);
    mem_free(dated->node_ages);
    mem_free(dated->clade_tips);
    mem_free(dated->ages);
    mem_free(dated->name_slots);
    *dated = (chronogram){0};
}

phylonn_status chronogram_refuse(phylonn_context *ctx, const char *cause, chronogram *dated)
{
    dated->status = TREE_UNUSABLE;
    dated->tips = PHYLONN_MISSING_INTEGER;
    dated->crown_age = dated->total_length = NAN;
    text_truncate(&dated->note, 0);
    text_add(ctx, &dated->note, cause);
    return text_status(ctx, &dated->note);
}

static tree_survey survey_tree(const phylonn_tree *tree, int64_t crown, double *depths)
{
    tree_survey survey = {.crown = crown,
                          .depths = depths,
                          .shallowest = INFINITY,
                          .deepest = tree->tips > 1 ? (double)-INFINITY : 0,
                          .shortest_tip = INFINITY,
                          .species = tree->tips,
                          .most_negative = -1,
                          .single_child_nodes = crown};
    double lowest = 0;
    depths[crown] = 0;
    for (int64_t i = crown; i < tree->node_count; i++) {
        const tree_node *node = &tree->nodes[i];
        survey.single_child_nodes += node->children == 1;
        survey.polytomies += node->children > 2;
        if (i == crown) continue;
        depths[i] = depths[node->parent] + node->length;
        survey.total_length += node->length;
        survey.absent_lengths += isnan(node->length) != 0;
        survey.negative_lengths += node->length < 0;
        if (node->length < lowest) {
            lowest = node->length;
            survey.most_negative = i;
        }
        if (node->children) continue;
        survey.shortest_tip = MIN(survey.shortest_tip, node->length);
        survey.deepest = MAX(survey.deepest, depths[i]);
        survey.shallowest = MIN(survey.shallowest, depths[i]);
    }
    return survey;
}

static void note_repairs(phylonn_context *ctx, const tree_survey *survey,
                         tree_requirements required, chronogram *dated)
{
    text_buffer *note = &dated->note;
    double gap = (survey->deepest - survey->shallowest) / survey->deepest;
    const double harmless_gap = 1e-3;
    if (gap > (required.omits_rounding ? harmless_gap : NEGLIGIBLE_SHARE)) {
        text_begin_remark(ctx, note);
        text_printf(ctx, note,
                    "the tips were aligned with the present, which they missed by up to %.1g times "
                    "the crown age",
                    gap);
    }
    const struct {
        int64_t count;
        const char *singular, *plural, *repair;
    } repairs[] = {
        {survey->negative_lengths, "negative branch length was", "negative branch lengths were",
         "set to zero"},
        {survey->single_child_nodes, "node with a single child was",
         "nodes with a single child were", "ignored"},
        {survey->polytomies, "polytomy was", "polytomies were", "treated as simultaneous splits"},
    };
    for (int64_t i = 0; i < COUNT_OF(repairs); i++) {
        if (!repairs[i].count) continue;
        text_begin_remark(ctx, note);
        text_printf(ctx, note, "%lld %s %s", (long long)repairs[i].count,
                    plural(repairs[i].count, repairs[i].singular, repairs[i].plural),
                    repairs[i].repair);
    }
    dated->status = note->length ? TREE_REPAIRED : TREE_OK;
}

/* Turns the depths in `node_ages` into ages. */
static void collect_ages(const phylonn_tree *tree, tree_requirements required, chronogram *dated)
{
    double *age = dated->node_ages;
    int64_t count = 0;
    dated->empty_branches = dated->living = 0;
    for (int64_t i = dated->crown; i < tree->node_count; i++) {
        const tree_node *node = &tree->nodes[i];
        double above = i == dated->crown ? dated->crown_age : age[node->parent];
        /* No node may be older than its parent, which a negative length would make it. */
        age[i] = MAX(0, MIN(dated->crown_age - age[i], above));
        const bool ends_early =
            required.allows_early_tips && age[i] > required.tolerance * dated->crown_age;
        if (!node->children && !ends_early) {
            age[i] = 0;
            dated->living += dated->clade_tips[i];
        }
        if (!is_split(tree, dated, i)) continue;
        for (int32_t split = 1; split < node->children; split++) dated->ages[count++] = age[i];
        dated->empty_branches += node->children - 2;
        int64_t ancestor = node->parent;
        if (i == dated->crown) continue;
        while (tree->nodes[ancestor].children == 1) ancestor = tree->nodes[ancestor].parent;
        dated->empty_branches += age[ancestor] - age[i] <= NEGLIGIBLE_SHARE * dated->crown_age;
    }
    sort_descending(dated->ages, dated->ages + count, count);
}

/* Turns `clade_tips`, which has the tips' own counts, into those of the clades. */
static void count_clades(const phylonn_tree *tree, chronogram *dated)
{
    int32_t largest = 0;
    for (int64_t i = tree->node_count - 1; i > dated->crown; i--) {
        int32_t parent = tree->nodes[i].parent;
        dated->clade_tips[parent] += dated->clade_tips[i];
        if (parent == dated->crown) largest = MAX(largest, dated->clade_tips[i]);
    }
    dated->tips_beside_root = dated->tips - largest;
}

static double find_main_clade_age(const phylonn_tree *tree, const chronogram *dated)
{
    /* A parent comes before its children, so the first split that holds those tips is theirs. */
    for (int64_t i = dated->crown + 1; i < tree->node_count; i++)
        if (dated->clade_tips[i] == dated->tips - dated->tips_beside_root &&
            is_split(tree, dated, i))
            return dated->node_ages[i];
    return 0;
}

/* Repairs and dates a tree in which diagnose_unusable() found no fault. */
static phylonn_status repair(phylonn_context *ctx, const phylonn_tree *tree, tree_survey *survey,
                             tree_requirements required, chronogram *dated)
{
    text_buffer *note = &dated->note;
    for (int64_t i = 0; i < tree->node_count; i++) dated->clade_tips[i] = !tree->nodes[i].children;
    if (!required.keeps_joined_tips)
        RETURN_IF_FAILED(merge_joined_tips(ctx, tree, required.tolerance * survey->deepest, survey,
                                           dated->clade_tips, note));
    dated->tips = survey->species;
    if (dated->tips < required.min_tips) {
        text_printf(ctx, note, ", which leaves only %lld, and at least %lld are needed",
                    (long long)dated->tips, (long long)required.min_tips);
        return PHYLONN_OK;
    }
    note_repairs(ctx, survey, required, dated);
    RETURN_IF_FAILED(note_repeated_names(ctx, tree, dated->clade_tips, &dated->name_slots, note));
    count_clades(tree, dated);
    collect_ages(tree, required, dated);
    dated->main_clade_age = find_main_clade_age(tree, dated);
    dated->has_shape = !tree->shapeless && !survey->polytomies;
    return PHYLONN_OK;
}

phylonn_status chronogram_fill(phylonn_context *ctx, const phylonn_tree *tree,
                               tree_requirements required, chronogram *dated)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, dated->node_ages, tree->node_count));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, dated->clade_tips, tree->node_count));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, dated->ages, 2 * tree->tips));
    text_truncate(&dated->note, 0);
    dated->tips = tree->tips;
    dated->crown = tree_crown(tree);

    tree_survey survey = survey_tree(tree, dated->crown, dated->node_ages);
    if (required.allows_early_tips) survey.shallowest = survey.deepest; /* so there is no gap */
    dated->crown_age = survey.absent_lengths ? (double)NAN : survey.deepest;
    dated->total_length = survey.total_length;
    dated->status = TREE_UNUSABLE;
    required.tolerance = MAX(required.tolerance, NEGLIGIBLE_SHARE);
    if (!diagnose_unusable(ctx, tree, &survey, required.tolerance, required.min_tips, &dated->note))
        RETURN_IF_FAILED(repair(ctx, tree, &survey, required, dated));
    tree_describe_reading(ctx, tree, &dated->note);
    return text_status(ctx, &dated->note);
}
