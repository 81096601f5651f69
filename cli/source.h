/* Trees with known parameters, as `train` and `dataset` are told of them. */
#ifndef PHYLONN_CLI_SOURCE_H
#define PHYLONN_CLI_SOURCE_H

#include "cli.h"

/* A model to simulate from, or trees with their truth. For a dataset file, all are NULL. */
typedef struct tree_source {
    phylonn_model *model;
    phylonn_reader *reader;
    phylonn_table *truth;
} tree_source;

/* Says whether the trees are to be simulated. */
bool source_simulates(const arguments *args);

/* Returns why the options do not name exactly one source, or NULL if they do. */
const char *source_misuse(const arguments *args);

/* Opens the source that the options name. It must start as {0}. Release it whatever this returns.
 */
phylonn_status source_open(phylonn_context *ctx, arguments *args, tree_source *source);
void source_release(tree_source *source);

#endif
