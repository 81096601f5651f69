/* bench_estimates: the seconds that one call takes to estimate 10,000 trees in memory. */
#include "clock.h"

#include <phylonn/phylonn.h>
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    phylonn_simulate_options source;
    phylonn_estimate_options options;
    phylonn_simulate_options_init(&source, sizeof source);
    phylonn_estimate_options_init(&options, sizeof options);
    source.count = 10000;
    source.prior = "paper";
    options.method = "nn";
    phylonn_context *ctx = NULL;
    phylonn_model *model = NULL;
    phylonn_dataset *trees = NULL;
    phylonn_table *rows = NULL;
    phylonn_status status = phylonn_context_create(NULL, &ctx);
    if (status == PHYLONN_OK) status = phylonn_model_create(ctx, "ddd", NULL, &model);
    if (status == PHYLONN_OK) status = phylonn_simulate(ctx, model, &source, &trees);
    double start = seconds_now();
    if (status == PHYLONN_OK)
        status = phylonn_estimate(ctx, phylonn_dataset_trees(trees), source.count, &options, &rows);
    if (status == PHYLONN_OK)
        printf("%f\n", seconds_now() - start);
    else
        fprintf(stderr, "%s\n", phylonn_last_error(ctx));
    phylonn_table_free(rows);
    phylonn_dataset_free(trees);
    phylonn_model_free(model);
    phylonn_context_free(ctx);
    return status == PHYLONN_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
