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
    .summary = "Estimate the distance between each pair of aligned sequences",
    .description = "This command estimates the number of substitutions per site between each pair "
                   "of sequences. It needs one alignment of protein or DNA. It writes a square "
                   "matrix in PHYLIP format, which other programs can build a tree from.",
    .operands = " ALIGNMENT",
    .purpose = "Estimate distances under the default model.",
    .example = "phylonn distances genes.fasta -o genes.dist",
    .second_purpose = "Use the model WAG, with the same rate at all sites.",
    .second_example = "phylonn distances genes.fasta --model wag --alpha inf -o genes.dist",
    .run = run_distances,
};

const command infer_command = {
    .name = "infer",
    .summary = "Infer a tree from an alignment, with a support for each branch",
    .description =
        "This command infers a tree from one alignment of protein or DNA, in a format such as "
        "FASTA, PHYLIP or NEXUS. It writes an unrooted tree as Newick, with branch lengths in "
        "substitutions per site. By default each inner branch is labelled with its support, which "
        "is the estimated probability that the true tree has it. To go on to rates, pass the tree "
        "or the sampled trees to `phylonn date`.",
    .operands = " ALIGNMENT",
    .purpose = "Infer a tree, and keep the sampled trees that its supports come from.",
    .example = "phylonn infer genes.fasta -o genes.nwk --samples-out samples.nwk",
    .second_purpose = "Build a neighbour-joining tree, with 100 bootstrap replicates.",
    .second_example = "phylonn infer genes.fasta --method nj --samples 100 -o nj.nwk",
    .writes_data = true,
    .has_fixed_seed = true,
    .run = run_infer,
};
