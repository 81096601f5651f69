/* Comparing models, resampling, and the paper's studies. */
#include "glue.h"
#include "option_tables.h"

static void prepare_comparison(session *s, phylonn_compare_options *options)
{
    compare_options(element(s->arguments, "options"), options);
    options->species_table = open_species(s);
}

SEXP do_compare(session *s)
{
    phylonn_compare_options options;
    prepare_comparison(s, &options);
    check_status(s, phylonn_compare_stream(s->ctx, open_trees(s), &options, gather_rows, s));
    return table_to_list(s->rows);
}

SEXP do_report(session *s)
{
    phylonn_compare_options options;
    prepare_comparison(s, &options);
    options.traits = open_traits(s);
    options.clade_species = open_clade_species(s);
    phylonn_table_sink figures = open_figures(s);
    const char *path = path_of(element(s->arguments, "path"), 0);
    check_status(s, phylonn_output_open(s->ctx, path, &s->output));
    check_status(
        s, phylonn_report(s->ctx, open_trees(s), &options, s->output, gather_rows, s, figures, s));
    check_status(s, phylonn_output_commit(s->ctx, s->output));
    save_figures(s);
    return table_to_list(s->rows);
}

SEXP do_bootstrap(session *s)
{
    phylonn_estimate_options estimator;
    prepare_estimate(s, &estimator);
    open_figures(s);
    estimator.figures_sink = gather_figures; /* the result holds them, with or without a folder */
    estimator.figures_user = s;
    phylonn_bootstrap_options options;
    bootstrap_options(element(s->arguments, "resampling"), &options);
    options.estimate = &estimator;
    options.simulator = Rf_isNull(element(s->arguments, "simulator")) ? NULL : open_model(s);
    options.replicates_sink = gather_samples;
    options.replicates_user = s;
    check_status(s, phylonn_bootstrap_stream(s->ctx, open_trees(s), &options, gather_rows, s));
    save_figures(s);
    SEXP list = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"rows", "replicates", "figures", ""}));
    SET_VECTOR_ELT(list, 0, table_to_list(s->rows));
    SET_VECTOR_ELT(list, 1, table_to_list(s->samples));
    SET_VECTOR_ELT(list, 2, table_to_list(s->figures));
    UNPROTECT(1);
    return list;
}

SEXP do_lrtest(session *s)
{
    phylonn_lrtest_options options;
    lrtest_options(element(s->arguments, "options"), &options);
    options.species_table = open_species(s);
    options.replicates_sink = gather_samples;
    options.replicates_user = s;
    check_status(s, phylonn_lrtest_stream(s->ctx, open_trees(s), &options, gather_rows, s));
    SEXP rows = PROTECT(table_to_list(s->rows));
    SEXP result = pair_of("rows", rows, "replicates", PROTECT(table_to_list(s->samples)));
    UNPROTECT(2);
    return result;
}

SEXP do_reproduce(session *s)
{
    SEXP trees = element(s->arguments, "trees");
    phylonn_reproduce_options options;
    reproduce_options(element(s->arguments, "options"), &options);
    options.folder = path_of(element(s->arguments, "folder"), 0);
    options.trees = Rf_isNull(trees) ? NULL : path_of(trees, 0);
    const char *study = text_of(element(s->arguments, "study"), "study");
    check_status(s, phylonn_reproduce(s->ctx, study, &options, &s->rows));
    return table_to_list(s->rows);
}
