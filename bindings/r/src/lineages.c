/* Rates that differ between lineages. Each call gathers every table that the option `rows` offers.
 */
#include "glue.h"
#include "option_tables.h"

const phylonn_table *open_traits(session *s)
{
    SEXP given = element(s->arguments, "traits");
    if (!Rf_isString(given)) return table_from(s, given, &s->traits);
    check_status(s, phylonn_table_read_traits(s->ctx, path_of(given, 0), &s->traits));
    return s->traits;
}

const phylonn_table *open_clade_species(session *s)
{
    return table_from(s, element(s->arguments, "clade_species"), &s->clade_species);
}

static phylonn_status gather_table(void *user, const phylonn_table *rows)
{
    gathered_table *table = user;
    return phylonn_table_append(table->ctx, &table->rows, rows);
}

/* The sink for the table that `rows` chose, which has a sink of its own too. */
static phylonn_status skip_rows(void *user, const phylonn_table *rows)
{
    (void)user;
    (void)rows;
    return PHYLONN_OK;
}

/* Returns the place in the session for one table, which is the first argument of gather_table(). */
static gathered_table *open_table(session *s, int index)
{
    s->tables[index].ctx = s->ctx;
    return &s->tables[index];
}

/* Returns the gathered tables in a list. Their names end with "". */
static SEXP tables_to_list(session *s, const char **names)
{
    SEXP list = PROTECT(Rf_mkNamed(VECSXP, names));
    for (R_xlen_t i = 0; i < Rf_xlength(list); i++)
        SET_VECTOR_ELT(list, i, table_to_list(s->tables[i].rows));
    UNPROTECT(1);
    return list;
}

/* Returns whether any tree was analysed. If none was, the file `tree_out` stays as it is. */
static bool has_branch(const phylonn_table *branches)
{
    const int64_t column = phylonn_table_find(branches, "branch");
    for (int64_t row = 0; row < phylonn_table_rows(branches); row++)
        if (phylonn_table_text(branches, row, column)) return true;
    return false;
}

SEXP do_shifts(session *s)
{
    phylonn_shifts_options options;
    shifts_options(element(s->arguments, "options"), &options);
    options.species_table = open_species(s);
    options.clade_species = open_clade_species(s);
    options.shifts_sink = options.tips_sink = gather_table;
    options.branches_sink = options.models_sink = gather_table;
    options.shifts_user = open_table(s, 0);
    options.tips_user = open_table(s, 1);
    options.branches_user = open_table(s, 2);
    options.models_user = open_table(s, 3);
    if (!Rf_isNull(element(s->arguments, "path"))) options.tree_out = file_output(s);
    check_status(s, phylonn_shifts_stream(s->ctx, open_trees(s), &options, skip_rows, NULL));
    if (options.tree_out && has_branch(s->tables[2].rows))
        check_status(s, phylonn_output_commit(s->ctx, options.tree_out));
    return tables_to_list(s, (const char *[]){"shifts", "tips", "branches", "models", ""});
}

SEXP do_traits(session *s)
{
    phylonn_traits_options options;
    traits_options(element(s->arguments, "options"), &options);
    options.traits = open_traits(s);
    options.species_table = open_species(s);
    options.clade_species = open_clade_species(s);
    options.states_sink = options.nodes_sink = gather_table;
    options.states_user = open_table(s, 0);
    options.nodes_user = open_table(s, 1);
    check_status(s, phylonn_traits_stream(s->ctx, open_trees(s), &options, skip_rows, NULL));
    return tables_to_list(s, (const char *[]){"states", "nodes", ""});
}
