/* The command `train-sequences`, which trains a network on alignments. */
#include "commands.h"
#include "training_run.h"

static phylonn_status run_train_sequences(session *s, arguments *args)
{
    phylonn_train_sequences_options *options = &args->train_sequences;
    if (!args->output || !(options->architecture || args->network))
        return refuse_usage(
            "train-sequences needs --architecture or --from, and -o FILE; as in: %s",
            train_sequences_command.example);
    RETURN_IF_FAILED(read_alignment_sizes(args));
    RETURN_IF_FAILED(training_open(s, args));
    RETURN_IF_FAILED(training_seed(s->ctx, args, &options->seed));
    if (args->network)
        RETURN_IF_FAILED(
            phylonn_sequence_network_load(s->ctx, args->network, &s->sequence_network));
    options->data = &args->evolve;
    options->from = s->sequence_network;
    RETURN_IF_FAILED(phylonn_train_sequences(s->ctx, options, &s->new_sequence_network));
    return training_save(s);
}

const command train_sequences_command = {
    .name = "train-sequences",
    .summary = "Train a network that reads alignments, on simulated ones",
    .example = "phylonn train-sequences --architecture evopf --taxa 10 --sites 100 --width 32 "
               "--pair-width 32 --outer-width 8 --depth 3 -o small.safetensors",
    .run = run_train_sequences,
    .conclude = training_conclude,
};
