/* Train a network for a model that the library lacks, and measure its errors on fresh trees.
 *
 * The model is pure birth in which the rate is inherited with noise: each daughter's speciation
 * rate is its mother's times a log-normal factor. `lambda` is the rate at the crown, and `drift`
 * the standard deviation of the factor's logarithm.
 *
 *     cc own_model.c $(pkg-config --cflags --libs phylonn) -lm -o own_model
 *     ./own_model drift.safetensors [TREES]
 *     phylonn estimate simulated.nwk --network drift.safetensors
 */
#include <math.h>
#include <phylonn/phylonn.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_TIPS = 500, MAX_NODES = 2 * MAX_TIPS - 1 };

/* SplitMix64 (Steele, Lea and Flood 2014). */
static double uniform(uint64_t *state)
{
    uint64_t x = *state += 0x9E3779B97F4A7C15U;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9U;
    x = (x ^ x >> 27) * 0x94D049BB133111EBU;
    return ((double)((x ^ x >> 31) >> 12) + 0.5) * 0x1p-52;
}

static double normal(uint64_t *state)
{
    double radius = sqrt(-2 * log(uniform(state)));
    return radius * cos(6.283185307179586 * uniform(state));
}

static phylonn_status simulate(phylonn_context *ctx, void *user, const double *parameters,
                               double age, uint64_t seed, phylonn_tree **out)
{
    (void)user;
    int64_t parents[MAX_NODES] = {-1, 0, 0}, nodes = 3;
    double lengths[MAX_NODES] = {0}, ages[MAX_NODES] = {age}, rates[MAX_NODES] = {parameters[0]};
    for (int64_t node = 1; node < nodes; node++) {
        int64_t mother = parents[node];
        rates[node] = rates[mother] * exp(parameters[1] * normal(&seed));
        lengths[node] = fmin(ages[mother], -log(uniform(&seed)) / rates[node]);
        ages[node] = ages[mother] - lengths[node];
        if (ages[node] == 0) continue;
        if (nodes == MAX_NODES) return PHYLONN_ERR_LIMIT; /* other parameters are drawn */
        parents[nodes++] = node;
        parents[nodes++] = node;
    }
    return phylonn_tree_from_parents(ctx, nodes, parents, lengths, NULL, out);
}

static phylonn_status print_errors(phylonn_context *ctx, const phylonn_model *model,
                                   const phylonn_estimator *network)
{
    phylonn_simulate_options fresh;
    phylonn_simulate_options_init(&fresh, sizeof fresh);
    fresh.count = 1000;
    phylonn_estimate_options options;
    phylonn_estimate_options_init(&options, sizeof options);
    options.network = network;

    phylonn_dataset *trees = NULL;
    phylonn_reader *reader = NULL;
    phylonn_table *scores = NULL;
    phylonn_status status = phylonn_simulate(ctx, model, &fresh, &trees);
    if (status == PHYLONN_OK)
        status = phylonn_reader_open_trees(ctx, phylonn_dataset_trees(trees), fresh.count, &reader);
    if (status == PHYLONN_OK)
        status = phylonn_evaluate(ctx, reader, phylonn_dataset_truth(trees), &options, &scores);
    for (int64_t row = 0; row < phylonn_table_rows(scores); row++)
        printf("%-7s %-17s error %.3f, coverage %.2f\n",
               phylonn_table_text(scores, row, phylonn_table_find(scores, "parameter")),
               phylonn_table_text(scores, row, phylonn_table_find(scores, "group")),
               phylonn_table_real(scores, row, phylonn_table_find(scores, "mae")),
               phylonn_table_real(scores, row, phylonn_table_find(scores, "coverage")));
    phylonn_table_free(scores);
    phylonn_reader_free(reader);
    phylonn_dataset_free(trees);
    return status;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fprintf(stderr, "usage: %s OUTPUT [TREES]\n", argv[0]);
        return 2;
    }
    phylonn_model_options definition;
    phylonn_model_options_init(&definition, sizeof definition);
    definition.name = "drift";
    definition.ranges = "lambda=0.1:0.6:log,drift=0:0.6";
    definition.rates = "lambda";
    definition.max_tips = MAX_TIPS;
    definition.simulate = simulate;
    definition.thread_safe = 1;
    phylonn_train_options training;
    phylonn_train_options_init(&training, sizeof training);
    training.count = argc > 2 ? strtoll(argv[2], NULL, 10) : 200000;
    /* Nothing in this model depends on the unit of time, so one network can serve trees of any age.
     * The range of lambda is for age 10, and it halves when the age doubles. */
    training.scale_free = 1;

    phylonn_context *ctx = NULL;
    phylonn_model *model = NULL;
    phylonn_output *file = NULL;
    phylonn_estimator *network = NULL;
    phylonn_status status = phylonn_context_create(NULL, &ctx);
    if (status == PHYLONN_OK) status = phylonn_model_define(ctx, &definition, &model);
    if (status == PHYLONN_OK) status = phylonn_output_open(ctx, argv[1], &file);
    if (status == PHYLONN_OK) status = phylonn_train(ctx, model, &training, &network);
    if (status == PHYLONN_OK) status = phylonn_estimator_save(ctx, network, file);
    if (status == PHYLONN_OK) status = phylonn_output_commit(ctx, file);
    if (status == PHYLONN_OK) status = print_errors(ctx, model, network);
    if (status != PHYLONN_OK) fprintf(stderr, "%s\n", phylonn_last_error(ctx));

    phylonn_estimator_free(network);
    phylonn_output_free(file);
    phylonn_model_free(model);
    phylonn_context_free(ctx);
    return status == PHYLONN_OK ? 0 : 1;
}
