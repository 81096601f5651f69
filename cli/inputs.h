/* What the commands that fit models to trees read, and the options that they share. */
#ifndef PHYLONN_CLI_INPUTS_H
#define PHYLONN_CLI_INPUTS_H

#include "results.h"

typedef struct inputs {
    phylonn_reader *reader;
    phylonn_estimator *network;
    phylonn_table *species, *truth;
} inputs;

/* Both write to `arguments.estimate`. */
extern const option_entry clade_options[], likelihood_options[];

/* Start from {0}, and close them whatever this returns. */
phylonn_status inputs_open(phylonn_context *ctx, arguments *args, inputs *in, results *out);
void inputs_close(inputs *in);

#endif
