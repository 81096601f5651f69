/* How many living species a tree's clade has, from whichever option says so. */
#ifndef PHYLONN_DIVERSIFICATION_SPECIES_H
#define PHYLONN_DIVERSIFICATION_SPECIES_H

#include "diversification/keyed_table.h"

typedef struct species_source {
    int64_t count;
    double sampling;
    keyed_table keyed;
    int64_t column;
} species_source;

/* The column of species counts in `table`, or -1. */
phylonn_status species_column(phylonn_context *ctx, const phylonn_table *table, int64_t *column);

/* At most one of the three may be set. Release the source whatever this returns. */
phylonn_status species_source_open(phylonn_context *ctx, int64_t count, double sampling,
                                   const phylonn_table *table, bool rows_are_trees,
                                   species_source *source);
void species_source_release(species_source *source);

/* The count, never below `tips`. What it assumes is added to `note`. PHYLONN_ERR_FORMAT if the
 * tree's count is absent from the table, or cannot be right. */
phylonn_status species_of_tree(phylonn_context *ctx, const species_source *source,
                               tree_identity tree, int64_t tips, int64_t *species,
                               text_buffer *note);

#endif
