#include "diversification/methods/mle/mle.h"

#include "math/numeric.h"

#include <string.h>

/* Where a model turns into bd at an infinite parameter, that limit is a surface of its own. */
enum { LIMIT, INTERIOR, FRAMES };
enum { MOST_RESTARTS = 3 };

typedef struct mle_search {
    const mle_request *request;
    optimizer local;
    surface surfaces[FRAMES];
    peak_list peaks[FRAMES];
    bool is_used[FRAMES], has_settled[FRAMES];
} mle_search;

static void open_frames(phylonn_context *ctx, const mle_request *request, likelihood *data,
                        mle_search *search)
{
    int infinite = request->model->type->search->infinite;
    const prior_axis *axis = &request->fixed[infinite];
    search->is_used[INTERIOR] = !infinite || !isinf(axis->low);
    search->is_used[LIMIT] = infinite && (isinf(axis->low) || !axis_is_fixed(axis));
    for (int frame = 0; frame < FRAMES; frame++) {
        search->surfaces[frame] = surface_open(ctx, request->model, data, request->fixed);
        search->surfaces[frame].frame.is_limit = frame == LIMIT;
        search->surfaces[frame].work_limit = request->work_limit;
        search->surfaces[frame].most_work = 200 * request->usual_work;
    }
}

static bool fixes_any(const mle_request *request)
{
    for (int i = 0; i < request->model->parameter_count; i++)
        if (axis_is_fixed(&request->fixed[i]) && !isinf(request->fixed[i].low)) return true;
    return false;
}

static void search_in_frame(mle_search *search, int frame)
{
    const mle_request *request = search->request;
    const search_space *space = request->model->type->search;
    surface *s = &search->surfaces[frame];
    start_list starts = {0};
    if (request->initial || request->guess)
        add_start(&starts, request->initial ? request->initial : request->guess);
    if (!request->initial || frame == LIMIT) space->starts(&s->frame, request->hints, &starts);
    if (request->method == EVOLUTIONARY)
        search_globally(s, starts.parameters[0], &search->peaks[frame]);
    else
        climb_from(s, search->local, &starts, &search->peaks[frame]);
    /* The model's starts were chosen with every parameter free, and a fixed one moves the peaks. */
    if (fixes_any(request) && !request->initial)
        search_along_ridge(s, search->local, &search->peaks[frame]);
    if (!space->neighbours || request->initial) return;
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
    for (int i = 0; i < quantity_count(search->request->model); i++)
        bounds[i] = (interval){NAN, NAN};
    for (int frame = 0; frame < FRAMES; frame++)
        profile_intervals(&search->surfaces[frame], &search->peaks[frame], top, top - z * z / 2,
                          bounds, ridges);
    int twin = search->request->model->type->search->twin;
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
    if (search->request->level == 0.95)
        memcpy(result->asked, result->usual, sizeof result->asked);
    else
        find_intervals(search, result->loglik, search->request->level, result->asked, ridges);
    for (int i = 0; i < MAX_QUANTITIES; i++)
        result->is_on_ridge[i] = ridges[i].upper - ridges[i].lower > 2 * fabs(ridges[i].lower) + 1;
}

static phylonn_status status_of(const mle_search *search)
{
    const phylonn_status at_limit = search->surfaces[LIMIT].status;
    return at_limit != PHYLONN_OK ? at_limit : search->surfaces[INTERIOR].status;
}

phylonn_status mle_fit(phylonn_context *ctx, const mle_request *request, likelihood *data,
                       mle_result *result)
{
    mle_search search = {.request = request,
                         .local = request->method == EVOLUTIONARY ? QUADRATIC : request->method};
    open_frames(ctx, request, data, &search);
    for (int frame = 0; frame < FRAMES; frame++) {
        if (search.is_used[frame]) search_in_frame(&search, frame);
        RETURN_IF_FAILED(status_of(&search));
    }
    /* The limit alone would pass for the maximum. The context says why the rest was declined. */
    if (search.surfaces[INTERIOR].declined && !search.surfaces[INTERIOR].has_values)
        return PHYLONN_ERR_NUMERIC;
    /* A profile may come upon a higher peak, and then all is done again from there. */
    for (int attempt = 0; attempt <= MOST_RESTARTS; attempt++) {
        for (int frame = 0; frame < FRAMES; frame++)
            search.has_settled[frame] = settle_maximum(&search.surfaces[frame], search.local);
        record_maximum(&search, result);
        if (request->level == 0 || !isfinite(result->loglik)) break;
        record_intervals(&search, result);
        const double highest = search.surfaces[best_frame(&search)].best.loglik;
        if (highest < result->loglik + 3 * ROUGH_TOLERANCE) break;
        result->has_converged = false;
    }
    return status_of(&search);
}
