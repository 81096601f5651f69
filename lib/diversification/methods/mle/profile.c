/* Each end is found by holding its quantity ever further out, maximising over the rest, and closing
 * in on the threshold. Every point that any of this visits counts towards every interval. */
#include "diversification/methods/mle/profile.h"

enum { MOST_STEPS = 40 };

#define RIDGE_DEPTH 0.02
#define NARROW 2e-4 /* The width of a bracket that need not be closed further. */

/* A quantity is searched as asinh(value / unit), or for a capacity -log(1 + species / value), from
 * `least` to `most`. */
typedef struct profile_scale {
    double unit, least, most;
    interval natural;
} profile_scale;

static const profile_scale scales[] = {
    [KIND_SPECIATION] = {1e-6, 2e-6, 5e5, {0, INFINITY}},
    [KIND_EXTINCTION] = {1, 1e-6, 1e5, {0, INFINITY}},
    [KIND_CAPACITY] = {0, 1e-3, 1e9, {0, INFINITY}},
    [KIND_TURNOVER] = {0.2, 1e-3, 1e4, {0, INFINITY}},
    [KIND_TREND] = {2, -99, 99, {-INFINITY, INFINITY}},
    [KIND_NET_RATE] = {0.1, -1e5, 5e5, {-INFINITY, INFINITY}},
    [KIND_DURATION] = {0.01, 0, 1e3, {0, INFINITY}},
    [KIND_TRANSITION] = {0.1, 2e-6, 5e5, {0, INFINITY}},
    [KIND_PROBABILITY] = {1, 1e-6, 1 - 1e-6, {0, 1}},
    [KIND_NUMBER] = {0.1, 1e-6, 1e5, {0, INFINITY}},
};

/* The end that is sought, of the interval of quantity `index`. A place `t` is a value on the
 * quantity's scale, with its sign chosen so that it grows away from the maximum. */
typedef struct end_goal {
    surface *s;
    const peak_list *peaks;
    int index;
    double sign; /* 1 for the upper end, and -1 for the lower. */
    profile_scale range;
    double top, threshold;
    double known; /* The place that the interval already reaches, from another surface. */
} end_goal;

/* A point of the profile. `rise` is the square root of its fall from the top, scaled to be 1 at the
 * threshold. That makes it about linear in `t`. */
typedef struct profile_point {
    double t, rise;
    fit_point point;
} profile_point;

static double to_scale(const end_goal *goal, double value)
{
    double unit = goal->range.unit;
    return goal->sign * (unit > 0 ? asinh(value / unit) : -log1p(goal->s->frame.species / value));
}

static double from_scale(const end_goal *goal, double t)
{
    double unit = goal->range.unit;
    return unit > 0 ? unit * sinh(goal->sign * t) + 0.0 : goal->s->frame.species / expm1(fabs(t));
}

static double rise_of(const end_goal *goal, double merit)
{
    return sqrt(fmin(fmax(goal->top - merit, 0) / (goal->top - goal->threshold), 1e4));
}

/* Maximises the likelihood at place `t`, starting from two points of the profile nearby. */
static profile_point visit(const end_goal *goal, double t, const profile_point *near,
                           const profile_point *other)
{
    surface *s = goal->s;
    s->target = from_scale(goal, t);
    profile_point here = {t, 0, near->point};
    surface_evaluate(s, &here.point, goal->threshold - FLOOR_DEPTH);
    if (other->t != near->t) { /* the best of the rest tends to move in a line */
        fit_point guess = near->point;
        for (int i = 0; i < s->model->parameter_count; i++) {
            const search_axis *axis = &s->model->type->search->axes[i];
            guess.x[i] += (other->point.x[i] - guess.x[i]) * (t - near->t) / (other->t - near->t);
            guess.x[i] = fmax(axis->low, fmin(guess.x[i], axis->high));
        }
        surface_evaluate(s, &guess, goal->threshold - FLOOR_DEPTH);
        if (guess.merit > here.point.merit) here.point = guess;
    }
    surface_climb(s, (climb){QUADRATIC, 0.3, 3e-3, 200, NULL}, &here.point);
    here.rise = rise_of(goal, here.point.merit);
    return here;
}

/* The surface may have other branches, told apart by their speciation rates. */
static void try_other_branches(const end_goal *goal, fit_point *end)
{
    surface *s = goal->s;
    const fit_point *seeds[3 + MAX_PEAKS] = {&s->best, &s->extents->ends[0][0],
                                             &s->extents->ends[0][1]};
    int count = 3, tried_count = 1;
    const fit_point *peaks = goal->peaks->peaks;
    for (int i = 0; i < goal->peaks->count; i++)
        if (peaks[i].loglik > goal->threshold) seeds[count++] = &peaks[i];
    double tried[4 + MAX_PEAKS] = {end->x[0]};
    for (int i = 0; i < count; i++) {
        fit_point point = *seeds[i];
        bool is_new = true;
        for (int j = 0; j < tried_count; j++) is_new &= fabs(point.x[0] - tried[j]) > 1;
        if (!is_new) continue;
        tried[tried_count++] = point.x[0];
        surface_evaluate(s, &point, goal->threshold - FLOOR_DEPTH);
        surface_climb(s, (climb){QUADRATIC, 0.3, 3e-3, 200, NULL}, &point);
        if (point.merit > end->merit) *end = point;
    }
}

/* Before a place is taken for the end, make sure that the search there did not stop short. */
static void confirm(const end_goal *goal, profile_point *end)
{
    goal->s->target = from_scale(goal, end->t);
    try_other_branches(goal, &end->point);
    surface_check(goal->s, &end->point);
    surface_climb(goal->s, (climb){SIMPLEX, 0.1, 5e-3, 150, NULL}, &end->point);
    end->rise = rise_of(goal, end->point.merit);
}

