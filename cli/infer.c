/* The commands `infer` and `distances`, which read one alignment. */
#include "commands.h"
#include "messages.h"
#include "results.h"

typedef struct sequence_inputs {
    phylonn_alignment *alignment;
    phylonn_sequence_network *network;
    phylonn_output *samples;
    bool has_sample;
    results out;
} sequence_inputs;

static phylonn_status open_inputs(phylonn_context *ctx, const arguments *args, sequence_inputs *in)
{
    *in = (sequence_inputs){0};
    phylonn_status status =
        results_open(ctx, args->output, args->format, 0, show_columns, &in->out);
    if (status == PHYLONN_OK)
        status = phylonn_alignment_read_with(ctx, args->files[0], &args->alignment, &in->alignment);
    if (status == PHYLONN_OK && args->network)
        status = phylonn_sequence_network_load(ctx, args->network, &in->network);
    if (status == PHYLONN_OK && args->second_table)
        status = open_destination(ctx, args->second_table, &in->samples);
    return status;
}

static int close_inputs(sequence_inputs *in, phylonn_status status)
{
    if (status == PHYLONN_OK && in->samples)
        status = phylonn_output_commit(in->out.ctx, in->samples);
    phylonn_output_free(in->samples);
    phylonn_sequence_network_free(in->network);
    phylonn_alignment_free(in->alignment);
    return results_close(&in->out, status);
}

static bool names_one_alignment(const arguments *args, const command *chosen)
{
    if (args->file_count != 1) say("name one alignment, as in: %s", chosen->example);
    return args->file_count == 1;
}

static int run_distances(phylonn_context *ctx, arguments *args)
{
    if (!names_one_alignment(args, &distances_command)) return EXIT_USAGE;
    sequence_inputs in;
    phylonn_status status = open_inputs(ctx, args, &in);
    args->distance.network = in.network;
    if (status == PHYLONN_OK)
        status = phylonn_distances_write(ctx, in.alignment, &args->distance, in.out.output);
    return close_inputs(&in, status);
}

static phylonn_status write_sample(void *user, const phylonn_tree *tree)
{
    sequence_inputs *in = user;
    in->has_sample = true;
    return phylonn_tree_write(in->out.ctx, tree, in->samples);
}

static int run_infer(phylonn_context *ctx, arguments *args)
{
    if (!names_one_alignment(args, &infer_command) || results_share_output(args)) return EXIT_USAGE;
    sequence_inputs in;
    phylonn_tree *best = NULL;
    phylonn_status status = open_inputs(ctx, args, &in);
    if (args->has_seed) args->infer.seed = args->seed;
    args->infer.network = in.network;
    args->infer.samples_sink = in.samples ? write_sample : NULL;
    args->infer.samples_user = &in;
    if (status == PHYLONN_OK) status = phylonn_infer(ctx, in.alignment, &args->infer, &best);
    if (status == PHYLONN_OK && in.samples && !in.has_sample) {
        in.out.failure = "there are no samples to write; ask for some with --samples";
        status = PHYLONN_ERR_ARGUMENT;
    }
    if (status == PHYLONN_OK) status = phylonn_tree_write(ctx, best, in.out.output);
    phylonn_tree_free(best);
    return close_inputs(&in, status);
}

const command distances_command = {
    .name = "distances",
    .summary = "Distances between aligned sequences, as a square PHYLIP matrix",
    .operands = " ALIGNMENT",
    .options = distances_command_options,
    .example = "phylonn distances genes.fasta -o genes.dist",
    .run = run_distances,
};

const command infer_command = {
    .name = "infer",
    .summary = "Infer a tree from an alignment, with supports and posterior samples",
    .operands = " ALIGNMENT",
    .options = infer_command_options,
    .example = "phylonn infer genes.fasta -o genes.nwk --samples-out samples.nwk",
    .writes_data = true,
    .shares_ranks = true,
    .keeps_journal = true,
    .has_fixed_seed = true,
    .run = run_infer,
};
