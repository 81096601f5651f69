/** From estimates to a result: which model fits, whether any does, how sure that is, and a page.
 *
 * Figures come as the rows of a table: `name` (letters, digits and hyphens, fit for a file),
 * `caption` and `svg`, a whole SVG document. */
#ifndef PHYLONN_STUDY_H
#define PHYLONN_STUDY_H

#include "estimate.h"

PHYLONN_BEGIN_DECLARATIONS

typedef struct phylonn_compare_options {
    uint64_t size;
    const char *model; /**< Names, parted by commas. NULL for all four. */
    /** Nonzero takes the probabilities from marginal likelihoods, which pbd lacks, and adds each
     * model's maximum likelihood. */
    int64_t exact;
    /** Simulated trees for each check of timing: 199, or 19 to 9,999. 0 skips both checks. */
    int64_t replicates;
    uint64_t seed; /**< Of those trees. 1. */
    /** 1 pools the trees of each file, as for phylonn_estimate(), and -1 does not. With 0, the
     * default, phylonn_report() pools trees that look like a sample of one clade's. */
    int64_t pool;
    /* As for phylonn_estimate(). */
    double budget, tolerance;
    int64_t species, species_most;
    double sampling;
    const phylonn_table *species_table;
} phylonn_compare_options;

/** Write the defaults; pass `sizeof *options`. */
PHYLONN_API void phylonn_compare_options_init(phylonn_compare_options *options, size_t size);

/** Which model fits best, under the prior "wide" and equal odds, and whether it fits at all.
 *
 * A row for each tree and model: `file`, `tree`, `tips`, `species`, `crown_age`, `model`, `method`
 * ("nn" or "exact"), `probability`; the p-values `adequacy_timing` and `adequacy_shape`; for a
 * subclade with a rate of its own, `shift_clade` (tips whose common ancestor it is), `shift_tips`
 * and `shift_ratio`; `log_marginal`, `loglik` and `aic` where they were computed; `status` and
 * `note`. The status is "ok"; "inadequate" if a p-value is 0.05 or less; "unchecked" without one
 * for timing; or, with no probability, "out_of_range" or "failed". */
PHYLONN_API phylonn_status phylonn_compare(phylonn_context *ctx, const phylonn_tree *const *trees,
                                           int64_t count, const phylonn_compare_options *options,
                                           phylonn_table **out);

/** The same rows, streamed. */
PHYLONN_API phylonn_status phylonn_compare_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                  const phylonn_compare_options *options,
                                                  phylonn_table_sink sink, void *user);

/** Write one HTML page, which loads nothing, on all the reader's trees. The caller commits `page`.
 * @param rows    If not NULL, it gets the rows of phylonn_compare().
 * @param figures If not NULL, it gets the page's figures. */
PHYLONN_API phylonn_status phylonn_report(phylonn_context *ctx, phylonn_reader *reader,
                                          const phylonn_compare_options *options,
                                          phylonn_output *page, phylonn_table_sink rows,
                                          void *rows_user, phylonn_table_sink figures,
                                          void *figures_user);

typedef struct phylonn_bootstrap_options {
    uint64_t size;
    /** The estimator, and the species counts. NULL for the defaults. Its `figures_sink` gets the
     * distributions of the replicates. */
    const phylonn_estimate_options *estimate;
    int64_t replicates; /**< 1,000. */
    uint64_t seed;      /**< 1. */
    /** For a network of the caller's own model: that model, with its simulator. */
    const phylonn_model *simulator;
    /** If not NULL, it gets each replicate's estimates: `file`, `tree`, `model`, `replicate`,
     * `tips`, `species`, `parameter` and `estimate`. */
    phylonn_table_sink replicates_sink;
    void *replicates_user;
} phylonn_bootstrap_options;

/** Write the defaults; pass `sizeof *options`. */
PHYLONN_API void phylonn_bootstrap_options_init(phylonn_bootstrap_options *options, size_t size);

/** The parametric bootstrap: simulate trees at a tree's estimate, and estimate again on each. That
 * gives the estimator's spread there, which is not a posterior.
 *
 * A row for each tree, model and parameter: `file`, `tree`, `tips`, `species`, `crown_age`,
 * `model`, `method`, `parameter`, `estimate`; of the replicates, `mean`, `sd`, `bias`, `median`,
 * `lower` and `upper`; `replicates` (those with an answer), `refused`; and the estimate's own
 * `status` and `note`. */
