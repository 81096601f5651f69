#include "diversification/methods/mle/surface.h"

/* A candidate point may cost this many times the best so far, and this much more. So a wild one is
 * dropped at once, while a search can still work its way to costly ground. */
#define CANDIDATE_WORK_FACTOR 30
#define LEAST_CANDIDATE_WORK 0.003

enum { EVALUATIONS_BETWEEN_LOOKS = 14 };

bool surface_frees(const surface *s, int index)
{
    const search_space *space = s->model->type->search;
    if (index > 0 && (index == space->twin || (s->frame.is_limit && index == space->infinite)))
        return false;
    return !axis_is_fixed(&s->fixed[index]);
}

static double held_value(const surface *s, int index, const double *values)
{
    const prior_axis *axis = &s->fixed[index];
    if (index == s->profiled) return s->target;
    if (index > 0 && index == s->model->type->search->twin) return values[0];
    if (!axis_is_fixed(axis)) return INFINITY;
    return axis->relative ? axis->low * values[axis->base] : axis->low;
}

/* Returns whether a value outside the box is impossible. For other kinds of parameter, the box only
 * bounds the search. */
static bool may_hit_wall(const surface *s, int index)
{
    quantity_kind kind = s->model->quantities[index].kind;
    return kind == KIND_EXTINCTION || kind == KIND_CAPACITY;
}

/* Computes a point's values from its coordinates. A held value that is impossible is replaced by
 * the nearest possible one, and the distance is added to the point's `excess`. */
static void place_parameters(const surface *s, fit_point *point)
{
    const search_space *space = s->model->type->search;
    point->excess = 0;
    for (int i = 0; i < s->model->parameter_count; i++) {
        if (!surface_frees(s, i) || i == s->profiled) {
            point->values[i] = held_value(s, i, point->values);
            double x = search_coordinate(space, &s->frame, i, point->values);
            point->x[i] = fmax(space->axes[i].low, fmin(x, space->axes[i].high));
            const bool is_outside = fabs(x - point->x[i]) > 1e-12;
            const bool is_bounded = i == s->profiled || may_hit_wall(s, i);
            if (isinf(point->values[i]) || !is_bounded || !is_outside) continue;
            point->excess += fmin(fabs(x - point->x[i]), 100);
        }
        point->values[i] = search_value(space, &s->frame, i, point->values, point->x[i]);
    }
    model_derive(s->model, point->values);
}

static double profiled_at(const surface *s, fit_point *point, double x)
{
    point->x[s->pivot] = x;
    place_parameters(s, point);
    return point->values[s->profiled];
}

/* A derived quantity moves one way with its pivot, so bisection holds it. */
static void place(const surface *s, fit_point *point)
{
    if (s->profiled < s->model->parameter_count) {
        place_parameters(s, point);
        return;
    }
    const search_axis *axis = &s->model->type->search->axes[s->pivot];
    double low = axis->low, high = axis->high;
    bool rises = profiled_at(s, point, low) < profiled_at(s, point, high);
    for (int halving = 0; halving < 42; halving++) {
        double middle = (low + high) / 2;
        const bool is_short = profiled_at(s, point, middle) < s->target;
        if (is_short == rises)
            low = middle;
        else
            high = middle;
    }
    double miss = fabs(asinh(point->values[s->profiled]) - asinh(s->target));
    if (miss > 1e-6) point->excess += miss;
}

bool surface_profile(surface *s, int index, const fit_point *near)
{
    const int count = s->model->parameter_count;
    s->profiled = s->pivot = -1;
    if (index < 0) return true;
    /* A derived value tries the model's choice of pivot, and then each parameter from the last. */
    for (int choice = -1; index >= count && s->pivot < 0 && choice < count; choice++) {
        int pivot = choice < 0 ? s->model->type->search->pivots[index - count] : count - 1 - choice;
        fit_point lowest = *near, highest = *near;
        lowest.x[pivot] = s->model->type->search->axes[pivot].low;
        highest.x[pivot] = s->model->type->search->axes[pivot].high;
        place_parameters(s, &lowest);
        place_parameters(s, &highest);
        if (surface_frees(s, pivot) && fabs(lowest.values[index] - highest.values[index]) > 1e-9)
            s->pivot = pivot;
    }
    if (index < count && surface_frees(s, index)) s->pivot = index;
    if (s->pivot >= 0) s->profiled = index;
    return s->pivot >= 0;
}

fit_point surface_locate(const surface *s, const double *parameters)
{
    const search_space *space = s->model->type->search;
    fit_point point = {0};
    for (int i = 0; i < s->model->parameter_count; i++) {
        point.values[i] = surface_frees(s, i) ? parameters[i] : held_value(s, i, point.values);
        double x = search_coordinate(space, &s->frame, i, point.values);
        point.x[i] = fmax(space->axes[i].low, fmin(x, space->axes[i].high));
        /* Beyond the box lies a wall, and at its foot a search has nothing to follow. */
        if (x > point.x[i]) point.x[i] = space->axes[i].usual_high / 2;
        if (surface_frees(s, i))
            point.values[i] = search_value(space, &s->frame, i, point.values, point.x[i]);
    }
    return point;
}

void extent_add(extent *seen, int quantities, const fit_point *point)
{
    if (!(point->loglik >= seen->level) || point->excess > 0) return;
    for (int i = 0; i < quantities; i++) {
        fit_point *ends = seen->ends[i];
        if (seen->is_empty || point->values[i] < ends[0].values[i]) ends[0] = *point;
        if (seen->is_empty || point->values[i] > ends[1].values[i]) ends[1] = *point;
    }
    seen->is_empty = false;
}

