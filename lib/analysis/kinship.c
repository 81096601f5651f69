#include "analysis/kinship.h"

#include "core/memory.h"
#include "tree/prune.h"
#include "tree/splits.h"

#include <math.h>
#include <stdlib.h>

enum {
    LETTERS_IN_A_WORD = 3,
    /* Two unrelated trees whose tips are named at random share about a quarter of a subclade,
     * whatever their size. So one for each pair is evidence, once there are this many in all. */
    LEAST_SHARED = 4,
    /* Smaller trees of one clade may well share none. */
    TELLING_SUBCLADES = 6,
    MOST_PATTERNS = 8,
    /* The crown ages of two trees of one sample mostly differ by far less than this factor. */
    MOST_AGE_RATIO = 5,
};

/* Unrelated trees whose tips are numbered from left to right share more: at about the same ages, up
 * to this part of their subclades. */
#define CHANCE_SHARE_IN_ORDER 0.4

static size_t common_start_of_tips(const phylonn_tree *tree, const char *name)
{
    size_t length = strlen(name);
    for (int64_t node = 0; node < tree->node_count; node++) {
        if (tree->nodes[node].children) continue;
        const char *other = phylonn_tree_label(tree, node);
        size_t same = 0;
        while (same < length && name[same] == other[same]) same++;
        /* An outgroup need not follow the pattern of the others. */
        if (same > 0) length = same;
    }
    return length;
}

static bool holds_word(const char *text)
{
    for (int letters = 0; *text; text++) {
        letters = is_letter(*text) || (unsigned char)*text >= 0x80 ? letters + 1 : 0;
        if (letters == LETTERS_IN_A_WORD) return true;
    }
    return false;
}

/* Counts the tips whose names start as that of the tip `node` does, and have no further word. */
static int64_t count_placeholders_like(const phylonn_tree *tree, int64_t node)
{
    const char *name = phylonn_tree_label(tree, node);
    const size_t start = common_start_of_tips(tree, name);
    int64_t count = 0;
    for (int64_t i = 0; i < tree->node_count; i++) {
        if (tree->nodes[i].children) continue;
        const char *other = phylonn_tree_label(tree, i);
        count += !holds_word(strncmp(other, name, start) == 0 ? other + start : other);
    }
    return count;
}

static bool differ_in_digits_only(const char *first, const char *other)
{
    for (;; first++, other++) {
        while (is_digit(*first)) first++;
        while (is_digit(*other)) other++;
        if (*first != *other || !*first) return *first == *other;
    }
}

/* Returns whether few names are left once their digits are dropped, as with Genus1_species1. */
static bool has_few_patterns(const phylonn_tree *tree)
{
    const char *patterns[MOST_PATTERNS];
    const int64_t most = MIN((tree->tips + 1) / 3, (int64_t)MOST_PATTERNS);
    for (int64_t node = 0, count = 0; node < tree->node_count; node++) {
        if (tree->nodes[node].children) continue;
        const char *name = phylonn_tree_label(tree, node);
        int64_t known = 0;
        while (known < count && !differ_in_digits_only(name, patterns[known])) known++;
        if (known < count) continue;
        if (count >= most) return false;
        patterns[count++] = name;
    }
    return true;
}

bool has_species_names(const phylonn_tree *tree)
{
    if (has_few_patterns(tree)) return false;
    int64_t first_tip = 0;
    while (tree->nodes[first_tip].children) first_tip++;
    /* Either of these two tips may be an outgroup. */
    const int64_t placeholders = MAX(count_placeholders_like(tree, first_tip),
                                     count_placeholders_like(tree, tree->node_count - 1));
    return 2 * placeholders <= tree->tips;
}

typedef struct ranked_tip {
    const char *name; /* first, so that compare_tip_names() sorts these */
    int32_t written;  /* its place from left to right in the first tree */
} ranked_tip;

/* The two orders in which a simulator may have numbered the tips. */
enum { AS_WRITTEN, AS_NUMBERED, ORDERS };

typedef struct subclade {
    uint64_t key; /* the same for the same tips */
    double age;
    int32_t tips, first[ORDERS], last[ORDERS];
} subclade;

typedef struct clade_comparison {
    ranked_tip *tips;
    int64_t tip_count;
    subclade *subclades[2];   /* of the two trees in hand */
    bool is_in_order[ORDERS]; /* so far, every subclade is an unbroken run of tips */
    int64_t pairs, pairs_of_other_ages, compared, shared, shared_at_same_age;
} clade_comparison;

/* Shorter names come first, so that t9 precedes t10. */
static int compare_numbered(const void *first, const void *other)
{
    const size_t left = strlen(((const ranked_tip *)first)->name);
    const size_t right = strlen(((const ranked_tip *)other)->name);
    return left != right ? (left > right) - (left < right) : compare_tip_names(first, other);
}

static phylonn_status rank_tips(phylonn_context *ctx, const phylonn_tree *tree,
                                clade_comparison *comparison)
{
    comparison->tips = mem_alloc(ctx, tree->tips, sizeof *comparison->tips);
    if (!comparison->tips) return PHYLONN_ERR_MEMORY;
    comparison->tip_count = tree->tips;
    for (int32_t node = 0, written = 0; node < tree->node_count; node++) {
        if (tree->nodes[node].children) continue;
        comparison->tips[written] = (ranked_tip){phylonn_tree_label(tree, node), written};
        written++;
    }
    qsort(comparison->tips, (size_t)tree->tips, sizeof *comparison->tips, compare_numbered);
    return PHYLONN_OK;
}

