#include "diversification/methods/posterior/exact.h"

#include "core/back_end.h"
#include "core/random.h"
#include "diversification/methods/mle/budget.h"
#include "diversification/methods/statuses.h"
#include "diversification/models/recent_likelihood.h"

enum { MOST_ROUNDS = 80, ROUND_DRAWS = 256, CHEAP_SAMPLES = 4000, MOST_FIT_POINTS = 3000 };

#define CHEAP_WORK 0.2
#define LEAST_TO_FIT 50.0 /* With fewer effective draws than this, the weights are tempered. */
#define NEGLIGIBLE 30     /* A log-likelihood this far below the best has no weight. */

typedef struct exact_sampler {
    const fit_request *request;
    const phylonn_model *model;
    const prior_definition *prior;
    int64_t samples;
    likelihood *data;
    exact_scratch *pool;
    double best;       /* The highest log-likelihood so far. */
    double effective;  /* The draws' effective number. */
    double log_total;  /* The log of their summed weights. */
    const char *fault; /* The last reason why parameters were impossible. */
} exact_sampler;

static void release_pool(void *scratch)
{
    exact_scratch *pool = scratch;
    mem_free(pool->draws);
    mem_free(pool->probits);
    mem_free(pool->standard.numbers);
    mem_free(pool->proposal.numbers);
    mem_free(pool->used.numbers);
    mem_free(pool->points);
    mem_free(pool->summarised.block);
}

static double *probits_of(const exact_scratch *pool, int64_t draw)
{
    return pool->probits + draw * pool->proposal.dimensions;
}

/* Takes probits to their point of the prior's unit cube. */
static void locate(const prior_definition *prior, int count, const double *z, double *unit)
{
    for (int i = 0; i < count; i++)
        unit[i] = axis_is_fixed(&prior->axes[i]) ? 0 : fmin(erfc(-*z++ * M_SQRT1_2) / 2, 1 - 1e-15);
}

void exact_parameters(const exact_scratch *scratch, int64_t index, double *parameters)
{
    const draw_set *set = &scratch->summarised;
    double unit[MAX_PARAMETERS];
    locate(set->prior, set->model->parameter_count, probits_of(scratch, index), unit);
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
static phylonn_status weigh(phylonn_context *ctx, exact_sampler *s, const double *z,
                            exact_draw *draw)
{
    double unit[MAX_PARAMETERS], parameters[MAX_PARAMETERS], squares = 0;
    draw->loglik = -INFINITY;
    for (int64_t i = 0; i < s->pool->proposal.dimensions; i++) squares += z[i] * z[i];
    locate(s->prior, s->model->parameter_count, z, unit);
    if (!(squares < 200) || !is_within_prior(s, unit, parameters)) return PHYLONN_OK;
    RETURN_IF_FAILED(ctx_poll(ctx));
    s->data->floor = s->best - NEGLIGIBLE;
    const double work_limit = OVERRUN * s->request->options->budget;
    s->data->most_work = work_limit - s->data->work;
    RETURN_IF_FAILED(observed_log_likelihood(ctx, s->data, parameters, &draw->loglik));
    s->best = MAX(s->best, draw->loglik);
    return s->data->work > work_limit ? PHYLONN_ERR_LIMIT : PHYLONN_OK;
}

/* Takes `number` draws from a Gaussian, or from a copy that is twice as wide. `*owed` carries the
 * fractions of a draw from one call to the next. */
static phylonn_status draw_from(phylonn_context *ctx, exact_sampler *s, gaussian source,
                                double number, bool is_wide, double *owed)
{
    exact_scratch *pool = s->pool;
    *owed += number;
    const int64_t count = (int64_t)*owed, end = pool->count + count;
    *owed -= (double)count;
    if (count == 0) return PHYLONN_OK;
    RETURN_IF_FAILED(gaussian_append(ctx, &pool->used, &source));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, pool->draws, end));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, pool->probits, end * source.dimensions));
    const gaussian part = gaussian_at(&pool->used, pool->used.count - 1);
    *part.weight = (double)count;
    for (int64_t d = 0; is_wide && d < part.dimensions; d++) part.precision[d] /= 2;
    while (pool->count < end) {
        const int64_t index = pool->count++;
        pool->draws[index] = (exact_draw){0};
        gaussian_draw(part, index + 1, probits_of(pool, index));
        RETURN_IF_FAILED(weigh(ctx, s, probits_of(pool, index), &pool->draws[index]));
    }
    return PHYLONN_OK;
}

