/* Finds the states of a trait at a tree's tips, from a user's table or the tree's annotations. */
#ifndef PHYLONN_DIVERSIFICATION_LINEAGES_TIP_STATES_H
#define PHYLONN_DIVERSIFICATION_LINEAGES_TIP_STATES_H

#include "diversification/clade.h"
#include "states.h"
#include "table/table.h"
#include "tree/binary_tree.h"

typedef struct trait_row trait_row;

/* Where the states come from. Threads can share it. */
typedef struct trait_source {
    const phylonn_table *table; /* If it is NULL, the states are the node column `name`. */
    const char *name, *tip_heading;
    int64_t column;
    trait_row *rows; /* Sorted by tree, and then by tip. */
    int64_t row_count;
    bool is_by_tree; /* The column `tree` says which tree of the file a row is for. */
} trait_source;

/* Opens the column `name` of a table. Either may be NULL. Release the source even if this fails. */
phylonn_status trait_source_open(phylonn_context *ctx, const phylonn_table *table, const char *name,
                                 trait_source *source);
void trait_source_release(trait_source *source);

enum { STATE_NAME_SIZE = 128 };

/* The states of one tree's tips. It is empty when it is all 0. */
typedef struct tip_states {
    int count; /* How many states the tips show. Their names are in order. */
    char names[MOST_TRAIT_STATES][STATE_NAME_SIZE];
    int64_t tips[MOST_TRAIT_STATES], unknown; /* The numbers of tips. */
    int32_t *of_node;                         /* By binary node. It may be UNKNOWN_STATE. */
} tip_states;

/* Finds the states of the tree at `position` in its file. Fails with PHYLONN_ERR_FORMAT if no tip
 * has a state, or if there are too many. */
phylonn_status tip_states_find(phylonn_context *ctx, const trait_source *source,
                               const phylonn_tree *tree, const binary_tree *binary,
                               int64_t position, tip_states *states);

/* Gives the trait `count` states. If the tips' states are numbers below that, each keeps its own
 * number, so some may be on no tip. Otherwise this fails unless the tips show that many. */
phylonn_status tip_states_widen(phylonn_context *ctx, const binary_tree *binary, int count,
                                tip_states *states);

/* Adds a remark if a trait of more than two states has one that only a single tip shows. */
void note_lone_state(phylonn_context *ctx, const tip_states *states, text_buffer *note);

/* Adds a remark that names the first few tips of unknown state, if there are any. */
void note_unknown_states(phylonn_context *ctx, const phylonn_tree *tree, const binary_tree *binary,
                         const tip_states *states, text_buffer *note);

/* Writes a state's name as it is compared, which for a number is its shortest form. */
void normalise_state(const char *text, char name[STATE_NAME_SIZE]);

#endif
