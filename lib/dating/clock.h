/* The strict clock that fits a rooted tree best, by least squares (To et al. 2016). */
#ifndef PHYLONN_DATING_CLOCK_H
#define PHYLONN_DATING_CLOCK_H

#include "tree/tree.h"

/* How the fit weighs the branches, and whether it may move the root. */
typedef struct clock_settings {
    double offset;    /* A branch's variance is its length plus this; 0 for the median length. */
    bool root_slides; /* The root has two children, and only the sum of their lengths is known. */
    int rounds;       /* Each fit after the first takes its variances from the fitted lengths. */
} clock_settings;

typedef struct clock_fit {
    double height; /* The root's height, in the unit of the lengths given. */
    double spread; /* The coefficient of variation of the tips' distances from the root. */
} clock_fit;

/* Replaces the lengths, none of which is NaN or negative, by those of the fit with the root at
 * height `age`. No node may have just one child. Fails with PHYLONN_ERR_FORMAT if every length is
 * zero. */
phylonn_status clock_date(phylonn_context *ctx, const clock_settings *settings, double age,
                          phylonn_tree *tree, clock_fit *fit);

#endif
