/** Comparing and summarising trees that have the same tips. An underscore in a name equals a space.
 */
#ifndef PHYLONN_SPLITS_H
#define PHYLONN_SPLITS_H

#include "options.h"

PHYLONN_BEGIN_DECLARATIONS

/** Measures each tree's distance from one reference, or from its own of `count` references: the one
 * with its name, or else the one at its place. Roots are ignored. A row for each tree: `file`,
 * `tree`, `tips`, `rf`, `nrf`, `weighted_rf`, `kf`, `status` ("ok" or "failed") and `note`. */
PHYLONN_API phylonn_status phylonn_treedist(phylonn_context *ctx,
                                            const phylonn_tree *const *references,
                                            int64_t reference_count,
                                            const phylonn_tree *const *trees, int64_t count,
                                            phylonn_table **out);

/** Sends the rows of phylonn_treedist() to `sink` as they come. Of several references, a tree gets
 * the one of its place in its file. */
PHYLONN_API phylonn_status phylonn_treedist_stream(phylonn_context *ctx,
                                                   const phylonn_tree *const *references,
                                                   int64_t reference_count, phylonn_reader *reader,
                                                   phylonn_table_sink sink, void *user);

/** Summarises a sample of trees. Either result may be NULL, if it is not wanted.
 * @param[out] tree   The majority-rule tree, with supports as inner labels, and mean lengths.
 * @param[out] splits The inner splits, commonest first: `support`, `trees`, the mean `length`, and
 *                    the `tips` and the names of the smaller side, `split`. */
PHYLONN_API phylonn_status phylonn_consensus(phylonn_context *ctx, const phylonn_tree *const *trees,
                                             int64_t count,
                                             const phylonn_consensus_options *options,
                                             phylonn_tree **tree, phylonn_table **splits);

/** Summarises all the trees of a reader, as phylonn_consensus() does. One that cannot be read ends
 * the call. */
PHYLONN_API phylonn_status phylonn_consensus_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                    const phylonn_consensus_options *options,
                                                    phylonn_tree **tree, phylonn_table **splits);

PHYLONN_END_DECLARATIONS

#endif
