/* Splits that crowd against the crown have two explanations. Speciation may have faded slowly to
 * nothing. Or the clade boomed, and then collapsed under a high extinction rate. The second takes
 * up so little of the prior that a network hardly meets it in training. */
#include "diversification/models/tdbd/tdbd.h"

/* Returns the rate at which the splits of the older half of the tree thin out from the crown. */
static double burst_rate(const chronogram *dated)
{
    double depths = 0;
    int64_t count = 0;
    for (int64_t i = 1; i < dated->tips - 1 && 2 * dated->ages[i] > dated->ages[0]; i++) {
        depths += 1 - dated->ages[i] / dated->ages[0];
        count++;
    }
    return (double)count / (depths + 1e-9);
}

/* Adds the point with this lambda and the highest extinction, and with the trend under which a
 * lineage at the crown leaves `descendants` on average. */
static void add_rival(const prior_axis *axes, double lambda, double descendants, start_list *list)
{
    double point[MAX_PARAMETERS] = {0};
    point[LAMBDA] = MAX(axes[LAMBDA].low, MIN(lambda, axes[LAMBDA].high));
    double least_mu, low = axes[ALPHA].low, high = axes[ALPHA].high;
    axis_bounds(&axes[MU], point[LAMBDA], &least_mu, &point[MU]);
    for (int halving = 0; halving < 12; halving++) {
        point[ALPHA] = (low + high) / 2;
        if (log_growth(point, 1) < log(descendants))
            low = point[ALPHA];
        else
            high = point[ALPHA];
    }
    add_start(list, point);
}

void tdbd_rivals(const chronogram *dated, int64_t species, const prior_definition *prior,
                 start_list *list)
{
    const double least_burst = 8; /* evenly spread splits give 4 */
    const double burst = burst_rate(dated), count = (double)species;
    if (burst < least_burst) return;
    /* The splits that survive a boom fall in the time that it takes to grow to the clade's size.
     * With extinction at twice lambda, it grows at about 1.5 times lambda. */
    const double lambda = burst * log(count / 2) / 1.5;
    add_rival(prior->axes, lambda, 0.3 * count, list);
    /* A few young splits call for a gentler collapse than the old ones alone would. */
    add_rival(prior->axes, 0.4 * MIN(lambda, prior->axes[LAMBDA].high), 0.2 * count, list);
    add_rival(prior->axes, 0.6 * lambda, 0.2 * count, list);
    add_rival(prior->axes, 1.6 * lambda, 0.8 * count, list);
    add_rival(prior->axes, 2.5 * lambda, 3 * count, list);
}
