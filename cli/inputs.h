/* What the commands that fit models to trees read, and the options that they share. */
#ifndef PHYLONN_CLI_INPUTS_H
#define PHYLONN_CLI_INPUTS_H

#include "results.h"

typedef struct inputs {
    phylonn_reader *reader;
    phylonn_estimator *network;
    phylonn_table *species, *truth;
} inputs;

/* These write to `arguments.estimate`. */
extern const option_entry clade_options[], estimate_options[], likelihood_options[], pool_options[];

extern const option_entry select_options[];

/* The command's files, with those options. Free the reader whatever this returns. */
phylonn_status open_trees(phylonn_context *ctx, const arguments *args, phylonn_reader **reader);

/* Start from {0}, and close them whatever this returns. */
phylonn_status inputs_open(phylonn_context *ctx, arguments *args, inputs *in, results *out);
/* The same, but a range of species is refused. */
phylonn_status inputs_open_with_count(phylonn_context *ctx, arguments *args, inputs *in,
                                      results *out);
void inputs_close(inputs *in);

#endif
