/* The compact network's distribution over topologies. */
#ifndef PHYLONN_SEQUENCE_INFER_COMPACT_TOPOLOGY_H
#define PHYLONN_SEQUENCE_INFER_COMPACT_TOPOLOGY_H

#include "sequence/infer/compact/compact.h"

/* Walks go in step, so that the network sees a batch. */
enum { WALKS = 64 };

/* Finish `count` walks as samples `first` onwards of the seed. */
phylonn_status draw_topologies(phylonn_context *ctx, compact_reading *reading, uint64_t seed,
                               int64_t first, walk *walks, int64_t count);

/* The tree whose splits have the most support in all, less a little for their misfit, among those
 * that WALKS walks of a fixed seed can be pieced into. It is left in the first walk. */
phylonn_status find_best_topology(phylonn_context *ctx, compact_reading *reading, walk *walks);

/* Walk to the binary tree with these splits. `log_probability` may be NULL. */
phylonn_status follow_topology(phylonn_context *ctx, compact_reading *reading,
                               const split_set *tree, walk *w, double *log_probability);

#endif
