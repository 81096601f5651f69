/* The commands that compare and summarise trees. */
#include "commands.h"

#include <stdlib.h>

/* Makes room for one more reference tree. */
static phylonn_status reserve_reference(session *s, int64_t *room)
{
    if (s->reference_count < *room) return PHYLONN_OK;
    *room = 2 * *room + 1;
    void *larger = realloc((void *)s->references, (size_t)*room * sizeof(phylonn_tree *));
    if (!larger) return out_of_memory();
    s->references = (phylonn_tree **)larger;
    return PHYLONN_OK;
}

/* Reads up to `most` reference trees. They lose the same tips as the sample does, but burn-in and
 * thinning are the sample's alone. */
static phylonn_status read_references(session *s, const char *path, int64_t most)
{
    phylonn_select_options cuts = s->args->select;
    cuts.burnin = 0;
    cuts.thin = 1;
    phylonn_reader *reader;
    phylonn_status status = phylonn_reader_open(s->ctx, &path, 1, &reader);
    if (status == PHYLONN_OK) status = phylonn_reader_select(s->ctx, reader, &cuts);
    for (int64_t room = 0; status == PHYLONN_OK && s->reference_count < most;) {
        phylonn_tree *tree = NULL;
        status = reserve_reference(s, &room);
        if (status == PHYLONN_OK) status = phylonn_reader_next(s->ctx, reader, &tree);
        if (!tree) break;
        s->references[s->reference_count++] = tree;
    }
    phylonn_reader_free(reader);
    return status;
}

static phylonn_status run_treedist(session *s, arguments *args)
{
    if (args->file_count < 2)
        return refuse_usage(
            "name a file of reference trees, and then the trees to compare, as in: %s",
            treedist_command.example);
    RETURN_IF_FAILED(open_results(s, show_columns));
    RETURN_IF_FAILED(read_references(s, args->files[0], INT64_MAX));
    args->files++;
    args->file_count--;
    RETURN_IF_FAILED(open_inputs(s));
    return phylonn_treedist_stream(s->ctx, (const phylonn_tree *const *)s->references,
                                   s->reference_count, s->reader, results_write_trees, &s->out);
}

const command treedist_command = {
    .name = "treedist",
    .summary = "Measure how much trees differ from a reference tree",
    .description =
        "This command measures how much each of the TREES differs from a reference tree with the "
        "same tips. The file REFERENCE holds one reference for all the trees, or one for each. "
        "Each tree gets a row with its Robinson-Foulds distance (rf), which counts the splits that "
        "only one of the two trees has. The weighted form of that distance, and the "
        "Kuhner-Felsenstein distance (kf), take branch lengths into account too.",
    .operands = " REFERENCE TREES...",
    .purpose = "Compare each tree of a sample with the true tree.",
    .example = "phylonn treedist true.nwk samples.nwk",
    .run = run_treedist,
};

static phylonn_status run_consensus(session *s, arguments *args)
{
    RETURN_IF_FAILED(results_open_data(&s->out, args->output));
    RETURN_IF_FAILED(open_second_table(s, args->format));
    if (args->trees) RETURN_IF_FAILED(read_references(s, args->trees, 2));
    if (s->reference_count > 1) return refuse_usage("the file of --onto must hold one tree");
    args->consensus.onto = s->reference_count ? s->references[0] : NULL;
    RETURN_IF_FAILED(open_inputs(s));
    RETURN_IF_FAILED(phylonn_consensus_stream(s->ctx, s->reader, &args->consensus, &s->tree,
                                              args->second_table ? &s->rows : NULL));
    RETURN_IF_FAILED(phylonn_tree_write(s->ctx, s->tree, s->out.output));
    return s->rows ? results_write(&s->second, s->rows) : PHYLONN_OK;
}

const command consensus_command = {
    .name = "consensus",
    .summary = "Summarise a sample of trees as one consensus tree, with supports",
    .description = "This command summarises a sample of trees that have the same tips. All the "
                   "files that you give are taken as one sample. By default it writes the "
                   "majority-rule consensus as Newick, with mean branch lengths. Each inner branch "
                   "is labelled with the share of the trees that have it.",
    .takes_trees = true,
    .purpose = "Summarise two runs of MrBayes, without the first quarter of each.",
    .example = "phylonn consensus run1.t run2.t --burnin 0.25 --splits splits.tsv",
    .second_purpose = "Put the supports of a sample on a tree that you already have.",
    .second_example = "phylonn consensus samples.nwk --onto best.nwk -o supported.nwk",
    .writes_data = true,
    .run = run_consensus,
};
