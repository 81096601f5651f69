/** Estimates from trees, and their errors where the truth is known. */
#ifndef PHYLONN_ESTIMATE_H
#define PHYLONN_ESTIMATE_H

#include "table.h"

PHYLONN_BEGIN_DECLARATIONS

typedef struct phylonn_estimate_options {
    uint64_t size;
    const char *model;        /**< Names, parted by commas. NULL for "bd,ddd". */
    const char *prior;        /**< As for phylonn_estimator_bundled(). */
    const char *architecture; /**< Likewise. */
    /** "nn", "exact" (the posterior under the exact likelihood; not for pbd) or "mle". "auto"
     * (NULL) is "nn", but "exact" where the network declines a tree or cannot obey an option. */
    const char *method;
    /** Use this in place of the bundled networks. `model`, `prior` and `architecture`, if set, must
     * be its own. */
    const phylonn_estimator *network;
    double level;     /**< Of the central interval, from 0.01 to 0.999. 0.95. */
    double tolerance; /**< As for phylonn_check(). */
    /* At most one of the next three. With none, each tree is taken as complete. */
    int64_t species; /**< The clade's living species, in the tree or not. 0 if unknown. */
    double sampling; /**< Short for species = round(tips / sampling). 0 if unknown. */
    /** Counts in a `species` or `known_species` column, keyed by `file`, `tree` or both; or else by
     * `name`, which holds the names of the trees or of their files. A name that matches none is an
     * error. To check that, the trees are read once beforehand, so a reader's callback is asked for
     * each twice. */
    const phylonn_table *species_table;

    /* For "exact" and "mle". Rates are per unit of branch length. */
    const char *fix;                                      /**< Such as "mu=0,K=inf". */
    const char *dependence, *condition, *start, *density; /**< As for phylonn_loglik(). */
    /** A tree that would take more seconds than this, on a nominal core, is refused at once. 600.
     */
    double budget;

    /* For "exact". */
    const char *ranges; /**< In place of the prior's, such as "K=10:500:log". */
    /** The least effective sample size. 0 for 500, and up to 4,000 where that is quick. */
    int64_t samples;
    /** If not NULL, it gets `samples` (or 1,000) equally weighted draws of each posterior: `file`,
     * `tree`, `model`, `sample` and the parameters. */
    phylonn_table_sink samples_sink;
    void *samples_user;

    /* For "mle". */
    const char *initial;   /**< Start only here, such as "lambda=1,mu=0.2,K=50". */
    const char *optimizer; /**< "bobyqa" (NULL), "simplex", "subplex" or "evolutionary". */
    int64_t no_intervals;  /**< Nonzero leaves them out, which saves most of the time. */
    /* For posteriors. */
    /** Nonzero gives one answer for each file, whose trees must be a sample of one clade's. Its
     * `tree` is missing, and its interval includes the uncertainty of their dating. */
    int64_t pool;
    int64_t species_most; /**< If not 0, any count from `species` to this is as likely. */
    /** If not NULL, phylonn_evaluate() and phylonn_bootstrap() send it figures (study.h). */
    phylonn_table_sink figures_sink;
    void *figures_user;
} phylonn_estimate_options;

/** Write the defaults; pass `sizeof *options`. */
PHYLONN_API void phylonn_estimate_options_init(phylonn_estimate_options *options, size_t size);

/** Posterior medians and central intervals, or under "mle" maxima and profile intervals, with rates
 * per lineage and per unit of branch length.
 *
 * A row for each tree, model and parameter: `file`, `tree`, `tips`, `species`, `crown_age`,
 * `model`, `method`, `parameter`, `estimate`, `lower`, `upper`, `status` and `note`; `loglik` and
 * `aic` for "mle"; `ess` and `log_marginal` for "exact". Read `status` before the numbers: "ok",
 * "fixed", "weak", "boundary", "unbounded", "unconverged", or, with no numbers, "out_of_range" and
 * "failed". A refused tree is rows, not an error. A point head leaves `lower` and `upper` missing.
 */
PHYLONN_API phylonn_status phylonn_estimate(phylonn_context *ctx, const phylonn_tree *const *trees,
                                            int64_t count, const phylonn_estimate_options *options,
                                            phylonn_table **out);

/** The same rows, streamed in constant memory. */
PHYLONN_API phylonn_status phylonn_estimate_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                   const phylonn_estimate_options *options,
                                                   phylonn_table_sink sink, void *user);

/** Compare estimates with the truth.
 *
 * A row for each model, parameter and group of trees (all, by size, complete or not): `model`,
 * `parameter`, `group`, `trees`, `refused`, `mae`, `rmse`, `bias` (estimate less truth),
 * `log_mae`, `level` and `coverage`.
 * @param truth A column for each parameter, keyed as `species_table` is, or else by row. Its
 *              `species` and `model` columns, if any, stand in for options left unset. */
PHYLONN_API phylonn_status phylonn_evaluate(phylonn_context *ctx, phylonn_reader *reader,
                                            const phylonn_table *truth,
                                            const phylonn_estimate_options *options,
                                            phylonn_table **out);

PHYLONN_END_DECLARATIONS
#endif
