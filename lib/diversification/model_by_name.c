/* Opens any model that can be simulated from, by the name that a user gives. */
#include "diversification/lineages/models.h"
#include "diversification/models/mixture.h"

enum { SIMULATED_TRAIT_STATES = 2 };

phylonn_status phylonn_model_create(phylonn_context *ctx, const char *name, const char *dependence,
                                    phylonn_model **out)
{
    if (out) *out = NULL;
    if (!ctx || !name || !out) return ctx_null_argument(ctx, __func__);
    const lineage_kind kind = lineage_kind_named(name);
    if (kind == LINEAGE_KINDS) return model_open_or_mix(ctx, name, dependence, out);
    if (dependence) return model_refuse_variant(ctx, name);
    return lineage_model_open(ctx, kind, SIMULATED_TRAIT_STATES, TRAIT_CLASSES, out);
}
