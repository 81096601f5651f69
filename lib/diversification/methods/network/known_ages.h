/* The crown ages that a network answers for.
 *
 * A network sees each tree scaled to one age, and learns rates times the crown age. At another age
 * it would therefore assume other rates than it was trained on. That suits our own priors, which
 * are stated so, but not rates that a user drew in a real unit of time. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_KNOWN_AGES_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_KNOWN_AGES_H

#include "core/metadata.h"
#include "diversification/methods/draws.h"

enum { MAX_AGE_SPANS = 64 };

/* The crown ages of the training trees. If there are no spans, any age is accepted. */
typedef struct known_ages {
    int count;
    interval spans[MAX_AGE_SPANS]; /* Youngest first. No training tree lies in the gaps. */
    bool is_unrecorded; /* The weight file does not give the ages, so none can be checked. */
} known_ages;

/* Adds the age of a training tree. The result does not depend on the order of the trees. */
phylonn_status known_ages_add(phylonn_context *ctx, known_ages *ages, double age);

/* Returns whether the ages differ by more than rounding. */
bool known_ages_vary(const known_ages *ages);

/* Returns whether the network answers for this age. */
bool known_ages_hold(const known_ages *ages, double age);

/* Appends to `refusal` why a tree of this age is refused, and what to do about it. */
void known_ages_explain(phylonn_context *ctx, const known_ages *ages, double age,
                        text_buffer *refusal);

/* Writes the ages to a file's metadata. */
phylonn_status known_ages_record(phylonn_context *ctx, json_t *metadata, const known_ages *ages);

/* Reads the ages from a file's metadata. */
phylonn_status known_ages_restore(phylonn_context *ctx, const json_t *metadata, known_ages *ages);

/* Returns whether a user stated the range of this parameter in a unit of time. */
bool axis_has_time_unit(const phylonn_model *model, const prior_definition *prior, int index);

/* Returns whether the model is a user's, or the prior has any such range. */
bool prior_has_time_scale(const phylonn_model *model, const prior_definition *prior);

#endif
