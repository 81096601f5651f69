/* The command `train-sequences`, which trains a network on alignments. */
#include "commands.h"
#include "evolve.h"
#include "messages.h"
#include "training_run.h"

static phylonn_status train(phylonn_context *ctx, arguments *args,
                            phylonn_sequence_network **network)
{
    phylonn_train_sequences_options options = args->train_sequences;
    phylonn_sequence_network *from = NULL;
    options.data = &args->evolve;
    options.checkpoint = args->train.checkpoint;
    options.resume = args->resume;
    phylonn_status status = training_seed(ctx, args, &options.seed);
    if (status == PHYLONN_OK && args->network)
        status = phylonn_sequence_network_load(ctx, args->network, &from);
    options.from = from;
    if (status == PHYLONN_OK) status = phylonn_train_sequences(ctx, &options, network);
    phylonn_sequence_network_free(from);
    return status;
}

static int train_to_file(phylonn_context *ctx, arguments *args)
{
    results summary, log = {0};
    phylonn_output *file = NULL;
    phylonn_sequence_network *network = NULL;
    phylonn_status status = results_open(ctx, NULL, args->format, 0, show_columns, &summary);
    /* Opened first, so that a bad path costs no training. */
    if (status == PHYLONN_OK) status = phylonn_output_open(ctx, args->output, &file);
    if (status == PHYLONN_OK && args->log)
        status = results_open(ctx, args->log, NULL, PHYLONN_TSV, show_columns, &log);
    if (status == PHYLONN_OK) status = train(ctx, args, &network);
    if (status == PHYLONN_OK) status = results_save_sequence_network(&summary, args, network, file);
    if (status == PHYLONN_OK && args->log) {
        phylonn_table *history;
        status = phylonn_sequence_network_history(ctx, network, &history);
        status = training_write_log(&log, status, history);
    }
    phylonn_sequence_network_free(network);
    phylonn_output_free(file);
    phylonn_output_free(log.output);
    return training_finish(&summary, args, status);
}

static int run_train_sequences(phylonn_context *ctx, arguments *args)
{
    if (!args->output || !(args->train_sequences.architecture || args->network)) {
        say("train-sequences needs --architecture or --from, and -o FILE; as in: %s",
            train_sequences_command.example);
        return EXIT_USAGE;
    }
    if (!read_alignment_sizes(args)) return EXIT_USAGE;
    return training_run(ctx, args, train_to_file);
}

const command train_sequences_command = {
    .name = "train-sequences",
    .summary = "Train a network that reads alignments, on simulated ones",
    .options = train_sequences_command_options,
    .example = "phylonn train-sequences --architecture evopf --taxa 10 --sites 100 --width 32 "
               "--pair-width 32 --outer-width 8 --depth 3 -o small.safetensors",
    .run = run_train_sequences,
};
