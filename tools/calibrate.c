/* Finds the null distributions of the checks of fit, and writes them as a weight file:
 *
 *     calibrate FILE TREES
 *
 * TREES is the number that is simulated for each model and each setting of `recent`. The result
 * holds only for the networks that are bundled, so scripts/train-bundled runs this after them. */
#include "analysis/estimate/checks.h"
#include "analysis/replicates.h"
#include "math/numeric.h"
#include "nn/losses.h"
#include "nn/recipe.h"

#include <stdio.h>
#include <stdlib.h>

enum { SHAPE_DRAWS = 40000, SEED = 1 };

/* A model with shapes of its own is slow to simulate, so it gets fewer trees by this factor. */
enum { SLOW_FACTOR = 3 };

/* Each tree has a case of timing and one of shape. One that is not used has a statistic of NaN. */
enum { CASES_PER_TREE = 2 };

static phylonn_status tabulate_size(phylonn_context *ctx, void *nulls, UNUSED int64_t worker,
                                    int64_t row)
{
    double *statistics = mem_alloc(ctx, 2 * (int64_t)SHAPE_DRAWS, sizeof *statistics);
    if (!statistics) return PHYLONN_ERR_MEMORY;
    const int64_t tips = null_size((int)row);
    random_stream random = random_open(SEED, RANDOM_RANKED_TREES, (uint64_t)tips);
    shape_scratch scratch = {0};
    phylonn_status status = PHYLONN_OK;
    for (int i = 0; status == PHYLONN_OK && i < SHAPE_DRAWS; i++)
        status = draw_shape_statistic(ctx, tips, &random, &scratch, &statistics[i]);
    if (status == PHYLONN_OK) sort_descending(statistics, statistics + SHAPE_DRAWS, SHAPE_DRAWS);
    for (int column = 0; status == PHYLONN_OK && column < NULL_LEVELS; column++)
        ((check_nulls *)nulls)->shape[row][column] =
            (float)descending_quantile(statistics, SHAPE_DRAWS, 1 - null_level(column));
    shape_scratch_release(&scratch);
    mem_free(statistics);
    return status;
}

static phylonn_status tabulate_shapes(phylonn_context *ctx, check_nulls *nulls)
{
    thread_team *team;
    RETURN_IF_FAILED(team_start(ctx, NULL_SIZES, &team));
    const phylonn_status status = team_for(team, NULL_SIZES, tabulate_size, nulls);
    team_stop(team);
    return status;
}

typedef struct calibration {
    check_nulls *nulls;
    estimate_plan plan; /* It has the model and the setting in hand. */
    null_case *cases;
    int64_t count; /* The cases of the models and settings that are done. */
} calibration;

static phylonn_status describe_tree(phylonn_context *ctx, const estimate_plan *plan,
                                    const clade_data *clade, fit_workspace *fits,
                                    clade_checks *checks, null_case *cases)
{
    const network_guess *guess;
    RETURN_IF_FAILED(checks_begin_batch(ctx, plan, clade, 1, fits));
    RETURN_IF_FAILED(classify_in_batch(ctx, plan, 0, fits, checks));
    RETURN_IF_FAILED(find_checking_guess(ctx, plan, 0, clade, -1, fits, checks, &guess));
    if (!guess) return PHYLONN_OK;
    const int place = plan->models[0].class_place;
    const timing_score score =
        score_timing(plan->checks.classifier->head.model, &checks->classes, place, plan->recent);
    cases[0] = timing_case(place, plan->recent, clade, guess, score.value);
    if (!plan->models[0].model->type->shape_informs) return PHYLONN_OK;
    RETURN_IF_FAILED(check_shape(ctx, plan, clade, fits, checks));
    cases[1] = shape_case(cases[0], checks->shape.statistic);
    return PHYLONN_OK;
}

static phylonn_status visit_tree(phylonn_context *ctx, void *shared, fit_workspace *fits,
                                 const replicate *drawn)
{
    const calibration *run = shared;
    null_case *cases = run->cases + run->count + CASES_PER_TREE * drawn->index;
    cases[0].statistic = cases[1].statistic = NAN;
    clade_checks checks = {0};
    const phylonn_status status =
        describe_tree(ctx, &run->plan, &drawn->clade, fits, &checks, cases);
    mem_free(checks.models);
    return status;
}

static phylonn_status add_cases(phylonn_context *ctx, int64_t trees, calibration *run)
{
    const model_plan *entry = &run->plan.models[0];
    if (entry->model->type->shape_informs) trees /= SLOW_FACTOR;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, run->cases, run->count + CASES_PER_TREE * trees));
    replication job = {.stage = "simulating",
                       .sampler = {.model = entry->model,
                                   .prior = *entry->prior,
                                   .seed = SEED,
                                   .purpose = RANDOM_REPLICATES},
                       .age = 1,
                       .first = run->count,
                       .count = trees,
                       .visit = visit_tree,
                       .shared = run};
    RETURN_IF_FAILED(replicate_trees(ctx, &job));
    const int64_t end = run->count + CASES_PER_TREE * trees;
    for (int64_t i = run->count; i < end; i++)
        if (!isnan(run->cases[i].statistic)) run->cases[run->count++] = run->cases[i];
    return PHYLONN_OK;
}