static double log_weight(const exact_draw *draw)
{
    return isfinite(draw->loglik) ? draw->loglik - log(draw->density) : -(double)INFINITY;
}

/* Sets the draws' weights, tempered by raising them to `power`. Returns their effective number. */
static double set_weights(exact_sampler *s, double power)
{
    exact_draw *draws = s->pool->draws, *end = draws + s->pool->count;
    double top = -INFINITY, sum = 0, squares = 0;
    for (exact_draw *draw = draws; draw < end; draw++) {
        draw->weight = log_weight(draw);
        top = fmax(top, draw->weight);
    }
    if (!isfinite(top)) return 0;
    for (exact_draw *draw = draws; draw < end; draw++) {
        draw->weight = exp(power * (draw->weight - top));
        sum += draw->weight;
        squares += draw->weight * draw->weight;
    }
    s->log_total = top + log(sum);
    return sum * sum / squares;
}

/* Takes `count` more draws, and weighs all draws again. Most come from the proposal. The rest come
 * from a wider copy of it and from the prior, which guard against tails that it misses. */
static phylonn_status draw_round(phylonn_context *ctx, exact_sampler *s, double count,
                                 double prior_share)
{
    exact_scratch *pool = s->pool;
    const int64_t old_draws = pool->count, old_parts = pool->used.count;
    const gaussian prior = gaussian_at(&pool->standard, 0);
    double owed = 0.5;
    for (int is_wide = 0; is_wide <= 1; is_wide++) {
        const double number = count * ((1 - prior_share) * (is_wide ? 0.12 : 0.88));
        for (int64_t i = 0; i < pool->proposal.count; i++) {
            const gaussian part = gaussian_at(&pool->proposal, i);
            RETURN_IF_FAILED(draw_from(ctx, s, part, *part.weight * number, is_wide, &owed));
        }
    }
    RETURN_IF_FAILED(draw_from(ctx, s, prior, count * prior_share, false, &owed));
    for (int64_t i = 0; i < pool->count; i++) {
        const double *z = probits_of(pool, i);
        double sum = 0;
        if (!isfinite(pool->draws[i].loglik)) continue;
        /* An old draw already has the density of the old parts. */
        for (int64_t part = i < old_draws ? old_parts : 0; part < pool->used.count; part++)
            sum += gaussian_density(gaussian_at(&pool->used, part), z);
        pool->draws[i].density += sum / gaussian_density(prior, z);
    }
    s->effective = set_weights(s, 1);
    return PHYLONN_OK;
}

