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
    .summary = "Train your own network to infer trees from alignments",
    .description = "This command trains a neural network to infer trees or distances from "
                   "alignments. You do not need it to use `phylonn infer`, which has a trained "
                   "network built in. It simulates its own alignments, so it needs only a design "
                   "from --architecture, or an existing network from --from. The network is saved "
                   "in a file, which you can use with `phylonn infer --network`.",
    .purpose = "Train a network that gives distances, on small alignments.",
    .example = "phylonn train-sequences --architecture phyloformer --taxa 10 --sites 100 -o "
               "small.safetensors",
    .second_purpose = "Train it further on longer alignments.",
    .second_example = "phylonn train-sequences --from small.safetensors --taxa 10 --sites 600 -o "
                      "long.safetensors",
    .run = run_train_sequences,
    .conclude = training_conclude,
};
