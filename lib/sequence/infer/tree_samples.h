/* Sharing the samples behind a tree's supports among ranks, and saving them in the journal. */
#ifndef PHYLONN_SEQUENCE_INFER_TREE_SAMPLES_H
#define PHYLONN_SEQUENCE_INFER_TREE_SAMPLES_H

#include "sequence/infer/network/network.h"

enum { MOST_SAMPLES_AT_ONCE = 64 };

/* A way to draw trees. A sample must depend only on its number, and not on those drawn before. */
typedef struct sample_source {
    /* Gives `sink` the `count` samples from number `first` on. It runs on the calling thread. */
    phylonn_status (*draw)(phylonn_context *ctx, void *user, int64_t first, int64_t count,
                           leaf_tree_sink sink);
    void *user;
    int64_t batch; /* How many it should draw at once, up to MOST_SAMPLES_AT_ONCE. */
} sample_source;

/* Gives `sink` the samples from 1 to `count`, in order, on every rank. */
phylonn_status share_samples(phylonn_context *ctx, sample_source source, int64_t count,
                             leaf_tree_sink sink);

#endif
