/* From trees to tables. */
#include "glue.h"
#include "option_tables.h"

SEXP do_read_trees(session *s)
{
    open_trees(s);
    return read_to_end(s);
}

SEXP do_devices(session *s)
{
    check_status(s, phylonn_devices(s->ctx, &s->rows));
    return table_to_list(s->rows);
}

SEXP do_check(session *s)
{
    phylonn_check_options options;
    check_options(element(s->arguments, "options"), &options);
    check_status(s, phylonn_check_stream(s->ctx, open_trees(s), &options, gather_rows, s));
    return table_to_list(s->rows);
}

SEXP do_stats(session *s)
{
    phylonn_stats_options options;
    stats_options(element(s->arguments, "options"), &options);
    check_status(s, phylonn_stats_stream(s->ctx, open_trees(s), &options, gather_rows, s));
    return table_to_list(s->rows);
}

const phylonn_table *open_species(session *s)
{
    return table_from(s, element(s->arguments, "species"), &s->species);
}

SEXP do_loglik(session *s)
{
    phylonn_loglik_options options;
    loglik_options(element(s->arguments, "options"), &options);
    options.species_table = open_species(s);
    options.traits = open_traits(s);
    options.clade_species = open_clade_species(s);
    check_status(s, phylonn_loglik_stream(s->ctx, open_trees(s), &options, gather_rows, s));
    return table_to_list(s->rows);
}

void prepare_estimate(session *s, phylonn_estimate_options *options)
{
    estimate_options(element(s->arguments, "options"), options);
    options->species_table = open_species(s);
    options->network = open_network(s);
}

SEXP do_estimate(session *s)
{
    phylonn_estimate_options options;
    prepare_estimate(s, &options);
    options.samples_sink = options.samples ? gather_samples : NULL;
    options.samples_user = s;
    check_status(s, phylonn_estimate_stream(s->ctx, open_trees(s), &options, gather_rows, s));
    SEXP rows = PROTECT(table_to_list(s->rows));
    SEXP result = pair_of("rows", rows, "samples", PROTECT(table_to_list(s->samples)));
    UNPROTECT(2);
    return result;
}

SEXP do_evaluate(session *s)
{
    phylonn_estimate_options options;
    prepare_estimate(s, &options);
    const phylonn_table *truth = table_from(s, element(s->arguments, "truth"), &s->truth);
    options.figures_sink = open_figures(s);
    options.figures_user = s;
    check_status(s, phylonn_evaluate(s->ctx, open_trees(s), truth, &options, &s->rows));
    save_figures(s);
    return table_to_list(s->rows);
}
