/* The spectrum of the distance Laplacian without its matrix. The kernel counts the eigenvalues
 * below a shift in linear time; bisection on those counts finds them all. */
#include "core/back_end.h"
#include "core/memory.h"
#include "tree/statistics/statistics.h"

/* A share of the largest farness. Gaps that differ by 1e-12 of the largest eigenvalue must be told
 * apart.
 */
static const double resolution = 1e-13;

typedef struct bracket {
    double low, high;
    int64_t below_low, below_high;
} bracket;

typedef struct spectrum_search {
    spectrum_node *nodes;
    int64_t node_count;
    double scale;
    bracket *open; /* a stack. They do not overlap, and each holds an eigenvalue */
    int64_t open_count;
    double *eigenvalues;
} spectrum_search;

static void keep(spectrum_search *search, bracket part)
{
    if (part.below_high == part.below_low) return;
    if (part.high - part.low > resolution) {
        search->open[search->open_count++] = part;
        return;
    }
    for (int64_t rank = part.below_low; rank < part.below_high; rank++)
        search->eigenvalues[search->node_count - 2 - rank] =
            search->scale * (part.low + part.high) / 2;
}

/* Halves the top brackets. When they are few, it cuts each finer, since the lanes cost the same. */
static void narrow(const kernel_table *kernels, spectrum_search *search)
{
    int64_t taken = MIN(search->open_count, SPECTRUM_SHIFTS), cuts = SPECTRUM_SHIFTS / taken;
    bracket brackets[SPECTRUM_SHIFTS];
    double shifts[SPECTRUM_SHIFTS] = {0}, below[SPECTRUM_SHIFTS];
    search->open_count -= taken;
    for (int64_t i = 0; i < taken; i++) {
        brackets[i] = search->open[search->open_count + i];
        for (int64_t cut = 0; cut < cuts; cut++)
            shifts[i * cuts + cut] = brackets[i].low + (brackets[i].high - brackets[i].low) *
                                                           (double)(cut + 1) / (double)(cuts + 1);
    }
    kernels->count_eigenvalues(search->nodes, search->node_count, shifts, below);
    for (int64_t i = 0; i < taken; i++) {
        bracket rest = brackets[i];
        for (int64_t lane = i * cuts; lane < (i + 1) * cuts; lane++) {
            /* Rounding could make the counts fall. */
            int64_t count = MAX(rest.below_low, MIN((int64_t)below[lane], rest.below_high));
            keep(search, (bracket){rest.low, shifts[lane], rest.below_low, count});
            rest.low = shifts[lane];
            rest.below_low = count;
        }
        keep(search, rest);
    }
}

static phylonn_status search_all(phylonn_context *ctx, const binary_tree *tree, double *farness,
                                 spectrum_search *search)
{
    const double least = node_farness(tree, farness);
    for (int64_t i = 0; i < tree->count; i++) search->scale = MAX(search->scale, farness[i]);
    for (int64_t i = 0; i < tree->count; i++)
        search->nodes[tree->count - 1 - i] =
            (spectrum_node){farness[i] / search->scale, tree->nodes[i].length / search->scale,
                            tree->nodes[i].tips == 1};
    /* They lie between the least farness and twice the greatest. */
    keep(search, (bracket){0.99 * least / search->scale, 2.01, 0, tree->count - 1});
    for (int64_t round = 1; search->open_count > 0; round++) {
        narrow(host_kernels(ctx), search);
        if (round % 256 == 0) RETURN_IF_FAILED(ctx_poll(ctx));
    }
    return PHYLONN_OK;
}

phylonn_status laplacian_eigenvalues(phylonn_context *ctx, const binary_tree *tree,
                                     double *eigenvalues)
{
    spectrum_search search = {.nodes = mem_alloc(ctx, tree->count, sizeof *search.nodes),
                              .node_count = tree->count,
                              .open = mem_alloc(ctx, tree->count, sizeof *search.open),
                              .eigenvalues = eigenvalues};
    double *farness = mem_alloc(ctx, tree->count, sizeof *farness);
    phylonn_status status = search.nodes && search.open && farness
                                ? search_all(ctx, tree, farness, &search)
                                : PHYLONN_ERR_MEMORY;
    mem_free(farness);
    mem_free(search.nodes);
    mem_free(search.open);
    return status;
}
