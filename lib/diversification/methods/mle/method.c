/* Maximum likelihood as a method: from the user's options to a maximum and its profile intervals.
 */
#include "diversification/methods/mle/budget.h"
#include "diversification/methods/mle/profile.h"
#include "diversification/methods/statuses.h"
#include "math/numeric.h"

/* The usual numbers of likelihoods in a fit, from which its cost is estimated. */
enum { EVALUATIONS = 800, EVALUATIONS_WITH_INTERVALS = 3000, MOST_RESTARTS = 3 };

/* Where a model turns into bd at an infinite parameter, that limit is a surface of its own. */
enum { LIMIT, INTERIOR, FRAMES };

/* The search for one clade's maximum. Rates are per the age at which the process starts. */
typedef struct mle_search {
    const fit_request *request;
    const phylonn_model *model;
    prior_axis fixed[MAX_PARAMETERS]; /* A parameter is free unless its axis is fixed. */
    double initial[MAX_PARAMETERS];   /* The user's start, if one was given. */
    job_price price;
    optimizer local;
    surface surfaces[FRAMES];
    peak_list peaks[FRAMES];
    bool has_settled[FRAMES];
} mle_search;

static bool fixes_any(const mle_search *search)
{
    for (int i = 0; i < search->model->parameter_count; i++)
        if (axis_is_fixed(&search->fixed[i]) && !isinf(search->fixed[i].low)) return true;
    return false;
}

/* Returns whether the fixed values leave anything to search for in this frame. */
static bool allows_frame(const mle_search *search, int frame)
{
    const int infinite = search->model->type->search->infinite;
    const prior_axis *axis = &search->fixed[infinite];
    if (frame == INTERIOR) return !infinite || !isinf(axis->low);
    return infinite && (isinf(axis->low) || !axis_is_fixed(axis));
}

static void search_in_frame(mle_search *search, int frame)
{
    const fit_request *request = search->request;
    const search_space *space = search->model->type->search;
    const bool has_initial = request->options->initial != NULL;
    surface *s = &search->surfaces[frame];
    start_list starts = {0};
    if (has_initial || is_accepted(request->guess))
        add_start(&starts, has_initial ? search->initial : request->guess->summary.median);
    if (!has_initial || frame == LIMIT) space->starts(&s->frame, search->price.hints, &starts);
    if (request->optimizer == EVOLUTIONARY)
        search_globally(s, starts.parameters[0], &search->peaks[frame]);
    else
        climb_from(s, search->local, &starts, &search->peaks[frame]);
    /* The model's starts were chosen with every parameter free, and a fixed one moves the peaks. */
    if (fixes_any(search) && !has_initial)
        search_along_ridge(s, search->local, &search->peaks[frame]);
    if (!space->neighbours || has_initial) return;
    /* Neighbouring peaks are tried for as long as one of them is higher. */
    double before = -INFINITY;
    while (s->best.loglik > before + 1e-4) {
        before = s->best.loglik;
        starts.count = 0;
        space->neighbours(&s->frame, s->best.values, &starts);
        climb_from(s, search->local, &starts, &search->peaks[frame]);
    }
}

/* The limit wins a tie, as the interior can only approach it. */
static int best_frame(const mle_search *search)
{
    const double limit = search->surfaces[LIMIT].best.loglik;
    return search->surfaces[INTERIOR].best.loglik > limit + 2e-7 ? INTERIOR : LIMIT;
}

/* An interval holds the values whose profile lies within z^2/2 of the maximum `top`. */
static void find_intervals(mle_search *search, double top, double level, interval *bounds,
                           interval *ridges)
{
    double z = normal_quantile((1 + level) / 2);
    for (int i = 0; i < quantity_count(search->model); i++) bounds[i] = (interval){NAN, NAN};
    for (int frame = 0; frame < FRAMES; frame++)
        profile_intervals(&search->surfaces[frame], &search->peaks[frame], top, top - z * z / 2,
                          bounds, ridges);
    int twin = search->model->type->search->twin;
    if (twin) bounds[twin] = bounds[0];
}

static void record_maximum(const mle_search *search, mle_result *result)
{
    const int frame = best_frame(search);
    const surface *s = &search->surfaces[frame];
    const search_space *space = s->model->type->search;
    *result = (mle_result){.loglik = s->best.loglik, .has_converged = search->has_settled[frame]};
    memcpy(result->estimates, s->best.values, sizeof result->estimates);
    for (int i = 0; i < MAX_QUANTITIES; i++)
        result->asked[i] = result->usual[i] = (interval){NAN, NAN};
    for (int i = 0; i < s->model->parameter_count; i++) {
        if (axis_is_fixed(&s->fixed[i]) || (i > 0 && i == space->twin)) continue;
        result->free_parameters++;
        double x = s->best.x[i];
        if (x >= space->axes[i].high - 1e-4) result->edges[i] = 1;
        if (x <= space->axes[i].low) result->edges[i] = -1;
    }
}

