/* An estimator to and from safetensors. docs/formats.md describes the format. */
#include "core/memory.h"
#include "diversification/methods/network/estimator.h"
#include "diversification/models/model_record.h"
#include "nn/safetensors.h"

enum { MAX_OTHER_TENSORS = 12 };

phylonn_status estimator_record_design(phylonn_context *ctx, phylonn_estimator *estimator,
                                       const char *prior_name)
{
    json_t *metadata = estimator->metadata;
    const posterior_head *head = &estimator->head;
    RETURN_IF_FAILED(metadata_set(ctx, metadata, "format", "phylonn"));
    RETURN_IF_FAILED(metadata_set_number(ctx, metadata, "format_version", WEIGHTS_FORMAT));
    RETURN_IF_FAILED(metadata_set_number(ctx, metadata, "feature_version", FEATURE_VERSION));
    RETURN_IF_FAILED(model_record(ctx, metadata, head->model));
    RETURN_IF_FAILED(prior_record(ctx, metadata, head->model, &head->prior, prior_name));
    RETURN_IF_FAILED(known_ages_record(ctx, metadata, &estimator->ages));
    return design_record(ctx, metadata, &estimator->design);
}

static stored_tensor *add_vector(stored_tensor *next, const char *name, int64_t count,
                                 const float *values)
{
    if (count) *next++ = (stored_tensor){name, ELEMENT_F32, 1, count, (void *)values, false};
    return next;
}

/* The caller frees the list. NULL if memory runs out. */
static stored_tensor *list_tensors(phylonn_context *ctx, const phylonn_estimator *estimator,
                                   int64_t *count)
{
    int64_t most = MAX_OTHER_TENSORS;
    for (int m = 0; m < MAX_MEMBERS; m++) most += estimator->members[m].parameters.count;
    stored_tensor *tensors = mem_alloc(ctx, most, sizeof *tensors), *next = tensors;
    if (!tensors) return NULL;
    for (int m = 0; m < MAX_MEMBERS; m++) {
        const parameter_set *set = &estimator->members[m].parameters;
        for (int64_t i = 0; i < set->count; i++)
            *next++ = (stored_tensor){set->entries[i].name,     ELEMENT_F32,
                                      set->entries[i].rows,     set->entries[i].columns,
                                      parameter_values(set, i), false};
    }
    const feature_scaling *features = &estimator->features, *statistics = &estimator->statistics;
    int64_t targets =
        design_gives_points(&estimator->design) ? estimator->head.shape.dimensions : 0;
    next = add_vector(next, "features.centre", features->count, features->centre);
    next = add_vector(next, "features.scale", features->count, features->scale);
    next = add_vector(next, "statistics.centre", statistics->count, statistics->centre);
    next = add_vector(next, "statistics.scale", statistics->count, statistics->scale);
    next = add_vector(next, "targets.centre", targets, estimator->targets.centre);
    next = add_vector(next, "targets.scale", targets, estimator->targets.scale);
    typicality *typical = estimator->typical;
    if (typical) {
        *next++ = (stored_tensor){"typical.basis", ELEMENT_F32,    PROFILE_FEATURES,
                                  TYPICAL_AXES,    typical->basis, false};
        next = add_vector(next, "typical.steps", TYPICAL_COORDINATES, typical->steps);
        next = add_vector(next, "typical.limit", 1, &typical->limit);
        *next++ = (stored_tensor){"typical.codes", ELEMENT_I8,     TYPICAL_COORDINATES,
                                  TYPICAL_POINTS,  typical->codes, false};
    }
    if (design_tests_shape(&estimator->design, estimator->head.model)) {
        const known_shapes *shapes = &estimator->shapes;
        *next++ = (stored_tensor){"shapes.least",   ELEMENT_F32,           SIZE_CLASSES,
                                  BALANCE_MEASURES, (void *)shapes->least, false};
        *next++ = (stored_tensor){"shapes.most",    ELEMENT_F32,          SIZE_CLASSES,
                                  BALANCE_MEASURES, (void *)shapes->most, false};
    }
    *count = next - tensors;
    return tensors;
}

