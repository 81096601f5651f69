/* Coordinates for ddd. That of mu is mu/(1 - mu/lambda), which tends to mu as lambda grows without
 * bound. That of K is 0 at infinity; where births stop at a ceiling, it is infinite at the wall
 * behind which the ceiling is too low for the clade. */
#include "diversification/models/ddd/ddd.h"

#define MOST_TURNOVER (1 - 1e-7)
#define FARTHEST 25.0

static bool is_plain_bd(const search_frame *frame)
{
    return frame->is_limit && frame->model->variant == SPECIATION_LINEAR;
}

/* Returns K as a share of the ceiling. */
static double share_of_ceiling(const search_frame *frame, const double *p)
{
    return frame->model->variant == SPECIATION_LINEAR ? (p[LAMBDA] - p[MU]) / p[LAMBDA] : 1;
}

static double value(const search_frame *frame, int index, const double *p, double x)
{
    if (index == LAMBDA || (index == MU && is_plain_bd(frame)))
        return search_value(bd_model.search, frame, index, p, x);
    if (index == MU)
        return MAX(MOST_TURNOVER * p[LAMBDA] * sinh(x) / (p[LAMBDA] + sinh(x)),
                   is_power(frame->model->variant) ? 1e-9 * p[LAMBDA] : 0);
    if (is_power(frame->model->variant)) return expm1(log1p(frame->species) / x);
    if (frame->model->variant == EXTINCTION_LINEAR) return frame->species / expm1(x);
    return share_of_ceiling(frame, p) * (frame->species - 1) / -expm1(-x);
}

static double coordinate(const search_frame *frame, int index, const double *p)
{
    if (index == LAMBDA || (index == MU && is_plain_bd(frame)))
        return search_coordinate(bd_model.search, frame, index, p);
    if (index == MU) {
        double turnover = p[MU] / (MOST_TURNOVER * p[LAMBDA]);
        return turnover < 1 ? MIN(FARTHEST, asinh(p[LAMBDA] * turnover / (1 - turnover)))
                            : FARTHEST + log(turnover);
    }
    if (isinf(p[CAPACITY])) return 0;
    if (is_power(frame->model->variant)) return log1p(frame->species) / log1p(p[CAPACITY]);
    if (frame->model->variant == EXTINCTION_LINEAR) return log1p(frame->species / p[CAPACITY]);
    double filled = share_of_ceiling(frame, p) * (frame->species - 1) / p[CAPACITY];
    return filled < 1 ? MIN(FARTHEST, -log1p(-filled)) : FARTHEST + 1e-9 + log(filled);
}

static void add_with_ceiling(const search_frame *frame, double birth, double death, double ceiling,
                             start_list *list)
{
    const double rates[] = {birth, death};
    ADD_START(list, birth, death, ceiling * share_of_ceiling(frame, rates));
}

static void starts(const search_frame *frame, search_hints hints, start_list *list)
{
    double species = frame->species, growth = log(species), birth = hints.birth;
    if (frame->is_limit) {
        ADD_START(list, birth, is_plain_bd(frame) ? hints.death : MIN(hints.death, 0.99 * birth),
                  INFINITY);
        return;
    }
    double death = MIN(hints.death, 0.9 * birth), fast = MAX(birth, growth);
    add_with_ceiling(frame, 1.1 * birth, death, 8 * species, list);
    add_with_ceiling(frame, 1.5 * fast, 0, 1.1 * species, list);
    add_with_ceiling(frame, 2 * fast + hints.yule, hints.yule / 2, 1.3 * species, list);
    add_with_ceiling(frame, 4 * fast, hints.yule / 4, species + 0.5 + species / 50, list);
    add_with_ceiling(frame, 30 * fast, hints.yule, species - 0.2 + species / 200, list);
    add_with_ceiling(frame, 1e5, MAX(hints.yule, hints.death), species - 0.2, list);
    if (death > 0.5 * birth) add_with_ceiling(frame, 2 * birth, 1.5 * death, 4 * species, list);
}

/* The slope jumps wherever the ceiling is a whole number, and near the wall each may be a peak. */
static void neighbours(const search_frame *frame, const double *p, start_list *list)
{
    double ceiling = p[CAPACITY] / share_of_ceiling(frame, p);
    double vacancies = ceiling * p[MU] / p[LAMBDA]; /* below the ceiling, once the clade is full */
    if (frame->model->variant > SPECIATION_CEILING || !(ceiling < frame->species + 12) ||
        vacancies > 8)
        return;
    for (int shift = -2; shift <= 2; shift++)
        if (shift != 0 && round(ceiling) + shift >= frame->species)
            add_with_ceiling(frame, p[LAMBDA], p[MU], round(ceiling) + shift - 0.2, list);
}

const search_space ddd_search = {
    .axes = {SPECIATION_AXIS, EXTINCTION_AXIS, {AS_IT_IS, 0, FARTHEST, 0.4, 0, 8}},
    .value = value,
    .coordinate = coordinate,
    .starts = starts,
    .neighbours = neighbours,
    .infinite = CAPACITY,
    .pivots = {LAMBDA, MU, CAPACITY},
};