PHYLONN_API phylonn_status phylonn_bootstrap(phylonn_context *ctx, const phylonn_tree *const *trees,
                                             int64_t count,
                                             const phylonn_bootstrap_options *options,
                                             phylonn_table **out);

/** The same rows, streamed. */
PHYLONN_API phylonn_status phylonn_bootstrap_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                    const phylonn_bootstrap_options *options,
                                                    phylonn_table_sink sink, void *user);

typedef struct phylonn_lrtest_options {
    uint64_t size;
    int64_t replicates; /**< From each of the two fitted models. 1,000. */
    uint64_t seed;      /**< 1. */
    double alpha;       /**< The level that `critical` and `power` are for. 0.05. */
    int64_t no_power;   /**< Nonzero leaves it out, which halves the time. */
    /* As for phylonn_estimate(). The budget is that of each fit. */
    const char *dependence;
    double budget, tolerance;
    int64_t species;
    double sampling;
    const phylonn_table *species_table;
} phylonn_lrtest_options;

/** Write the defaults; pass `sizeof *options`. */
PHYLONN_API void phylonn_lrtest_options_init(phylonn_lrtest_options *options, size_t size);

/** The bootstrap likelihood-ratio test of ddd against bd (Etienne, Pigot and Phillimore 2016).
 *
 * A row for each tree: `file`, `tree`, `tips`, `species`, `crown_age`, `model` ("ddd"),
 * `loglik_bd`, `loglik_ddd`, `statistic` (their difference), `p_value`, `critical`, `power`,
 * `replicates`, `refused`, `status` ("ok", "out_of_range" or "failed") and `note`. */
PHYLONN_API phylonn_status phylonn_lrtest(phylonn_context *ctx, const phylonn_tree *const *trees,
                                          int64_t count, const phylonn_lrtest_options *options,
                                          phylonn_table **out);

/** The same rows, streamed. */
PHYLONN_API phylonn_status phylonn_lrtest_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                 const phylonn_lrtest_options *options,
                                                 phylonn_table_sink sink, void *user);

/** The figure of a network's losses, epoch by epoch. It has no rows for imported weights. */
PHYLONN_API phylonn_status phylonn_estimator_figures(phylonn_context *ctx,
                                                     const phylonn_estimator *estimator,
                                                     phylonn_table **out);

/** Write each of a table of figures to `folder`/NAME.svg. The folder is made if it is absent,
 * even where `figures` is NULL. */
PHYLONN_API phylonn_status phylonn_figures_save(phylonn_context *ctx, const phylonn_table *figures,
                                                const char *folder);

typedef struct phylonn_reproduce_options {
    uint64_t size;
    /** The share of the paper's numbers of trees, from 0.001 to 1. 0.01. */
    double scale;
    uint64_t seed; /**< 1. */
    /** Finished steps and networks are kept here, and a later call goes on from them. Required. */
    const char *folder;
    const char *model;        /**< Those of the study's models to run. NULL for all. */
    const char *architecture; /**< The networks to train, parted by commas. NULL for the paper's. */
    const char *preset;       /**< Their sizes: "compact" (NULL) or "paper". */
    const char *trees;        /**< For "empirical": a folder of tree files. */
    /** "I/N" to run only the Ith of N shares of the steps, from 1, and give no rows. A later call
     * without it gathers them from the folder. */
    const char *shard;
} phylonn_reproduce_options;

/** Write the defaults; pass `sizeof *options`. */
PHYLONN_API void phylonn_reproduce_options_init(phylonn_reproduce_options *options, size_t size);

/** One of the studies of Qin et al. (2024), as `study`, `model`, `method`, `group`, `parameter`,
 * `measure`, `trees`, `refused` and `value`.
 * @param study_name "accuracy", "robustness", "optimizers", "rebalancing", "unseen", "correlations"
 * or "empirical". */
PHYLONN_API phylonn_status phylonn_reproduce(phylonn_context *ctx, const char *study_name,
                                             const phylonn_reproduce_options *options,
                                             phylonn_table **out);

PHYLONN_END_DECLARATIONS

#endif
