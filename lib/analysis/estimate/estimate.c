#include "analysis/estimate/estimate.h"

#include "analysis/estimate/mixture.h"
#include "analysis/estimate/rows.h"
#include "nn/device_choice.h"

enum { MAX_DEVICE_WORKERS = 4 }; /* each holds its own memory there */

_Static_assert((int)BATCH_SIZE <= (int)INFERENCE_BATCH, "a batch of trees is inferred at once");

typedef struct estimation {
    estimate_plan plan;
    pooled_posterior *pools; /* There is one for each model. */
} estimation;

static phylonn_status run_networks(phylonn_context *ctx, const void *shared, void *fits,
                                   const tree_group_member *members, int64_t count)
{
    const estimate_plan *plan = shared;
    clade_data clades[BATCH_SIZE];
    for (int64_t i = 0; i < count; i++) clades[i] = members[i].clade;
    for (int64_t m = 0; m < plan->count; m++)
        RETURN_IF_FAILED(fit_begin_batch(ctx, plan, m, clades, count, fits));
    return PHYLONN_OK;
}

static phylonn_status estimate_tree(phylonn_context *ctx, const void *shared, void *scratch,
                                    const tree_group_member *member, member_output *out)
{
    const estimate_plan *plan = shared;
    const tree_group *group = member->group;
    fit_workspace *fits = scratch;
    phylonn_table *rows = out->tables[MAIN_TABLE], *samples = out->tables[EXTRA_TABLE];
    for (int64_t m = 0; m < plan->count; m++) {
        const model_plan *entry = &plan->models[m];
        fit_result fit;
        RETURN_IF_FAILED(fit_in_batch(ctx, plan, m, &member->clade, member->place, fits, &fit));
        add_estimate_rows(ctx, plan, entry, &fit, group, &out->note, rows);
        RETURN_IF_FAILED(add_node_rows(ctx, plan, entry, &fit, group, &fits->scratch.data, rows));
        if (samples && !fit.refusal.status)
            RETURN_IF_FAILED(add_samples(ctx, plan, group, &fits->scratch, samples));
    }
    return PHYLONN_OK;
}

/* Leaves an array as the result, with the member's posterior under each model. */
static phylonn_status find_posteriors(phylonn_context *ctx, const void *shared, void *fits,
                                      const tree_group_member *member, member_output *out)
{
    const estimate_plan *plan = shared;
    member_posterior *posteriors = out->result;
    for (int64_t m = 0; m < plan->count; m++)
        RETURN_IF_FAILED(member_posterior_find(ctx, plan, m, member, 0, fits, &posteriors[m]));
    return PHYLONN_OK;
}

static phylonn_status pool_posteriors(phylonn_context *ctx, void *state,
                                      const tree_group_member *member, member_output *out)
{
    estimation *run = state;
    const estimate_plan *plan = &run->plan;
    const member_posterior *posteriors = out->result;
    for (int64_t m = 0; m < plan->count; m++) {
        RETURN_IF_FAILED(pooled_add(ctx, &plan->models[m], member, &posteriors[m],
                                    plan->options.level, &run->pools[m]));
        if (is_last_member(member))
            add_estimate_rows(ctx, plan, &plan->models[m], &run->pools[m].found, member->group,
                              &out->note, out->tables[MAIN_TABLE]);
    }
    return PHYLONN_OK;
}

static void serialize_posteriors(serializer *bytes, const void *shared, void *posteriors)
{
    const estimate_plan *plan = shared;
    for (int64_t m = 0; m < plan->count; m++)
        serialize_posterior(bytes, plan->models[m].model, (member_posterior *)posteriors + m);
}

static void release_posteriors(const void *shared, void *posteriors)
{
    const estimate_plan *plan = shared;
    for (int64_t m = 0; m < plan->count; m++)
        member_posterior_release((member_posterior *)posteriors + m);
}

/* Returns the networks' work, by which a device is chosen. Only what grows with the tips counts,
 * since any other network costs less than reading its tree. */
static double work_of(const estimate_plan *plan, const phylonn_reader *reader)
{
    double tips = (double)reader_likely_tips(reader), work = 0;
    for (const model_plan *entry = plan->models; entry < plan->models + plan->count; entry++)
        for (int m = 0; entry->network && m < MAX_MEMBERS; m++)
            work += network_work(&entry->network->members[m], 0, tips);
    return work;
}

static phylonn_status estimate_all(phylonn_context *ctx, phylonn_reader *reader, estimation *run,
                                   bool has_truth, phylonn_table_sink sink, void *user)
{
    estimate_plan *plan = &run->plan;
    run->pools = mem_zeroed(ctx, plan->count, sizeof *run->pools);
    if (!run->pools) return PHYLONN_ERR_MEMORY;
    tree_analysis analysis = {.stage = "estimating",
                              .rules = plan_group_rules(plan),
                              .tables = {estimate_table(plan, sink, user)},
                              .plan = plan,
                              .state = run,
                              .is_slow = first_method(plan, 0) != METHOD_NN,
                              .scratch_size = sizeof(fit_workspace),
                              .release_scratch = fit_workspace_release};
    if (plan->options.samples_sink)
        RETURN_IF_FAILED(sample_table(ctx, plan, &analysis.tables[EXTRA_TABLE]));
    device_begin_call(ctx, work_of(plan, reader));
    if (plan_pools(plan)) {
        analysis.work = find_posteriors;
        analysis.gather = pool_posteriors;
        /* A group's draws take megabytes, which are worth sending only to share out a sample. */
        if (plan->options.pool) analysis.serialize_result = serialize_posteriors;
        analysis.result_size = (size_t)plan->count * sizeof(member_posterior);
        analysis.release_result = release_posteriors;
    } else {
        analysis.begin_batch = run_networks;
        analysis.work = estimate_tree;
        analysis.rules.required.keeps_joined_tips = has_truth;
        if (device_kernels(ctx)->memory) analysis.most_threads = MAX_DEVICE_WORKERS;
    }
    const phylonn_status status = analyse_trees(ctx, reader, &analysis);
    device_end_call(ctx);
    mem_free(analysis.tables[EXTRA_TABLE].columns);
    return status;
}

phylonn_status estimate_rows(phylonn_context *ctx, phylonn_reader *reader,
                             const phylonn_estimate_options *options, const phylonn_table *truth,
                             phylonn_table_sink sink, void *user)
{
    estimation run = {0};
    const bool species_by_order = truth && options->species_table == truth;
    phylonn_status status = plan_estimate(ctx, options, species_by_order, &run.plan);
    if (status == PHYLONN_OK) status = estimate_all(ctx, reader, &run, truth != NULL, sink, user);
    for (int64_t m = 0; run.pools && m < run.plan.count; m++) pooled_release(&run.pools[m]);
    mem_free(run.pools);
    estimate_plan_release(&run.plan);
    return status;
}

phylonn_status phylonn_estimate_stream(phylonn_context *ctx, phylonn_reader *reader,
                                       const phylonn_estimate_options *options,
                                       phylonn_table_sink sink, void *user)
{
    if (!ctx || !reader || !sink) return ctx_null_argument(ctx, __func__);
    return estimate_rows(ctx, reader, options, NULL, sink, user);
}

DEFINE_COLLECTING_CALL(estimate)
