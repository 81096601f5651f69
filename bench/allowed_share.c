/* Prints the share of a model's prior whose trees have a size that `simulate` accepts:
 * bench_allowed_share MODEL SAMPLING */
#include "diversification/models/sampler.h"

#include <stdio.h>
#include <stdlib.h>

enum { TREES = 2000 };

static phylonn_status count_draws(phylonn_context *ctx, const phylonn_model *model, double sampling,
                                  simulation *run, int64_t *draws)
{
    phylonn_simulate_options options;
    phylonn_simulate_options_init(&options, sizeof options);
    options.sampling = sampling;
    tree_sampler sampler;
    RETURN_IF_FAILED(sampler_configure(ctx, model, &options, &sampler));
    for (int64_t index = 0; index < TREES; index++) {
        double unit[MAX_PARAMETERS];
        RETURN_IF_FAILED(sampler_draw(ctx, &sampler, index, run, unit));
        *draws += run->draws;
    }
    return PHYLONN_OK;
}

int main(int argc, char **argv)
{
    phylonn_context *ctx;
    if (argc != 3 || phylonn_context_create(NULL, &ctx) != PHYLONN_OK) return 2;
    phylonn_model *model;
    simulation run = {0};
    int64_t draws = 0;
    phylonn_status status = phylonn_model_create(ctx, argv[1], NULL, &model);
    if (status == PHYLONN_OK) status = count_draws(ctx, model, strtod(argv[2], NULL), &run, &draws);
    if (status == PHYLONN_OK)
        printf("%g\n", TREES / (double)draws);
    else
        (void)fprintf(stderr, "%s\n", phylonn_last_error(ctx));
    simulation_release(&run);
    phylonn_model_free(model);
    phylonn_context_free(ctx);
    return status != PHYLONN_OK;
}
