/* A deletion on a branch blanks a run of columns below it. An insertion gives the branch's
 * descendants a run that is blank in all the others. Missing data ignore the tree. */
#include "core/memory.h"
#include "sequence/simulate/parts.h"

enum { MOST_GENES = 8 };

#define MEAN_INSERTION 5.0
#define MEAN_DELETION 4.0

static void blank_run(const leaf_tree *tree, int32_t branch, bool blanks_below, int64_t start,
                      int64_t length, bool *is_below, phylonn_alignment *alignment)
{
    for (int32_t i = tree->count - 1; i >= 0; i--) {
        is_below[i] = i == branch || (i < branch && is_below[tree->nodes[i].parent]);
        if (i < tree->leaves && is_below[i] == blanks_below)
            memset(alignment_row(alignment, i) + start, '-',
                   (size_t)MIN(length, alignment->sites - start));
    }
}

static int64_t draw_length(random_stream *random, double mean)
{
    return 1 + (int64_t)random_wait(random, -log1p(-1 / mean));
}

/* Columns are taken from left to right: each is the root's, or starts an insertion. */
static void insert_runs(random_stream *random, const leaf_tree *tree, const double *sums,
                        double rate, bool *is_below, phylonn_alignment *alignment)
{
    const double odds = rate * sums[tree->count - 2];
    for (int64_t site = 0; site < alignment->sites;) {
        bool is_inserted = random_uniform(random) * (1 + odds) < odds;
        int64_t length = is_inserted ? draw_length(random, MEAN_INSERTION) : 1;
        if (is_inserted)
            blank_run(tree, draw_from_sums(random, sums, tree->count - 1), false, site, length,
                      is_below, alignment);
        site += length;
    }
}

phylonn_status add_gaps(phylonn_context *ctx, random_stream *random, const leaf_tree *tree,
                        double rate, phylonn_alignment *alignment)
{
    double *sums = mem_zeroed(ctx, tree->count, sizeof *sums);
    bool *is_below = mem_zeroed(ctx, tree->count, sizeof *is_below);
    phylonn_status status = sums && is_below ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
    if (status == PHYLONN_OK) {
        for (int32_t i = 0; i + 1 < tree->count; i++)
            sums[i] = tree->nodes[i].length + (i ? sums[i - 1] : 0);
        insert_runs(random, tree, sums, rate, is_below, alignment);
    }
    for (double site = 0; status == PHYLONN_OK;) {
        site += random_wait(random, rate * sums[tree->count - 2]);
        if (!(site < (double)alignment->sites)) break;
        int32_t branch = draw_from_sums(random, sums, tree->count - 1);
        blank_run(tree, branch, true, (int64_t)site, draw_length(random, MEAN_DELETION), is_below,
                  alignment);
        status = ctx_poll(ctx);
    }
    mem_free(sums);
    mem_free(is_below);
    return status;
}

static void keep_fragment(random_stream *random, char *row, int64_t sites)
{
    const int64_t length = 1 + (int64_t)((double)sites * (0.05 + 0.55 * random_uniform(random))),
                  start = random_below(random, sites - length + 1);
    memset(row, '-', (size_t)start);
    memset(row + start + length, '-', (size_t)(sites - start - length));
}

static void keep_genes(random_stream *random, char *row, int64_t sites, int64_t genes)
{
    /* A bit for each gene, of which some but not all are set. */
    const int64_t present = 1 + random_below(random, ((int64_t)1 << genes) - 2);
    for (int64_t site = 0; site < sites; site++)
        if (!((present >> (site * genes / sites)) & 1)) row[site] = '-';
}

void remove_parts(random_stream *random, double chance, phylonn_alignment *alignment)
{
    const int64_t genes = random_below(random, 2) ? 2 + random_below(random, MOST_GENES - 1) : 0;
    for (int64_t i = 0; i < alignment->count; i++) {
        if (random_uniform(random) >= chance) continue;
        if (genes)
            keep_genes(random, alignment_row(alignment, i), alignment->sites, genes);
        else
            keep_fragment(random, alignment_row(alignment, i), alignment->sites);
    }
}
