#include "diversification/lineages/posterior.h"

#include "math/importance.h"

#include <stdlib.h>

/* A draw is plausible if its log-likelihood is within PLAUSIBLE_DROP of the best. It is not weighed
 * if its pace is over PACE_MARGIN times that of every plausible one, or is over MOST_PACE. */
#define PLAUSIBLE_DROP 5
#define PACE_MARGIN 3
#define MOST_PACE 2e4

void posterior_release(lineage_posterior *posterior)
{
    phylonn_model_free(posterior->model);
    mem_free(posterior->probits);
}

phylonn_status posterior_open(phylonn_context *ctx, lineage_kind kind, int classes,
                              const state_tree *tree, root_rule root, prior_changes changes,
                              lineage_posterior *posterior)
{
    RETURN_IF_FAILED(lineage_model_open(ctx, kind, trait_count(tree), classes, &posterior->model));
    const state_grid grid = lineage_model_grid(posterior->model);
    posterior->problem =
        (state_problem){tree, grid, root, grid.classes > 1 ? sampling_accuracy : fitting_accuracy};
    return prior_changes_apply(ctx, posterior->model, changes, tree->crown_age, &posterior->prior);
}

phylonn_status posterior_open_slowdown(phylonn_context *ctx, const state_tree *tree,
                                       lineage_posterior *posterior)
{
    posterior->problem.tree = tree;
    posterior->prior = slowdown_model.priors[PRIOR_WIDE];
    return model_create(ctx, &slowdown_model, &posterior->model);
}

static int dimensions_of(const lineage_posterior *posterior)
{
    return prior_dimensions(&posterior->prior, posterior->model->parameter_count);
}

/* Returns the place of a parameter among the probits, or -1 if it is fixed or is -1 itself. */
static int dimension_of(const lineage_posterior *posterior, int parameter)
{
    if (parameter < 0 || axis_is_fixed(&posterior->prior.axes[parameter])) return -1;
    return prior_dimensions(&posterior->prior, parameter);
}

static void place(const lineage_posterior *posterior, const double *probits, double *parameters)
{
    double unit[MAX_PARAMETERS];
    prior_locate(&posterior->prior, posterior->model->parameter_count, probits, unit);
    prior_place(&posterior->prior, posterior->model->parameter_count, unit, parameters);
}

void posterior_parameters(const lineage_posterior *posterior, int64_t draw, double *parameters)
{
    place(posterior, posterior->probits + draw * dimensions_of(posterior), parameters);
}

void posterior_rates(const lineage_posterior *posterior, int64_t draw, state_rates *rates)
{
    double parameters[MAX_PARAMETERS];
    posterior_parameters(posterior, draw, parameters);
    lineage_model_rates(posterior->model, parameters, rates);
}

void posterior_thin(const lineage_posterior *posterior, int64_t count, state_rates *points)
{
    for (int64_t i = 0; i < count; i++)
        posterior_rates(posterior, spaced_draw(posterior, i, count), &points[i]);
}

/* Returns the density of a normal with this standard deviation over that of the standard one. */
static double narrowing(double z, double deviation)
{
    return exp(z * z * (1 - 1 / (deviation * deviation)) / 2) / deviation;
}

double marginal_for_test(const lineage_posterior *posterior, double share)
{
    const phylonn_model *model = posterior->model;
    /* The places of the effects among the probits. Those on speciation come first. */
    int places[MAX_PARAMETERS], count = 0, on_speciation = 0;
    for (int p = 0; p < model->parameter_count; p++) {
        if (posterior->prior.axes[p].scale != SCALE_NORMAL) continue;
        places[count++] = dimension_of(posterior, p);
        on_speciation += starts_with_word(model->quantities[p].name, "lambda");
    }
    /* The sum of squares widens the normal, which therefore starts narrower. */
    const double deviation = share * sqrt(on_speciation / (on_speciation + 2.0));
    double total = 0;
    for (int64_t draw = 0; draw < posterior->count; draw++) {
        const double *z = posterior->probits + draw * dimensions_of(posterior);
        double ratio = 1, squares = 0;
        for (int i = 0; i < count; i++) {
            ratio *= narrowing(z[places[i]], i < on_speciation ? deviation : share);
            if (i < on_speciation) squares += z[places[i]] * z[places[i]];
        }
        total += on_speciation ? ratio * squares / (on_speciation * deviation * deviation) : ratio;
    }
    return posterior->log_marginal + log(total / (double)posterior->count);
}

double posterior_edge_share(const lineage_posterior *posterior, int parameter)
{
    const quantity_kind kind = posterior->model->quantities[parameter].kind;
    const int dimension = dimension_of(posterior, parameter), stride = dimensions_of(posterior);
    if (dimension < 0 ||
        (kind != KIND_SPECIATION && kind != KIND_EXTINCTION && kind != KIND_TRANSITION))
        return 0;
    const double edge = normal_quantile(0.95);
    int64_t beyond = 0;
    for (int64_t draw = 0; draw < posterior->count; draw++)
        beyond += posterior->probits[draw * stride + dimension] > edge;
    return (double)beyond / (double)posterior->count;
}

