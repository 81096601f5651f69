/** Exact log-likelihoods at given parameters. */
#ifndef PHYLONN_LOGLIK_H
#define PHYLONN_LOGLIK_H

#include "options.h"

PHYLONN_BEGIN_DECLARATIONS

/** Computes log-likelihoods, in a row for each tree and point: `file`, `tree`, `tips`, `species`,
 * `crown_age`, `model`, `point` (from 1), the parameters, `loglik`, `status` and `note`. A
 * likelihood of zero is -INFINITY. Where `status` is not "ok" but "failed", `loglik` is missing:
 * the tree is unusable, or the value too costly or too extreme to vouch for. */
PHYLONN_API phylonn_status phylonn_loglik(phylonn_context *ctx, const phylonn_tree *const *trees,
                                          int64_t count, const phylonn_loglik_options *options,
                                          phylonn_table **out);

/** Sends the rows of phylonn_loglik() to `sink` as they come, in constant memory. */
PHYLONN_API phylonn_status phylonn_loglik_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                 const phylonn_loglik_options *options,
                                                 phylonn_table_sink sink, void *user);

PHYLONN_END_DECLARATIONS
#endif
