/** These calls compare and test models, run the bootstrap, and write reports.
 *
 * The rows about trees end with the column `unit`. It holds the option of that name, and is missing
 * without it.
 *
 * Figures come as the rows of a table: `name` (letters, digits and hyphens, fit for a file),
 * `caption` and `svg`, a whole SVG document. */
#ifndef PHYLONN_STUDY_H
#define PHYLONN_STUDY_H

#include "estimate.h"

PHYLONN_BEGIN_DECLARATIONS

/** Says which model fits best, and whether it fits at all. The models start out equally probable,
 * and their parameters have the prior "wide".
 *
 * There is a row for each tree and model: `file`, `tree`, `tips`, `species`, `crown_age`, `model`,
 * `method` ("nn" or "exact"), `probability`; the p-values `adequacy_timing` and `adequacy_shape`;
 * for a subclade with a rate of its own, `shift_clade` (tips whose common ancestor it is),
 * `shift_tips` and `shift_ratio`; `log_marginal`, `loglik` and `aic` where they were computed;
 * `status` and `note`. `recent` says whether distorted recent splits were allowed for, and
 * `recent_probability` is the probability that the tree has them. The first row of each tree has a
 * `verdict` in a few sentences.
 *
 * The status is "ok" if no check rejects the model, and "inadequate" if a p-value is 0.025 or less.
 * It is "confounded" for "pbd" if that is the most probable model, and "unchecked" if there is no
 * p-value for timing. A model that has no probability is "out_of_range" or "failed". */
PHYLONN_API phylonn_status phylonn_compare(phylonn_context *ctx, const phylonn_tree *const *trees,
                                           int64_t count, const phylonn_compare_options *options,
                                           phylonn_table **out);

/** Sends the rows of phylonn_compare() to `sink` as they come, for the trees of a reader. */
PHYLONN_API phylonn_status phylonn_compare_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                  const phylonn_compare_options *options,
                                                  phylonn_table_sink sink, void *user);

/** Writes a report on all the reader's trees, as one HTML page that needs no other file. The caller
 * commits `page`. If no model whose lineages are alike fits a tree, the report also runs
 * phylonn_shifts() on it. With the option `traits`, it runs phylonn_traits().
 * @param rows If this is not NULL, it receives the rows of phylonn_compare().
 * @param figures If this is not NULL, it receives the page's figures. */
PHYLONN_API phylonn_status phylonn_report(phylonn_context *ctx, phylonn_reader *reader,
                                          const phylonn_compare_options *options,
                                          phylonn_output *page, phylonn_table_sink rows,
                                          void *rows_user, phylonn_table_sink figures,
                                          void *figures_user);

/** Runs the parametric bootstrap, which simulates trees at a tree's estimate and estimates again on
 * each. That gives the estimator's spread there, which is not a posterior.
 *
 * There is a row for each tree, model and parameter: `file`, `tree`, `tips`, `species`,
 * `crown_age`, `model`, `method`, `parameter`, `estimate`; of the replicates, `mean`, `sd`, `bias`,
 * `median`, `lower` and `upper`; `replicates` (those with an answer), `refused`; and the estimate's
 * own `status` and `note`. */
PHYLONN_API phylonn_status phylonn_bootstrap(phylonn_context *ctx, const phylonn_tree *const *trees,
                                             int64_t count,
                                             const phylonn_bootstrap_options *options,
                                             phylonn_table **out);

/** Sends the rows of phylonn_bootstrap() to `sink` as they come, for the trees of a reader. */
PHYLONN_API phylonn_status phylonn_bootstrap_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                    const phylonn_bootstrap_options *options,
                                                    phylonn_table_sink sink, void *user);

/** Runs the bootstrap likelihood-ratio test of ddd against bd (Etienne, Pigot and Phillimore 2016).
 *
 * There is a row for each tree: `file`, `tree`, `tips`, `species`, `crown_age`, `model` ("ddd"),
 * `loglik_bd`, `loglik_ddd`, `statistic` (their difference), `p_value`, `critical`, `power`,
 * `replicates`, `refused`, `status` ("ok", "out_of_range" or "failed") and `note`. */
PHYLONN_API phylonn_status phylonn_lrtest(phylonn_context *ctx, const phylonn_tree *const *trees,
                                          int64_t count, const phylonn_lrtest_options *options,
                                          phylonn_table **out);

/** Sends the rows of phylonn_lrtest() to `sink` as they come, for the trees of a reader. */
PHYLONN_API phylonn_status phylonn_lrtest_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                 const phylonn_lrtest_options *options,
                                                 phylonn_table_sink sink, void *user);

/** Draws the rows of phylonn_estimate(), phylonn_compare(), phylonn_shifts(), phylonn_traits(),
 * phylonn_bootstrap() or phylonn_lrtest(), and gives a table of figures with one row.
 *
 * The rows "branches" of phylonn_shifts() give the tree coloured by speciation rate, and the rows
 * "nodes" of phylonn_traits() give it with ancestral states. Those two need all the rows of a tree,
 * or of one of its clades.
 *
 * The columns say which of those made the rows. The table may hold any of the rows in any order,
 * and it may come from phylonn_table_read(). The column `unit`, if there is one, labels the axes.
 * The figure has room for 24 parameters, and for 12 fits of each tree. It says what it leaves out.
 * Fails with PHYLONN_ERR_FORMAT if the table is not such a result. It also fails if rows in
 * different units would share an axis, or if the replicates come from another run. */
PHYLONN_API phylonn_status phylonn_plot(phylonn_context *ctx, const phylonn_table *rows,
                                        const phylonn_plot_options *options, phylonn_table **out);

/** Draws a figure of the losses in each epoch of a network's training. An imported network has no
 * such record, so its table has no rows. */
PHYLONN_API phylonn_status phylonn_estimator_figures(phylonn_context *ctx,
                                                     const phylonn_estimator *estimator,
                                                     phylonn_table **out);

/** Writes each figure of a table to the file NAME.svg in `folder`. The folder is made if it does
 * not exist, even if `figures` is NULL. */
PHYLONN_API phylonn_status phylonn_figures_save(phylonn_context *ctx, const phylonn_table *figures,
                                                const char *folder);

/** Repeats one of the studies of Qin et al. (2024), and gives the columns `study`, `model`,
 * `method`, `group`, `parameter`, `measure`, `trees`, `refused` and `value`.
 * @param study_name "accuracy", "robustness", "optimizers", "rebalancing", "unseen", "correlations"
 * or "empirical". */
PHYLONN_API phylonn_status phylonn_reproduce(phylonn_context *ctx, const char *study_name,
                                             const phylonn_reproduce_options *options,
                                             phylonn_table **out);

PHYLONN_END_DECLARATIONS

#endif