typedef struct sampler {
    lineage_posterior *posterior;
    batch_runner *runner;
    double effective;
    importance_sample sample;
    double pace; /* The greatest pace_of() a plausible draw so far, or 0 if any pace will do. */
    double best; /* The highest log-likelihood so far. */
    /* The draws of a round that are worth weighing. */
    state_rates *points;
    int64_t *draws;
    double *values;
} sampler;

/* Returns about how many events a lineage of the middle class has from the crown to the present. */
static double pace_of(const state_tree *tree, const state_rates *point)
{
    double fastest = 0;
    for (int x = 0; x < trait_count(tree); x++) fastest = fmax(fastest, point->lambda[x]);
    return fastest * clock_age(point->trend, 1);
}

/* A draw costs as much as its pace. A few in the far tails would cost as much as all the rest, and
 * have no weight. So the limit on pace starts well above the draws of the simpler model, and rises
 * whenever a plausible draw comes near it. */
static void limit_pace(const lineage_posterior *simpler, sampler *s)
{
    for (int64_t draw = 0; draw < simpler->count; draw += 2) {
        state_rates point;
        posterior_rates(simpler, draw, &point);
        s->pace = fmax(s->pace, pace_of(s->posterior->problem.tree, &point));
    }
}

static phylonn_status weigh_round(phylonn_context *ctx, void *user, importance_sample *sample,
                                  int64_t first)
{
    sampler *s = user;
    const phylonn_model *model = s->posterior->model;
    const state_tree *tree = s->posterior->problem.tree;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, s->points, sample->count - first));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, s->draws, sample->count - first));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, s->values, sample->count - first));
    const double most_pace = s->pace > 0 ? fmin(PACE_MARGIN * s->pace, MOST_PACE) : MOST_PACE;
    int64_t count = 0;
    for (int64_t draw = first; draw < sample->count; draw++) {
        double parameters[MAX_PARAMETERS];
        sample->draws[draw].loglik = -INFINITY;
        place(s->posterior, importance_probits(sample, draw), parameters);
        if (importance_is_remote(sample, draw) || model_validate(model, parameters)) continue;
        lineage_model_rates(model, parameters, &s->points[count]);
        if (pace_of(tree, &s->points[count]) <= most_pace) s->draws[count++] = draw;
    }
    RETURN_IF_FAILED(
        runner_loglik(ctx, s->runner, &s->posterior->problem, s->points, count, s->values));
    bool is_followed = first > 0;
    for (int64_t i = 0; i < count; i++) {
        s->best = fmax(s->best, s->values[i]);
        is_followed |= !isnan(s->values[i]);
    }
    if (!is_followed)
        return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                        "these rates are too fast to follow; check that the values that you gave "
                        "are in the tree's unit of time");
    for (int64_t i = 0; i < count; i++) {
        if (!isnan(s->values[i])) sample->draws[s->draws[i]].loglik = s->values[i];
        if (s->pace > 0 && s->values[i] > s->best - PLAUSIBLE_DROP)
            s->pace = fmax(s->pace, pace_of(tree, &s->points[i]));
    }
    return PHYLONN_OK;
}

/* The draws of a round of the slowdown, whose likelihood needs no engine. */
typedef struct slowdown_round {
    const lineage_posterior *posterior;
    importance_sample *sample;
    int64_t first;
} slowdown_round;

static phylonn_status weigh_slowdown(phylonn_context *ctx, void *shared, UNUSED int64_t worker,
                                     int64_t index)
{
    const slowdown_round *round = shared;
    double parameters[MAX_PARAMETERS];
    place(round->posterior, importance_probits(round->sample, round->first + index), parameters);
    round->sample->draws[round->first + index].loglik =
        importance_is_remote(round->sample, round->first + index)
            ? -(double)INFINITY
            : slowdown_loglik(slowdown_of(parameters), round->posterior->problem.tree);
    return index % STATE_LANES ? PHYLONN_OK : ctx_poll(ctx);
}

static phylonn_status weigh_slowdowns(phylonn_context *ctx, void *user, importance_sample *sample,
                                      int64_t first)
{
    enum { NODES_PER_THREAD = 1000 };
    const sampler *s = user;
    slowdown_round round = {s->posterior, sample, first};
    const int64_t useful = s->posterior->problem.tree->binary.count / NODES_PER_THREAD;
    thread_team *team;
    RETURN_IF_FAILED(team_start_shared(ctx, s->runner->share, useful, &team));
    const phylonn_status status = team_for(team, sample->count - first, weigh_slowdown, &round);
    team_stop(team);
    return status;
}

static double wanted(void *user, UNUSED double effective)
{
    return ((const sampler *)user)->effective;
}

