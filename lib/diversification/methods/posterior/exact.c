#include "diversification/methods/posterior/exact.h"

#include "core/back_end.h"
#include "core/memory.h"
#include "core/random.h"
#include "math/numeric.h"

enum { MOST_ROUNDS = 80, ROUND_DRAWS = 256, CHEAP_SAMPLES = 4000, MOST_FIT_POINTS = 3000 };

#define CHEAP_WORK 0.2
#define LEAST_TO_FIT 50.0 /* effective draws; with fewer, the weights are tempered */
#define NEGLIGIBLE 30     /* log units below the best likelihood */

typedef struct sampling {
    const exact_request *request;
    likelihood *data;
    exact_scratch *pool;
    proposal current;
    double best; /* log-likelihood */
    double effective, log_total;
    const char *fault; /* the last, of impossible parameters */
} sampling;

void exact_scratch_release(exact_scratch *scratch)
{
    mem_free(scratch->draws);
    mem_free(scratch->used);
    mem_free(scratch->points);
    mem_free(scratch->summarised.block);
}

static void locate(const exact_request *request, const double *z, double *unit)
{
    for (int i = 0; i < request->model->parameter_count; i++)
        unit[i] = axis_is_fixed(&request->prior->axes[i])
                      ? 0
                      : fmin(erfc(-*z++ * M_SQRT1_2) / 2, 1 - 1e-15);
}

void exact_parameters(const exact_request *request, const double *z, double *parameters)
{
    double unit[MAX_PARAMETERS];
    locate(request, z, unit);
    prior_place(request->prior, request->model->parameter_count, unit, parameters);
}

static bool is_within_prior(sampling *s, const double *unit, double *parameters)
{
    const model_definition *model = s->request->model;
    if (!prior_place(s->request->prior, model->parameter_count, unit, parameters)) return false;
    const char *fault = model->validate(s->data->variant, parameters);
    if (fault) s->fault = fault;
    return !fault;
}

static phylonn_status weigh(phylonn_context *ctx, sampling *s, exact_draw *draw)
{
    double unit[MAX_PARAMETERS], parameters[MAX_PARAMETERS], squares = 0;
    draw->loglik = -INFINITY;
    for (int i = 0; i < s->current.dimensions; i++) squares += draw->z[i] * draw->z[i];
    locate(s->request, draw->z, unit);
    if (!(squares < 200) || !is_within_prior(s, unit, parameters)) return PHYLONN_OK;
    RETURN_IF_FAILED(ctx_poll(ctx));
    s->data->floor = s->best - NEGLIGIBLE;
    s->data->most_work = s->request->work_limit - s->data->work;
    RETURN_IF_FAILED(s->request->model->log_likelihood(ctx, s->data, parameters, &draw->loglik));
    s->best = MAX(s->best, draw->loglik);
    return s->data->work > s->request->work_limit ? PHYLONN_ERR_LIMIT : PHYLONN_OK;
}

/* `part.weight` is the number to draw; `*owed` carries the fractions from part to part. */
static phylonn_status draw_from(phylonn_context *ctx, sampling *s, gaussian part, double *owed)
{
    exact_scratch *pool = s->pool;
    int64_t count = (int64_t)(*owed += part.weight);
    *owed -= part.weight = (double)count;
    if (count == 0) return PHYLONN_OK;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, pool->used, pool->used_count + 1));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, pool->draws, pool->count + count));
    pool->used[pool->used_count++] = part;
    for (; count > 0; count--) {
        exact_draw *draw = &pool->draws[pool->count++];
        *draw = (exact_draw){0};
        gaussian_draw(&part, s->current.dimensions, pool->count, draw->z);
        RETURN_IF_FAILED(weigh(ctx, s, draw));
    }
    return PHYLONN_OK;
}

static double log_weight(const exact_draw *draw)
{
    return isfinite(draw->loglik) ? draw->loglik - log(draw->density) : -(double)INFINITY;
}

