/* A second form of the model `uniform`, in which all lineages are alike. Their speciation rate
 * falls along a logistic curve towards a constant extinction rate, as it does in a clade that fills
 * up.
 *
 * An exponential trend cannot follow so sharp a slowdown. Hidden classes can imitate one, so
 * without this form they would be taken for real differences between lineages. */
#ifndef PHYLONN_DIVERSIFICATION_LINEAGES_SLOWDOWN_H
#define PHYLONN_DIVERSIFICATION_LINEAGES_SLOWDOWN_H

#include "diversification/lineages/state_tree.h"
#include "diversification/models/model.h"

extern const model_class slowdown_model;

/* The rates through time, in crown ages. At age t the speciation rate is
 * mu + net x / (1 + x), where x = today e^(net t). */
typedef struct slowdown {
    double net, mu, today;
} slowdown;

slowdown slowdown_of(const double *parameters);

/* Returns the mean speciation rate between two ages, which may be equal. */
double slowdown_lambda(slowdown rates, double young, double old);

/* Returns the log-likelihood in crown ages, in the same form as state_loglik() usually has. */
double slowdown_loglik(slowdown rates, const state_tree *tree);

#endif
