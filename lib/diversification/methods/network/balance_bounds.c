#include "diversification/methods/network/balance_bounds.h"

#include "core/memory.h"

#include <math.h>
#include <stdlib.h>

enum { CHERRIES, LOG_SIZES };

typedef struct balance_sums {
    double least[BALANCE_MEASURES], most[BALANCE_MEASURES];
} balance_sums;

typedef struct subclade {
    int32_t parent, tips;
} subclade;

/* Sisters come together, and the smallest is first. */
static int compare_subclades(const void *first, const void *second)
{
    const subclade *a = first, *b = second;
    return a->parent != b->parent ? a->parent - b->parent : a->tips - b->tips;
}

static double log_size(int32_t tips)
{
    return tips > 2 ? log(tips - 1) : 0;
}

/* The new clades are largest in a ladder that starts from the largest sisters. */
static double most_log_sizes(const subclade *sisters, int64_t count)
{
    double sum = 0;
    int32_t tips = sisters[count - 1].tips;
    for (int64_t i = count - 2; i > 0; i--) {
        tips += sisters[i].tips;
        sum += log_size(tips);
    }
    return sum;
}

/* They are smallest if the two smallest clades are always joined next, as in Huffman's code
 * (Glassey and Karp 1976). The joined clades queue in the places of sisters already taken. */
static double least_log_sizes(subclade *sisters, int64_t count)
{
    double sum = 0;
    for (int64_t made = 0, next_made = 0, next_given = 0; made < count - 2; made++) {
        int32_t tips = 0;
        for (int side = 0; side < 2; side++) {
            const bool takes_made =
                next_given == count ||
                (next_made < made && sisters[next_made].tips < sisters[next_given].tips);
            tips += sisters[takes_made ? next_made++ : next_given++].tips;
        }
        sisters[made].tips = tips;
        sum += log_size(tips);
    }
    return sum;
}

/* Adds the sisters themselves, and the clades that resolving them makes. This spoils `sisters`. */
static void add_sisters(subclade *sisters, int64_t count, balance_sums *sums)
{
    int64_t lone_tips = 0, cherries = 0;
    double log_sizes = 0;
    for (int64_t i = 0; i < count; i++) {
        if (sisters[i].tips == 1) lone_tips++;
        if (sisters[i].tips == 2) cherries++;
        log_sizes += log_size(sisters[i].tips);
    }
    const int64_t most_new_cherries = count > 2 ? lone_tips / 2 : 0;
    sums->most[CHERRIES] += (double)(cherries + most_new_cherries);
    const int64_t least_new_cherries = count > 2 && lone_tips == count ? 1 : 0;
    sums->least[CHERRIES] += (double)(cherries + least_new_cherries);
    sums->most[LOG_SIZES] += log_sizes + most_log_sizes(sisters, count);
    sums->least[LOG_SIZES] += log_sizes + least_log_sizes(sisters, count);
}

phylonn_status bound_balance(phylonn_context *ctx, const phylonn_tree *tree,
                             const chronogram *dated, balance_bounds *out)
{
    subclade *clades = mem_alloc(ctx, tree->node_count, sizeof *clades);
    if (!clades) return PHYLONN_ERR_MEMORY;
    int64_t count = 0;
    for (int64_t i = dated->crown + 1; i < tree->node_count; i++)
        if (dated->clade_tips[i] && is_split(tree, dated, tree->nodes[i].parent))
            clades[count++] = (subclade){tree->nodes[i].parent, dated->clade_tips[i]};
    qsort(clades, (size_t)count, sizeof *clades, compare_subclades);
    balance_sums sums = {0};
    for (int64_t first = 0, end = 0; first < count; first = end) {
        while (end < count && clades[end].parent == clades[first].parent) end++;
        add_sisters(clades + first, end - first, &sums);
    }
    mem_free(clades);
    for (int j = 0; j < BALANCE_MEASURES; j++) {
        out->least[j] = (float)(sums.least[j] / (double)dated->tips);
        out->most[j] = (float)(sums.most[j] / (double)dated->tips);
    }
    return PHYLONN_OK;
}