/* Makes the first proposal from the draws of a simpler model, blurred because the new parameters
 * can move the old ones. The new ones start from their prior. */
static phylonn_status propose_from(phylonn_context *ctx, const lineage_posterior *simpler,
                                   sampler *s)
{
    enum { POINTS = 128 };
    const lineage_posterior *own = s->posterior;
    const int dimensions = dimensions_of(own), stride = dimensions_of(simpler);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, s->values, (int64_t)POINTS * dimensions));
    weighted_point points[POINTS];
    const gaussian standard = gaussian_at(&s->sample.standard, 0);
    for (int64_t i = 0; i < POINTS; i++) {
        double *z = s->values + i * dimensions;
        /* The draws are in order, so their choice must not follow the noise. */
        const int64_t draw = (int64_t)(golden_fraction(i) * (double)simpler->count);
        gaussian_draw(standard, i + 1, z);
        points[i] = (weighted_point){z, 1};
        for (int p = 0; p < own->model->parameter_count; p++) {
            const quantity *parameter = &own->model->quantities[p];
            const int to = dimension_of(own, p);
            const int from =
                dimension_of(simpler, model_quantity_named(simpler->model, parameter->name));
            const double blur = parameter->kind == KIND_SPECIATION ? 0.15 : 0.4;
            if (to >= 0 && from >= 0) z[to] = simpler->probits[draw * stride + from] + blur * z[to];
        }
    }
    return gaussians_fit(ctx, points, POINTS, 1, &s->sample.proposal);
}

static int compare_first_numbers(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static phylonn_status keep_draws(phylonn_context *ctx, sampler *s)
{
    lineage_posterior *posterior = s->posterior;
    const int dimensions = dimensions_of(posterior);
    const size_t bytes = (size_t)dimensions * sizeof(double);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, s->draws, posterior->count));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, posterior->probits, posterior->count * dimensions));
    importance_resample(&s->sample, posterior->count, s->draws);
    for (int64_t i = 0; i < posterior->count; i++)
        memcpy(posterior->probits + i * dimensions, importance_probits(&s->sample, s->draws[i]),
               bytes);
    qsort(posterior->probits, (size_t)posterior->count, bytes, compare_first_numbers);
    posterior->effective = s->sample.effective;
    posterior->log_marginal = s->sample.log_total;
    return PHYLONN_OK;
}

static phylonn_status impossible(phylonn_context *ctx)
{
    return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                    "no parameter values that the prior allows could have produced this tree; "
                    "widen the ranges, or fix fewer parameters");
}

/* If every parameter is fixed, the posterior is that one point. */
static phylonn_status weigh_only_point(phylonn_context *ctx, sampler *s)
{
    lineage_posterior *posterior = s->posterior;
    state_rates point;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, posterior->probits, 1));
    posterior_rates(posterior, 0, &point);
    posterior->problem.accuracy = reported_accuracy;
    posterior->effective = NAN;
    RETURN_IF_FAILED(
        runner_loglik(ctx, s->runner, &posterior->problem, &point, 1, &posterior->log_marginal));
    return isfinite(posterior->log_marginal) ? PHYLONN_OK : impossible(ctx);
}

static phylonn_status run_sampler(phylonn_context *ctx, const lineage_posterior *simpler,
                                  sampler *s)
{
    const int dimensions = dimensions_of(s->posterior);
    if (dimensions == 0) return weigh_only_point(ctx, s);
    RETURN_IF_FAILED(importance_begin(ctx, dimensions, &s->sample));
    if (simpler) RETURN_IF_FAILED(propose_from(ctx, simpler, s));
    if (simpler && s->posterior->problem.grid.classes > 1) limit_pace(simpler, s);
    /* Draws from the prior of a model with classes can be thousands of times as costly as the
     * rest. So such a model relies on the wide copy of its proposal to guard the tails. */
    const double round = MAX(128, 20 * dimensions);
    const importance_target target = {.weigh =
                                          is_slowdown(s->posterior) ? weigh_slowdowns : weigh_round,
                                      .wanted = wanted,
                                      .user = s,
                                      .first_round = 2 * round,
                                      .least_round = round,
                                      .prior_share = simpler ? 0 : 0.03};
    RETURN_IF_FAILED(importance_run(ctx, &target, &s->sample));
    return s->sample.effective > 0 ? keep_draws(ctx, s) : impossible(ctx);
}

phylonn_status posterior_sample(phylonn_context *ctx, batch_runner *runner,
                                const lineage_posterior *simpler, double effective, int64_t count,
                                lineage_posterior *posterior)
{
    sampler s = {posterior, runner, .effective = effective, .best = -INFINITY};
    posterior->count = count;
    const phylonn_status status = run_sampler(ctx, simpler, &s);
    importance_release(&s.sample);
    mem_free(s.points);
    mem_free(s.draws);
    mem_free(s.values);
    return status;
}
