/** These calls compute exact log-likelihoods at given values of the parameters. */
#ifndef PHYLONN_LOGLIK_H
#define PHYLONN_LOGLIK_H

#include "options.h"

PHYLONN_BEGIN_DECLARATIONS

/** Computes log-likelihoods. There is a row for each tree and each set of parameter values. The
 * columns are `file`, `tree`, `tips`, `species`, `crown_age`, `model`, `point` (the number of the
 * set, from 1), the parameters, `loglik`, `status` and `note`. A likelihood of zero gives
 * -INFINITY.
 *
 * The status is "ok" or "failed". It is "failed" if the tree is unusable, or if the value would
 * take too long or cannot be computed accurately. `loglik` is then missing. */
PHYLONN_API phylonn_status phylonn_loglik(phylonn_context *ctx, const phylonn_tree *const *trees,
                                          int64_t count, const phylonn_loglik_options *options,
                                          phylonn_table **out);

/** Sends the rows of phylonn_loglik() to `sink` as they come, in constant memory. */
PHYLONN_API phylonn_status phylonn_loglik_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                 const phylonn_loglik_options *options,
                                                 phylonn_table_sink sink, void *user);

PHYLONN_END_DECLARATIONS
#endif
