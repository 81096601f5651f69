/* The command `dataset`, which writes, describes or exports a dataset file. */
#include "commands.h"
#include "source.h"

static phylonn_status write_dataset(session *s, arguments *args)
{
    const char *misuse = source_misuse(args);
    const bool has_count = args->count != PHYLONN_PRESET;
    if (!misuse && has_count != source_simulates(args))
        misuse = "needs --count when it simulates trees, and does not take it otherwise";
    if (misuse) return refuse_usage("dataset %s; as in: %s", misuse, dataset_command.example);
    RETURN_IF_FAILED(phylonn_output_open(s->ctx, args->output, &s->out.output));
    if (args->rest) RETURN_IF_FAILED(phylonn_output_open(s->ctx, args->rest, &s->second.output));
    RETURN_IF_FAILED(source_open(s, args));
    phylonn_dataset_options *choice = &args->dataset;
    phylonn_output *file = s->out.output;
    choice->rest = s->second.output;
    if (args->dataset_file) return phylonn_dataset_select(s->ctx, args->dataset_file, choice, file);
    if (args->trees)
        return phylonn_dataset_import(s->ctx, s->reader, s->truth, &args->columns, choice, file);
    args->simulate.count = args->count;
    args->simulate.seed = arguments_seed(args);
    return phylonn_dataset_simulate(s->ctx, s->model, &args->simulate, choice, file);
}

static phylonn_status export_dataset(session *s, const arguments *args)
{
    RETURN_IF_FAILED(results_open(&s->out, args->truth, args->format, PHYLONN_TSV, show_columns));
    RETURN_IF_FAILED(results_open_data(&s->second, args->export_to));
    return phylonn_dataset_export(s->ctx, args->dataset_file, s->second.output,
                                  args->truth ? results_write : NULL, &s->out);
}

static phylonn_status describe_dataset(session *s, const char *path)
{
    RETURN_IF_FAILED(open_summary(s));
    RETURN_IF_FAILED(phylonn_dataset_describe(s->ctx, path, &s->rows));
    return results_write(&s->out, s->rows);
}

static phylonn_status run_dataset(session *s, arguments *args)
{
    const phylonn_dataset_options *choice = &args->dataset;
    const bool selects = choice->min_tips || choice->max_tips || choice->where || choice->balance ||
                         choice->split != 1 || args->rest;
    const bool makes = args->model || args->trees || choice->statistics || selects;
    if (args->file_count > (args->dataset_file ? 0 : 1))
        return refuse_usage("dataset takes one dataset file");
    if (args->file_count) args->dataset_file = args->files[0];
    const phylonn_simulate_options *trees = &args->simulate;
    if ((trees->at || trees->sampling > 0 || trees->representative) && !source_simulates(args))
        return refuse_usage(
            "dataset takes --at, --sampling and --representative only when it simulates");
    if (args->output && !args->export_to) return write_dataset(s, args);
    if (args->dataset_file && !makes && !args->output)
        return args->export_to ? export_dataset(s, args) : describe_dataset(s, args->dataset_file);
    return refuse_usage("dataset needs -o FILE to make or select trees; to describe or --export a "
                        "dataset, name only that file; as in: %s",
                        dataset_command.example);
}

const command dataset_command = {
    .name = "dataset",
    .summary = "Store trees for training, or filter, describe or export such a file",
    .description = "This command manages dataset files, which store trees with their true "
                   "parameters so that several networks can be trained on the same trees. With -o "
                   "it writes a dataset, from trees that it simulates, from your own trees, or "
                   "from another dataset. If you give only a DATASET, it checks and describes that "
                   "file. With --export it writes the file's trees as Newick.",
    .operands = " [DATASET]",
    .purpose = "Simulate 100,000 trees and store them.",
    .example = "phylonn dataset --model ddd --prior paper --count 100000 -o ddd.dataset",
    .second_purpose = "Set a tenth of a dataset aside for testing.",
    .second_example =
        "phylonn dataset ddd.dataset --split 0.9 -o train.dataset --rest test.dataset",
    .shares_ranks = true,
    .writes_data = true,
    .run = run_dataset,
};
