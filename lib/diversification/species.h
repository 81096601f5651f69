/* Finds how many living species a tree's clade has, from whichever option says so. */
#ifndef PHYLONN_DIVERSIFICATION_SPECIES_H
#define PHYLONN_DIVERSIFICATION_SPECIES_H

#include "diversification/keyed_table.h"

/* Where the number of species comes from: one count, one sampling fraction, or a table's column. */
typedef struct species_source {
    int64_t count;
    double sampling;
    keyed_table keyed;
    int64_t column;
    bool is_for_lineages; /* The analysis compares lineages, and does not look for a limit. */
} species_source;

/* Finds the column of species counts in a table, or sets `*column` to -1. */
phylonn_status species_column(phylonn_context *ctx, const phylonn_table *table, int64_t *column);

/* Fails unless `most` is 0, or ends a range of counts that starts at `least`. */
phylonn_status species_range_check(phylonn_context *ctx, int64_t least, int64_t most);

/* Opens a source from `count`, `sampling` or `table`, of which at most one may be set. Release the
 * source even if this fails. */
phylonn_status species_source_open(phylonn_context *ctx, int64_t count, double sampling,
                                   const phylonn_table *table, bool rows_are_trees,
                                   species_source *source);
void species_source_release(species_source *source);

/* Finds a tree's number of species, which is never below `tips`, and adds any assumption to `note`.
 * Fails with PHYLONN_ERR_FORMAT if the table lacks the count, or if the count cannot be right. */
phylonn_status species_of_tree(phylonn_context *ctx, const species_source *source,
                               tree_identity tree, int64_t tips, int64_t *species,
                               text_buffer *note);

#endif
