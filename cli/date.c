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
    .summary = "Root and date trees under a strict clock, so that `estimate` can use them",
    .description =
        "This command turns trees in substitutions per site into dated trees. It needs the age of "
        "the root, and an outgroup if you have one. It roots each tree, fits a strict molecular "
        "clock by least squares, and writes the result as Newick. If rates of substitution differ "
        "much among your clades, use a relaxed-clock program instead.",
    .takes_trees = true,
    .purpose =
        "Root trees on an outgroup, and date them so that the remaining clade has the age 35.",
    .example = "phylonn date samples.nwk --age 35 --outgroup Hippopotamus -o dated.nwk",
    .second_purpose = "Date a rooted tree, and record how far it departs from a clock.",
    .second_example = "phylonn date rooted.nwk --rooted --age 35 --table clock.tsv -o dated.nwk",
    .writes_data = true,
    .run = run_date,
};
