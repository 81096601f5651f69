/* Fits GTR's rates of exchange by their likelihood on the tree. */
#include "sequence/likelihood/tree_search.h"

enum { EXCHANGES = 6 };

#define PROBE 0.15 /* in the log of a rate, as is the next */
#define LONGEST_STEP 0.7
#define PRIOR_WEIGHT 0.3 /* holds a rate that no site informs near the others */

static double imbalance(const double *constants)
{
    double sum = 0, squares = 0;
    for (int i = 0; i < EXCHANGES; i++) {
        sum += log(constants[i]);
        squares += log(constants[i]) * log(constants[i]);
    }
    return squares - sum * sum / EXCHANGES;
}

typedef struct exchange_fit {
    site_tree *p;
    double *constants;
    double flow; /* at the start */
} exchange_fit;

static double flow_of(const double *constants)
{
    const double *weights = constants + EXCHANGES;
    double flow = 0;
    for (int a = 1, i = 0; a < BASE_STATES; a++)
        for (int b = 0; b < a; b++) flow += constants[i++] * weights[a] * weights[b];
    return flow;
}

/* Lengths follow the flow, so that a change to one rate leaves the others' expected counts. */
static phylonn_status change_rate(phylonn_context *ctx, exchange_fit *fit, int index, double step,
                                  double *score)
{
    substitution model;
    RETURN_IF_FAILED(ctx_poll(ctx));
    fit->constants[index] *= exp(step);
    RETURN_IF_FAILED(substitution_from_constants(ctx, fit->constants, BASE_STATES, &model));
    sites_set_model(&fit->p->sites, &model);
    unrooted_scale(&fit->p->tree, flow_of(fit->constants) / fit->flow);
    fit->flow = flow_of(fit->constants);
    site_tree_forget(fit->p);
    if (score) *score = site_tree_log_likelihood(fit->p) - PRIOR_WEIGHT * imbalance(fit->constants);
    return PHYLONN_OK;
}

static phylonn_status step_in(phylonn_context *ctx, exchange_fit *fit, int index)
{
    double scores[3];
    for (int i = 0; i < 3; i++)
        RETURN_IF_FAILED(change_rate(ctx, fit, index, i ? PROBE : -PROBE, &scores[i]));
    const double rise = (scores[2] - scores[0]) / 2, bend = 2 * scores[1] - scores[0] - scores[2];
    const double step = PROBE * rise / fmax(bend, 1e-9);
    return change_rate(ctx, fit, index, fmin(fmax(step, -LONGEST_STEP), LONGEST_STEP) - PROBE,
                       NULL);
}

phylonn_status fit_exchange_rates(phylonn_context *ctx, site_tree *p, double *constants)
{
    exchange_fit fit = {p, constants, flow_of(constants)};
    for (int i = 0; i < EXCHANGES; i++) RETURN_IF_FAILED(step_in(ctx, &fit, i));
    return PHYLONN_OK;
}
