/** A model of diversification: its parameters, priors and simulator. */
#ifndef PHYLONN_MODEL_H
#define PHYLONN_MODEL_H

#include "base.h"

PHYLONN_BEGIN_DECLARATIONS

/** One of our models.
 * @param name       "bd", "tdbd", "ddd" or "pbd".
 * @param dependence For ddd: "speciation-linear", "speciation-ceiling", "speciation-power",
 *                   "extinction-linear" or "extinction-power". NULL for the first, and for the
 *                   other models. */
PHYLONN_API phylonn_status phylonn_model_create(phylonn_context *ctx, const char *name,
                                                const char *dependence, phylonn_model **out);

/** Simulate one tree of crown age `age`, with phylonn_tree_from_parents() or phylonn_tree_parse().
 * One from phylonn_tree_from_times() is given a random shape, as if all species were alike.
 * @param ctx        For building the tree.
 * @param parameters In the order of the model's `ranges`.
 * @param seed       Draw all random numbers from it, or runs will not repeat.
 * @param out        The library frees the tree. Leave it NULL if a crown lineage died out, and the
 *                   same parameters are tried again.
 * @return PHYLONN_ERR_LIMIT to have other parameters drawn, as when the clade explodes. Any other
 *         failure ends the call that asked for the tree. */
typedef phylonn_status (*phylonn_simulator)(phylonn_context *ctx, void *user,
                                            const double *parameters, double age, uint64_t seed,
                                            phylonn_tree **out);

typedef struct phylonn_model_options {
    uint64_t size;
    const char *name; /**< "custom" (NULL). */
    /** Up to 16 parameters and their uniform priors, as "birth=0.1:2:log,shape=-1:1". */
    const char *ranges;
    const char *rates;     /**< Those that are per unit of time, parted by commas; or "none". */
    const char *durations; /**< Those that are times. May be NULL. */
    double age;            /**< The crown age of the trees, in the unit of `ranges`. 10. */
    int64_t min_tips;      /**< A tree with fewer living tips is drawn again. 5. */
    int64_t max_tips;      /**< So is one with more. 10,000. */
    const char *tree;      /**< "extant" (NULL), or "complete" if it has extinct tips. */
    phylonn_simulator simulate;
    void *user;          /**< For `simulate`. It must outlive the model. */
    int64_t thread_safe; /**< Nonzero lets several threads call `simulate` at once. 0. */
} phylonn_model_options;

/** Write the defaults; pass `sizeof *options`. */
PHYLONN_API void phylonn_model_options_init(phylonn_model_options *options, size_t size);

/** A model of the caller's own, to simulate from and train on like any other. Its estimators need
 * neither the model nor its simulator. */
PHYLONN_API phylonn_status phylonn_model_define(phylonn_context *ctx,
                                                const phylonn_model_options *options,
                                                phylonn_model **out);

/** Free a model. What was simulated from it, or trained on it, stays valid. */
PHYLONN_API void phylonn_model_free(phylonn_model *model);

/** Its name, and the number of its parameters. */
PHYLONN_API const char *phylonn_model_name(const phylonn_model *model);
PHYLONN_API int64_t phylonn_model_parameters(const phylonn_model *model);

/** The name of parameter `index`, from 0, or NULL. */
PHYLONN_API const char *phylonn_model_parameter(const phylonn_model *model, int64_t index);

PHYLONN_END_DECLARATIONS
#endif