/* The effective number of draws, were their weights raised to `power`. */
static double set_weights(sampling *s, double power)
{
    exact_draw *draws = s->pool->draws, *end = draws + s->pool->count;
    double top = -INFINITY, sum = 0, squares = 0;
    for (exact_draw *draw = draws; draw < end; draw++)
        top = fmax(top, draw->weight = log_weight(draw));
    if (!isfinite(top)) return 0;
    for (exact_draw *draw = draws; draw < end; draw++) {
        sum += draw->weight = exp(power * (draw->weight - top));
        squares += draw->weight * draw->weight;
    }
    s->log_total = top + log(sum);
    return sum * sum / squares;
}

/* Beside the proposal, a wider copy and the prior guard its tails. */
static phylonn_status draw_round(phylonn_context *ctx, sampling *s, double count,
                                 double prior_share)
{
    exact_scratch *pool = s->pool;
    const int64_t old_draws = pool->count, old_parts = pool->used_count;
    const int dimensions = s->current.dimensions;
    const gaussian prior = gaussian_standard();
    double owed = 0.5;
    for (int i = 0; i <= 2 * s->current.count; i++) {
        bool is_prior = i == 2 * s->current.count, is_wide = i >= s->current.count;
        gaussian part = is_prior ? prior : s->current.parts[i - is_wide * s->current.count];
        part.weight *=
            count * (is_prior ? prior_share : (1 - prior_share) * (is_wide ? 0.12 : 0.88));
        for (int d = 0; is_wide && !is_prior && d < dimensions; d++) part.precision[d] /= 2;
        RETURN_IF_FAILED(draw_from(ctx, s, part, &owed));
    }
    for (int64_t i = 0; i < pool->count; i++) {
        exact_draw *draw = &pool->draws[i];
        double sum = 0;
        if (!isfinite(draw->loglik)) continue;
        for (int64_t part = i < old_draws ? old_parts : 0; part < pool->used_count; part++)
            sum += gaussian_density(&pool->used[part], dimensions, draw->z);
        draw->density += sum / gaussian_density(&prior, dimensions, draw->z);
    }
    s->effective = set_weights(s, 1);
    return PHYLONN_OK;
}

/* Fit the proposal to the draws so far. */
static phylonn_status adapt(phylonn_context *ctx, sampling *s)
{
    exact_scratch *pool = s->pool;
    double effective = s->effective, low = -20, high = 0, total = 0;
    for (int halving = 0; s->effective < LEAST_TO_FIT && halving < 30; halving++) {
        effective = set_weights(s, exp((low + high) / 2));
        *(effective > LEAST_TO_FIT ? &low : &high) = (low + high) / 2;
    }
    RETURN_IF_FAILED(MEM_RESERVE(ctx, pool->points, pool->count));
    int64_t kept = 0, stride = 1 + (int64_t)effective / MOST_FIT_POINTS;
    for (const exact_draw *draw = pool->draws; draw < pool->draws + pool->count; draw++) {
        if (draw->weight < 1e-5 || (draw - pool->draws) / 30 % stride) continue;
        memcpy(pool->points[kept].z, draw->z, sizeof draw->z);
        total += pool->points[kept++].weight = draw->weight;
    }
    for (int64_t i = 0; i < kept; i++) pool->points[i].weight *= effective / total;
    s->current.count = kept < 8 ? 0 : (int)MIN(8.0, 1 + effective / 30);
    if (s->current.count) proposal_fit(pool->points, kept, &s->current);
    return PHYLONN_OK;
}

static double samples_wanted(const sampling *s)
{
    if (s->request->samples) return (double)MAX(s->request->samples, LEAST_SAMPLES);
    double affordable = s->effective * CHEAP_WORK / s->data->work, wanted = LEAST_SAMPLES;
    while (2 * wanted <= MIN(affordable, (double)CHEAP_SAMPLES)) wanted *= 2;
    return wanted;
}

