#include "diversification/dataset/example.h"

#include "core/memory.h"

#include <math.h>

/* This is above any real crown age, and low enough that no branch length overflows. */
#define MOST_CROWN_AGE 1e200

int64_t example_bytes(example_layout layout, int64_t tips)
{
    int64_t floats = feature_count(layout.parts);
    if (layout.parts & PART_STATISTICS) floats += STATISTIC_COUNT;
    if (layout.parts & PART_TREE) floats += 3 * tips - 2; /* The ages of nodes and of splits. */
    return (int64_t)sizeof(example_head) +
           8 * (2 * (int64_t)layout.parameters + parts_of(floats, 2));
}

example example_view(example_layout layout, const void *bytes)
{
    example item = {.head = bytes};
    item.parameters = (const double *)(item.head + 1);
    item.unit = item.parameters + layout.parameters;
    const float *next = (const float *)(item.unit + layout.parameters);
    if (layout.parts & PART_TIMES) item.features = next;
    next += feature_count(layout.parts);
    if (layout.parts & PART_STATISTICS) {
        item.statistics = next;
        next += STATISTIC_COUNT;
    }
    if (layout.parts & PART_TREE) {
        item.node_ages = next;
        item.split_ages = next + 2 * (int64_t)item.head->tips - 1;
    }
    return item;
}

bool example_is_sound(example_layout layout, const example *item)
{
    const example_head *head = item->head;
    bool is_sound = head->living > 0 && head->living <= head->tips &&
                    head->species >= head->living && head->crown_age > 0 &&
                    head->crown_age < MOST_CROWN_AGE && head->shape >= SHAPE_UNKNOWN &&
                    head->shape <= SHAPE_WITH_POLYTOMIES;
    for (int i = 0; i < layout.parameters; i++) is_sound &= !isnan(item->parameters[i]);
    /* In preorder, a tip fills one awaited place, and an inner node fills one and opens two. */
    int64_t awaited = 1;
    for (int64_t i = 0; is_sound && i < 2 * (int64_t)head->tips - 1; i++) {
        is_sound = awaited > 0 && fabsf(item->node_ages[i]) <= (float)EXAMPLE_AGE;
        awaited += signbit(item->node_ages[i]) ? -1 : 1;
    }
    return is_sound && awaited == 0;
}

void example_builder_release(example_builder *builder)
{
    binary_tree_release(&builder->binary);
    mem_free(builder->job.scratch);
    mem_free(builder->shape);
    mem_free(builder->ages);
}

static phylonn_status scale_tree(phylonn_context *ctx, example_builder *builder,
                                 const example_origin *origin)
{
    binary_tree *binary = &builder->binary;
    RETURN_IF_FAILED(binary_tree_fill(ctx, origin->tree, origin->dated, binary));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, builder->ages, binary->tips));
    double age = origin->dated->ages[0];
    binary->stem = 0;
    for (binary_node *node = binary->nodes; node < binary->nodes + binary->count; node++) {
        node->age = node->age / age * EXAMPLE_AGE;
        node->length = node->parent < 0 ? 0 : binary->nodes[node->parent].age - node->age;
    }
    for (int64_t i = 0; i + 1 < binary->tips; i++)
        builder->ages[i] = origin->dated->ages[i] / age * EXAMPLE_AGE;
    return PHYLONN_OK;
}

static phylonn_status fill_tree_parts(phylonn_context *ctx, example_builder *builder,
                                      const example *item)
{
    const binary_tree *binary = &builder->binary;
    float *node_ages = (float *)item->node_ages, *split_ages = (float *)item->split_ages;
    for (int64_t i = 0; node_ages && i < binary->count; i++)
        node_ages[i] = copysignf((float)binary->nodes[i].age, binary->nodes[i].second < 0 ? -1 : 1);
    for (int64_t i = 0; split_ages && i + 1 < binary->tips; i++)
        split_ages[i] = (float)builder->ages[i];
    if (!item->statistics) return PHYLONN_OK;
    double values[STATISTIC_COUNT];
    builder->job = (statistics_job){binary, builder->ages, values, builder->job.scratch};
    phylonn_status status = all_statistics(ctx, &builder->job);
    builder->job.values = NULL;
    for (int i = 0; status == PHYLONN_OK && i < STATISTIC_COUNT; i++)
        ((float *)item->statistics)[i] = (float)values[i];
    return status;
}

phylonn_status example_build(phylonn_context *ctx, example_builder *builder, example_layout layout,
                             const example_origin *origin, text_buffer *out)
{
    const chronogram *dated = origin->dated;
    int64_t bytes = example_bytes(layout, dated->tips);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, out->data, out->length + bytes + 1));
    example_head *head = memset(out->data + out->length, 0, (size_t)bytes);
    out->length += bytes;
    int32_t shape =
        origin->tree && !origin->tree->shapeless ? SHAPE_WITH_POLYTOMIES : SHAPE_UNKNOWN;
    if (dated->has_shape) shape = SHAPE_BINARY;
    *head = (example_head){(int32_t)dated->tips, (int32_t)dated->living, (int32_t)origin->species,
                           shape, origin->crown_age};
    example item = example_view(layout, head);
    for (int i = 0; i < layout.parameters; i++) {
        ((double *)item.parameters)[i] = origin->parameters[i];
        ((double *)item.unit)[i] = origin->unit[i];
    }
    float *features = (float *)item.features;
    if (features) time_features(dated->ages, dated->tips, origin->species, features);
    if (features && layout.parts & PART_RECENT)
        recent_features(dated->ages, dated->tips,
                        features + feature_count(layout.parts) - RECENT_FEATURES);
    if (!origin->tree) return PHYLONN_OK;
    if (features && layout.parts & PART_SHAPE)
        RETURN_IF_FAILED(
            shape_features(ctx, origin->tree, dated, &builder->shape, features + TIME_FEATURES));
    if (!item.statistics && !item.node_ages) return PHYLONN_OK;
    RETURN_IF_FAILED(scale_tree(ctx, builder, origin));
    return fill_tree_parts(ctx, builder, &item);
}

phylonn_status example_to_tree(phylonn_context *ctx, const example *item, phylonn_tree *tree)
{
    tree_clear(tree);
    double scale = item->head->crown_age / EXAMPLE_AGE;
    for (int64_t i = 0, parent = -1; i < 2 * (int64_t)item->head->tips - 1; i++) {
        while (parent >= 0 && tree->nodes[parent].children == 2)
            parent = tree->nodes[parent].parent;
        double above = parent < 0 ? (double)NAN : item->node_ages[parent];
        RETURN_IF_FAILED(
            tree_add_node(ctx, tree, parent, (above - fabsf(item->node_ages[i])) * scale));
        if (!signbit(item->node_ages[i])) parent = i;
    }
    tree->shapeless = item->head->shape == SHAPE_UNKNOWN;
    return PHYLONN_OK;
}
