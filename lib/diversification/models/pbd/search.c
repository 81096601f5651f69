/* Coordinates for pbd. Its surface has long ridges and several peaks, so the starts are many. */
#include "diversification/models/pbd/pbd.h"

/* Adds a start from the initiation and completion rates, and the net rates of good and incipient
 * lineages. */
static void add(start_list *list, double birth, double completion, double good, double incipient)
{
    ADD_START(list, birth, completion, birth, MAX(0.0, birth - good), MAX(0.0, birth - incipient));
}

static void starts(const search_frame *frame, search_hints hints, start_list *list)
{
    double birth = hints.birth, net = birth - hints.death;
    add(list, birth, frame->is_limit ? (double)INFINITY : 100 * birth, net, net);
    if (frame->is_limit) return;
    double growth = log(frame->species);
    add(list, birth + growth, birth, growth, growth);
    add(list, 1.5 * growth, 0.1, 1.5 * growth, 1.5 * growth);
    add(list, 3 * birth, 3 * birth, 3 * birth, -birth);
    add(list, 2 * birth, birth, -10 * birth, 2 * birth);
    add(list, 10 * birth, 0.2 * birth, growth, growth);
    add(list, 100 * birth, 0.02 * birth, 100 * birth, 0);
    add(list, 10 * birth, 0.5 * birth, 10 * birth, -growth);
    add(list, 3 * growth, 0.01, -30 * growth, 3 * growth);
    add(list, 20 * growth, 19.2 * growth, -2000 * growth, 20 * growth);
}

const search_space pbd_search = {
    .axes = {SPECIATION_AXIS,
             {BY_LOG, -13.815510557964274, 16.11809565095832, 1, -5, 8},
             SPECIATION_AXIS,
             EXTINCTION_AXIS,
             EXTINCTION_AXIS},
    .starts = starts,
    .infinite = LAMBDA2,
    .twin = LAMBDA3,
    .pivots = {LAMBDA2},
};
