/* The likelihood of a tree whose recent splits may be distorted, for a model whose lineages are
 * independent and alike. It is the plain likelihood times a ratio, averaged over the distortions
 * of recent.h. docs/likelihood.md gives the formulas.
 *
 * The lineages of such a tree split at a rate p, the "pulled" rate of speciation. A distortion puts
 * another rate in its place. The model's parameters enter the ratio only through p, which is taken
 * as constant within each of a fixed series of bins. All else is worked out once for each clade. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_RECENT_LIKELIHOOD_H
#define PHYLONN_DIVERSIFICATION_MODELS_RECENT_LIKELIHOOD_H

#include "diversification/models/likelihood.h"

/* Loads a clade as likelihood_load() does, for the function below. The clade's `recent` is left at
 * RECENT_NONE if the model cannot allow for distortions. */
phylonn_status observed_likelihood_load(phylonn_context *ctx, const phylonn_model *model,
                                        const clade_data *clade, likelihood_form form,
                                        recent_setting recent, likelihood *data);

/* Computes the log-likelihood under the setting of `recent` that the clade was loaded with. It
 * fails as a model's own `log_likelihood` does. */
phylonn_status observed_log_likelihood(phylonn_context *ctx, likelihood *data,
                                       const double *parameters, double *value);

/* Computes what one gap, thinning or excess adds to the plain log-likelihood. The clade must have
 * been loaded under RECENT_AUTO. */
phylonn_status distortion_log_ratio(phylonn_context *ctx, likelihood *data,
                                    const double *parameters, distortion given, double *ratio);

#endif
