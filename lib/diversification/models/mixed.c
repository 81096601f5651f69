/* Not a model of diversification: each tree is from one of the others, under its prior `wide`.
 * A network trained on it learns to tell them apart. It is shown no shapes: they hardly help, and
 * on real trees any subclade with a rate of its own would count for pbd. */
#include "diversification/models/sampler.h"

static const char *validate(UNUSED int variant, const double *parameters)
{
    double source = parameters[0];
    return source >= 1 && source <= MODEL_COUNT && source == floor(source)
               ? NULL
               : "source must be 1 (bd), 2 (tdbd), 3 (ddd) or 4 (pbd)";
}

/* Rejections stay within the chosen model, so that each is equally likely among the trees kept. */
static phylonn_status simulate(phylonn_context *ctx, simulation *run)
{
    const double source = run->parameters[0];
    const model_definition *own = run->model, *chosen = all_models[(int)source - 1];
    tree_sampler inner = {.model = {.definition = {*chosen}},
                          .prior = chosen->priors[PRIOR_WIDE],
                          .wants_tree = run->wants_tree};
    double unit[MAX_PARAMETERS];
    phylonn_status status = sampler_continue(ctx, &inner, run, unit);
    run->model = own;
    run->parameters[0] = source;
    return status;
}

static void derive(UNUSED double *quantities)
{
}

static void derive_many(UNUSED float *const *values, UNUSED int64_t count)
{
}

const model_definition mixed_model = {
    .name = "mixed",
    .parameter_count = 1,
    .quantities = {{"source", KIND_NUMBER, 0}},
    .priors[PRIOR_WIDE] = {.axes = {{.scale = SCALE_INTEGER, .low = 1, .high = MODEL_COUNT}},
                           .min_tips = 5,
                           .max_species = 10000,
                           .min_sampling = 0.1},
    .is_mixture = true,
    .validate = validate,
    .simulate = simulate,
    .derive = derive,
    .derive_many = derive_many,
};
