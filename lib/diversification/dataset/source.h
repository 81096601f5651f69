/* Where examples come from: a model's simulator, a user's trees, or a dataset file. */
#ifndef PHYLONN_DIVERSIFICATION_DATASET_SOURCE_H
#define PHYLONN_DIVERSIFICATION_DATASET_SOURCE_H

#include "diversification/dataset/dataset_file.h"
#include "diversification/dataset/truth.h"
#include "diversification/models/sampler.h"

/* A source of examples. Set it to all 0, open it in one of the three ways, and close it even if the
 * opening fails. */
typedef struct example_source {
    dataset_header header;
    /* These are for a simulator, which is the source if `count` is not 0. */
    tree_sampler sampler;
    int64_t count;
    double age;
    /* These are for a user's trees, which are the source if `reader` is not NULL. */
    phylonn_reader *reader;
    truth_reader truth;
    int64_t skipped; /* The trees that were too small to learn from. */
    /* Otherwise the source is this file. */
    dataset_reader file;
} example_source;

/* Opens a source that simulates trees. `purpose` chooses their random streams. */
phylonn_status source_open_model(phylonn_context *ctx, const phylonn_model *model,
                                 const phylonn_simulate_options *options, random_purpose purpose,
                                 example_source *source);

/* Opens a source that reads a user's trees, and takes their parameters from the table `truth`. */
phylonn_status source_open_trees(phylonn_context *ctx, phylonn_reader *reader,
                                 const phylonn_table *truth, const phylonn_truth_options *options,
                                 example_source *source);

/* Opens a source that reads a dataset file. */
phylonn_status source_open_file(phylonn_context *ctx, const char *path, example_source *source);
void source_close(example_source *source);

/* A function that receives each example in turn. The example lasts only for the call. */
typedef phylonn_status (*example_sink)(phylonn_context *ctx, void *user, const example *item);

/* Builds every example with these `parts`, and gives it to `sink`, in order and on the calling
 * thread. */
phylonn_status source_run(phylonn_context *ctx, example_source *source, unsigned parts,
                          example_sink sink, void *user);

#endif
