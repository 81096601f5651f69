/* The step cache: the values, datasets and networks that a study saves in its folder. */
#include "core/input.h"
#include "os/file.h"
#include "paper/run.h"
#include "run/output.h"

#include <string.h>
#include <zlib.h>

static phylonn_status name_file(const study_run *run, const char *step, const char *part,
                                const char *ending, text_buffer *path)
{
    text_printf(run->ctx, path, "%s/%s-%s%s%s.%s", run->folder.data, run->model->name, step,
                *part ? "-" : "", part, ending);
    return text_status(run->ctx, path);
}

static uint64_t checksum_of(const void *bytes, size_t count)
{
    return crc32_z(0, bytes, count);
}

static phylonn_status read_values(phylonn_context *ctx, const char *path, double *values,
                                  size_t bytes, bool *is_found)
{
    text_buffer stored = {0};
    uint64_t checksum;
    phylonn_status status =
        input_read_all(ctx, path, false, (int64_t)(bytes + sizeof checksum), &stored);
    *is_found = status == PHYLONN_OK && (size_t)stored.length == bytes + sizeof checksum;
    if (*is_found) {
        memcpy(&checksum, stored.data + bytes, sizeof checksum);
        memcpy(values, stored.data, bytes);
        *is_found = checksum == checksum_of(values, bytes);
    }
    text_release(&stored);
    input_allow_replacing(ctx, path); /* a damaged step is done again */
    return is_input_fault(status) ? PHYLONN_OK : status;
}

static phylonn_status write_values(phylonn_context *ctx, const char *path, const double *values,
                                   size_t bytes)
{
    const uint64_t checksum = checksum_of(values, bytes);
    phylonn_output *output;
    RETURN_IF_FAILED(phylonn_output_open(ctx, path, &output));
    phylonn_status status = phylonn_output_write(ctx, output, values, bytes);
    if (status == PHYLONN_OK)
        status = phylonn_output_write(ctx, output, &checksum, sizeof checksum);
    return output_finish(ctx, status, output);
}

phylonn_status cached_values(study_run *run, const char *step, double *values, int64_t count,
                             phylonn_status (*compute)(study_run *run, const void *job,
                                                       double *values),
                             const void *job)
{
    if (!is_own_step(run)) {
        for (int64_t i = 0; i < count; i++) values[i] = NAN;
        return PHYLONN_OK;
    }
    const size_t bytes = (size_t)count * sizeof *values;
    text_buffer path = {0};
    bool is_found = false;
    phylonn_status status = name_file(run, run->study, step, "gz", &path);
    if (status == PHYLONN_OK) status = read_values(run->ctx, path.data, values, bytes, &is_found);
    if (status == PHYLONN_OK && !is_found) status = compute(run, job, values);
    if (status == PHYLONN_OK && !is_found)
        status = write_values(run->ctx, path.data, values, bytes);
    text_release(&path);
    return status;
}

static phylonn_status make_dataset(study_run *run, const training_set *trees, bool has_statistics,
                                   const char *path)
{
    const phylonn_model *model = run->model;
    const phylonn_simulate_options source = {.size = sizeof source,
                                             .count = trees->count,
                                             .seed = run->options.seed,
                                             .age = PAPER_AGE,
                                             .prior = "paper",
                                             .ranges = trees->ranges,
                                             .tree = trees->tree};
    phylonn_dataset_options choice;
    phylonn_dataset_options_init(&choice, sizeof choice);
    choice.where = trees->where;
    choice.balance = trees->balance;
    choice.max_tips = trees->balance ? 1000 : 0;
    choice.statistics = has_statistics;
    phylonn_output *output;
    RETURN_IF_FAILED(phylonn_output_open(run->ctx, path, &output));
    phylonn_status status = phylonn_dataset_simulate(run->ctx, model, &source, &choice, output);
    /* Another shard may have made the same file meanwhile, and be reading it. */
    if (status == PHYLONN_OK && !os_file_facts(path).exists)
        status = phylonn_output_commit(run->ctx, output);
    phylonn_output_free(output);
    return status;
}

enum { WEIGHTS, CHECKPOINT, DATASET, FILES };

static phylonn_status train_and_save(study_run *run, const architecture *form,
                                     const text_buffer *paths, phylonn_estimator **out)
{
    phylonn_train_options options;
    phylonn_train_options_init(&options, sizeof options);
    options.architecture = form->name;
    options.preset = run->options.preset;
    options.seed = run->options.seed;
    options.checkpoint = paths[CHECKPOINT].data;
    options.resume = 1;
    options.scale_free = 1; /* the paper scales every tree to one age */
    RETURN_IF_FAILED(phylonn_train_dataset(run->ctx, paths[DATASET].data, &options, out));
    phylonn_output *output;
    RETURN_IF_FAILED(phylonn_output_open(run->ctx, paths[WEIGHTS].data, &output));
    RETURN_IF_FAILED(
        output_finish(run->ctx, phylonn_estimator_save(run->ctx, *out, output), output));
    os_file_remove(options.checkpoint);
    return PHYLONN_OK;
}

static phylonn_status find_network(study_run *run, const training_set *trees,
                                   const architecture *form, text_buffer *paths,
                                   phylonn_estimator **out)
{
    const bool has_statistics =
        design_encoders(&(network_design){.architecture = form}) & ENCODER_DNN;
    RETURN_IF_FAILED(name_file(run, trees->name, form->name, "safetensors", &paths[WEIGHTS]));
    RETURN_IF_FAILED(name_file(run, trees->name, form->name, "checkpoint", &paths[CHECKPOINT]));
    RETURN_IF_FAILED(name_file(run, trees->name, has_statistics ? "statistics" : "", "dataset",
                               &paths[DATASET]));
    if (os_file_facts(paths[WEIGHTS].data).exists)
        return phylonn_estimator_load(run->ctx, paths[WEIGHTS].data, out);
    if (!os_file_facts(paths[DATASET].data).exists)
        RETURN_IF_FAILED(make_dataset(run, trees, has_statistics, paths[DATASET].data));
    return train_and_save(run, form, paths, out);
}

phylonn_status cached_network(study_run *run, const training_set *trees,
                              const char *architecture_name, phylonn_estimator **out)
{
    *out = NULL;
    const architecture *form;
    RETURN_IF_FAILED(architecture_find(run->ctx, architecture_name, &form));
    text_buffer paths[FILES] = {0};
    phylonn_status status = find_network(run, trees, form, paths, out);
    for (int i = 0; i < FILES; i++) text_release(&paths[i]);
    if (status == PHYLONN_OK) return status;
    phylonn_estimator_free(*out);
    *out = NULL;
    return status;
}
