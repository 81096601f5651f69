#include "tree/same_species.h"

#include "core/memory.h"

#include <math.h>

/* Returns whether the tips no longer than `length` come from two splits or more. */
static bool has_two_splits_within(const phylonn_tree *tree, double length)
{
    int64_t split = -1;
    for (int64_t i = 1; i < tree->node_count; i++) {
        const tree_node *node = &tree->nodes[i];
        if (node->children || node->length > length) continue;
        if (split >= 0 && node->parent != split) return true;
        split = node->parent;
    }
    return false;
}

/* Returns the greatest age of a split that counts as none. Programs write 0 or a least length. That
 * is often 1e-6, and any other gives itself away if two splits have it.
 *
 * A tree of n tips and total length L has a true split younger than t with a chance of about
 * t n^2 / L, and two with under the square of that. Either is held near 1 in 10,000 or less. */
static double no_length(const phylonn_tree *tree, const tree_survey *survey)
{
    const double tips = (double)survey->species, spacing = survey->total_length / (tips * tips);
    const double least = survey->shortest_tip * (1 + 1e-6), most = 1e-5 * survey->deepest;
    const double rare = fmin(most, 1e-4 * spacing);
    if (least <= fmin(most, 1e-2 * spacing) && has_two_splits_within(tree, least))
        return fmax(least, rare);
    return least <= 1.001e-6 ? rare : fmin(1e-7 * survey->deepest, rare);
}

/* Finds, for each node, the length of the longest path down to a tip. It comes from the lengths
 * below the node alone, so that rounding elsewhere in the tree does not enter. */
static void find_heights(const phylonn_tree *tree, int64_t crown, double *heights)
{
    for (int64_t i = tree->node_count - 1; i > crown; i--) {
        double *above = &heights[tree->nodes[i].parent];
        *above = fmax(*above, heights[i] + tree->nodes[i].length);
    }
}

/* Makes one species of the tips below `top`, and lists them after the `*listed` tips that `names`
 * has been offered. Returns the first node after that clade. */
static int64_t merge_clade(phylonn_context *ctx, const phylonn_tree *tree, int64_t top,
                           tree_survey *survey, int32_t *is_species, int64_t *listed,
                           text_buffer *names)
{
    int64_t i = top;
    for (bool is_first = true; i < tree->node_count && (i == top || tree->nodes[i].parent >= top);
         i++) {
        survey->polytomies -= tree->nodes[i].children > 2;
        survey->single_child_nodes -= tree->nodes[i].children == 1;
        if (tree->nodes[i].children) continue;
        is_species[i] = is_first;
        survey->species -= !is_first;
        if (++*listed <= MOST_TIPS_LISTED) {
            if (*listed > 1) text_add(ctx, names, is_first ? ", " : "/");
            name_node(ctx, tree, i, names);
        }
        is_first = false;
    }
    return i;
}

phylonn_status merge_joined_tips(phylonn_context *ctx, const phylonn_tree *tree, double allowed,
                                 tree_survey *survey, int32_t *is_species, text_buffer *note)
{
    const double shortest = no_length(tree, survey);
    if (survey->shortest_tip > shortest) return PHYLONN_OK;
    double *heights = mem_zeroed(ctx, tree->node_count, sizeof *heights);
    if (!heights) return PHYLONN_ERR_MEMORY;
    find_heights(tree, survey->crown, heights);
    text_buffer names = {0};
    int64_t groups = 0, listed = 0;
    for (int64_t i = survey->crown + 1; i < tree->node_count;) {
        if (tree->nodes[i].children > 1 && heights[i] <= shortest &&
            survey->deepest - survey->depths[i] <= allowed + shortest) {
            i = merge_clade(ctx, tree, i, survey, is_species, &listed, &names);
            groups++;
        } else {
            i++;
        }
    }
    mem_free(heights);
    if (groups) {
        text_begin_remark(ctx, note);
        text_printf(
            ctx, note,
            "%lld tips that split from one another at age 0 were counted as %lld species (%s",
            (long long)listed, (long long)groups, text_string(&names));
        if (listed > MOST_TIPS_LISTED)
            text_printf(ctx, note, " and %lld more", (long long)(listed - MOST_TIPS_LISTED));
        text_add(ctx, note, ")");
    }
    const phylonn_status status = text_status(ctx, &names);
    text_release(&names);
    return status;
}

static uint64_t hash_name(const char *name)
{
    const uint64_t odd = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = 0, word;
    size_t left = strlen(name);
    for (; left >= sizeof word; left -= sizeof word, name += sizeof word) {
        memcpy(&word, name, sizeof word);
        hash = (hash ^ word) * odd;
        hash ^= hash >> 32;
    }
    for (word = 0; left > 0; left--) word = word << 8 | (unsigned char)*name++;
    return (hash ^ word) * odd;
}

/* Returns the slot of a hash table that holds a tip of this name, or else the empty one where it
 * belongs. A slot holds 0, or a tip's node, which is negated once the name has been met again. */
static int32_t *find_slot(const phylonn_tree *tree, const char *name, int32_t *slots, int bits)
{
    const uint64_t mask = (UINT64_C(1) << bits) - 1;
    uint64_t at = hash_name(name) >> (64 - bits);
    for (; slots[at]; at = (at + 1) & mask) {
        const int32_t tip = slots[at] < 0 ? -slots[at] : slots[at];
        if (strcmp(name, tree->labels.data + tree->nodes[tip].label) == 0) break;
    }
    return &slots[at];
}

phylonn_status note_repeated_names(phylonn_context *ctx, const phylonn_tree *tree,
                                   const int32_t *is_species, int32_t **slots, text_buffer *note)
{
    if (tree->labels.length == 0) return PHYLONN_OK;
    int bits = 2;
    while (INT64_C(1) << bits < 4 * tree->tips) bits++;
    RETURN_IF_FAILED(mem_reserve(ctx, slots, INT64_C(1) << bits, sizeof **slots));
    memset(*slots, 0, sizeof **slots << bits);
    int64_t repeated = 0;
    for (int32_t i = 1; i < tree->node_count; i++) {
        if (!is_species[i] || tree->nodes[i].label < 0) continue;
        const char *name = tree->labels.data + tree->nodes[i].label;
        int32_t *slot = find_slot(tree, name, *slots, bits);
        if (*slot == 0) {
            *slot = i;
        } else if (*slot > 0 && *name) {
            *slot = -i;
            if (++repeated == 1) text_add_remark(ctx, note, "two or more tips are called ");
            if (repeated <= MOST_TIPS_LISTED)
                text_printf(ctx, note, "%s'%.80s'", repeated > 1 ? ", " : "", name);
        }
    }
    if (repeated > MOST_TIPS_LISTED)
        text_printf(ctx, note, " and %lld other names", (long long)(repeated - MOST_TIPS_LISTED));
    if (repeated) text_add(ctx, note, ", and each such tip counts as a species");
    return PHYLONN_OK;
}
