#include "diversification/lineages/posterior.h"

#include "core/options.h"
#include "math/importance.h"

#include <stdlib.h>

#define MOST_PACE 2e4 /* A draw with more events in a lineage is never weighed. */
#define PLAUSIBLE_DROP                                                                             \
    5 /* A draw is plausible if its log-likelihood is within this of the best.                     \
       */
#define PACE_MARGIN                                                                                \
    3 /* A draw is not weighed if it is this much faster than any plausible one.                   \
       */

void posterior_release(lineage_posterior *posterior)
{
    phylonn_model_free(posterior->model);
    mem_free(posterior->probits);
}

/* Copies the name that a setting such as mu=0 starts with. */
static void name_of_setting(const char *setting, char name[LIST_ITEM_SIZE])
{
    options_next_item(setting, name);
    size_t length = strcspn(name, "=");
    while (length > 0 && is_blank(name[length - 1])) length--;
    name[length] = '\0';
}

static const char *next_setting(const char *list)
{
    const char *comma = strchr(list, ',');
    return comma ? comma + 1 : NULL;
}

/* Copies the settings of a list that are about this model's parameters. */
static void select_settings(phylonn_context *ctx, const char *list, const phylonn_model *model,
                            text_buffer *out)
{
    for (; list; list = next_setting(list)) {
        char name[LIST_ITEM_SIZE];
        name_of_setting(list, name);
        if (model_quantity_named(model, name) < 0) continue;
        if (out->length) text_add(ctx, out, ",");
        text_append(ctx, out, list, (int64_t)strcspn(list, ","));
    }
}

static phylonn_status change_prior(phylonn_context *ctx, const phylonn_model *model,
                                   prior_changes changes, double age, prior_definition *prior)
{
    text_buffer fix = {0}, ranges = {0};
    select_settings(ctx, changes.fix, model, &fix);
    select_settings(ctx, changes.ranges, model, &ranges);
    *prior = model->priors[PRIOR_WIDE];
    int fixed;
    phylonn_status status = text_status(ctx, fix.failed ? &fix : &ranges);
    if (status == PHYLONN_OK)
        status = prior_customise(ctx, model, fix.data, ranges.data, age, prior, &fixed);
    text_release(&fix);
    text_release(&ranges);
    RETURN_IF_FAILED(status);
    double unit[MAX_PARAMETERS], parameters[MAX_PARAMETERS];
    for (int i = 0; i < model->parameter_count; i++) unit[i] = 0.5;
    prior_place(prior, model->parameter_count, unit, parameters);
    const char *fault = model_validate(model, parameters);
    return fault ? ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s", fault) : PHYLONN_OK;
}

static phylonn_status require_known(phylonn_context *ctx, const char *list,
                                    phylonn_model *const *models, int count)
{
    const char *names[2 * MAX_PARAMETERS + 1] = {0};
    int known = 0;
    for (int m = 0; m < count; m++) {
        for (int i = 0; i < models[m]->parameter_count; i++) {
            const char *name = models[m]->quantities[i].name;
            int place = 0;
            while (place < known && strcmp(names[place], name) != 0) place++;
            if (place == known) names[known++] = name;
        }
    }
    for (; list; list = next_setting(list)) {
        char name[LIST_ITEM_SIZE];
        int place;
        name_of_setting(list, name);
        RETURN_IF_FAILED(options_choose(ctx, "parameter", name, names, &place));
    }
    return PHYLONN_OK;
}

bool prior_changes_touch(prior_changes changes, const phylonn_model *model)
{
    const char *lists[] = {changes.fix, changes.ranges};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        for (const char *list = lists[i]; list; list = next_setting(list)) {
            char name[LIST_ITEM_SIZE];
            name_of_setting(list, name);
            if (model_quantity_named(model, name) >= 0) return true;
        }
    }
    return false;
}

phylonn_status prior_changes_check(phylonn_context *ctx, prior_changes changes,
                                   phylonn_model *const *models, int count)
{
    RETURN_IF_FAILED(require_known(ctx, changes.fix, models, count));
    RETURN_IF_FAILED(require_known(ctx, changes.ranges, models, count));
    prior_definition prior;
    for (int m = 0; m < count; m++)
        RETURN_IF_FAILED(change_prior(ctx, models[m], changes, 1, &prior));
    return PHYLONN_OK;
}

phylonn_status posterior_open(phylonn_context *ctx, lineage_kind kind, int classes,
                              const state_tree *tree, root_rule root, prior_changes changes,
                              lineage_posterior *posterior)
{
    RETURN_IF_FAILED(lineage_model_open(ctx, kind, trait_count(tree), classes, &posterior->model));
    const state_grid grid = lineage_model_grid(posterior->model);
    posterior->problem =
        (state_problem){tree, grid, root, grid.classes > 1 ? sampling_accuracy : fitting_accuracy};
    return change_prior(ctx, posterior->model, changes, tree->crown_age, &posterior->prior);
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
