/* From a tree that was read to its clade data, and the cells with which a row names a clade. */
#ifndef PHYLONN_ANALYSIS_CLADE_ROWS_H
#define PHYLONN_ANALYSIS_CLADE_ROWS_H

#include "analysis/stream.h"
#include "diversification/clade.h"
#include "diversification/species.h"

/* Joins a tree to its count of species. `remarks` gets the repairs and assumptions, or the reason
 * why the tree is unusable. */
phylonn_status clade_prepare(phylonn_context *ctx, const species_source *species,
                             const stream_entry *entry, text_buffer *remarks, clade_data *clade);

#define CLADE_COLUMNS                                                                              \
    {"file", PHYLONN_TEXT}, {"tree", PHYLONN_INTEGER}, {"tips", PHYLONN_INTEGER},                  \
        {"species", PHYLONN_INTEGER}, {"crown_age", PHYLONN_REAL},                                 \
    {                                                                                              \
        "model", PHYLONN_TEXT                                                                      \
    }

/* Adds the cells of CLADE_COLUMNS. */
void clade_begin_row(phylonn_context *ctx, phylonn_table *rows, const stream_entry *entry,
                     const clade_data *clade, const char *model);

#endif
