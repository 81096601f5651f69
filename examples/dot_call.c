/* Call the installed library from R with .Call alone. dot_call.R builds and uses this. */
#define R_NO_REMAP
#include <Rinternals.h>
#include <phylonn/phylonn.h>
#include <stdio.h>

SEXP birth_death_rates(SEXP ages);

/* lambda and mu from branching times. An R error jumps over any clean-up, so R allocates first, and
 * the error comes last. */
SEXP birth_death_rates(SEXP ages)
{
    if (!Rf_isReal(ages)) Rf_error("the branching times must be numbers");
    SEXP rates = PROTECT(Rf_allocVector(REALSXP, 2));
    const double *times = REAL(ages);
    phylonn_estimate_options options;
    phylonn_estimate_options_init(&options, sizeof options);
    options.model = "bd";

    phylonn_context *ctx = NULL;
    phylonn_tree *tree = NULL;
    phylonn_table *rows = NULL;
    phylonn_status status = phylonn_context_create(NULL, &ctx);
    if (status == PHYLONN_OK) status = phylonn_tree_from_times(ctx, Rf_xlength(ages), times, &tree);
    const phylonn_tree *trees[] = {tree};
    if (status == PHYLONN_OK) status = phylonn_estimate(ctx, trees, 1, &options, &rows);
    for (int row = 0; row < 2; row++)
        REAL(rates)[row] = phylonn_table_real(rows, row, phylonn_table_find(rows, "estimate"));
    char message[256];
    snprintf(message, sizeof message, "%s", phylonn_last_error(ctx));
    phylonn_table_free(rows);
    phylonn_tree_free(tree);
    phylonn_context_free(ctx);

    if (status != PHYLONN_OK) Rf_error("%s", message);
    UNPROTECT(1);
    return rates;
}
