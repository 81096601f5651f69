/* The step cache: the values, datasets and networks that a study saves in its folder. */
#include "paper/run.h"
#include "run/output.h"

#include <stdio.h>
#include <zlib.h>

static void name_file(const study_run *run, const char *step, const char *part, const char *ending,
                      char path[STUDY_PATH_SIZE])
{
    (void)snprintf(path, STUDY_PATH_SIZE, "%s/%s-%s%s%s.%s", run->folder.data, run->model->name,
                   step, *part ? "-" : "", part, ending);
}

/* A step's file holds its values, and then their checksum. */
phylonn_status step_load(study_run *run, const char *step, double *values, int64_t count,
                         bool *is_due)
{
    *is_due = is_own_step(run);
    for (int64_t i = 0; !*is_due && i < count; i++) values[i] = NAN;
    if (!*is_due) return PHYLONN_OK;
    char path[STUDY_PATH_SIZE];
    name_file(run, run->study, step, "gz", path);
    text_buffer stored = {0};
    uint64_t checksum;
    const size_t bytes = (size_t)count * sizeof *values;
    const int64_t length = (int64_t)(bytes + sizeof checksum);
    const phylonn_status status = input_read_all(run->ctx, path, false, length, &stored);
    if (status == PHYLONN_OK && stored.length == length) {
        memcpy(&checksum, stored.data + bytes, sizeof checksum);
        memcpy(values, stored.data, bytes);
        *is_due = checksum != crc32_z(0, (const Bytef *)values, bytes);
    }
    text_release(&stored);
    input_allow_replacing(run->ctx, path); /* A damaged step is done again. */
    return is_input_fault(status) ? PHYLONN_OK : status;
}

phylonn_status step_save(const study_run *run, const char *step, const double *values,
                         int64_t count)
{
    char path[STUDY_PATH_SIZE];
    name_file(run, run->study, step, "gz", path);
    const size_t bytes = (size_t)count * sizeof *values;
    const uint64_t checksum = crc32_z(0, (const Bytef *)values, bytes);
    phylonn_output *output;
    RETURN_IF_FAILED(phylonn_output_open(run->ctx, path, &output));
    phylonn_status status = phylonn_output_write(run->ctx, output, values, bytes);
    if (status == PHYLONN_OK)
        status = phylonn_output_write(run->ctx, output, &checksum, sizeof checksum);
    return output_finish(run->ctx, status, output);
}

static phylonn_status make_dataset(study_run *run, const training_set *trees, bool has_statistics,
                                   const char *path)
{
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
    phylonn_status status =
        phylonn_dataset_simulate(run->ctx, run->model, &source, &choice, output);
    /* Another shard may have made the same file meanwhile, and be reading it. */
    if (status == PHYLONN_OK && !os_file_facts(path).exists)
        status = phylonn_output_commit(run->ctx, output);
    phylonn_output_free(output);
    return status;
}

/* Trains a network, on the trees' dataset in the cache, and saves it at `path`. */
static phylonn_status train_and_save(study_run *run, const training_set *trees,
                                     const architecture *form, const char *path,
                                     phylonn_estimator **out)
{
    const bool has_statistics =
        design_encoders(&(network_design){.architecture = form}) & ENCODER_DNN;
    char dataset[STUDY_PATH_SIZE], checkpoint[STUDY_PATH_SIZE];
    name_file(run, trees->name, has_statistics ? "statistics" : "", "dataset", dataset);
    name_file(run, trees->name, form->name, "checkpoint", checkpoint);
    if (!os_file_facts(dataset).exists)
        RETURN_IF_FAILED(make_dataset(run, trees, has_statistics, dataset));
    phylonn_train_options options;
    phylonn_train_options_init(&options, sizeof options);
    options.architecture = form->name;
    options.preset = run->options.preset;
    options.seed = run->options.seed;
    options.checkpoint = checkpoint;
    options.resume = 1;
    options.scale_free = 1; /* the paper scales every tree to one age */
    RETURN_IF_FAILED(phylonn_train_dataset(run->ctx, dataset, &options, out));
    phylonn_output *output;
    RETURN_IF_FAILED(phylonn_output_open(run->ctx, path, &output));
    RETURN_IF_FAILED(
        output_finish(run->ctx, phylonn_estimator_save(run->ctx, *out, output), output));
    os_file_remove(checkpoint);
    return PHYLONN_OK;
}

phylonn_status cached_network(study_run *run, const training_set *trees,
                              const char *architecture_name, phylonn_estimator **out)
{
    *out = NULL;
    const architecture *form;
    RETURN_IF_FAILED(architecture_find(run->ctx, architecture_name, &form));
    char path[STUDY_PATH_SIZE];
    name_file(run, trees->name, form->name, "safetensors", path);
    if (os_file_facts(path).exists) return phylonn_estimator_load(run->ctx, path, out);
    return estimator_deliver(train_and_save(run, trees, form, path, out), out);
}
