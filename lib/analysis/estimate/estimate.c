#include "analysis/estimate/estimate.h"

#include "analysis/estimate/fit_workspace.h"
#include "analysis/estimate/mixture.h"
#include "analysis/estimate/rows.h"
#include "analysis/estimate/samples.h"
#include "core/memory.h"
#include "nn/device_choice.h"

enum { MAX_DEVICE_WORKERS = 4 }; /* each holds its own memory there */

_Static_assert((int)BATCH_SIZE <= (int)INFERENCE_BATCH, "a batch of trees is inferred at once");

typedef struct estimation {
    estimate_plan plan;
    pooled_posterior *pools; /* One for each model, if the plan pools. */
    text_buffer note;
} estimation;

typedef struct estimate_scratch {
    clade_data clades[BATCH_SIZE];
    fit_workspace fits;
    text_buffer note;
} estimate_scratch;

/* What one member of a pooled group gives: a posterior under each model. */
typedef struct posterior_list {
    int64_t count;
    member_posterior models[];
} posterior_list;

static phylonn_status run_networks(phylonn_context *ctx, const void *shared, void *space,
                                   const tree_group_member *members, int64_t count)
{
    const estimate_plan *plan = &((const estimation *)shared)->plan;
    estimate_scratch *scratch = space;
    for (int64_t i = 0; i < count; i++) scratch->clades[i] = members[i].clade;
    for (int64_t m = 0; m < plan->count; m++)
        RETURN_IF_FAILED(fit_begin_batch(ctx, plan, m, scratch->clades, count, &scratch->fits));
    return PHYLONN_OK;
}

static phylonn_status estimate_tree(phylonn_context *ctx, const void *shared, void *space,
                                    const tree_group_member *member, member_output *out)
{
    const estimate_plan *plan = &((const estimation *)shared)->plan;
    const tree_group *group = member->group;
    estimate_scratch *scratch = space;
    fit_workspace *fits = &scratch->fits;
    phylonn_table *rows = out->tables[MAIN_TABLE], *samples = out->tables[EXTRA_TABLE];
    for (int64_t m = 0; m < plan->count; m++) {
        const model_plan *entry = &plan->models[m];
        fit_result fit;
        RETURN_IF_FAILED(fit_in_batch(ctx, plan, m, scratch->clades, member->place, fits, &fit));
        add_estimate_rows(ctx, plan, entry, &fit, group, &scratch->note, rows);
        RETURN_IF_FAILED(add_node_rows(ctx, plan, entry, &fit, group, &fits->scratch.data, rows));
        if (samples && !fit.refusal.status)
            RETURN_IF_FAILED(add_samples(ctx, plan, group, &fits->scratch, samples));
    }
    return text_status(ctx, &scratch->note);
}

static phylonn_status find_posteriors(phylonn_context *ctx, const void *shared, void *space,
                                      const tree_group_member *member, member_output *out)
{
    const estimate_plan *plan = &((const estimation *)shared)->plan;
    estimate_scratch *scratch = space;
    posterior_list *posteriors = out->result;
    posteriors->count = plan->count;
    for (int64_t m = 0; m < plan->count; m++)
        RETURN_IF_FAILED(
            member_posterior_find(ctx, plan, m, member, 0, &scratch->fits, &posteriors->models[m]));
    return PHYLONN_OK;
}

static phylonn_status pool_posteriors(phylonn_context *ctx, void *shared,
                                      const tree_group_member *member, member_output *out)
{
    estimation *run = shared;
    const estimate_plan *plan = &run->plan;
    const posterior_list *posteriors = out->result;
    for (int64_t m = 0; m < plan->count; m++) {
        RETURN_IF_FAILED(pooled_add(ctx, &plan->models[m], member, &posteriors->models[m],
                                    plan->options.level, &run->pools[m]));
        if (is_last_member(member))
            add_estimate_rows(ctx, plan, &plan->models[m], &run->pools[m].found, member->group,
                              &run->note, out->tables[MAIN_TABLE]);
    }
    return text_status(ctx, &run->note);
}

static void serialize_posteriors(serializer *bytes, const void *shared, void *result)
{
    const estimate_plan *plan = &((const estimation *)shared)->plan;
    posterior_list *posteriors = result;
    posteriors->count = plan->count;
    for (int64_t m = 0; m < plan->count; m++)
        serialize_posterior(bytes, plan->models[m].model, &posteriors->models[m]);
}

static void release_posteriors(void *result)
{
    posterior_list *posteriors = result;
    for (int64_t m = 0; m < posteriors->count; m++)
        member_posterior_release(&posteriors->models[m]);
}

static void release_scratch(void *space)
{
    estimate_scratch *scratch = space;
    fit_workspace_release(&scratch->fits);
    text_release(&scratch->note);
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
    const phylonn_estimate_options *options = &plan->options;
    run->pools = mem_zeroed(ctx, plan->count, sizeof *run->pools);
    if (!run->pools) return PHYLONN_ERR_MEMORY;
    table_column *samples = NULL;
    int64_t sample_column_count = 0;
    if (options->samples_sink)
        RETURN_IF_FAILED(sample_columns(ctx, plan, &samples, &sample_column_count));
    tree_analysis analysis = {
        .stage = "estimating",
        .rules = plan_group_rules(plan),
        .tables = {{estimate_columns, estimate_column_count(plan), sink, user},
                   {samples, sample_column_count, options->samples_sink, options->samples_user}},
        .shared = run,
        .is_slow = first_method(plan, 0) != METHOD_NN,
        .scratch_size = sizeof(estimate_scratch),
        .release_scratch = release_scratch};
    device_begin_call(ctx, work_of(plan, reader));
    if (plan_pools(plan)) {
        analysis.work = find_posteriors;
        analysis.gather = pool_posteriors;
        analysis.serialize_result = serialize_posteriors;
        analysis.result_size =
            sizeof(posterior_list) + (size_t)plan->count * sizeof(member_posterior);
        analysis.release_result = release_posteriors;
    } else {
        analysis.begin_batch = run_networks;
        analysis.work = estimate_tree;
        analysis.rules.required.keeps_joined_tips = has_truth;
        if (device_kernels(ctx)->memory) analysis.most_threads = MAX_DEVICE_WORKERS;
    }
    const phylonn_status status = analyse_trees(ctx, reader, &analysis);
    device_end_call(ctx);
    mem_free(samples);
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
    text_release(&run.note);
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
