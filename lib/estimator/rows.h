/* An answer as rows of `estimate`. */
#ifndef PHYLONN_ESTIMATOR_ROWS_H
#define PHYLONN_ESTIMATOR_ROWS_H

#include "estimator/answer.h"

enum {
    ESTIMATE_FILE,
    ESTIMATE_TREE,
    ESTIMATE_TIPS,
    ESTIMATE_SPECIES,
    ESTIMATE_CROWN_AGE,
    ESTIMATE_MODEL,
    ESTIMATE_METHOD,
    ESTIMATE_PARAMETER,
    ESTIMATE_VALUE,
    ESTIMATE_LOWER,
    ESTIMATE_UPPER,
    ESTIMATE_STATUS,
    ESTIMATE_NOTE,
    ESTIMATE_LOGLIK,
    ESTIMATE_AIC,
    ESTIMATE_ESS,
    ESTIMATE_LOG_MARGINAL,
    ESTIMATE_COLUMNS,
};

extern const table_column estimate_columns[ESTIMATE_COLUMNS];

typedef struct answered_clade {
    const stream_entry *entry;
    const clade *one;
    const char *remarks; /* on the tree as a whole; or why it failed */
} answered_clade;

/* Leave the note of quantity `index` in `note`, and give its status. */
const char *estimate_note(phylonn_context *ctx, const analysis *one, const answer *a,
                          const answered_clade *about, int index, text_buffer *note);

/* `note` is scratch. Check it and the table afterwards. */
void add_estimate_rows(phylonn_context *ctx, const analysis *one, const answer *a,
                       const answered_clade *about, text_buffer *note, phylonn_table *rows);

#endif