static phylonn_status simulate_model(phylonn_context *ctx, const char *name, recent_setting recent,
                                     int64_t trees, calibration *run)
{
    phylonn_estimate_options options;
    phylonn_estimate_options_init(&options, sizeof options);
    options.model = name;
    options.recent = recent_names[recent];
    estimate_plan *plan = &run->plan;
    *plan = (estimate_plan){0};
    const plan_purpose purpose = {.checks_fit = true, .nulls = run->nulls};
    phylonn_status status = plan_estimate(ctx, &options, purpose, plan);
    if (status == PHYLONN_OK && plan->models[0].check_network) status = add_cases(ctx, trees, run);
    estimate_plan_release(plan);
    return status;
}

static void add_losses(tape *t, const void *shared, const int64_t *samples, int64_t count)
{
    const calibration *run = shared;
    float *inputs = tape_host_memory(t, (size_t)count * sizeof(null_case));
    if (!inputs) return;
    float *targets = inputs + count * NULL_INPUTS;
    for (int64_t i = 0; i < count; i++) {
        /* Each case makes two samples, of which the second hides its rates. */
        const null_case *found = &run->cases[samples[i] / 2];
        const null_case drawn = samples[i] % 2 ? without_rates(*found) : *found;
        memcpy(inputs + i * NULL_INPUTS, &drawn.given, sizeof drawn.given);
        targets[i] = drawn.statistic;
    }
    tensor *outputs = nulls_forward(t, run->nulls, tape_input(t, inputs, count, NULL_INPUTS));
    mixture_loss(t, outputs, tape_input(t, targets, count, 1), (mixture_shape){NULL_COMPONENTS, 1});
}

static phylonn_status train(phylonn_context *ctx, calibration *run)
{
    /* The last cases are for validation, so they must be of every model. */
    random_stream random = random_open(SEED, RANDOM_SELECTION, 0);
    for (int64_t i = run->count - 1; i > 0; i--) {
        const int64_t other = random_below(&random, i + 1);
        const null_case moved = run->cases[i];
        run->cases[i] = run->cases[other];
        run->cases[other] = moved;
    }
    const training_recipe recipe = {
        .epochs = 20, .batch = 512, .learning_rate = 0.004, .weight_decay = 0.01};
    training_task task;
    RETURN_IF_FAILED(recipe_plan(ctx, recipe, recipe, SEED, &task));
    task.validation_count = run->count / 10;
    task.training_count = 2 * run->count - task.validation_count;
    task.chunk = recipe.batch / 2;
    task.add_losses = add_losses;
    task.shared = run;
    parameters_randomise(&run->nulls->parameters, SEED);
    training_state state = {0};
    const phylonn_status status = train_network(ctx, &task, &run->nulls->parameters, &state);
    printf("%lld cases: training loss %.4f, validation loss %.4f\n", (long long)run->count,
           state.result.training_loss, state.result.validation_loss);
    mem_free(state.arrays);
    return status;
}

static phylonn_status calibrate(phylonn_context *ctx, int64_t trees, calibration *run,
                                phylonn_output *output)
{
    RETURN_IF_FAILED(nulls_create(ctx, &run->nulls));
    RETURN_IF_FAILED(tabulate_shapes(ctx, run->nulls));
    for (const char *const *name = model_names; *name; name++)
        for (int recent = 0; recent <= (has_recent_network(*name) ? RECENT_AUTO : RECENT_NONE);
             recent++)
            RETURN_IF_FAILED(simulate_model(ctx, *name, (recent_setting)recent, trees, run));
    RETURN_IF_FAILED(train(ctx, run));
    RETURN_IF_FAILED(nulls_write(ctx, run->nulls, output));
    return phylonn_output_commit(ctx, output);
}

int main(int argc, char **argv)
{
    const int64_t trees = argc == 3 ? strtoll(argv[2], NULL, 10) : 0;
    phylonn_context *ctx;
    if (trees < 100 || phylonn_context_create(NULL, &ctx) != PHYLONN_OK) {
        (void)fputs("usage: calibrate FILE TREES, with 100 trees or more\n", stderr);
        return EXIT_FAILURE;
    }
    calibration run = {0};
    phylonn_output *output = NULL;
    phylonn_status status = phylonn_output_open(ctx, argv[1], &output);
    if (status == PHYLONN_OK) status = calibrate(ctx, trees, &run, output);
    if (status != PHYLONN_OK) (void)fprintf(stderr, "calibrate: %s\n", phylonn_last_error(ctx));
    phylonn_output_free(output);
    nulls_free(run.nulls);
    mem_free(run.cases);
    phylonn_context_free(ctx);
    return status == PHYLONN_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
