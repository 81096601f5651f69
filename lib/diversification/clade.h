/* Clade data: everything that was observed of a clade. Every model and method reads this. */
#ifndef PHYLONN_DIVERSIFICATION_CLADE_H
#define PHYLONN_DIVERSIFICATION_CLADE_H

#include "tree/chronogram.h"

/* A clade's observations. The struct only points to its tree and ages, so it is cheap to copy. */
typedef struct clade_data {
    const phylonn_tree *tree; /* The topology and the node columns; NULL if the tree is unusable. */
    const chronogram *dated;  /* The ages of nodes and tips, and the branching times in order. */
    int64_t species;          /* The living species, of which the tips are a random sample. */
} clade_data;

/* The kinds of observation that only some clades have. Each is a power of two, so that a model can
 * list those that it needs and accepts as a sum. */
typedef enum data_kind {
    DATA_TOPOLOGY = 1,        /* The tree is binary, and is more than a list of branching times. */
    DATA_STATES = 2,          /* Tips have states, in the node column STATE_COLUMN. */
    DATA_MISSING_SPECIES = 4, /* The clade has more living species than the tree has. */
    DATA_KIND_END = 8,        /* The next power of two. */
} data_kind;

/* The kinds that a model may leave unused without being misled. A clade that has any other kind is
 * refused by a model that does not list it. */
enum { IGNORABLE_DATA = DATA_TOPOLOGY | DATA_STATES };

/* The node column that holds the tips' states, and the state of a node that has none. */
#define STATE_COLUMN "state"
enum { UNKNOWN_STATE = -1 };

/* Finds whether a usable clade has this kind of observation. */
phylonn_status clade_has(phylonn_context *ctx, const clade_data *clade, data_kind kind, bool *has);

/* Returns a phrase for messages, such as "missing species". */
const char *data_kind_phrase(data_kind kind);

/* Fills `states` by node, with each tip's state, and otherwise with UNKNOWN_STATE. Fails
 * with PHYLONN_ERR_FORMAT if a state is not a whole number from 0 to `state_count` - 1. */
phylonn_status clade_read_states(phylonn_context *ctx, const clade_data *clade, int state_count,
                                 int32_t *states);

#endif
