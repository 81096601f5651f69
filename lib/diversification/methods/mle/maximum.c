#include "diversification/methods/mle/maximum.h"

enum { MOST_SETTLING_ROUNDS = 12 };

#define FINE_TOLERANCE 1e-8
#define NO_GAIN 1e-7
#define DEEPEST_VALLEY 8 /* The deepest dip in log-likelihood that a ridge is followed across. */

surface surface_open(phylonn_context *ctx, const phylonn_model *model, likelihood *data,
                     const prior_axis *fixed)
{
    return (surface){.ctx = ctx,
                     .model = model,
                     .data = data,
                     .frame = {model, (double)(data->tips + data->missing), false},
                     .fixed = fixed,
                     .profiled = -1,
                     .pivot = -1,
                     .work_limit = INFINITY,
                     .most_work = INFINITY,
                     .best = {.loglik = -INFINITY, .merit = -INFINITY},
                     .best_work = 1e-6 * (double)data->tips};
}

static void add_peak(peak_list *found, const fit_point *point)
{
    if (found->count < MAX_PEAKS) found->peaks[found->count++] = *point;
}

void climb_from(surface *s, optimizer method, const start_list *starts, peak_list *found)
{
    s->data->tolerance = ROUGH_TOLERANCE;
    for (int i = 0; i < starts->count; i++) {
        fit_point point = surface_locate(s, starts->parameters[i]);
        double hopeless = s->best.loglik - 30 - 0.5 * (double)s->data->tips;
        surface_evaluate(s, &point, hopeless);
        if (point.loglik < hopeless) continue;
        surface_climb(s, (climb){method, 1, 1e-3, 600, found}, &point);
        add_peak(found, &point);
    }
}

/* Steps along one coordinate, with the others roughly at their best, until the likelihood has
 * fallen far. It climbs from each place where the likelihood stops rising. */
static void follow_ridge(surface *s, optimizer method, fit_point last, int axis, double step,
                         peak_list *found)
{
    const search_axis *range = &s->model->type->search->axes[axis];
    bool was_rising = false;
    for (bool goes_on = true; goes_on && s->status == PHYLONN_OK;) {
        fit_point next = last;
        next.x[axis] = fmax(range->low, fmin(last.x[axis] + step, range->high));
        surface_evaluate(s, &next, last.merit - FLOOR_DEPTH);
        s->pivot = axis;
        surface_climb(s, (climb){QUADRATIC, 0.5, 0.1, 20, NULL}, &next);
        s->pivot = -1;
        const bool is_rising = next.merit > last.merit;
        goes_on = next.merit > s->best.loglik - DEEPEST_VALLEY &&
                  (step > 0 ? next.x[axis] < range->usual_high : next.x[axis] > range->usual_low);
        const bool has_passed_peak = was_rising && !is_rising, ends_rising = is_rising && !goes_on;
        if (has_passed_peak || ends_rising) {
            fit_point top = is_rising ? next : last;
            surface_climb(s, (climb){method, 0.5, 1e-3, 600, found}, &top);
            add_peak(found, &top);
        }
        was_rising = is_rising;
        last = next;
    }
}

void search_along_ridge(surface *s, optimizer method, peak_list *found)
{
    const fit_point start = s->best;
    int axis = 0;
    while (axis < s->model->parameter_count && !surface_frees(s, axis)) axis++;
    if (axis == s->model->parameter_count || !isfinite(start.loglik)) return;
    s->data->tolerance = ROUGH_TOLERANCE;
    const double step = s->model->type->search->axes[axis].step;
    follow_ridge(s, method, start, axis, step, found);
    follow_ridge(s, method, start, axis, -step, found);
}

void search_globally(surface *s, const double *start, peak_list *found)
{
    s->data->tolerance = ROUGH_TOLERANCE;
    fit_point point = surface_locate(s, start);
    surface_evaluate(s, &point, -INFINITY);
    surface_climb(s, (climb){EVOLUTIONARY, 1, 0, 3000, NULL}, &point);
    add_peak(found, &point);
}

/* A likelihood that levels off has no peak to stop at, so the edge itself is tried. Returns
 * whether that raised the likelihood. */
static bool move_to_edges(surface *s, optimizer method, fit_point *point)
{
    bool has_gained = false;
    for (int i = 0; i < s->model->parameter_count; i++) {
        const search_axis *axis = &s->model->type->search->axes[i];
        double x = point->x[i];
        bool is_far = x > axis->usual_high || x < axis->usual_low;
        if (!surface_frees(s, i) || x == axis->low || x == axis->high) continue;
        if (!is_far && x - axis->low > 0.01) continue;
        fit_point edge = *point;
        edge.x[i] = x > axis->usual_high ? axis->high : axis->low;
        surface_evaluate(s, &edge, point->merit - FLOOR_DEPTH);
        if (is_far && isfinite(edge.merit) && edge.merit < point->merit) {
            s->pivot = i;
            surface_climb(s, (climb){method, 0.1, 1e-6, 300, NULL}, &edge);
            s->pivot = -1;
        }
        if (edge.excess > 0 || !(edge.merit >= point->merit - NO_GAIN)) continue;
        if (edge.merit > point->merit + NO_GAIN) has_gained = true;
        *point = edge;
    }
    return has_gained;
}

bool settle_maximum(surface *s, optimizer method)
{
    fit_point point = s->best;
    if (!isfinite(point.loglik)) return true;
    s->data->tolerance = FINE_TOLERANCE;
    s->best.loglik = -INFINITY;
    surface_evaluate(s, &point, -INFINITY);
    bool has_settled = false;
    for (int round = 0; !has_settled && round < MOST_SETTLING_ROUNDS; round++) {
        double before = point.merit;
        surface_climb(s, (climb){method, 0.1, 1e-6, 1000, NULL}, &point);
        int64_t declined = s->declined;
        /* A quadratic model stops short on a kink, and a simplex does not. */
        surface_climb(s, (climb){method == SUBPLEX ? SUBPLEX : SIMPLEX, 0.003, 1e-5, 600, NULL},
                      &point);
        has_settled = point.merit <= before + NO_GAIN && s->declined == declined;
        if (move_to_edges(s, method, &point)) has_settled = false;
        if (!surface_check(s, &point)) has_settled = false;
    }
    if (point.excess == 0) s->best = point;
    return has_settled;
}

phylonn_status find_hints(phylonn_context *ctx, likelihood *data, search_hints *hints)
{
    static const prior_axis none_fixed[2] = {{.high = 1}, {.high = 1}};
    double yule = likelihood_yule_rate(data);
    *hints = (search_hints){yule, yule, 0};
    phylonn_model *constant_rates;
    RETURN_IF_FAILED(model_create(ctx, &bd_model, &constant_rates));
    surface s = surface_open(ctx, constant_rates, data, none_fixed);
    start_list starts = {0};
    peak_list found = {0};
    bd_model.search->starts(&s.frame, *hints, &starts);
    climb_from(&s, QUADRATIC, &starts, &found);
    /* A tiny tree can send these anywhere. */
    if (s.best.values[0] > 0.1 * yule && s.best.values[0] < 100 * yule * s.frame.species)
        *hints = (search_hints){yule, s.best.values[0], s.best.values[1]};
    phylonn_model_free(constant_rates);
    return s.status;
}
