/** Exact log-likelihoods at given parameters. */
#ifndef PHYLONN_LOGLIK_H
#define PHYLONN_LOGLIK_H

#include "table.h"

PHYLONN_BEGIN_DECLARATIONS

typedef struct phylonn_loglik_options {
    uint64_t size;
    const char *model; /**< "bd", "tdbd", "ddd" or "pbd". Required. */
    /** Points parted by semicolons, as "lambda=1,mu=0.2,K=50;lambda=1,mu=0,K=inf", with rates per
     * unit of branch length. Required. pbd's `lambda3` is its `lambda1`, and may be left out. */
    const char *at;
    const char *dependence; /**< As for phylonn_model_create(). */
    /** What is given: "survival" (NULL) of the founders, that and the clade's "size", or "none". */
    const char *condition;
    const char *start;   /**< "crown" (NULL), or "stem", which needs a root branch. */
    const char *density; /**< Of the branching "times" (NULL), or of the "tree". */
    double budget;       /**< Refuse a value that would take more seconds than this. 600. */
    /* As for phylonn_estimate(). */
    double tolerance;
    int64_t species;
    double sampling;
    const phylonn_table *species_table;
} phylonn_loglik_options;

/** Write the defaults; pass `sizeof *options`. */
PHYLONN_API void phylonn_loglik_options_init(phylonn_loglik_options *options, size_t size);

/** A row for each tree and point: `file`, `tree`, `tips`, `species`, `crown_age`, `model`, `point`
 * (from 1), the parameters, `loglik`, `status` and `note`. A likelihood of zero is -INFINITY. Where
 * `status` is not "ok" but "failed", `loglik` is missing: the tree is unusable, or the value too
 * costly or too extreme to vouch for. */
PHYLONN_API phylonn_status phylonn_loglik(phylonn_context *ctx, const phylonn_tree *const *trees,
                                          int64_t count, const phylonn_loglik_options *options,
                                          phylonn_table **out);

/** The same rows, streamed in constant memory. */
PHYLONN_API phylonn_status phylonn_loglik_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                 const phylonn_loglik_options *options,
                                                 phylonn_table_sink sink, void *user);

PHYLONN_END_DECLARATIONS
#endif
