/** From trees in substitutions to trees in time. */
#ifndef PHYLONN_DATING_H
#define PHYLONN_DATING_H

#include "table.h"

PHYLONN_BEGIN_DECLARATIONS

typedef struct phylonn_date_options {
    uint64_t size;
    double age; /**< The crown age of each tree that is given back. It has no default. */
    /** Tips to root on and then remove, written as `drop` is in phylonn_select_options. With NULL,
     * the root is on the branch that holds the midpoint. */
    const char *outgroup;
    int64_t keep_outgroup; /**< Nonzero keeps them; `age` is then that of their split. */
    int64_t rooted;        /**< Nonzero keeps the root that each tree has. */
    /** A branch's variance is proportional to its length plus this. 0, the default, takes the
     * tree's median length. */
    double offset;
} phylonn_date_options;

/** Write the defaults; pass `sizeof *options`. */
PHYLONN_API void phylonn_date_options_init(phylonn_date_options *options, size_t size);

/** Root and date trees under a strict clock, by the least squares of To et al. (2016).
 * @param[out] dated Room for `count` trees, which the caller frees. One that is refused is NULL.
 * @param[out] out   A row for each tree: `file`, `tree`, `tips`, the `rate` of substitution, the
 *                   `spread` of the tips' distances from the root, `status` ("ok" or "failed") and
 *                   `note`. */
PHYLONN_API phylonn_status phylonn_date(phylonn_context *ctx, const phylonn_tree *const *trees,
                                        int64_t count, const phylonn_date_options *options,
                                        phylonn_tree **dated, phylonn_table **out);

/** The same, streamed: a line of Newick for each tree that is not refused, and every tree's row. */
PHYLONN_API phylonn_status phylonn_date_stream(phylonn_context *ctx, phylonn_reader *reader,
                                               const phylonn_date_options *options,
                                               phylonn_output *trees, phylonn_table_sink sink,
                                               void *user);

PHYLONN_END_DECLARATIONS

#endif
