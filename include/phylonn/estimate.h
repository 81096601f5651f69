/** These calls estimate rates from trees, and measure the errors where the truth is known. */
#ifndef PHYLONN_ESTIMATE_H
#define PHYLONN_ESTIMATE_H

#include "options.h"

PHYLONN_BEGIN_DECLARATIONS

/** Estimates the parameters of each tree. It gives posterior medians and central intervals, or
 * under "mle" maxima and profile intervals, with rates per lineage and per unit of branch length.
 *
 * There is a row for each tree, model and parameter: `file`, `tree`, `tips`, `species`,
 * `crown_age`, `model`, `method`, `parameter`, `estimate`, `lower`, `upper`, `status` and `note`;
 * `loglik` and `aic` for "mle"; `ess` and `log_marginal` for "exact". The columns `recent`,
 * `probability`, `adequacy_timing`, `adequacy_shape` and `recent_probability` say how the model
 * fits, as in phylonn_compare(). The first row of each tree has a `verdict` in a few sentences.
 * The last column, `unit`, holds the option of that name, and is missing without it.
 *
 * Read `status` before the numbers. It is "ok", "fixed", "weak", "boundary", "unbounded" or
 * "unconverged". It is "inadequate" or "confounded" if the model's numbers should not be reported,
 * and "out_of_range" or "failed" if there are none. A refused tree does not fail the call. Some
 * networks give a single number and no interval, and then `lower` and `upper` are missing. */
PHYLONN_API phylonn_status phylonn_estimate(phylonn_context *ctx, const phylonn_tree *const *trees,
                                            int64_t count, const phylonn_estimate_options *options,
                                            phylonn_table **out);

/** Sends the rows of phylonn_estimate() to `sink` as they come, in constant memory. */
PHYLONN_API phylonn_status phylonn_estimate_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                   const phylonn_estimate_options *options,
                                                   phylonn_table_sink sink, void *user);

/** Measures the errors of estimates, on trees whose true parameters are known.
 *
 * There is a row for each model, parameter and group of trees. The groups are all the trees, those
 * of each size, and those that are complete or not. The columns are `model`, `parameter`, `group`,
 * `trees`, `refused`, `mae`, `rmse`, `bias` (the estimate less the truth), `log_mae`, `level` and
 * `coverage`.
 * @param truth This table has a column for each parameter. Its rows are matched to trees as those
 *     of `species_table` are, or else taken in order. Its columns `species` and `model`, if it has
 *     them, are used where those options are unset. */
PHYLONN_API phylonn_status phylonn_evaluate(phylonn_context *ctx, phylonn_reader *reader,
                                            const phylonn_table *truth,
                                            const phylonn_estimate_options *options,
                                            phylonn_table **out);

PHYLONN_END_DECLARATIONS
#endif