static bool is_at_threshold(const end_goal *goal, const profile_point *here)
{
    return here->point.excess == 0 && fabs(here->point.merit - goal->threshold) < PROFILE_TOLERANCE;
}

/* Interpolates if a point outside the interval is known, and otherwise extrapolates. */
static double next_place(const profile_point *behind, const profile_point *inside,
                         const profile_point *outside, int step, double first_stride)
{
    if (isfinite(outside->t)) {
        double share = (1 - inside->rise) / (outside->rise - inside->rise);
        double margin = step % 4 == 3 ? 0.3 : 0.01; /* so that one side cannot stall */
        return inside->t + (outside->t - inside->t) * fmax(margin, fmin(share, 1 - margin));
    }
    double stride = inside->t - behind->t, slope = (inside->rise - behind->rise) / stride;
    if (stride == 0) return inside->t + first_stride * fmax(1 - inside->rise, 0.05);
    return inside->t + (slope > 0 ? fmin((1 - inside->rise) / slope, 3 * stride) : 3 * stride);
}

/* Follows the profile out to the threshold. Returns true if the interval is open instead: the
 * profile is still above the threshold where the range ends, or where it can no longer be computed.
 */
static bool search_outwards(const end_goal *goal, const fit_point *from)
{
    const double last = to_scale(goal, goal->sign < 0 ? goal->range.least : goal->range.most);
    const double first_stride = MIN(1.0, 4 / sqrt((double)goal->s->data->tips));
    profile_point inside = {to_scale(goal, from->values[goal->index]), rise_of(goal, from->loglik),
                            *from};
    profile_point behind = inside, outside = {.t = INFINITY};
    for (int step = 0; step < MOST_STEPS && goal->s->status == PHYLONN_OK; step++) {
        if (inside.t >= last) return true;
        bool is_bracketed = isfinite(outside.t);
        bool is_narrow = outside.t - fmax(inside.t, goal->known) < NARROW;
        double t =
            is_narrow ? outside.t : next_place(&behind, &inside, &outside, step, first_stride);
        if (inside.t <= goal->known) t = MIN(t, goal->known + NARROW / 2);
        profile_point here = visit(goal, MIN(t, last), &inside, is_bracketed ? &outside : &behind);
        bool has_jumped = is_narrow || is_at_threshold(goal, &here);
        if (has_jumped) {
            confirm(goal, &here);
            if (here.point.merit < goal->threshold + 10 * PROFILE_TOLERANCE)
                return here.point.was_declined;
        }
        if (here.rise > 1 || here.point.excess > 0) {
            if (is_narrow) break;
            outside = here;
            outside.rise = MAX(outside.rise, 1.01);
            continue;
        }
        /* What was known of another branch says nothing of this one. */
        behind = has_jumped ? here : inside;
        inside = here;
        if (has_jumped) outside.t = INFINITY;
    }
    return false;
}

static void widen(interval *range, double value)
{
    *range = (interval){fmin(range->lower, value), fmax(range->upper, value)};
}

void profile_intervals(surface *s, const peak_list *peaks, double top, double threshold,
                       interval *bounds, interval *ridges)
{
    fit_point ends[2 * MAX_QUANTITIES][2];
    const int count = quantity_count(s->model);
    extent seen[2] = {{.level = threshold - PROFILE_TOLERANCE, .is_empty = true, .ends = ends},
                      {.level = top - RIDGE_DEPTH, .is_empty = true, .ends = ends + count}};
    for (int level = 0; level < 2; level++)
        for (int i = 0; i <= peaks->count; i++)
            extent_add(&seen[level], count, i < peaks->count ? &peaks->peaks[i] : &s->best);
    if (seen->is_empty) return;
    s->extents = seen;
    s->data->tolerance = ROUGH_TOLERANCE;
    double reached[MAX_QUANTITIES][2] = {0};
    /* The second round goes on wherever another quantity's profile has shown a way further. */
    for (int turn = 0; turn < 4 * count; turn++) {
        /* Each of two rounds takes the low end (side 0) and the high end of every quantity. */
        const int index = turn / 2 % count, side = turn % 2;
        profile_scale range = scales[s->model->quantities[index].kind];
        end_goal goal = {s, peaks, index, side ? 1 : -1, range, top, threshold, 0};
        fit_point from = seen->ends[index][side];
        double known = side ? bounds[index].upper : bounds[index].lower;
        bool is_open = side ? known >= range.most : known <= range.least;
        goal.known = fmax(to_scale(&goal, known), -INFINITY);
        const bool has_moved = to_scale(&goal, from.values[index]) > reached[index][side] + 1e-3;
        if (turn >= 2 * count && !has_moved) continue;
        if (surface_profile(s, index, &from) && (is_open || search_outwards(&goal, &from)))
            widen(&bounds[index], side ? range.natural.upper : range.natural.lower);
        reached[index][side] = to_scale(&goal, seen->ends[index][side].values[index]);
    }
    surface_profile(s, -1, NULL);
    s->extents = NULL;
    for (int end = 0; end < 2 * count; end++) {
        int index = end / 2;
        const double *values = seen[0].ends[index][end % 2].values;
        /* A net rate that grew with the speciation rate stopped only where the search did. */
        bool follows = s->model->quantities[index].kind == KIND_NET_RATE && values[index] > 100 &&
                       values[speciation_index(s->model)] >= scales[KIND_SPECIATION].most;
        widen(&bounds[index], follows && end % 2 ? (double)INFINITY : values[index]);
        if (!seen[1].is_empty) widen(&ridges[index], seen[1].ends[index][end % 2].values[index]);
    }
}