static subclade subclade_of_tip(const clade_comparison *comparison, const char *name)
{
    const ranked_tip wanted = {name, 0};
    const ranked_tip *tip = bsearch(&wanted, comparison->tips, (size_t)comparison->tip_count,
                                    sizeof wanted, compare_numbered);
    if (!tip) tip = comparison->tips;
    const int32_t numbered = (int32_t)(tip - comparison->tips);
    return (subclade){leaf_key(numbered), 0, 1, {tip->written, numbered}, {tip->written, numbered}};
}

static void add_child(subclade *parent, const subclade *child, double length)
{
    for (int order = 0; order < ORDERS; order++) {
        if (!parent->tips || child->first[order] < parent->first[order])
            parent->first[order] = child->first[order];
        parent->last[order] = MAX(parent->last[order], child->last[order]);
    }
    parent->key ^= child->key;
    parent->age = fmax(parent->age, child->age + length);
    parent->tips += child->tips;
}

static int compare_subclades(const void *first, const void *other)
{
    const uint64_t left = ((const subclade *)first)->key, right = ((const subclade *)other)->key;
    return (left > right) - (left < right);
}

/* Lists the subclades that are neither a tip nor the whole tree, sorted by key. */
static phylonn_status list_subclades(phylonn_context *ctx, const phylonn_tree *tree,
                                     clade_comparison *comparison, subclade **list, int64_t *count,
                                     double *crown_age)
{
    mem_free(*list);
    subclade *all = *list = mem_zeroed(ctx, tree->node_count, sizeof *all);
    if (!all) return PHYLONN_ERR_MEMORY;
    for (int64_t node = tree->node_count - 1; node > 0; node--) {
        const tree_node *own = &tree->nodes[node];
        if (!own->children) all[node] = subclade_of_tip(comparison, phylonn_tree_label(tree, node));
        add_child(&all[own->parent], &all[node], own->length);
    }
    *crown_age = all[tree_crown(tree)].age;
    *count = 0;
    for (int64_t node = 1; node < tree->node_count; node++) {
        const subclade inner = all[node];
        if (tree->nodes[node].children < 2 || inner.tips == tree->tips) continue;
        for (int order = 0; order < ORDERS; order++)
            comparison->is_in_order[order] &=
                inner.last[order] - inner.first[order] + 1 == inner.tips;
        all[(*count)++] = inner;
    }
    qsort(all, (size_t)*count, sizeof *all, compare_subclades);
    return PHYLONN_OK;
}

static phylonn_status compare_pair(phylonn_context *ctx, const phylonn_tree *first,
                                   const phylonn_tree *other, clade_comparison *comparison)
{
    int64_t count, other_count;
    double age, other_age;
    RETURN_IF_FAILED(
        list_subclades(ctx, first, comparison, &comparison->subclades[0], &count, &age));
    RETURN_IF_FAILED(list_subclades(ctx, other, comparison, &comparison->subclades[1], &other_count,
                                    &other_age));
    comparison->pairs++;
    comparison->pairs_of_other_ages += fmax(age, other_age) > MOST_AGE_RATIO * fmin(age, other_age);
    comparison->compared += MAX(count, other_count);
    for (const subclade *own = comparison->subclades[0]; own < comparison->subclades[0] + count;
         own++) {
        const subclade *same = bsearch(own, comparison->subclades[1], (size_t)other_count,
                                       sizeof *own, compare_subclades);
        if (!same) continue;
        comparison->shared++;
        comparison->shared_at_same_age += own->age <= 2 * same->age && same->age <= 2 * own->age;
    }
    return ctx_poll(ctx);
}

static bool shares_enough(const clade_comparison *comparison)
{
    if (!comparison->is_in_order[AS_WRITTEN] && !comparison->is_in_order[AS_NUMBERED])
        return comparison->shared >= MAX(comparison->pairs, (int64_t)LEAST_SHARED);
    /* The square root stands for two standard errors or more of the count. */
    const double by_chance =
        CHANCE_SHARE_IN_ORDER * (double)comparison->compared + sqrt((double)comparison->compared);
    return (double)comparison->shared_at_same_age >= fmax(by_chance, LEAST_SHARED);
}

/* Trees of the same species get the benefit of the doubt. */
static bool shares_next_to_nothing(const clade_comparison *comparison)
{
    return comparison->compared >= TELLING_SUBCLADES * comparison->pairs &&
           2 * comparison->shared < comparison->pairs;
}

phylonn_status are_of_one_clade(phylonn_context *ctx, const phylonn_tree *const *trees,
                                int64_t count, bool *answer)
{
    const bool has_species = has_species_names(trees[0]);
    clade_comparison comparison = {.is_in_order = {true, true}};
    phylonn_status status = rank_tips(ctx, trees[0], &comparison);
    /* Neighbours would agree even where the samples of two clades follow one another. */
    const int64_t gap = count / 2;
    for (int64_t i = 0; status == PHYLONN_OK && i + gap < count; i++)
        status = compare_pair(ctx, trees[i], trees[i + gap], &comparison);
    *answer = 2 * comparison.pairs_of_other_ages <= comparison.pairs &&
              (has_species ? !shares_next_to_nothing(&comparison) : shares_enough(&comparison));
    mem_free(comparison.tips);
    mem_free(comparison.subclades[0]);
    mem_free(comparison.subclades[1]);
    return status;
}
