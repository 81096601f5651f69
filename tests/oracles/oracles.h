/* Independent likelihoods and estimators that the library's are measured against. */
#ifndef PHYLONN_TESTS_ORACLES_H
#define PHYLONN_TESTS_ORACLES_H

#include "diversification/models/model.h"
#include "support/support.h"

/* The exact posterior's quartiles of lambda and mu under the `wide` BD prior, from a grid. */
void bd_grid_posterior(const phylonn_tree *tree, int64_t species, double quartiles[2][3]);

/* With every diversity up to `top`. */
double plain_ddd_likelihood(const likelihood *data, const double *parameters, int64_t top);
/* Of a complete tree, given survival. */
double plain_tdbd_likelihood(const likelihood *data, const double *parameters);
/* log_missing_coefficient(), by its recurrence. */
double plain_missing_coefficient(const likelihood *data);

/* Loads a tree for a model that reads only branching times. The caller releases the result. */
likelihood load_likelihood(const phylonn_model *model, const phylonn_tree *tree, int64_t species,
                           likelihood_form form);

typedef struct regression regression;

/* Least squares of lambda1 and lambda3 on the network's own features, over trees from `prior`. */
const regression *fit_pbd_regression(const char *prior);
void predict_pbd(const regression *fit, const phylonn_tree *tree, double rates[2]);

#endif