static void record_intervals(mle_search *search, mle_result *result)
{
    interval ridges[MAX_QUANTITIES];
    for (int i = 0; i < MAX_QUANTITIES; i++)
        ridges[i] = (interval){result->estimates[i], result->estimates[i]};
    find_intervals(search, result->loglik, 0.95, result->usual, ridges);
    const double level = search->request->options->level;
    if (level == 0.95)
        memcpy(result->asked, result->usual, sizeof result->asked);
    else
        find_intervals(search, result->loglik, level, result->asked, ridges);
    for (int i = 0; i < MAX_QUANTITIES; i++)
        result->is_on_ridge[i] = ridges[i].upper - ridges[i].lower > 2 * fabs(ridges[i].lower) + 1;
}

/* Finds the maximum and its intervals. Fails with PHYLONN_ERR_LIMIT, and sets no message, once the
 * work is far over the budget. */
static phylonn_status maximise(phylonn_context *ctx, mle_search *search, likelihood *data,
                               mle_result *result)
{
    const phylonn_estimate_options *options = search->request->options;
    for (int frame = 0; frame < FRAMES; frame++) {
        surface *s = &search->surfaces[frame];
        *s = surface_open(ctx, search->model, data, search->fixed);
        s->frame.is_limit = frame == LIMIT;
        s->work_limit = OVERRUN * options->budget;
        s->most_work = 200 * search->price.usual_work;
        if (allows_frame(search, frame)) search_in_frame(search, frame);
        RETURN_IF_FAILED(s->status);
    }
    /* The limit alone would pass for the maximum. The context says why the rest was declined. */
    if (search->surfaces[INTERIOR].declined && !search->surfaces[INTERIOR].has_values)
        return PHYLONN_ERR_NUMERIC;
    /* A profile may come upon a higher peak, and then all is done again from there. */
    for (int attempt = 0; attempt <= MOST_RESTARTS; attempt++) {
        for (int frame = 0; frame < FRAMES; frame++)
            search->has_settled[frame] = settle_maximum(&search->surfaces[frame], search->local);
        record_maximum(search, result);
        if (options->no_intervals || !isfinite(result->loglik)) break;
        record_intervals(search, result);
        const double highest = search->surfaces[best_frame(search)].best.loglik;
        if (highest < result->loglik + 3 * ROUGH_TOLERANCE) break;
        result->has_converged = false;
    }
    RETURN_IF_FAILED(search->surfaces[LIMIT].status);
    return search->surfaces[INTERIOR].status;
}

/* Reads the fixed values, and the start if one is given, for a tree of this age. */
static phylonn_status read_values(phylonn_context *ctx, const fit_request *request, double age,
                                  prior_axis *fixed, double *initial)
{
    const phylonn_model *model = request->plan->model;
    const phylonn_estimate_options *options = request->options;
    if (options->initial) {
        RETURN_IF_FAILED(fixed_parse(ctx, model, options->fix, 1, fixed));
        RETURN_IF_FAILED(point_parse(ctx, model, options->initial, fixed, initial));
        for (int i = 0; i < model->parameter_count; i++)
            initial[i] /= unit_factor(model->quantities[i].kind, age);
    }
    return fixed_parse(ctx, model, options->fix, age, fixed);
}

static phylonn_status check(phylonn_context *ctx, const fit_request *request)
{
    prior_axis fixed[MAX_PARAMETERS];
    double initial[MAX_PARAMETERS];
    RETURN_IF_FAILED(require_likelihood(ctx, request->plan));
    return name_model_at_fault(ctx, request, read_values(ctx, request, 1, fixed, initial));
}

static phylonn_status fit(phylonn_context *ctx, const fit_request *request, fit_scratch *scratch,
                          fit_result *result)
{
    const phylonn_estimate_options *options = request->options;
    const phylonn_model *model = request->plan->model;
    likelihood *data = &scratch->data;
    mle_search search = {.request = request, .model = model};
    search.local = request->optimizer == EVOLUTIONARY ? QUADRATIC : request->optimizer;
    const int evaluations = options->no_intervals ? EVALUATIONS : EVALUATIONS_WITH_INTERVALS;
    RETURN_IF_FAILED(likelihood_load(ctx, model, request->clade, request->form, data));
    result->age = data->unit;
    RETURN_IF_FAILED(read_values(ctx, request, result->age, search.fixed, search.initial));
    RETURN_IF_FAILED(price_job(ctx, request, data, evaluations, &search.price));
    mle_result maximum = {0};
    const phylonn_status status = maximise(ctx, &search, data, &maximum);
    RETURN_IF_FAILED(status == PHYLONN_ERR_LIMIT ? over_budget(ctx, request, 0) : status);
    if (!isfinite(maximum.loglik))
        return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                        "the likelihood was zero, or could not be computed, at all the parameter "
                        "values that were tried%s",
                        options->fix || options->initial
                            ? "; check the values in the options fix and initial"
                            : "");
    memcpy(result->estimates, maximum.estimates, sizeof maximum.estimates);
    memcpy(result->intervals, maximum.asked, sizeof maximum.asked);
    judge_maximum(model, search.fixed, &maximum, result->notes);
    if (options->no_intervals)
        result->remark =
            "no intervals were computed, so you cannot tell how uncertain the estimates are";
    result->loglik = maximum.loglik + data->offset;
    result->aic = 2 * (maximum.free_parameters - result->loglik);
    return PHYLONN_OK;
}

const fit_method mle_method = {check, fit};
