#include "diversification/methods/network/estimator.h"

#include "nn/history.h"
#include "table/table.h"

unsigned design_parts(const network_design *design, const phylonn_model *model)
{
    bool tests_times = !design->is_imported && !design->lacks_time_test;
    return encoder_parts(design_encoders(design), model->type->shape_informs) |
           (tests_times ? PART_TIMES : 0U) | (design->reads_recent ? PART_RECENT : 0U) |
           (design_tests_shape(design, model) ? PART_TIMES | PART_SHAPE : 0U);
}

phylonn_status design_require_tree(phylonn_context *ctx, const network_design *design,
                                   tree_kind kind)
{
    if (design_encoders(design) == ENCODER_GNN || kind != TREE_COMPLETE) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "only the architecture gnn can be trained on trees with extinct tips");
}

phylonn_status design_require_head(phylonn_context *ctx, const network_design *design,
                                   const phylonn_model *model)
{
    if ((design->head == HEAD_CLASSES) == model->type->is_mixture) return PHYLONN_OK;
    return ctx_fail(
        ctx, PHYLONN_ERR_ARGUMENT,
        "the head classes needs the model mixed, and the model mixed needs the head classes");
}

static phylonn_status create_parts(phylonn_context *ctx, phylonn_estimator *estimator)
{
    const network_design *design = &estimator->design;
    posterior_head *head = &estimator->head;
    RETURN_IF_FAILED(design_require_tree(ctx, design, head->prior.tree));
    RETURN_IF_FAILED(design_require_head(ctx, design, head->model));
    RETURN_IF_FAILED(posterior_head_create(ctx, head));
    const phylonn_model *model = head->model;
    unsigned parts = design_parts(design, model);
    if (parts & PART_STATISTICS) estimator->statistics.count = STATISTIC_COUNT;
    if (parts & PART_TIMES) {
        const unsigned shape =
            encoder_parts(design_encoders(design), model->type->shape_informs) & PART_SHAPE;
        estimator->features.count = feature_count(PART_TIMES | shape | (parts & PART_RECENT));
        estimator->features.has_shape = shape;
        estimator->features.has_age = design->reads_age;
        estimator->typical = mem_alloc(ctx, 1, sizeof *estimator->typical);
        if (!estimator->typical) return PHYLONN_ERR_MEMORY;
    }
    network_ends ends = {estimator->features.count,
                         estimator_outputs(estimator),
                         {head->prior.min_sampling < 1, design->reads_age}};
    for (int m = 0; m < design->architecture->member_count; m++)
        RETURN_IF_FAILED(network_create(ctx, design, design->architecture->members[m], ends,
                                        &estimator->members[m]));
    estimator->metadata = json_object();
    return estimator->metadata ? PHYLONN_OK : ctx_out_of_memory(ctx);
}

phylonn_status estimator_create(phylonn_context *ctx, const phylonn_model *model,
                                const prior_definition *prior, const network_design *design,
                                phylonn_estimator **out)
{
    phylonn_estimator *estimator = mem_zeroed(ctx, 1, sizeof *estimator);
    *out = estimator;
    if (!estimator) return PHYLONN_ERR_MEMORY;
    estimator->design = *design;
    estimator->head = (posterior_head){.model = model_share(model),
                                       .prior = *prior,
                                       .shape.components = design_count(design, COMPONENTS)};
    return estimator_deliver(create_parts(ctx, estimator), out);
}

phylonn_status estimator_deliver(phylonn_status status, phylonn_estimator **estimator)
{
    if (status == PHYLONN_OK) return status;
    phylonn_estimator_free(*estimator);
    *estimator = NULL;
    return status;
}

void phylonn_estimator_free(phylonn_estimator *estimator)
{
    if (!estimator) return;
    phylonn_model_free(estimator->head.model);
    mem_free(estimator->head.normals);
    for (int m = 0; m < MAX_MEMBERS; m++) parameters_release(&estimator->members[m].parameters);
    mem_free(estimator->typical);
    json_decref(estimator->metadata);
    mem_free(estimator);
}

phylonn_status phylonn_estimator_describe(phylonn_context *ctx, const phylonn_estimator *estimator,
                                          phylonn_table **out)
{
    if (out) *out = NULL;
    if (!ctx || !estimator || !out) return ctx_null_argument(ctx, __func__);
    return metadata_table(ctx, estimator->metadata, "history", out);
}

phylonn_status phylonn_estimator_history(phylonn_context *ctx, const phylonn_estimator *estimator,
                                         phylonn_table **out)
{
    if (out) *out = NULL;
    if (!ctx || !estimator || !out) return ctx_null_argument(ctx, __func__);
    return history_table(ctx, estimator->metadata, out);
}
