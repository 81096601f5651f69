/* What an estimator stores in a weight file, and which bundled file a model uses. nn/weight_file.h
 * does the loading and saving. */
#include "diversification/methods/network/estimator.h"
#include "diversification/models/mixture.h"
#include "diversification/models/model_record.h"
#include "nn/weight_file.h"

phylonn_status estimator_record_design(phylonn_context *ctx, phylonn_estimator *estimator,
                                       const char *prior_name)
{
    json_t *metadata = estimator->metadata;
    const posterior_head *head = &estimator->head;
    RETURN_IF_FAILED(metadata_set(ctx, metadata, "format", FORMAT_OF_ESTIMATORS));
    RETURN_IF_FAILED(metadata_set_number(ctx, metadata, "format_version", WEIGHTS_FORMAT));
    RETURN_IF_FAILED(metadata_set_number(ctx, metadata, "feature_version", FEATURE_VERSION));
    RETURN_IF_FAILED(model_record(ctx, metadata, head->model));
    RETURN_IF_FAILED(prior_record(ctx, metadata, head->model, &head->prior, prior_name));
    RETURN_IF_FAILED(known_ages_record(ctx, metadata, &estimator->ages));
    return design_record(ctx, metadata, &estimator->design);
}

static void add_vector(tensor_list *list, const char *name, int64_t count, const float *values)
{
    if (count) tensor_list_add(list, name, ELEMENT_F32, 1, count, values);
}

static void list_tensors(const void *network, tensor_list *list)
{
    const phylonn_estimator *estimator = network;
    for (int m = 0; m < MAX_MEMBERS; m++) {
        const parameter_set *set = &estimator->members[m].parameters;
        tensor_list_add_parameters(list, "", estimator->design.is_half ? ELEMENT_F16 : ELEMENT_F32,
                                   set, set->values);
    }
    const feature_scaling *features = &estimator->features, *statistics = &estimator->statistics;
    const int64_t targets =
        estimator->design.head == HEAD_POINT ? estimator->head.shape.dimensions : 0;
    add_vector(list, "features.centre", features->count, features->centre);
    add_vector(list, "features.scale", features->count, features->scale);
    add_vector(list, "statistics.centre", statistics->count, statistics->centre);
    add_vector(list, "statistics.scale", statistics->count, statistics->scale);
    add_vector(list, "targets.centre", targets, estimator->targets.centre);
    add_vector(list, "targets.scale", targets, estimator->targets.scale);
    const typicality *typical = estimator->typical;
    if (typical) {
        tensor_list_add(list, "typical.basis", ELEMENT_F32, PROFILE_FEATURES, TYPICAL_AXES,
                        typical->basis);
        add_vector(list, "typical.steps", TYPICAL_COORDINATES, typical->steps);
        add_vector(list, "typical.limit", 1, &typical->limit);
        tensor_list_add(list, "typical.codes", ELEMENT_I8, TYPICAL_COORDINATES, TYPICAL_POINTS,
                        typical->codes);
    }
    if (design_tests_shape(&estimator->design, estimator->head.model)) {
        const known_shapes *shapes = &estimator->shapes;
        tensor_list_add(list, "shapes.least", ELEMENT_F32, SIZE_CLASSES, BALANCE_MEASURES,
                        shapes->least);
        tensor_list_add(list, "shapes.most", ELEMENT_F32, SIZE_CLASSES, BALANCE_MEASURES,
                        shapes->most);
    }
}

static phylonn_status read_estimator(phylonn_context *ctx, const safetensors_file *file,
                                     void **network)
{
    json_t *metadata = file->metadata;
    phylonn_estimator *estimator = NULL;
    phylonn_model *model;
    prior_definition prior;
    network_design design;
    RETURN_IF_FAILED(design_restore(ctx, metadata, &design));
    design.file_bytes = file->bytes;
    RETURN_IF_FAILED(model_restore(ctx, metadata, &model));
    phylonn_status status = prior_restore(ctx, metadata, model, &prior);
    design.lacks_time_test =
        prior.tree == TREE_COMPLETE && !safetensors_rows(file, "typical.basis");
    design.lacks_shape_test = !safetensors_rows(file, "shapes.least");
    if (status == PHYLONN_OK) status = estimator_create(ctx, model, &prior, &design, &estimator);
    phylonn_model_free(model);
    *network = estimator;
    RETURN_IF_FAILED(status);
    RETURN_IF_FAILED(known_ages_restore(ctx, metadata, &estimator->ages));
    if (json_object_update(estimator->metadata, metadata)) return ctx_out_of_memory(ctx);
    RETURN_IF_FAILED(tensors_read(ctx, list_tensors, estimator, file));
    if (estimator->typical) typicality_prepare(estimator->typical);
    return PHYLONN_OK;
}

