#include "figures.h"
#include "source.h"
#include "training_run.h"

static phylonn_status train(phylonn_context *ctx, arguments *args, phylonn_estimator **network)
{
    tree_source source = {0};
    phylonn_train_options *options = &args->train;
    options->count = args->count;
    options->resume = args->resume;
    options->scale_free = args->scale_free;
    phylonn_status status = source_open(ctx, args, &source);
    if (status == PHYLONN_OK) status = training_seed(ctx, args, &options->seed);
    if (status == PHYLONN_OK && source.model) {
        options->prior = args->prior;
        options->ranges = args->ranges;
        options->tree = args->tree;
        options->age = args->age;
        status = phylonn_train(ctx, source.model, options, network);
    } else if (status == PHYLONN_OK) {
        status = source.reader ? phylonn_train_trees(ctx, source.reader, source.truth,
                                                     &args->columns, options, network)
                               : phylonn_train_dataset(ctx, args->dataset_file, options, network);
    }
    source_release(&source);
    return status;
}

static phylonn_status write_log(results *log, const phylonn_estimator *network)
{
    phylonn_table *history;
    phylonn_status status = phylonn_estimator_history(log->ctx, network, &history);
    return training_write_log(log, status, history);
}

static phylonn_status write_figures(figure_folder *folder, const phylonn_estimator *network)
{
    phylonn_table *figures;
    phylonn_status status = phylonn_estimator_figures(folder->ctx, network, &figures);
    if (status == PHYLONN_OK) status = folder->sink(folder, figures);
    phylonn_table_free(figures);
    return status;
}

static int train_to_file(phylonn_context *ctx, arguments *args)
{
    results summary, log = {0};
    figure_folder figures = {0};
    phylonn_output *file = NULL;
    phylonn_estimator *network = NULL;
    phylonn_status status = results_open(ctx, NULL, args->format, 0, show_columns, &summary);
    /* Opened first, so that a bad path costs no training. */
    if (status == PHYLONN_OK) status = phylonn_output_open(ctx, args->output, &file);
    if (status == PHYLONN_OK && args->log)
        status = results_open(ctx, args->log, NULL, PHYLONN_TSV, show_columns, &log);
    if (status == PHYLONN_OK) status = figure_folder_open(ctx, args, &figures);
    if (status == PHYLONN_OK) status = train(ctx, args, &network);
    if (status == PHYLONN_OK) status = results_save_network(&summary, args, network, file);
    if (status == PHYLONN_OK && args->log) status = write_log(&log, network);
    if (status == PHYLONN_OK && figures.sink) status = write_figures(&figures, network);
    phylonn_estimator_free(network);
    phylonn_output_free(file);
    phylonn_output_free(log.output);
    return training_finish(&summary, args, status);
}

static int run_train(phylonn_context *ctx, arguments *args)
{
    const char *complaint = args->output ? source_complaint(args) : "needs -o FILE";
    if (complaint) {
        say("train %s; as in: %s", complaint, train_command.example);
        return EXIT_USAGE;
    }
    return training_run(ctx, args, train_to_file);
}

static const option_entry options[] = {
    OPTION("architecture", "A", VALUE_TEXT, train.architecture,
           "ltt (default), gnn, dnn, lstm, stack, bag-mean, -median, -min, -max,\n"
           "                        boost-ss, -bt, -ss-bt or -bt-ss"),
    OPTION("preset", "P", VALUE_TEXT, train.preset,
           "compact (default) or paper; it sets the defaults below"),
    OPTION("head", "H", VALUE_TEXT, train.head, "point, or posterior (default for ltt)"),
    OPTION("scale-free", NULL, VALUE_FLAG, scale_free,
           "answer at crown ages other than those trained on; your prior then\n"
           "                        scales with the tree: half the age, twice the rates"),
    OPTION("epochs", "E", VALUE_INTEGER, train.epochs, "passes over the trees, for each network"),
    OPTION("patience", "E", VALUE_INTEGER, train.patience,
           "stop after this many without a better validation loss; 0: never"),
    OPTION("resume", NULL, VALUE_FLAG, resume, "go on from the checkpoint, with the same options"),
    OPTION("checkpoint", "FILE", VALUE_TEXT, train.checkpoint,
           "kept until training ends (default: the output, plus .checkpoint)"),
    OPTION("log", "TABLE", VALUE_TEXT, log, "write the losses of each epoch here"),
    OPTION("batch", "N", VALUE_INTEGER, train.batch, "trees to a step"),
    OPTION("learning-rate", "X", VALUE_REAL, train.learning_rate, "at its peak"),
    OPTION("weight-decay", "X", VALUE_REAL, train.weight_decay, "of AdamW (0.01)"),
    OPTION("schedule", "S", VALUE_TEXT, train.schedule, "one-cycle, cosine or constant"),
    OPTION("width", "N", VALUE_INTEGER, train.width, "of every encoder"),
    OPTION("depth", "N", VALUE_INTEGER, train.depth, "layers in every encoder"),
    OPTION("gnn-width", "N", VALUE_INTEGER, train.gnn_width, "of its first level"),
    OPTION("gnn-depth", "N", VALUE_INTEGER, train.gnn_depth, "layers in each module, 1 to 6"),
    OPTION("dnn-width", "N", VALUE_INTEGER, train.dnn_width, "of its blocks; the last has half"),
    OPTION("dnn-depth", "N", VALUE_INTEGER, train.dnn_depth, "blocks"),
    OPTION("lstm-width", "N", VALUE_INTEGER, train.lstm_width, "of its state"),
    OPTION("lstm-depth", "N", VALUE_INTEGER, train.lstm_depth, "layers"),
    OPTION("readout-width", "N", VALUE_INTEGER, train.readout_width, "after the gnn or the lstm"),
    OPTION("dropout", "X", VALUE_REAL, train.dropout, "in all but ltt"),
    OPTION("pooling-ratio", "X", VALUE_REAL, train.pooling_ratio, "of DiffPool"),
    OPTION("link-weight", "X", VALUE_REAL, train.link_weight, "of DiffPool's link loss"),
    OPTION("entropy-weight", "X", VALUE_REAL, train.entropy_weight, "of its entropy loss"),
    OPTION("huber-delta", "X", VALUE_REAL, train.huber_delta, "of the point head's loss"),
    OPTION("components", "N", VALUE_INTEGER, train.components, "Gaussians in the posterior"),
    {0},
};

const command train_command = {
    .name = "train",
    .summary = "Train a network on simulated trees, ours or yours",
    .options = {source_options, options, figure_options},
    .example = "phylonn train --model ddd --range K=5:200:log -o small-clades.safetensors",
    .shares_ranks = true,
    .run = run_train,
};
