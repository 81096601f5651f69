#include "figure/units.h"

#include <stdio.h>

static phrase joined(const char *before, const char *unit)
{
    phrase whole;
    (void)snprintf(whole.text, sizeof whole.text, "%s%s", before, unit);
    return whole;
}

static phrase per_time(const char *before, const char *unit)
{
    return joined(before, unit ? unit : "unit of time");
}

phrase unit_of_kind(quantity_kind kind, const char *unit)
{
    if (kind == KIND_CAPACITY) return joined("species", "");
    if (kind == KIND_DURATION) return joined("", unit ? unit : "units of branch length");
    if (unit_factor(kind, 2) == 1) return joined("", "");
    return per_time(kind == KIND_TREND ? "per " : "per lineage per ", unit);
}

phrase unit_of_quantity(const phylonn_model *model, int index, const char *unit)
{
    const quantity *own = &model->quantities[index];
    if (own->kind != KIND_NET_RATE) return unit_of_kind(own->kind, unit);
    /* Only its author knows whether a user's rate is per lineage. */
    if (model->type->is_users) return per_time("per ", unit);
    /* A rate that is derived from a capacity is the effect of one more species. */
    const int capacity = model_parameter_of_kind(model, KIND_CAPACITY);
    if (capacity >= 0 && (own->rests_on >> capacity & 1U))
        return per_time("per species per lineage per ", unit);
    return unit_of_kind(own->kind, unit);
}

phrase axis_label(const char *subject, phrase in_unit)
{
    phrase label;
    (void)snprintf(label.text, sizeof label.text, *in_unit.text ? "%.80s (%.170s)" : "%.80s%.170s",
                   subject, in_unit.text);
    return label;
}
