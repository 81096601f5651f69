/* What the commands that analyse trees read. */
#ifndef PHYLONN_CLI_INPUTS_H
#define PHYLONN_CLI_INPUTS_H

#include "results.h"

/* The trees, and the network and the tables that options name. Those not named are NULL. */
typedef struct inputs {
    phylonn_reader *reader;
    phylonn_estimator *network;
    phylonn_table *species, *truth;
} inputs;

/* Opens a reader of the trees that the options select from the command's files. Free the reader
 * whatever this returns. */
phylonn_status open_trees(phylonn_context *ctx, const arguments *args, phylonn_reader **reader);

/* Opens the inputs, and puts the network and the counts of species into `args->estimate`. `in` must
 * start as {0}. Close it whatever this returns. */
phylonn_status inputs_open(phylonn_context *ctx, arguments *args, inputs *in, results *out);

/* Opens the inputs as inputs_open() does, but refuses a range of species. */
phylonn_status inputs_open_with_count(phylonn_context *ctx, arguments *args, inputs *in,
                                      results *out);
void inputs_close(inputs *in);

#endif
