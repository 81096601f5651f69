/** These calls compare and summarise trees that have the same tips. An underscore in a name matches
 * a space. */
#ifndef PHYLONN_SPLITS_H
#define PHYLONN_SPLITS_H

#include "options.h"

PHYLONN_BEGIN_DECLARATIONS

/** Measures each tree's distance from a reference tree, and ignores their roots. You can give one
 * reference for all the trees, or one for each. A tree then gets the reference that has its name,
 * or else the one at its position.
 *
 * There is a row for each tree, with the columns `file`, `tree`, `tips`, `rf`, `nrf`,
 * `weighted_rf`, `kf`, `status` ("ok" or "failed") and `note`. */
PHYLONN_API phylonn_status phylonn_treedist(phylonn_context *ctx,
                                            const phylonn_tree *const *references,
                                            int64_t reference_count,
                                            const phylonn_tree *const *trees, int64_t count,
                                            phylonn_table **out);

/** Sends the rows of phylonn_treedist() to `sink` as they come. A tree's position is its place in
 * its own file. */
PHYLONN_API phylonn_status phylonn_treedist_stream(phylonn_context *ctx,
                                                   const phylonn_tree *const *references,
                                                   int64_t reference_count, phylonn_reader *reader,
                                                   phylonn_table_sink sink, void *user);

/** Summarises a sample of trees. Pass NULL for a result that you do not want.
 * @param[out] tree This is the consensus tree, with mean branch lengths, and with supports as its
 *     inner labels.
 * @param[out] splits This table lists the inner splits, commonest first. The columns are `support`,
 *     `trees`, the mean `length`, and the number of `tips` on the smaller side, whose names are in
 *     `split`. */
PHYLONN_API phylonn_status phylonn_consensus(phylonn_context *ctx, const phylonn_tree *const *trees,
                                             int64_t count,
                                             const phylonn_consensus_options *options,
                                             phylonn_tree **tree, phylonn_table **splits);

/** Summarises all the trees of a reader, as phylonn_consensus() does. The call fails if a tree
 * cannot be read. */
PHYLONN_API phylonn_status phylonn_consensus_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                    const phylonn_consensus_options *options,
                                                    phylonn_tree **tree, phylonn_table **splits);

PHYLONN_END_DECLARATIONS

#endif
