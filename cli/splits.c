/* The commands that compare and summarise trees. */
#include "commands.h"
#include "inputs.h"
#include "messages.h"

#include <stdlib.h>

typedef struct tree_list {
    phylonn_tree **trees;
    int64_t count, room;
} tree_list;

static void release_list(tree_list *list)
{
    for (int64_t i = 0; i < list->count; i++) phylonn_tree_free(list->trees[i]);
    free((void *)list->trees);
}

static bool append_tree(tree_list *list, phylonn_tree *tree)
{
    if (list->count == list->room) {
        const int64_t room = 2 * list->room + 1;
        void *larger = realloc((void *)list->trees, (size_t)room * sizeof(phylonn_tree *));
        if (!larger) return false;
        list->trees = (phylonn_tree **)larger;
        list->room = room;
    }
    list->trees[list->count++] = tree;
    return true;
}

/* Reads up to `most` reference trees. They lose the same tips as the sample does, but burn-in and
 * thinning are the sample's alone. */
static phylonn_status read_list(const arguments *args, const char *path, int64_t most,
                                tree_list *list, results *out)
{
    phylonn_select_options cuts = args->select;
    cuts.burnin = 0;
    cuts.thin = 1;
    phylonn_reader *reader;
    phylonn_status status = phylonn_reader_open(out->ctx, &path, 1, &reader);
    if (status == PHYLONN_OK) status = phylonn_reader_select(out->ctx, reader, &cuts);
    while (status == PHYLONN_OK && list->count < most) {
        phylonn_tree *tree;
        status = phylonn_reader_next(out->ctx, reader, &tree);
        if (!tree) break;
        if (append_tree(list, tree)) continue;
        phylonn_tree_free(tree);
        out->failure = "out of memory";
        status = PHYLONN_ERR_MEMORY;
    }
    phylonn_reader_free(reader);
    return status;
}

static int run_treedist(phylonn_context *ctx, arguments *args)
{
    if (args->file_count < 2) {
        say("name a reference and then the trees, as in: %s", treedist_command.example);
        return EXIT_USAGE;
    }
    results out;
    tree_list references = {0};
    phylonn_reader *reader = NULL;
    phylonn_status status = results_open(ctx, args->output, args->format, 0, show_columns, &out);
    out.quiet = args->quiet;
    if (status == PHYLONN_OK)
        status = read_list(args, args->files[0], INT64_MAX, &references, &out);
    args->files++;
    args->file_count--;
    if (status == PHYLONN_OK) status = open_trees(ctx, args, &reader);
    if (status == PHYLONN_OK)
        status = phylonn_treedist_stream(ctx, (const phylonn_tree *const *)references.trees,
                                         references.count, reader, results_write_trees, &out);
    phylonn_reader_free(reader);
    release_list(&references);
    return results_close(&out, status);
}

const command treedist_command = {
    .name = "treedist",
    .summary = "Measure the RF and KF distances of trees from one reference, or from one each",
    .operands = " REFERENCE TREES...",
    .options = treedist_command_options,
    .example = "phylonn treedist true.nwk samples.nwk",
    .shares_ranks = true,
    .keeps_journal = true,
    .run = run_treedist,
};

static phylonn_status summarise(arguments *args, results *out, results *splits)
{
    tree_list onto = {0};
    phylonn_reader *reader = NULL;
    phylonn_tree *tree = NULL;
    phylonn_table *rows = NULL;
    phylonn_status status = args->trees ? read_list(args, args->trees, 2, &onto, out) : PHYLONN_OK;
    if (onto.count > 1) {
        out->failure = "the file of --onto must hold one tree";
        status = PHYLONN_ERR_ARGUMENT;
    }
    args->consensus.onto = onto.count ? onto.trees[0] : NULL;
    if (status == PHYLONN_OK) status = open_trees(out->ctx, args, &reader);
    if (status == PHYLONN_OK)
        status = phylonn_consensus_stream(out->ctx, reader, &args->consensus, &tree,
                                          splits->output ? &rows : NULL);
    if (status == PHYLONN_OK) status = phylonn_tree_write(out->ctx, tree, out->output);
    if (status == PHYLONN_OK && rows) status = results_write(splits, rows);
    phylonn_table_free(rows);
    phylonn_tree_free(tree);
    phylonn_reader_free(reader);
    release_list(&onto);
    return status;
}

static int run_consensus(phylonn_context *ctx, arguments *args)
{
    if (results_share_output(args)) return EXIT_USAGE;
    results out, splits = {0};
    phylonn_status status = results_open(ctx, args->output, "table", 0, NULL, &out);
    if (status == PHYLONN_OK && args->second_table)
        status =
            results_open(ctx, args->second_table, args->format, PHYLONN_TSV, show_columns, &splits);
    if (status == PHYLONN_OK) status = summarise(args, &out, &splits);
    if (splits.failure) out.failure = splits.failure;
    return results_close(&out, results_close_second(&splits, &out, status));
}

const command consensus_command = {
    .name = "consensus",
    .summary = "Summarise a sample of trees as one, with supports and mean lengths",
    .takes_trees = true,
    .options = consensus_command_options,
    .example = "phylonn consensus run1.t run2.t --burnin 0.25 --splits splits.tsv",
    .writes_data = true,
    .run = run_consensus,
};
