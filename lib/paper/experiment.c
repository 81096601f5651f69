#include "paper/experiment.h"

#include "math/numeric.h"

#include <stdio.h>

enum { FIT_BLOCK = 100, NETWORK_BLOCK = 2000 }; /* trees to a saved step */
enum { RECORD_VALUES = sizeof(experiment_record) / sizeof(double) };
#define EXTREME 2 /* times the prior's top: the paper leaves such maxima out of the mean error */

typedef struct experiment_block {
    replication trees;
    estimate_plan plan;
    experiment_start start;
    experiment_record *records;
} experiment_block;

phylonn_status test_sampler(const study_run *run, const test_set *trees, tree_sampler *sampler)
{
    const phylonn_simulate_options options = {.seed = run->options.seed,
                                              .age = PAPER_AGE,
                                              .at = trees->at,
                                              .prior = "paper",
                                              .ranges = trees->ranges,
                                              .tree = trees->tree};
    RETURN_IF_FAILED(sampler_configure(run->ctx, run->model, &options, sampler));
    sampler->purpose = RANDOM_SIMULATION;
    return PHYLONN_OK;
}

static void write_start(phylonn_context *ctx, const experiment_block *block, const replicate *r,
                        text_buffer *text)
{
    const phylonn_model *model = block->trees.sampler.model;
    random_stream random = random_open(block->trees.sampler.seed, RANDOM_STARTS,
                                       (uint64_t)(block->trees.first + r->index));
    double unit[MAX_PARAMETERS], drawn[MAX_PARAMETERS];
    for (int i = 0; i < model->parameter_count; i++) unit[i] = random_uniform(&random);
    prior_place(&model->priors[PRIOR_PAPER], model->parameter_count, unit, drawn);
    const double *start = block->start == START_AT_TRUTH ? r->parameters : drawn;
    for (int i = 0; i < model->parameter_count; i++)
        if (i == 0 || i != model->type->search->twin)
            text_printf(ctx, text, "%s%s=%.17g", i ? "," : "", model->quantities[i].name,
                        start[i] * unit_factor(model->quantities[i].kind, PAPER_AGE));
}

static phylonn_status try_on_tree(phylonn_context *ctx, void *shared, fit_workspace *worker,
                                  const replicate *r)
{
    const experiment_block *block = shared;
    const phylonn_model *model = block->trees.sampler.model;
    estimate_plan plan = block->plan;
    text_buffer start = {0};
    if (block->start != START_ANYWHERE) write_start(ctx, block, r, &start);
    plan.options.initial = start.data;
    fit_result fit;
    phylonn_status status = text_status(ctx, &start);
    if (status == PHYLONN_OK) status = fit_clade(ctx, &plan, 0, &r->clade, worker, &fit);
    text_release(&start);
    RETURN_IF_FAILED(status);
    experiment_record *record = &block->records[r->index];
    const bool has_converged = !fit.refusal.status && fit.notes[0].status != STATUS_UNCONVERGED;
    *record = (experiment_record){.living = r->clade.tree ? (double)r->clade.dated->living : 0,
                                  .loglik = fit.loglik,
                                  .has_converged = has_converged};
    memcpy(record->truth, r->parameters, (size_t)model->parameter_count * sizeof(double));
    model_derive(model, record->truth);
    for (int i = 0; i < quantity_count(model); i++) {
        double unit = unit_factor(model->quantities[i].kind, PAPER_AGE);
        record->truth[i] *= unit;
        record->estimates[i] = fit.refusal.status ? (double)NAN : fit.estimates[i] * unit;
    }
    return PHYLONN_OK;
}

static phylonn_status run_blocks(study_run *run, const test_set *trees, experiment_block *block,
                                 experiment *out)
{
    RETURN_IF_FAILED(test_sampler(run, trees, &block->trees.sampler));
    RETURN_IF_FAILED(MEM_RESERVE(run->ctx, out->records, trees->count));
    for (int64_t done = 0; done < trees->count; done += block->trees.count) {
        block->trees.first = trees->number * MOST_REPLICATES + done;
        block->trees.count =
            MIN(trees->count - done, out->method.network ? NETWORK_BLOCK : FIT_BLOCK);
        block->records = out->records + done;
        const int64_t count = block->trees.count * RECORD_VALUES;
        char step[STEP_NAME_SIZE];
        (void)snprintf(step, sizeof step, "%s-%s-%lld", trees->name, out->method.name,
                       (long long)done);
        bool is_due;
        RETURN_IF_FAILED(step_load(run, step, (double *)block->records, count, &is_due));
        if (!is_due) continue;
        RETURN_IF_FAILED(replicate_trees(run->ctx, &block->trees));
        RETURN_IF_FAILED(step_save(run, step, (double *)block->records, count));
    }
    return PHYLONN_OK;
}

