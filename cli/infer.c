/* The commands `infer` and `distances`, which read one alignment. */
#include "commands.h"

static phylonn_status run_distances(session *s, arguments *args)
{
    RETURN_IF_FAILED(open_alignment(s, args->format));
    args->distance.network = s->sequence_network;
    return phylonn_distances_write(s->ctx, s->alignment, &args->distance, s->out.output);
}

static phylonn_status write_sample(void *user, const phylonn_tree *tree)
{
    results *samples = user;
    samples->trees++;
    return phylonn_tree_write(samples->ctx, tree, samples->output);
}

static phylonn_status run_infer(session *s, arguments *args)
{
    RETURN_IF_FAILED(open_alignment(s, args->format));
    if (args->second_table) RETURN_IF_FAILED(results_open_data(&s->second, args->second_table));
    args->infer.network = s->sequence_network;
    args->infer.samples_sink = args->second_table ? write_sample : NULL;
    args->infer.samples_user = &s->second;
    RETURN_IF_FAILED(phylonn_infer(s->ctx, s->alignment, &args->infer, &s->tree));
    if (args->second_table && !s->second.trees)
        return refuse_usage("there are no samples to write; ask for some with --samples");
    return phylonn_tree_write(s->ctx, s->tree, s->out.output);
}

const command distances_command = {
    .name = "distances",
    .summary = "Distances between aligned sequences, as a square PHYLIP matrix",
    .operands = " ALIGNMENT",
    .example = "phylonn distances genes.fasta -o genes.dist",
    .run = run_distances,
};

const command infer_command = {
    .name = "infer",
    .summary = "Infer a tree from an alignment, with supports and posterior samples",
    .operands = " ALIGNMENT",
    .example = "phylonn infer genes.fasta -o genes.nwk --samples-out samples.nwk",
    .writes_data = true,
    .has_fixed_seed = true,
    .run = run_infer,
};
