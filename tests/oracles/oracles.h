/* Independent likelihoods and estimators that the library's are measured against. */
#ifndef PHYLONN_TESTS_ORACLES_H
#define PHYLONN_TESTS_ORACLES_H

#include "diversification/models/likelihood.h"
#include "support/support.h"

/* Computes the exact posterior's quartiles of lambda and mu under the `wide` prior of bd, on a
 * grid. */
void bd_grid_posterior(const phylonn_tree *tree, int64_t species, double quartiles[2][3]);

/* Returns the log-likelihood of ddd, with a state for every diversity up to `top`. */
double plain_ddd_likelihood(const likelihood *data, const double *parameters, int64_t top);
/* Returns the log-likelihood of tdbd for a tree with no missing species, given survival. */
double plain_tdbd_likelihood(const likelihood *data, const double *parameters);
/* Returns what log_missing_coefficient() does, but computes it by its recurrence. */
double plain_missing_coefficient(const likelihood *data);

/* Returns a tree's data in the form that the likelihoods take. The caller releases it. */
likelihood load_likelihood(const phylonn_model *model, const phylonn_tree *tree, int64_t species,
                           likelihood_form form);

typedef struct regression regression;

/* Fits lambda1 and lambda3 to the network's own features by least squares, on trees from
 * `prior`. */
const regression *fit_pbd_regression(const char *prior);
/* Sets `rates` to the regression's lambda1 and lambda3 for a tree. */
void predict_pbd(const regression *fit, const phylonn_tree *tree, double rates[2]);

#endif
