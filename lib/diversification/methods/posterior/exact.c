#include "diversification/methods/posterior/exact.h"

#include "core/back_end.h"
#include "diversification/methods/mle/budget.h"
#include "diversification/methods/statuses.h"
#include "diversification/models/recent_likelihood.h"

enum { ROUND_DRAWS = 256, CHEAP_SAMPLES = 4000 };

#define CHEAP_WORK 0.2
#define PRIOR_SHARE 0.03
#define NEGLIGIBLE 30 /* A log-likelihood this far below the best has no weight. */

typedef struct exact_sampler {
    const fit_request *request;
    const phylonn_model *model;
    const prior_definition *prior;
    int64_t samples;
    likelihood *data;
    exact_scratch *pool;
    double best;       /* The highest log-likelihood so far. */
    const char *fault; /* The last reason why parameters were impossible. */
} exact_sampler;

static void release_pool(void *scratch)
{
    exact_scratch *pool = scratch;
    importance_release(&pool->sample);
    mem_free(pool->summarised.block);
}

void exact_parameters(const exact_scratch *scratch, int64_t index, double *parameters)
{
    const draw_set *set = &scratch->summarised;
    double unit[MAX_PARAMETERS];
    prior_locate(set->prior, set->model->parameter_count,
                 importance_probits(&scratch->sample, index), unit);
    prior_place(set->prior, set->model->parameter_count, unit, parameters);
}

static bool is_within_prior(exact_sampler *s, const double *unit, double *parameters)
{
    if (!prior_place(s->prior, s->model->parameter_count, unit, parameters)) return false;
    const char *fault = model_validate(s->model, parameters);
    if (fault) s->fault = fault;
    return !fault;
}

/* Computes a draw's log-likelihood, which is -INFINITY in the far tails or outside the prior. */
static phylonn_status weigh(phylonn_context *ctx, exact_sampler *s, int64_t index)
{
    const importance_sample *sample = &s->pool->sample;
    importance_draw *draw = &sample->draws[index];
    double unit[MAX_PARAMETERS], parameters[MAX_PARAMETERS];
    draw->loglik = -INFINITY;
    prior_locate(s->prior, s->model->parameter_count, importance_probits(sample, index), unit);
    if (importance_is_remote(sample, index) || !is_within_prior(s, unit, parameters))
        return PHYLONN_OK;
    RETURN_IF_FAILED(ctx_poll(ctx));
    s->data->floor = s->best - NEGLIGIBLE;
    const double work_limit = OVERRUN * s->request->options->budget;
    s->data->most_work = work_limit - s->data->work;
    RETURN_IF_FAILED(observed_log_likelihood(ctx, s->data, parameters, &draw->loglik));
    s->best = MAX(s->best, draw->loglik);
    return s->data->work > work_limit ? PHYLONN_ERR_LIMIT : PHYLONN_OK;
}

static phylonn_status weigh_round(phylonn_context *ctx, void *sampler, importance_sample *sample,
                                  int64_t first)
{
    for (int64_t i = first; i < sample->count; i++) RETURN_IF_FAILED(weigh(ctx, sampler, i));
    return PHYLONN_OK;
}

/* Takes a network's posterior as the first proposal, unless it has none or is not finite. */
static phylonn_status propose_guess(phylonn_context *ctx, const network_guess *guess,
                                    gaussian_list *proposal)
{
    if (!guess || !guess->outputs) return PHYLONN_OK;
    const int64_t width = mixture_component_width(guess->shape), n = proposal->dimensions;
    for (int64_t i = 0; i < guess->shape.components * width; i++)
        if (!(fabsf(guess->outputs[i]) < 300)) return PHYLONN_OK;
    double total = 0;
    for (int64_t c = 0; c < guess->shape.components; c++) {
        RETURN_IF_FAILED(gaussian_append(ctx, proposal, NULL));
        const gaussian part = gaussian_at(proposal, c);
        const float *outputs = guess->outputs + c * width, *coupling = outputs + 1 + 2 * n;
        *part.weight = exp((double)outputs[0]);
        total += *part.weight;
        for (int64_t i = 0; i < n; i++) {
            part.mean[i] = outputs[1 + i];
            part.precision[i] = exp(fmax(-3, fmin(outputs[1 + n + i], 20)));
            for (int64_t j = 0; j < i; j++) part.coupling[i * n + j] = *coupling++;
        }
    }
    for (int64_t c = 0; c < proposal->count; c++) *gaussian_at(proposal, c).weight /= total;
    return PHYLONN_OK;
}