static phylonn_status sample(phylonn_context *ctx, sampling *s)
{
    const bool is_trusted = s->request->guess && s->request->trusts_guess;
    double count = 2 * ROUND_DRAWS, prior_share = is_trusted ? 0.03 : 0.5;
    int fits = is_trusted ? 2 : 0; /* untempered; until there are two, a mode may be missing */
    for (int round = 0; round < MOST_ROUNDS; round++) {
        double before = s->effective;
        RETURN_IF_FAILED(draw_round(ctx, s, count, s->current.count ? prior_share : 1));
        double wanted = samples_wanted(s), efficiency = (s->effective - before) / count;
        if (s->effective >= wanted && fits >= 2) return PHYLONN_OK;
        if (s->effective == 0 && s->pool->count > 50000) return PHYLONN_OK;
        if (efficiency < 0.5 || fits < 2) {
            fits += s->effective >= LEAST_TO_FIT;
            RETURN_IF_FAILED(adapt(ctx, s));
            count = MAX((double)ROUND_DRAWS, MIN(2 * s->effective, 1.5 * (wanted - s->effective)));
        } else {
            count = MAX(32.0, 1.05 * (wanted - s->effective) / MIN(efficiency, 0.95));
        }
        if (s->current.count == 0) count = (double)s->pool->count;
        prior_share = 0.03;
    }
    return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                    "the posterior is too irregular to sample; narrow the prior's ranges, or use "
                    "maximum likelihood");
}

/* The share of the cube that the prior keeps. */
static double prior_mass(sampling *s)
{
    enum { POINTS = 8192 };
    const int count = s->request->model->parameter_count;
    int64_t kept = 0;
    for (int64_t index = 1; index <= POINTS; index++) {
        double unit[MAX_PARAMETERS], parameters[MAX_PARAMETERS];
        for (int i = 0; i < count; i++) unit[i] = halton(index, i);
        kept += is_within_prior(s, unit, parameters);
    }
    return (double)kept / POINTS;
}

static phylonn_status summarise(phylonn_context *ctx, const exact_request *request,
                                exact_scratch *pool, posterior_summary *summary)
{
    draw_set *set = &pool->summarised;
    RETURN_IF_FAILED(draws_begin(ctx, request->model, request->prior, pool->count, set));
    for (const exact_draw *draw = pool->draws; draw < pool->draws + pool->count; draw++) {
        if (draw->weight < 1e-12) continue;
        const double *z = draw->z;
        for (int i = 0; i < request->model->parameter_count; i++)
            if (!axis_is_fixed(&request->prior->axes[i])) set->units[i][set->count] = (float)*z++;
        set->weights[set->count++] = (float)draw->weight;
    }
    draws_place(host_kernels(ctx), set);
    draws_summarise(set, request->level, summary);
    return PHYLONN_OK;
}

phylonn_status exact_posterior(phylonn_context *ctx, const exact_request *request, likelihood *data,
                               exact_scratch *scratch, exact_result *result)
{
    sampling s = {.request = request, .data = data, .pool = scratch, .best = -INFINITY};
    if (request->guess) s.current = *request->guess;
    s.current.dimensions = 0;
    for (int i = 0; i < request->model->parameter_count; i++)
        s.current.dimensions += !axis_is_fixed(&request->prior->axes[i]);
    scratch->count = scratch->used_count = 0;
    data->tolerance = 1e-4;
    double mass = prior_mass(&s);
    if (mass == 0)
        return ctx_fail(ctx, PHYLONN_ERR_NUMERIC, "the prior holds no possible parameters: %s",
                        s.fault ? s.fault : "it keeps mu times the age within K");
    RETURN_IF_FAILED(sample(ctx, &s));
    *result = (exact_result){s.effective, s.log_total - log(mass), {.possible = 1}};
    return s.effective > 0 ? summarise(ctx, request, scratch, &result->summary) : PHYLONN_OK;
}

void exact_resample(const exact_scratch *scratch, int64_t count, int64_t *chosen)
{
    random_stream random = random_open(0, RANDOM_SHUFFLE, 0);
    double total = 0, passed = scratch->draws[0].weight;
    for (int64_t i = 0; i < scratch->count; i++) total += scratch->draws[i].weight;
    for (int64_t i = 0, draw = 0; i < count; i++) {
        while (passed < total * ((double)i + 0.5) / (double)count)
            passed += scratch->draws[++draw].weight;
        int64_t place = random_below(&random, i + 1);
        chosen[i] = place < i ? chosen[place] : draw;
        chosen[place] = draw;
    }
}
