/* Draws a method's trees. The samples are shared among ranks, and saved in the journal. */
#ifndef PHYLONN_SEQUENCE_INFER_TREE_SAMPLES_H
#define PHYLONN_SEQUENCE_INFER_TREE_SAMPLES_H

#include "sequence/infer/network/network.h"

enum { MOST_SAMPLES_AT_ONCE = 64 };

/* A way to draw binary unrooted trees. Number 0 is the best tree, and is asked for alone. The rest
 * are samples, each of which must depend only on its number. */
typedef struct sample_source {
    /* Fills `trees` with the `count` trees from number `first` on. It runs on the calling thread.
     */
    phylonn_status (*draw)(phylonn_context *ctx, void *user, int64_t first, int64_t count,
                           leaf_tree *trees);
    void *user;
    int64_t batch; /* How many it should draw at once, up to MOST_SAMPLES_AT_ONCE. */
} sample_source;

/* Gives `sink` the best tree and then `count` samples, in order, on every rank. */
phylonn_status share_samples(phylonn_context *ctx, sample_source source, int64_t count,
                             leaf_tree_sink sink);

#endif
