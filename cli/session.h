/* One run of a command, and all that it opens. */
#ifndef PHYLONN_CLI_SESSION_H
#define PHYLONN_CLI_SESSION_H

#include "results.h"

/* A command keeps each handle here, so that it can return as soon as a step fails. Those that it
 * has no use for stay NULL. */
struct session {
    phylonn_context *ctx;
    arguments *args;
    results out, second;     /* They are committed if the command succeeds, `second` first. */
    results tips, shifts;    /* The further tables of `simulate`, committed before those. */
    phylonn_output *weights; /* save_network() commits it. */
    phylonn_reader *reader;
    phylonn_tree *tree, **references;
    int64_t reference_count;
    phylonn_alignment *alignment;
    phylonn_model *model;
    phylonn_estimator *network;
    phylonn_sequence_network *sequence_network, *new_sequence_network;
    phylonn_table *species, *truth, *rows, *replicates, *history, *figures;
    phylonn_table *traits, *clade_species;
    char checkpoint[PATH_BYTES]; /* the path of a training run's, unless an option names it */
};

/* Runs the command in a new session, closes that, and returns the exit status. */
int session_run(phylonn_context *ctx, arguments *args);

/* Frees all that a session holds, except its results. */
void session_release(session *s);

#endif