void surface_evaluate(surface *s, fit_point *point, double floor)
{
    likelihood *data = s->data;
    place(s, point);
    point->loglik = point->merit = -INFINITY;
    point->was_declined = false;
    if (s->status == PHYLONN_OK)
        s->status = data->work > s->work_limit ? PHYLONN_ERR_LIMIT : ctx_poll(s->ctx);
    if (s->status != PHYLONN_OK) return;
    double work_before = data->work, value;
    data->floor = floor;
    data->skips_checks = !s->checks_all;
    data->most_work =
        LEAST_CANDIDATE_WORK + MIN(CANDIDATE_WORK_FACTOR * s->best_work, s->most_work);
    if (s->checks_all) data->most_work *= 4;
    phylonn_status status = s->model->type->log_likelihood(s->ctx, data, point->values, &value);
    data->skips_checks = false;
    point->was_declined = is_declined(status);
    if (point->was_declined) s->declined++;
    if (!point->was_declined) s->status = status;
    if (status != PHYLONN_OK) return;
    s->has_values = true;
    point->loglik = value;
    point->merit = value - 10 * (double)(data->tips + 10) * point->excess;
    if (point->excess == 0 && value > s->best.loglik - 5 && value > floor + FLOOR_DEPTH)
        s->best_work = MAX(s->best_work, data->work - work_before);
    if (point->excess == 0 && value > s->best.loglik) s->best = *point;
    for (int i = 0; s->extents && i < 2; i++)
        extent_add(&s->extents[i], quantity_count(s->model), point);
}

bool surface_check(surface *s, fit_point *point)
{
    if (s->checks_all) return true;
    double before = point->loglik;
    s->checks_all = true;
    surface_evaluate(s, point, -INFINITY);
    s->checks_all = fabs(point->loglik - before) > 10 * s->data->tolerance;
    return !s->checks_all;
}

typedef struct climber {
    surface *s;
    int axes[MAX_PARAMETERS], axis_count; /* the coordinates that the search moves */
    double reference;                     /* the merit at the start */
    fit_point *best;
    const peak_list *known;
    int evaluations;
    double last_merit;
} climber;

/* Returns whether, at its recent pace, the climb will never come near the best point. */
static bool is_hopeless(climber *c)
{
    c->evaluations++;
    if (!c->known || c->evaluations % EVALUATIONS_BETWEEN_LOOKS != 0) return false;
    double gain = c->best->merit - c->last_merit;
    c->last_merit = c->best->merit;
    return c->s->best.loglik - c->best->merit > 5 + 10 * gain;
}

static bool nears_known_peak(const climber *c)
{
    for (int p = 0; c->known && p < c->known->count; p++) {
        const fit_point *peak = &c->known->peaks[p];
        bool is_near = c->best->merit < peak->merit && c->best->merit > peak->merit - 1;
        for (int i = 0; i < c->s->model->parameter_count; i++)
            is_near &= fabs(c->best->x[i] - peak->x[i]) < 0.1;
        if (is_near) return true;
    }
    return false;
}

/* Far below the start the fall is flattened, so that a cliff does not spoil a quadratic model. */
static double objective(void *user, const double *x, bool *stops)
{
    climber *c = user;
    fit_point candidate = *c->best;
    for (int i = 0; i < c->axis_count; i++) candidate.x[c->axes[i]] = x[i];
    surface_evaluate(c->s, &candidate, c->best->merit - FLOOR_DEPTH);
    if (candidate.merit > c->best->merit) *c->best = candidate;
    *stops = c->s->status != PHYLONN_OK || nears_known_peak(c) || is_hopeless(c);
    double fall = fmin(c->reference - candidate.merit, 1e12);
    return fall < 10 ? fall : 10 + 10 * log(fall / 10);
}

void surface_climb(surface *s, climb how, fit_point *point)
{
    climber c = {.s = s,
                 .reference = isfinite(point->merit) ? point->merit : 0,
                 .best = point,
                 .known = how.known,
                 .last_merit = point->merit};
    double x[MAX_PARAMETERS], low[MAX_PARAMETERS], high[MAX_PARAMETERS];
    double steps[MAX_PARAMETERS], ends[MAX_PARAMETERS];
    double scale = MIN(1.0, 6 / sqrt((double)s->data->tips));
    int count = 0;
    for (int i = 0; i < s->model->parameter_count; i++) {
        const search_axis *axis = &s->model->type->search->axes[i];
        if (!surface_frees(s, i) || i == s->pivot) continue;
        low[count] = how.method == EVOLUTIONARY ? axis->usual_low : axis->low;
        high[count] = how.method == EVOLUTIONARY ? axis->usual_high : axis->high;
        x[count] = fmax(low[count], fmin(point->x[i], high[count]));
        steps[count] = how.stride * scale * axis->step;
        ends[count] = how.precision * scale * axis->step;
        c.axes[count++] = i;
    }
    c.axis_count = count;
    if (count == 0 || s->status != PHYLONN_OK) return;
    const minimisation problem = {how.method, count, how.most_evaluations, low, high, steps, ends,
                                  objective,  &c};
    bool has_ended;
    const phylonn_status status = minimise(s->ctx, &problem, x, &has_ended);
    if (s->status == PHYLONN_OK) s->status = status;
}
