/* The options `fix` and `ranges` for several models at once. Each model takes the settings that are
 * about its own parameters. */
#ifndef PHYLONN_DIVERSIFICATION_LINEAGES_PRIOR_CHANGES_H
#define PHYLONN_DIVERSIFICATION_LINEAGES_PRIOR_CHANGES_H

#include "diversification/models/model.h"

/* The user's changes to the priors, in the tree's own unit of time. Either text may be NULL. */
typedef struct prior_changes {
    const char *fix, *ranges;
} prior_changes;

/* Returns whether the changes are about any parameter of this model. */
bool prior_changes_touch(prior_changes changes, const phylonn_model *model);

/* Fails unless the changes can be read, and some of the `count` models has each parameter. */
phylonn_status prior_changes_check(phylonn_context *ctx, prior_changes changes,
                                   phylonn_model *const *models, int count);

/* Gives a model's prior with the changes, for a tree of crown age `age`. */
phylonn_status prior_changes_apply(phylonn_context *ctx, const phylonn_model *model,
                                   prior_changes changes, double age, prior_definition *prior);

#endif
