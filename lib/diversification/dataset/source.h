/* Where examples come from: a model's simulator, a user's trees, or a dataset file. */
#ifndef PHYLONN_DIVERSIFICATION_DATASET_SOURCE_H
#define PHYLONN_DIVERSIFICATION_DATASET_SOURCE_H

#include "diversification/dataset/dataset_file.h"
#include "diversification/dataset/truth.h"
#include "diversification/models/sampler.h"

/* Start from {0}, open it in one way, and close it whatever that returns. */
typedef struct example_source {
    dataset_header header;
    /* Simulated, if `count` is not 0. */
    tree_sampler sampler;
    int64_t count;
    double age;
    /* Read, if there is a `reader`. */
    phylonn_reader *reader;
    truth_reader truth;
    int64_t skipped; /* trees too small to learn from */
    /* Otherwise. */
    dataset_reader file;
} example_source;

phylonn_status source_open_model(phylonn_context *ctx, const phylonn_model *model,
                                 const phylonn_simulate_options *options, random_purpose purpose,
                                 example_source *source);
phylonn_status source_open_trees(phylonn_context *ctx, phylonn_reader *reader,
                                 const phylonn_table *truth, const phylonn_truth_options *options,
                                 example_source *source);
phylonn_status source_open_file(phylonn_context *ctx, const char *path, example_source *source);
void source_close(example_source *source);

typedef phylonn_status (*example_sink)(phylonn_context *ctx, void *user, const example *one);

/* Give every example to `sink`, in order and on the calling thread, with these `parts`. */
phylonn_status source_run(phylonn_context *ctx, example_source *source, unsigned parts,
                          example_sink sink, void *user);

#endif
