/** These calls turn trees in substitutions per site into trees in time. */
#ifndef PHYLONN_DATING_H
#define PHYLONN_DATING_H

#include "options.h"

PHYLONN_BEGIN_DECLARATIONS

/** Roots and dates trees under a strict clock, by the least-squares method of To et al. (2016).
 * @param[out] dated This array must have room for `count` trees, which the caller frees. A tree
 *     that is refused gets NULL.
 * @param[out] out This table has a row for each tree. The columns are `file`, `tree`, `tips`, the
 *     `rate` of substitution, the `spread` of the tips' distances from the root, `status` ("ok" or
 *     "failed") and `note`. */
PHYLONN_API phylonn_status phylonn_date(phylonn_context *ctx, const phylonn_tree *const *trees,
                                        int64_t count, const phylonn_date_options *options,
                                        phylonn_tree **dated, phylonn_table **out);

/** Dates the trees of a reader as they come. It writes a line of Newick for each tree that is not
 * refused, and sends every tree's row to `sink`. */
PHYLONN_API phylonn_status phylonn_date_stream(phylonn_context *ctx, phylonn_reader *reader,
                                               const phylonn_date_options *options,
                                               phylonn_output *trees, phylonn_table_sink sink,
                                               void *user);

PHYLONN_END_DECLARATIONS

#endif
