/* The values of a result's column `status`, which says how far its numbers can be trusted. */
#ifndef PHYLONN_TABLE_ROW_STATUS_H
#define PHYLONN_TABLE_ROW_STATUS_H

#include "table/table.h"

typedef enum row_status {
    STATUS_OK,
    STATUS_FIXED,        /* The user gave the value, so it was not estimated. */
    STATUS_WEAK,         /* The data hardly inform the value. */
    STATUS_BOUNDARY,     /* The value lies at an edge of the prior or of the search. */
    STATUS_UNBOUNDED,    /* The data set no upper limit on the value. */
    STATUS_UNCONVERGED,  /* The search for a maximum did not settle. */
    STATUS_INADEQUATE,   /* A check of fit rejects the model. */
    STATUS_CONFOUNDED,   /* A flaw of the tree would look just like the model. */
    STATUS_UNCHECKED,    /* The fit of the model was not checked. */
    STATUS_OUT_OF_RANGE, /* There is no number, because the input is beyond the method's reach. */
    STATUS_FAILED,       /* There is no number, because the input is faulty. */
} row_status;

/* Returns whether a status speaks against a whole model, and not against one of its numbers. */
static inline bool is_objection(row_status status)
{
    return status == STATUS_INADEQUATE || status == STATUS_CONFOUNDED;
}

/* A status, and the sentence that explains it to the user. */
typedef struct status_note {
    row_status status;
    const char *note;
} status_note;

/* Returns the word for a status. */
static inline const char *status_name(row_status status)
{
    static const char *const names[] = {
        [STATUS_OK] = "ok",
        [STATUS_FIXED] = "fixed",
        [STATUS_WEAK] = "weak",
        [STATUS_BOUNDARY] = "boundary",
        [STATUS_UNBOUNDED] = "unbounded",
        [STATUS_UNCONVERGED] = "unconverged",
        [STATUS_INADEQUATE] = "inadequate",
        [STATUS_CONFOUNDED] = "confounded",
        [STATUS_UNCHECKED] = "unchecked",
        [STATUS_OUT_OF_RANGE] = "out_of_range",
        [STATUS_FAILED] = "failed",
    };
    return names[status];
}

/* Adds a status to a table as its next cell, in words. */
static inline void table_add_status(phylonn_context *ctx, phylonn_table *rows, row_status status)
{
    table_add_text(ctx, rows, status_name(status));
}

#endif
