/* The command `date`, which writes dated trees and, if asked, a table of their rates. */
#include "commands.h"
#include "inputs.h"
#include "journal.h"

typedef struct date_results {
    results trees, rows; /* the second is {0} unless it was asked for */
} date_results;

static phylonn_status take_rows(void *user, const phylonn_table *rows)
{
    date_results *out = user;
    results_count_trees(&out->trees, rows);
    out->trees.usable_trees = out->trees.trees - out->trees.refused_trees;
    return out->rows.output ? results_write(&out->rows, rows) : PHYLONN_OK;
}

static int run_date(phylonn_context *ctx, arguments *args)
{
    if (results_share_output(args)) return EXIT_USAGE;
    date_results out = {0};
    phylonn_reader *reader = NULL;
    phylonn_status status = results_open(ctx, args->output, "table", 0, NULL, &out.trees);
    out.trees.quiet = args->quiet;
    out.trees.needs_usable_tree = !args->shard; /* an empty shard is still needed for merging */
    out.trees.hides_rows = true;
    if (status == PHYLONN_OK) status = mark_if_shard(ctx, args, out.trees.output);
    if (status == PHYLONN_OK && args->second_table)
        status = results_open_shard(ctx, args, args->second_table, args->format, PHYLONN_TSV,
                                    show_columns, &out.rows);
    if (status == PHYLONN_OK) status = open_trees(ctx, args, &reader);
    if (status == PHYLONN_OK)
        status = phylonn_date_stream(ctx, reader, &args->date, out.trees.output, take_rows, &out);
    phylonn_reader_free(reader);
    out.trees.failure = out.rows.failure;
    return results_close(&out.trees, results_close_second(&out.rows, &out.trees, status));
}

const command date_command = {
    .name = "date",
    .summary = "Root trees and date them by least squares, as Newick that `estimate` takes",
    .takes_trees = true,
    .options = date_command_options,
    .example = "phylonn date samples.nwk --age 35 --outgroup Hippopotamus -o dated.nwk",
    .writes_data = true,
    .shares_ranks = true,
    .keeps_journal = true,
    .run = run_date,
};