phylonn_status phylonn_estimator_save(phylonn_context *ctx, const phylonn_estimator *estimator,
                                      phylonn_output *output)
{
    if (!ctx || !estimator || !output) return ctx_null_argument(ctx, __func__);
    int64_t count;
    stored_tensor *tensors = list_tensors(ctx, estimator, &count);
    if (!tensors) return PHYLONN_ERR_MEMORY;
    phylonn_status status = safetensors_write(ctx, output, estimator->metadata, tensors, count);
    mem_free(tensors);
    return status;
}

static phylonn_status create_from_metadata(phylonn_context *ctx, const safetensors_file *file,
                                           phylonn_estimator **out)
{
    const json_t *metadata = file->metadata;
    if (metadata_is(metadata, "format", "phylonn-sequences"))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "this network reads alignments, and cannot estimate rates from trees");
    if (!metadata_is(metadata, "format", "phylonn"))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "not a weight file that phylonn wrote%s",
                        metadata_is(metadata, "format", "phylonn-checkpoint")
                            ? ", but a checkpoint: resume the training"
                            : "; import those of EvoNN first");
    if (metadata_number(metadata, "feature_version") > FEATURE_VERSION)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the weight file needs a newer libphylonn than %s",
                        PHYLONN_VERSION);
    RETURN_IF_FAILED(safetensors_verify(ctx, file));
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
    if (status == PHYLONN_OK) status = estimator_create(ctx, model, &prior, &design, out);
    phylonn_model_free(model);
    return status == PHYLONN_OK ? known_ages_restore(ctx, metadata, &(*out)->ages) : status;
}

static phylonn_status read_contents(phylonn_context *ctx, const safetensors_file *file,
                                    phylonn_estimator *estimator)
{
    int64_t count;
    stored_tensor *tensors = list_tensors(ctx, estimator, &count);
    phylonn_status status = tensors ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; status == PHYLONN_OK && i < count; i++)
        status = safetensors_read(ctx, file, &tensors[i]);
    mem_free(tensors);
    RETURN_IF_FAILED(status);
    if (estimator->typical) typicality_prepare(estimator->typical);
    if (json_object_update(estimator->metadata, file->metadata) != 0) return ctx_out_of_memory(ctx);
    json_object_del(estimator->metadata, "checksum");
    return PHYLONN_OK;
}

/* `status` is that of opening the file, which this closes. */
static phylonn_status load(phylonn_context *ctx, phylonn_status status, safetensors_file *file,
                           phylonn_estimator **out)
{
    phylonn_estimator *estimator = NULL;
    if (status == PHYLONN_OK) status = create_from_metadata(ctx, file, &estimator);
    if (status == PHYLONN_OK) status = read_contents(ctx, file, estimator);
    safetensors_close(file);
    if (status == PHYLONN_OK)
        *out = estimator;
    else
        phylonn_estimator_free(estimator);
    return status == PHYLONN_ERR_ARGUMENT ? PHYLONN_ERR_FORMAT : status; /* the file's fault */
}

phylonn_status phylonn_estimator_load_memory(phylonn_context *ctx, const void *bytes, size_t count,
                                             phylonn_estimator **out)
{
    if (out) *out = NULL;
    if (!ctx || !bytes || !out) return ctx_null_argument(ctx, __func__);
    safetensors_file file;
    return load(ctx, safetensors_open(ctx, bytes, count, &file), &file, out);
}

phylonn_status phylonn_estimator_load(phylonn_context *ctx, const char *path,
                                      phylonn_estimator **out)
{
    if (out) *out = NULL;
    if (!ctx || !path || !out) return ctx_null_argument(ctx, __func__);
    safetensors_file file;
    phylonn_status opened = safetensors_load(ctx, path, &file),
                   status = load(ctx, opened, &file, out);
    if (opened == PHYLONN_OK && status != PHYLONN_OK) ctx_prefix_message(ctx, path);
    return status;
}