phylonn_status experiment_run(study_run *run, const test_set *trees, experiment_method method,
                              experiment *out)
{
    phylonn_estimate_options options;
    phylonn_estimate_options_init(&options, sizeof options);
    options.model = run->model->name;
    options.network = method.network;
    options.method = method.network ? "nn" : "mle";
    options.optimizer = method.optimizer;
    options.no_intervals = !method.network;
    *out = (experiment){method, out->records, trees->count};
    experiment_block block = {.start = method.start};
    const char *stage = method.network ? "estimating" : "fitting";
    block.trees =
        (replication){.stage = stage, .age = PAPER_AGE, .visit = try_on_tree, .shared = &block};
    phylonn_status status =
        plan_estimate(run->ctx, &options, (plan_purpose){.is_plain = true}, &block.plan);
    if (status == PHYLONN_OK) status = run_blocks(run, trees, &block, out);
    estimate_plan_release(&block.plan);
    return status;
}

static bool belongs(const tree_subset *group, const prior_definition *ranges, int parameters,
                    const experiment_record *record)
{
    bool is_inside = true;
    for (int i = 0; group->ranges && i < parameters; i++)
        is_inside &=
            record->truth[i] >= ranges->axes[i].low && record->truth[i] <= ranges->axes[i].high;
    double nodes = 2 * record->living - 1;
    return nodes >= group->least_nodes && nodes <= group->most_nodes &&
           is_inside != group->is_outside;
}

/* Returns whether a maximum lies far above the prior. A derived quantity is extreme if any
 * parameter is. */
static bool is_extreme(const phylonn_model *model, const experiment_record *record, int index)
{
    double unit[MAX_PARAMETERS], top[MAX_PARAMETERS];
    for (int i = 0; i < model->parameter_count; i++) unit[i] = 1 - 1e-9;
    prior_place(&model->priors[PRIOR_PAPER], model->parameter_count, unit, top);
    bool is_past = false;
    for (int i = 0; i < model->parameter_count; i++)
        if (i == index || index >= model->parameter_count)
            is_past |= record->estimates[i] >
                       EXTREME * top[i] * unit_factor(model->quantities[i].kind, PAPER_AGE);
    return is_past;
}

static void add_quantity(study_run *run, const experiment *done, const tree_subset *group,
                         const prior_definition *ranges, int index, double *space)
{
    const phylonn_model *model = run->model;
    double *errors = space, *percents = space + done->count, sum = 0;
    int64_t trees = 0, answered = 0, summed = 0;
    for (const experiment_record *record = done->records; record < done->records + done->count;
         record++) {
        if (!belongs(group, ranges, model->parameter_count, record)) continue;
        double error = fabs(record->estimates[index] - record->truth[index]);
        trees++;
        if (isnan(error)) continue;
        errors[answered] = error;
        percents[answered] = error > 0 ? 100 * error / fabs(record->truth[index]) : 0;
        answered++;
        if (!done->method.network && is_extreme(model, record, index)) continue;
        sum += error;
        summed++;
    }
    if (trees == 0) return;
    const char *method = done->method.name, *name = model->quantities[index].name;
    const double mean = summed ? sum / (double)summed : (double)NAN;
    add_finding(run, (finding){method, group->name, name, "mae", summed, trees - summed, mean});
    for (int i = 0; i < 2; i++) {
        double *values = i ? percents : errors;
        sort_descending(values, space + 2 * done->count, answered);
        const double median = answered ? descending_quantile(values, answered, 0.5) : (double)NAN;
        add_finding(run, (finding){method, group->name, name, i ? "median_percent" : "median_error",
                                   answered, trees - answered, median});
    }
}

phylonn_status add_errors(study_run *run, const experiment *done, const tree_subset *group)
{
    prior_definition ranges = {0};
    int fixed;
    for (int i = 0; i < MAX_PARAMETERS; i++) ranges.axes[i].high = INFINITY;
    RETURN_IF_FAILED(
        prior_customise(run->ctx, run->model, NULL, group->ranges, 1, &ranges, &fixed));
    double *space = mem_alloc(run->ctx, 3 * done->count, sizeof *space);
    if (!space) return PHYLONN_ERR_MEMORY;
    for (int i = 0; i < quantity_count(run->model); i++)
        add_quantity(run, done, group, &ranges, i, space);
    mem_free(space);
    return PHYLONN_OK;
}
