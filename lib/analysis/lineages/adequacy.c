#include "analysis/lineages/adequacy.h"

#include "diversification/checks/timing.h"

/* Simulates a clade at a fresh draw from the average. */
static phylonn_status simulate_average(phylonn_context *ctx, simulation *run)
{
    const model_average *average = run->model->settings;
    const lineage_posterior *chosen = NULL;
    double left = random_uniform(&run->random);
    for (int m = 0; m < average->count && left > 0; m++) {
        if (average->probabilities[m] > 0) chosen = &average->posteriors[m];
        left -= average->probabilities[m];
    }
    if (!chosen) return ctx_fail(ctx, PHYLONN_ERR_NUMERIC, "no model has a probability");
    posterior_parameters(chosen, random_below(&run->random, chosen->count), run->parameters);
    if (is_slowdown(chosen)) return slowdown_model.simulate(ctx, run);
    state_rates rates;
    lineage_model_rates(chosen->model, run->parameters, &rates);
    const bool has_shift = rates.jump > 0 && random_uniform(&run->random) < average->shift_chance;
    return simulate_states_with_jump(ctx, run, chosen->problem.grid, &rates,
                                     has_shift ? average->shift : (given_jump){0});
}

phylonn_status check_average(phylonn_context *ctx, model_average average, const clade_data *clade,
                             int64_t replicates, uint64_t seed, adequacy *out)
{
    static const model_class type = {.shape_informs = true, .simulate = simulate_average};
    phylonn_model model = {.type = &type, .settings = &average};
    const model_plan plan = {.model = &model, .prior = &model.priors[PRIOR_WIDE]};
    const fit_result fit = {.recent = RECENT_NONE};
    timing_scratch scratch = {0};
    timing_check result = {0};
    shape_check shape;
    phylonn_status status = scan_shape(ctx, clade->tree, clade->dated, &scratch.shape, &shape);
    const timing_request request = {.plan = &plan,
                                    .clade = clade,
                                    .fit = &fit,
                                    .shape_statistic = shape.statistic,
                                    .replicates = affordable_replicates(replicates, clade),
                                    .seed = seed};
    if (status == PHYLONN_OK) status = simulate_timing(ctx, &request, &scratch, &result);
    *out = (adequacy){result.p, result.shape_p, result.cause};
    timing_scratch_release(&scratch);
    mem_free(result.curves);
    return status;
}
