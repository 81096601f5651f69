/* Comparing, summarising and dating trees. */
#include "glue.h"
#include "option_tables.h"

SEXP do_treedist(session *s)
{
    open_references(s, "reference");
    check_status(s, phylonn_treedist_stream(s->ctx, (const phylonn_tree *const *)s->references,
                                            s->reference_count, open_trees(s), gather_rows, s));
    return table_to_list(s->rows);
}

SEXP do_consensus(session *s)
{
    phylonn_consensus_options options;
    consensus_options(element(s->arguments, "options"), &options);
    options.onto = open_reference(s, "onto");
    check_status(s, phylonn_consensus_stream(s->ctx, open_trees(s), &options, &s->tree, &s->rows));
    SEXP tree = PROTECT(tree_to_phylo(s->tree));
    SEXP result = pair_of("tree", tree, "splits", PROTECT(table_to_list(s->rows)));
    UNPROTECT(2);
    return result;
}

SEXP do_date(session *s)
{
    phylonn_date_options options;
    date_options(element(s->arguments, "options"), &options);
    phylonn_reader *reader = open_trees(s);
    check_status(s,
                 phylonn_date_stream(s->ctx, reader, &options, memory_output(s), gather_rows, s));
    SEXP trees = PROTECT(read_written_trees(s));
    SEXP result = pair_of("trees", trees, "rows", PROTECT(table_to_list(s->rows)));
    UNPROTECT(2);
    return result;
}
