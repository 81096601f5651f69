/* A tree with its count of species, as every estimator takes it. */
#ifndef PHYLONN_DIVERSIFICATION_CLADE_H
#define PHYLONN_DIVERSIFICATION_CLADE_H

#include "analysis/stream.h"
#include "diversification/species.h"

typedef struct clade {
    const phylonn_tree *tree; /* NULL if it is unusable */
    const chronogram *dated;
    int64_t species;
} clade;

/* `remarks` gets the repairs and assumptions, or why the tree is unusable. */
phylonn_status clade_prepare(phylonn_context *ctx, const species_source *species,
                             const stream_entry *entry, text_buffer *remarks, clade *one);

#define CLADE_COLUMNS                                                                              \
    {"file", PHYLONN_TEXT}, {"tree", PHYLONN_INTEGER}, {"tips", PHYLONN_INTEGER},                  \
        {"species", PHYLONN_INTEGER}, {"crown_age", PHYLONN_REAL},                                 \
    {                                                                                              \
        "model", PHYLONN_TEXT                                                                      \
    }

/* Add the cells of CLADE_COLUMNS. */
void clade_begin_row(phylonn_context *ctx, phylonn_table *rows, const stream_entry *entry,
                     const clade *one, const char *model);

#endif