/* Fits the proposal to the draws so far. */
static phylonn_status adapt(phylonn_context *ctx, exact_sampler *s)
{
    enum { RUN = 30, LEAST_POINTS = 8 };
    exact_scratch *pool = s->pool;
    double effective = s->effective, low = -20, high = 0, total = 0;
    for (int halving = 0; s->effective < LEAST_TO_FIT && halving < 30; halving++) {
        const double log_power = (low + high) / 2;
        effective = set_weights(s, exp(log_power));
        if (effective > LEAST_TO_FIT)
            low = log_power;
        else
            high = log_power;
    }
    RETURN_IF_FAILED(MEM_RESERVE(ctx, pool->points, pool->count));
    /* Many draws are thinned in whole runs, since a run of quasi-random points is evenly spread. */
    int64_t count = 0, stride = 1 + (int64_t)effective / MOST_FIT_POINTS;
    for (int64_t i = 0; i < pool->count; i++) {
        const double weight = pool->draws[i].weight;
        if (weight < 1e-5 || i / RUN % stride != 0) continue;
        pool->points[count++] = (weighted_point){probits_of(pool, i), weight};
        total += weight;
    }
    for (int64_t i = 0; i < count; i++) pool->points[i].weight *= effective / total;
    pool->proposal.count = 0;
    if (count < LEAST_POINTS) return PHYLONN_OK;
    /* A Gaussian has about d^2/2 numbers to fit. With too few draws for each, the proposal follows
     * their noise, which biases the marginal likelihood downwards. */
    const double draws_per_part = MAX(30.0, 3 * pow((double)pool->proposal.dimensions, 2));
    const int64_t parts =
        (int64_t)MIN((double)MOST_FITTED_GAUSSIANS, 1 + effective / draws_per_part);
    return gaussians_fit(ctx, pool->points, count, parts, &pool->proposal);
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

static double samples_wanted(const exact_sampler *s)
{
    if (s->samples) return (double)MAX(s->samples, LEAST_SAMPLES);
    double affordable = s->effective * CHEAP_WORK / s->data->work, wanted = LEAST_SAMPLES;
    while (2 * wanted <= MIN(affordable, (double)CHEAP_SAMPLES)) wanted *= 2;
    return wanted;
}

static phylonn_status sample(phylonn_context *ctx, exact_sampler *s)
{
    const bool is_trusted = s->pool->proposal.count > 0 && is_accepted(s->request->guess);
    double count = 2 * ROUND_DRAWS, prior_share = is_trusted ? 0.03 : 0.5;
    /* This counts the fits to untempered weights. Until there are two, a mode may be missing. */
    int fits = is_trusted ? 2 : 0;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        double before = s->effective;
        RETURN_IF_FAILED(draw_round(ctx, s, count, s->pool->proposal.count ? prior_share : 1));
        double wanted = samples_wanted(s), efficiency = (s->effective - before) / count;
        if (s->effective >= wanted && fits >= 2) return PHYLONN_OK;
        if (s->effective == 0 && s->pool->count > 50000) return PHYLONN_OK;
        if (efficiency < 0.5 || fits < 2) {
            if (s->effective >= LEAST_TO_FIT) fits++;
            RETURN_IF_FAILED(adapt(ctx, s));
            count = MAX((double)ROUND_DRAWS, MIN(2 * s->effective, 1.5 * (wanted - s->effective)));
        } else {
            count = MAX(32.0, 1.05 * (wanted - s->effective) / MIN(efficiency, 0.95));
        }
        if (s->pool->proposal.count == 0) count = (double)s->pool->count;
        prior_share = 0.03;
    }
    return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                    "the posterior is too irregular to be sampled reliably; narrow the prior's "
                    "ranges, or use maximum likelihood");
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
    exact_scratch *pool = s->pool;
    draw_set *set = &pool->summarised;
    RETURN_IF_FAILED(draws_begin(ctx, s->model, s->prior, pool->count, set));
    for (const exact_draw *draw = pool->draws; draw < pool->draws + pool->count; draw++) {
        if (draw->weight < 1e-12) continue;
        const double *z = probits_of(pool, draw - pool->draws);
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
    int64_t dimensions = 0;
    for (int i = 0; i < s.model->parameter_count; i++)
        if (!axis_is_fixed(&s.prior->axes[i])) dimensions++;
    gaussian_list *lists[] = {&pool->standard, &pool->proposal, &pool->used};
    for (int i = 0; i < COUNT_OF(lists); i++)
        *lists[i] = (gaussian_list){dimensions, 0, lists[i]->numbers};
    pool->count = 0;
    RETURN_IF_FAILED(gaussian_append(ctx, &pool->standard, NULL));
    RETURN_IF_FAILED(propose_guess(ctx, request->guess, &pool->proposal));
    s.data->tolerance = 1e-4;
    double mass = prior_mass(&s);
    if (mass == 0)
        return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                        "the prior's ranges hold no possible parameters: %s",
                        s.fault ? s.fault : "mu times the crown age must not exceed K");
    const phylonn_status status = sample(ctx, &s);
    RETURN_IF_FAILED(status == PHYLONN_ERR_LIMIT ? over_budget(ctx, request, 0) : status);
    if (s.effective == 0)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                        "no parameter values within the prior's ranges could have produced this "
                        "clade; widen the ranges, or use maximum likelihood");
    result->effective = s.effective;
    result->log_marginal = s.log_total - log(mass) + s.data->offset;
    return summarise(ctx, &s, result);
}

void exact_resample(const exact_scratch *scratch, int64_t count, int64_t *chosen)
{
    random_stream random = random_open(0, RANDOM_SHUFFLE, 0);
    double total = 0, passed = scratch->draws[0].weight;
    for (int64_t i = 0; i < scratch->count; i++) total += scratch->draws[i].weight;
    for (int64_t i = 0, draw = 0; i < count; i++) {
        while (passed < total * ((double)i + 0.5) / (double)count)
            passed += scratch->draws[++draw].weight;
        /* Each choice goes to a random place, whose holder moves to the end (Fisher and Yates). */
        int64_t place = random_below(&random, i + 1);
        chosen[i] = place < i ? chosen[place] : draw;
        chosen[place] = draw;
    }
}
