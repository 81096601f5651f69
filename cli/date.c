/* The command `date`, which writes dated trees and, if asked, a table of their rates. */
#include "commands.h"

static phylonn_status take_rows(void *user, const phylonn_table *rows)
{
    session *s = user;
    results_count_trees(&s->out, rows);
    s->out.usable_trees = s->out.trees - s->out.refused_trees;
    return s->second.output ? results_write(&s->second, rows) : PHYLONN_OK;
}

static phylonn_status run_date(session *s, arguments *args)
{
    s->out.needs_usable_tree = !args->shard; /* an empty shard is still needed for merging */
    RETURN_IF_FAILED(results_open_data(&s->out, args->output));
    RETURN_IF_FAILED(open_second_table(s, args->format));
    RETURN_IF_FAILED(open_inputs(s));
    return phylonn_date_stream(s->ctx, s->reader, &args->date, s->out.output, take_rows, s);
}

const command date_command = {
    .name = "date",
    .summary = "Root trees and date them by least squares, as Newick that `estimate` takes",
    .takes_trees = true,
    .example = "phylonn date samples.nwk --age 35 --outgroup Hippopotamus -o dated.nwk",
    .writes_data = true,
    .run = run_date,
};
