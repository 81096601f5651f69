/* The compact network's distribution over topologies. */
#ifndef PHYLONN_SEQUENCE_INFER_COMPACT_TOPOLOGY_H
#define PHYLONN_SEQUENCE_INFER_COMPACT_TOPOLOGY_H

#include "sequence/infer/compact/compact.h"

/* The number of walks that go in step, so that the network sees a batch. */
enum { WALKS = 64 };

/* Draws `count` topologies into `walks`, as the seed's samples from number `first` on. */
phylonn_status draw_topologies(phylonn_context *ctx, compact_reading *reading, uint64_t seed,
                               int64_t first, walk *walks, int64_t count);

/* Finds the tree whose splits have the most support in all, less a little for their misfit, among
 * those that can be pieced together from WALKS walks of a fixed seed. It is left in the first
 * walk. */
phylonn_status find_best_topology(phylonn_context *ctx, compact_reading *reading, walk *walks);

/* Walks to the binary tree with these splits, and adds the log probability of its answers to
 * `*log_probability` unless that is NULL. */
phylonn_status follow_topology(phylonn_context *ctx, compact_reading *reading,
                               const split_set *tree, walk *w, double *log_probability);

#endif