static void release(void *network)
{
    phylonn_estimator_free(network);
}

static const weight_format format = {
    .name = FORMAT_OF_ESTIMATORS,
    .other_name = FORMAT_OF_SEQUENCE_NETWORKS,
    .other_refusal = "this network reads alignments, and cannot estimate rates from trees",
    .imports = "EvoNN",
    .feature_version = FEATURE_VERSION,
    .read = read_estimator,
    .release = release};

phylonn_status phylonn_estimator_save(phylonn_context *ctx, const phylonn_estimator *estimator,
                                      phylonn_output *output)
{
    if (!ctx || !estimator || !output) return ctx_null_argument(ctx, __func__);
    return tensors_write(ctx, list_tensors, estimator, format.name, estimator->metadata, output);
}

phylonn_status phylonn_estimator_load_memory(phylonn_context *ctx, const void *bytes, size_t count,
                                             phylonn_estimator **out)
{
    if (out) *out = NULL;
    if (!ctx || !bytes || !out) return ctx_null_argument(ctx, __func__);
    return weight_file_load_memory(ctx, &format, bytes, count, out);
}

phylonn_status phylonn_estimator_load(phylonn_context *ctx, const char *path,
                                      phylonn_estimator **out)
{
    if (out) *out = NULL;
    if (!ctx || !path || !out) return ctx_null_argument(ctx, __func__);
    return weight_file_load(ctx, &format, path, out);
}

/* In a file's name, this stands for the prior `wide` under RECENT_AUTO. */
#define WIDE_RECENT "wide_recent"

/* Without a prior, it takes the first that is bundled. If there is no such network, `*file` is NULL
 * and the context has a message. */
static phylonn_status find_bundled(phylonn_context *ctx, const char *model_name, const char *prior,
                                   const char *architecture_name, recent_setting recent,
                                   const bundled_file **file)
{
    phylonn_model *model;
    int chosen = 0;
    const architecture *form = NULL;
    RETURN_IF_FAILED(model_open_or_mix(ctx, model_name, NULL, &model));
    phylonn_status status = model_find_prior(ctx, model, prior, &chosen);
    if (status == PHYLONN_OK) status = architecture_find(ctx, architecture_name, &form);
    if (status == PHYLONN_OK) {
        const char *label = prior ? prior_names[chosen] : NULL;
        *file = bundled_find(model->name, recent == RECENT_AUTO ? WIDE_RECENT : label, form->name);
        if (!*file)
            ctx_set_message(ctx,
                            "no %s network is bundled for %s%s%s; train one, and pass it with the "
                            "option network",
                            form->name, model->name, prior ? " under " : "",
                            prior ? prior_names[chosen] : "");
    }
    phylonn_model_free(model);
    return status;
}

phylonn_status phylonn_estimator_bundled(phylonn_context *ctx, const char *model, const char *prior,
                                         const char *architecture_name, phylonn_estimator **out)
{
    if (out) *out = NULL;
    if (!ctx || !model || !out) return ctx_null_argument(ctx, __func__);
    const bundled_file *file;
    RETURN_IF_FAILED(find_bundled(ctx, model, prior, architecture_name, RECENT_NONE, &file));
    if (!file) return PHYLONN_ERR_ARGUMENT;
    return weight_file_load_memory(ctx, &format, file->bytes, file->count, out);
}

phylonn_status estimator_cached(phylonn_context *ctx, const char *model, const char *prior,
                                const char *architecture_name, recent_setting recent,
                                const phylonn_estimator **out)
{
    *out = NULL;
    const bundled_file *file;
    RETURN_IF_FAILED(find_bundled(ctx, model, prior, architecture_name, recent, &file));
    return file ? bundled_load_cached(ctx, &format, file, out) : PHYLONN_OK;
}

bool has_recent_network(const char *model)
{
    return bundled_find(model, WIDE_RECENT, NULL) != NULL;
}
