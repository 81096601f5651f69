/* Coordinates for tdbd. Extinction stands alone, since today's speciation may be nearly 0. */
#include "diversification/models/tdbd/tdbd.h"

static double value(UNUSED const search_frame *frame, int index, UNUSED const double *p, double x)
{
    return index == LAMBDA ? exp(x) : index == ALPHA ? x : sinh(x);
}

static double coordinate(UNUSED const search_frame *frame, int index, const double *p)
{
    return index == LAMBDA ? log(p[index]) : index == ALPHA ? p[index] : asinh(p[index]);
}

static void starts(UNUSED const search_frame *frame, search_hints hints, start_list *list)
{
    ADD_START(list, hints.birth, 0, hints.death);
    ADD_START(list, hints.yule / 2, 2, 0);
    ADD_START(list, hints.yule, 2, 2 * hints.yule);
    ADD_START(list, 4 * hints.birth, 0.3, 4 * hints.birth);
    ADD_START(list, 2 * hints.birth, -3, 0);
}

const search_space tdbd_search = {
    .axes = {{-100, 13.815510557964274, 0.5, -5, 6}, {-100, 100, 0.5, -8, 10}, {0, 16, 0.5, 0, 6}},
    .value = value,
    .coordinate = coordinate,
    .starts = starts,
    .pivots = {LAMBDA, MU},
};
