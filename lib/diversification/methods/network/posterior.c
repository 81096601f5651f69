#include "diversification/methods/network/posterior.h"

#include "math/numeric.h"

#include <math.h>

enum { POINTS = 2 * DRAW_CAPACITY };
_Static_assert((int)MAX_PARAMETERS <= HALTON_DIMENSIONS, "each parameter needs its own sequence");

phylonn_status posterior_head_create(phylonn_context *ctx, posterior_head *head)
{
    head->shape.dimensions = 0;
    for (int i = 0; i < head->model->parameter_count; i++)
        if (!axis_is_fixed(&head->prior.axes[i])) head->axis_of[head->shape.dimensions++] = i;
    RETURN_IF_FAILED(prior_require_free_axis(ctx, &head->prior, head->model->parameter_count));
    if (head->shape.dimensions > MIXTURE_MAX_DIMENSIONS)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT, "a network is limited to %d parameters",
                        MIXTURE_MAX_DIMENSIONS);
    if (head->shape.components == 0) return PHYLONN_OK;
    head->normals = mem_alloc(ctx, head->shape.dimensions * POINTS, sizeof *head->normals);
    if (!head->normals) return PHYLONN_ERR_MEMORY;
    for (int64_t d = 0; d < head->shape.dimensions; d++) {
        for (int64_t i = 0; i < POINTS; i += 2) { /* mirrored, so that any stretch is centred */
            float z = (float)normal_quantile(halton(i / 2 + 1, d));
            head->normals[d * POINTS + i] = z;
            head->normals[d * POINTS + i + 1] = -z;
        }
    }
    return PHYLONN_OK;
}

/* A component's outputs are its log weight, its means, its log precisions, and its couplings. */
static void draw_component(const posterior_head *head, const float *component, int64_t point,
                           int64_t count, float *const *units, int64_t start)
{
    int64_t dimensions = head->shape.dimensions;
    float *probits[MAX_PARAMETERS];
    for (int64_t d = 0; d < dimensions; d++) probits[d] = units[head->axis_of[d]] + start;
    const float *coupling = component + 1 + 2 * dimensions;
    for (int64_t d = 0; d < dimensions; d++) {
        float *restrict out = probits[d], spread = expf(-component[1 + dimensions + d]);
        const float *normal = head->normals + d * POINTS + point;
        for (int64_t i = 0; i < count; i++) out[i] = normal[i] * spread;
        for (int64_t j = 0; j < d; j++, coupling++)
            for (int64_t i = 0; i < count; i++) out[i] -= *coupling * probits[j][i];
    }
    for (int64_t d = 0; d < dimensions; d++)
        for (int64_t i = 0; i < count; i++) probits[d][i] += component[1 + d];
}

/* Gives each component points in proportion to its share, of which the last has a fractional
 * weight. Returns the number of points, or 0 if the mixture is not finite. */
static int64_t draw_probits(const posterior_head *head, const float *mixture, draw_set *draws)
{
    int64_t width = mixture_component_width(head->shape), components = head->shape.components;
    double top = -INFINITY, total = 0;
    for (int64_t i = 0; i < components * width; i++)
        if (!isfinite(mixture[i])) return 0;
    for (int64_t c = 0; c < components; c++) top = MAX(top, mixture[c * width]);
    for (int64_t c = 0; c < components; c++) total += exp(mixture[c * width] - top);

    int64_t drawn = 0;
    for (int64_t c = 0; c < components; c++) {
        double points = POSTERIOR_DRAWS * exp(mixture[c * width] - top) / total;
        if (points < 1e-4) continue;
        int64_t count = (int64_t)ceil(points);

        /* Each component has its own stretch of the normals, which starts at a mirrored pair. */
        const int64_t first_point = 2 * (c * POSTERIOR_DRAWS / 2 / components);
        draw_component(head, mixture + c * width, first_point, count, draws->units, drawn);
        for (int64_t i = 0; i < count; i++) draws->weights[drawn + i] = 1;
        drawn += count;
        draws->weights[drawn - 1] = (float)(points - (double)(count - 1));
    }
    return drawn;
}

static void exclude_impossible(const posterior_head *head, int64_t species, draw_set *draws)
{
    const prior_definition *prior = &head->prior;
    /* False splits can give a tree more species than its clade could really hold. */
    if (draws->model->type->exclude && prior->recent == RECENT_NONE)
        draws->model->type->exclude(head->model, draws->values, draws->count, (double)species,
                                    draws->weights);
    for (int64_t i = 0; prior->is_ordered && i < draws->count; i++)
        draws->weights[i] *=
            soft_step(draws->values[prior->greater][i], draws->values[prior->lesser][i] + 1e-30F);
}

void posterior_summarise(const kernel_table *kernels, const posterior_head *head,
                         const float *mixture, int64_t species, double level, draw_set *draws,
                         posterior_summary *summary)
{
    *summary = (posterior_summary){0};
    draws->count = draw_probits(head, mixture, draws);
    draws_place(kernels, draws);
    exclude_impossible(head, species, draws);
    float total = 0;
    kernels->sum(NULL, &total, draws->weights, draws->count, false);
    summary->possible = total / POSTERIOR_DRAWS;
    if (total > 0) draws_summarise(draws, level, summary);
}
