#include "math/optimizer.h"

#include <nlopt.h>

typedef struct search_state {
    const minimisation *problem;
    nlopt_opt search;
} search_state;

static double objective(UNUSED unsigned count, const double *x, UNUSED double *gradient, void *user)
{
    const search_state *state = user;
    bool stops = false;
    const double value = state->problem->function(state->problem->user, x, &stops);
    if (stops) nlopt_force_stop(state->search);
    return value;
}

/* A search that rounding or the function has stopped has still found its best point. */
static phylonn_status status_of_search(phylonn_context *ctx, nlopt_opt search, nlopt_result result)
{
    if (result == NLOPT_OUT_OF_MEMORY) return ctx_out_of_memory(ctx);
    if (result != NLOPT_INVALID_ARGS && result != NLOPT_FAILURE) return PHYLONN_OK;
    const char *reason = nlopt_get_errmsg(search);
    return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                    "the search for the maximum failed; try another optimizer. NLopt %s: %s",
                    result == NLOPT_FAILURE ? "gave up" : "refused its settings",
                    reason ? reason : "it gives no reason");
}

phylonn_status minimise(phylonn_context *ctx, const minimisation *problem, double *x,
                        bool *has_ended)
{
    static const nlopt_algorithm algorithms[] = {NLOPT_LN_BOBYQA, NLOPT_LN_NELDERMEAD,
                                                 NLOPT_LN_SBPLX, NLOPT_GN_CRS2_LM};
    nlopt_opt search = nlopt_create(algorithms[problem->method], (unsigned)problem->dimensions);
    search_state state = {problem, search};
    double least;
    if (problem->method == EVOLUTIONARY) nlopt_srand(1);
    nlopt_result result =
        search ? nlopt_set_min_objective(search, objective, &state) : NLOPT_OUT_OF_MEMORY;
    if (result > 0) result = nlopt_set_lower_bounds(search, problem->low);
    if (result > 0) result = nlopt_set_upper_bounds(search, problem->high);
    if (result > 0) result = nlopt_set_initial_step(search, problem->first_steps);
    if (result > 0) result = nlopt_set_xtol_abs(search, problem->last_steps);
    if (result > 0) result = nlopt_set_maxeval(search, problem->most_evaluations);
    if (result > 0) result = nlopt_optimize(search, x, &least);
    const phylonn_status status = status_of_search(ctx, search, result);
    nlopt_destroy(search);
    *has_ended = result != NLOPT_MAXEVAL_REACHED;
    return status;
}
