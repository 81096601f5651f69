/** These calls find rates that differ between lineages, and ask whether a trait explains them.
 *
 * Every row starts with the columns `file` and `tree`. It ends with `tree_tips` (the number of tips
 * in the whole tree), `species`, `crown_age`, `name`, `unit`, `status` and `note`. A tree that is
 * refused gets one row, with the status "failed" or "out_of_range".
 *
 * A branch is named by its tip, or by two tips whose common ancestor ends it. The column `node`
 * numbers the nodes from 0 at the root, so that each comes after its `parent`. */
#ifndef PHYLONN_LINEAGES_H
#define PHYLONN_LINEAGES_H

#include "options.h"

PHYLONN_BEGIN_DECLARATIONS

/** Estimates whether and where the rates of speciation and extinction changed in a dated tree. The
 * option `rows` chooses one of four tables.
 *
 * "shifts" has a row for each shift. Its columns are `differ` (the probability that rates differ
 * between lineages), `branch`, `tips`, `age`, `ratio`, `support`, `probability`, `bayes_factor`,
 * `lambda_inside`, `lambda_outside`, `jump_ratio` and `verdict`. A tree without a shift gets one
 * row, in which `branch` is missing.
 *
 * "tips" has three rows for each tip, with `tip`, `parameter` ("lambda", "mu" or "net"),
 * `estimate`, `lower` and `upper`.
 *
 * "branches" has a row for each branch. Its columns are `branch`, `tips`, `age`, `length`,
 * `lambda`, `mu`, `net`, `jumps`, `probability`, `bayes_factor`, `lambda_lower`, `lambda_upper`,
 * `mu_lower`, `mu_upper`, `net_lower`, `net_upper`, `support`, `ratio`, `jump_ratio`, `node` and
 * `parent`. `support` and the two ratios are missing unless the branch has a shift.
 *
 * "models" has a row for each parameter of each model. Its columns are `model`, `probability`,
 * `log_marginal`, `ess`, `parameter`, `estimate`, `lower`, `upper`, `adequacy_timing` and
 * `adequacy_shape`. The last two are p-values of the average over the models. */
PHYLONN_API phylonn_status phylonn_shifts(phylonn_context *ctx, const phylonn_tree *const *trees,
                                          int64_t count, const phylonn_shifts_options *options,
                                          phylonn_table **out);

/** Sends the rows of phylonn_shifts() to `sink` as they come. */
PHYLONN_API phylonn_status phylonn_shifts_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                 const phylonn_shifts_options *options,
                                                 phylonn_table_sink sink, void *user);

/** Reads a table for the option `traits`. It works like phylonn_table_read(), but the table may
 * hold only words. The header is the line that has a heading such as `tip` or `species`, or else
 * the first line of the table. */
PHYLONN_API phylonn_status phylonn_table_read_traits(phylonn_context *ctx, const char *path,
                                                     phylonn_table **out);

/** Estimates whether a trait of the tips changes the rates of speciation and extinction. The option
 * `traits` is required, and `rows` chooses one of two tables.
 *
 * "states" has a row for each parameter of each state. Its columns are `trait`, `dependent` (the
 * probability that the rates depend on the trait), `bayes_factor`, `changes`, `state`, `parameter`,
 * `estimate`, `lower`, `upper`, `method`, `loglik`, `p_value` and `verdict`. The parameters are
 * "lambda", "mu", "net", "lambda_ratio", and "q_to_" followed by each other state. Only the method
 * "mle" gives `loglik` and `p_value`, and it gives no `dependent` and no intervals.
 *
 * "nodes" has a row for each state at each node, the root and the tips included. Its columns are
 * `trait`, `branch`, `state`, `probability`, `tips`, `age`, `node` and `parent`. */
PHYLONN_API phylonn_status phylonn_traits(phylonn_context *ctx, const phylonn_tree *const *trees,
                                          int64_t count, const phylonn_traits_options *options,
                                          phylonn_table **out);

/** Sends the rows of phylonn_traits() to `sink` as they come. */
PHYLONN_API phylonn_status phylonn_traits_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                 const phylonn_traits_options *options,
                                                 phylonn_table_sink sink, void *user);

PHYLONN_END_DECLARATIONS

#endif
