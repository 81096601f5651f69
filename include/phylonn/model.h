/** A model handle holds a model of diversification, with its parameters, priors and simulator. */
#ifndef PHYLONN_MODEL_H
#define PHYLONN_MODEL_H

#include "options.h"

PHYLONN_BEGIN_DECLARATIONS

/** Creates one of the built-in models.
 * @param name Give the model's name, such as "bd". docs/models.md lists them all. The models of
 *     phylonn_shifts() and phylonn_traits(), such as "jumps", can be used only to simulate trees.
 * @param dependence For "ddd", give "speciation-linear", "speciation-ceiling", "speciation-power",
 *     "extinction-linear" or "extinction-power". NULL means the first of those. For the other
 *     models, pass NULL. */
PHYLONN_API phylonn_status phylonn_model_create(phylonn_context *ctx, const char *name,
                                                const char *dependence, phylonn_model **out);

/** Defines a model of the caller's own, to simulate from and train on like any other. A network
 * that was trained on it can estimate without the model or its simulator. */
PHYLONN_API phylonn_status phylonn_model_define(phylonn_context *ctx,
                                                const phylonn_model_options *options,
                                                phylonn_model **out);

/** Frees a model. What was simulated from it, or trained on it, stays valid. */
PHYLONN_API void phylonn_model_free(phylonn_model *model);

/** Returns a model's name, or the number of its parameters. */
PHYLONN_API const char *phylonn_model_name(const phylonn_model *model);
PHYLONN_API int64_t phylonn_model_parameters(const phylonn_model *model);

/** Returns the name of parameter `index`, from 0, or NULL if there is none. */
PHYLONN_API const char *phylonn_model_parameter(const phylonn_model *model, int64_t index);

/** Returns a sentence that explains a word of the built-in model `name`, or NULL if there is none.
 * @param word A parameter, such as "K". To explain the model as a whole, give its dependence if it
 *             has one, and otherwise its name. */
PHYLONN_API const char *phylonn_model_explain(const char *name, const char *word);

PHYLONN_END_DECLARATIONS
#endif