static double samples_wanted(void *sampler, double effective)
{
    const exact_sampler *s = sampler;
    if (s->samples) return (double)MAX(s->samples, LEAST_SAMPLES);
    double affordable = effective * CHEAP_WORK / s->data->work, wanted = LEAST_SAMPLES;
    while (2 * wanted <= MIN(affordable, (double)CHEAP_SAMPLES)) wanted *= 2;
    return wanted;
}

static phylonn_status sample(phylonn_context *ctx, exact_sampler *s)
{
    const bool is_trusted = s->pool->sample.proposal.count > 0 && is_accepted(s->request->guess);
    const importance_target target = {.weigh = weigh_round,
                                      .wanted = samples_wanted,
                                      .user = s,
                                      .is_trusted = is_trusted,
                                      .first_round = 2 * ROUND_DRAWS,
                                      .least_round = ROUND_DRAWS,
                                      .first_prior_share = is_trusted ? PRIOR_SHARE : 0.5,
                                      .prior_share = PRIOR_SHARE};
    return importance_run(ctx, &target, &s->pool->sample);
}

/* Returns the share of the unit cube whose parameters are possible. */
static double prior_mass(exact_sampler *s)
{
    enum { POINTS = 8192 };
    const int count = s->model->parameter_count;
    int64_t inside = 0;
    for (int64_t index = 1; index <= POINTS; index++) {
        double unit[MAX_PARAMETERS], parameters[MAX_PARAMETERS];
        for (int i = 0; i < count; i++) unit[i] = halton(index, i);
        if (is_within_prior(s, unit, parameters)) inside++;
    }
    return (double)inside / POINTS;
}

static phylonn_status summarise(phylonn_context *ctx, const exact_sampler *s, fit_result *result)
{
    const importance_sample *pool = &s->pool->sample;
    draw_set *set = &s->pool->summarised;
    RETURN_IF_FAILED(draws_begin(ctx, s->model, s->prior, pool->count, set));
    for (const importance_draw *draw = pool->draws; draw < pool->draws + pool->count; draw++) {
        if (draw->weight < 1e-12) continue;
        const double *z = importance_probits(pool, draw - pool->draws);
        for (int i = 0; i < s->model->parameter_count; i++)
            if (!axis_is_fixed(&s->prior->axes[i])) set->units[i][set->count] = (float)*z++;
        set->weights[set->count++] = (float)draw->weight;
    }
    draws_place(host_kernels(ctx), set);
    posterior_summary summary = {.possible = 1};
    draws_summarise(set, s->request->options->level, &summary);
    result_take_summary(&summary, result);
    judge_posterior(s->model, s->prior, &summary, result->notes);
    result->draws = set;
    return PHYLONN_OK;
}

phylonn_status exact_posterior(phylonn_context *ctx, const fit_request *request, int64_t samples,
                               fit_scratch *scratch, fit_result *result)
{
    RETURN_IF_FAILED(
        lazy_block_open(ctx, &scratch->posterior, sizeof(exact_scratch), release_pool));
    exact_scratch *pool = scratch->posterior.contents;
    exact_sampler s = {request, request->plan->model, &scratch->prior, samples, &scratch->data,
                       pool,    .best = -INFINITY};
    RETURN_IF_FAILED(
        importance_begin(ctx, prior_dimensions(s.prior, s.model->parameter_count), &pool->sample));
    RETURN_IF_FAILED(propose_guess(ctx, request->guess, &pool->sample.proposal));
    s.data->tolerance = 1e-4;
    double mass = prior_mass(&s);
    if (mass == 0)
        return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                        "the prior's ranges hold no possible parameters: %s",
                        s.fault ? s.fault : "mu times the crown age must not exceed K");
    const phylonn_status status = sample(ctx, &s);
    RETURN_IF_FAILED(status == PHYLONN_ERR_LIMIT ? over_budget(ctx, request, 0) : status);
    if (pool->sample.effective == 0)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                        "no parameter values within the prior's ranges could have produced this "
                        "clade; widen the ranges, or use maximum likelihood");
    result->effective = pool->sample.effective;
    result->log_marginal = pool->sample.log_total - log(mass) + s.data->offset;
    return summarise(ctx, &s, result);
}
