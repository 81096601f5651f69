#include "analysis/estimate/estimate.h"

#include "analysis/estimate/fit_workspace.h"
#include "analysis/estimate/pooled.h"
#include "analysis/estimate/rows.h"
#include "analysis/estimate/samples.h"
#include "diversification/methods/statuses.h"
#include "nn/device_choice.h"
#include "tree/formats/reader.h"

enum { MAX_DEVICE_WORKERS = 4 }; /* each holds its own memory there */

_Static_assert((int)STREAM_BATCH <= (int)INFERENCE_BATCH, "a batch of trees is inferred at once");

typedef struct estimate_scratch {
    text_buffer remarks[STREAM_BATCH]; /* on the tree as a whole; or why it failed */
    clade_data clades[STREAM_BATCH];
    fit_workspace fits;
    text_buffer note;
} estimate_scratch;

static phylonn_status estimate_batch(phylonn_context *ctx, const void *shared, void *space,
                                     const stream_entry *entries, int64_t count, stream_rows *out)
{
    const estimate_plan *plan = shared;
    estimate_scratch *scratch = space;
    clade_data *clades = scratch->clades;
    for (int64_t i = 0; i < count; i++) {
        text_buffer *remarks = &scratch->remarks[i];
        RETURN_IF_FAILED(clade_prepare(ctx, &plan->species, &entries[i], remarks, &clades[i]));
        if (clades[i].tree) note_hazards(ctx, clades[i].dated, remarks);
        RETURN_IF_FAILED(text_status(ctx, remarks));
    }
    for (int64_t m = 0; m < plan->count; m++)
        RETURN_IF_FAILED(fit_begin_batch(ctx, plan, m, clades, count, &scratch->fits));
    for (int64_t i = 0; i < count; i++) {
        const answered_clade about = {&entries[i], &clades[i], text_string(&scratch->remarks[i])};
        for (int64_t m = 0; m < plan->count; m++) {
            const model_plan *entry = &plan->models[m];
            fit_result fit;
            RETURN_IF_FAILED(fit_in_batch(ctx, plan, m, clades, i, &scratch->fits, &fit));
            add_estimate_rows(ctx, plan, entry, &fit, &about, &scratch->note, out->rows);
            RETURN_IF_FAILED(add_node_rows(ctx, plan, entry, &fit, &about,
                                           &scratch->fits.scratch.data, out->rows));
            if (out->extra && !fit.refusal.status)
                RETURN_IF_FAILED(
                    add_samples(ctx, plan, &entries[i], &scratch->fits.scratch, out->extra));
        }
    }
    return text_status(ctx, &scratch->note);
}

static void release_scratch(void *space)
{
    estimate_scratch *scratch = space;
    for (int i = 0; i < STREAM_BATCH; i++) text_release(&scratch->remarks[i]);
    fit_workspace_release(&scratch->fits);
    text_release(&scratch->note);
}

/* Only what grows with the tips counts: any other network costs less than reading its tree. */
static double work_of(const estimate_plan *plan, const phylonn_reader *reader)
{
    double tips = (double)reader_likely_tips(reader), work = 0;
    for (const model_plan *one = plan->models; one < plan->models + plan->count; one++)
        for (int m = 0; one->network && m < MAX_MEMBERS; m++)
            work += network_work(&one->network->members[m], 0, tips);
    return work;
}

static phylonn_status run(phylonn_context *ctx, phylonn_reader *reader, const estimate_plan *plan,
                          bool has_truth, phylonn_table_sink sink, void *user)
{
    const phylonn_estimate_options *options = &plan->options;
    const phylonn_estimator *network = options->network;
    table_column *samples = NULL;
    int64_t sample_column_count = 0;
    if (options->samples_sink)
        RETURN_IF_FAILED(sample_columns(ctx, plan, &samples, &sample_column_count));
    tree_analysis job = {
        .stage = "estimating",
        .columns = estimate_columns,
        .column_count = estimate_column_count(plan),
        .extra = {samples, sample_column_count, options->samples_sink, options->samples_user},
        .required = {.tolerance = options->tolerance,
                     .min_tips = MIN_TIPS_FOR_RATES,
                     .allows_early_tips = network && network->head.prior.tree == TREE_COMPLETE,
                     .keeps_joined_tips = has_truth},
        .is_slow = first_method(plan, 0) != METHOD_NN,
        .shared = plan,
        .scratch_size = sizeof(estimate_scratch),
        .release_scratch = release_scratch,
        .analyse = estimate_batch};
    device_begin_call(ctx, work_of(plan, reader));
    if (device_kernels(ctx)->memory) job.most_workers = MAX_DEVICE_WORKERS;
    phylonn_status status = plan_pools(plan) ? estimate_pooled(ctx, reader, plan, sink, user)
                                             : stream_trees(ctx, reader, &job, sink, user);
    device_end_call(ctx);
    mem_free(samples);
    return status;
}

phylonn_status estimate_rows(phylonn_context *ctx, phylonn_reader *reader,
                             const phylonn_estimate_options *options, const phylonn_table *truth,
                             phylonn_table_sink sink, void *user)
{
    estimate_plan plan = {0};
    const bool species_by_order = truth && options->species_table == truth;
    phylonn_status status = plan_estimate(ctx, options, species_by_order, &plan);
    if (status == PHYLONN_OK) status = keyed_table_bind(ctx, &plan.species.keyed, reader);
    if (status == PHYLONN_OK) status = run(ctx, reader, &plan, truth != NULL, sink, user);
    estimate_plan_release(&plan);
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
