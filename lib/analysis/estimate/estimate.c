#include "analysis/estimate/estimate.h"

#include "analysis/estimate/pooled.h"
#include "analysis/estimate/rows.h"
#include "analysis/estimate/samples.h"
#include "nn/device_choice.h"
#include "tree/formats/reader.h"

enum { MAX_DEVICE_WORKERS = 4 }; /* each holds its own memory there */

_Static_assert((int)STREAM_BATCH <= (int)INFERENCE_BATCH, "a batch of trees is inferred at once");

typedef struct estimate_scratch {
    text_buffer remarks[STREAM_BATCH]; /* on the tree as a whole; or why it failed */
    clade clades[STREAM_BATCH], usable[STREAM_BATCH];
    inference_scratch workspaces[MAX_ANALYSES];
    inference guesses[MAX_ANALYSES][STREAM_BATCH]; /* for the usable clades */
    answer_scratch answers;
    text_buffer note;
} estimate_scratch;

static phylonn_status run_networks(phylonn_context *ctx, const estimate_plan *plan,
                                   const stream_entry *entries, int64_t count,
                                   estimate_scratch *scratch)
{
    int64_t usable = 0;
    for (int64_t i = 0; i < count; i++) {
        clade *subject = &scratch->clades[i];
        RETURN_IF_FAILED(
            clade_prepare(ctx, &plan->species, &entries[i], &scratch->remarks[i], subject));
        if (!subject->tree) continue;
        note_hazards(ctx, subject->dated, &scratch->remarks[i]);
        RETURN_IF_FAILED(text_status(ctx, &scratch->remarks[i]));
        scratch->usable[usable++] = *subject;
    }
    for (int64_t e = 0; e < plan->count; e++)
        if (plan->analyses[e].network)
            RETURN_IF_FAILED(infer_clades(ctx, plan->analyses[e].network, scratch->usable, usable,
                                          plan->options.level, &scratch->workspaces[e],
                                          scratch->guesses[e]));
    return PHYLONN_OK;
}

static phylonn_status estimate_batch(phylonn_context *ctx, const void *shared, void *space,
                                     const stream_entry *entries, int64_t count, stream_rows *out)
{
    const estimate_plan *plan = shared;
    estimate_scratch *scratch = space;
    RETURN_IF_FAILED(run_networks(ctx, plan, entries, count, scratch));
    for (int64_t i = 0, slot = 0; i < count; slot += scratch->clades[i++].tree != NULL) {
        for (int64_t e = 0; e < plan->count; e++) {
            const analysis *one = &plan->analyses[e];
            answer a;
            RETURN_IF_FAILED(answer_clade(ctx, plan, one, &scratch->clades[i],
                                          one->network ? &scratch->guesses[e][slot] : NULL,
                                          &scratch->answers, &a));
            answered_clade about = {&entries[i], &scratch->clades[i],
                                    text_string(&scratch->remarks[i])};
            add_estimate_rows(ctx, plan, one, &a, &about, &scratch->note, out->rows);
            if (out->extra && !a.refusal.status)
                RETURN_IF_FAILED(
                    add_samples(ctx, plan, one, &entries[i], &scratch->answers, out->extra));
        }
    }
    return text_status(ctx, &scratch->note);
}

static void release_scratch(void *space)
{
    estimate_scratch *scratch = space;
    for (int i = 0; i < STREAM_BATCH; i++) {
        text_release(&scratch->remarks[i]);
        for (int e = 0; e < MAX_ANALYSES; e++) text_release(&scratch->guesses[e][i].refusal);
    }
    for (int e = 0; e < MAX_ANALYSES; e++) inference_scratch_release(&scratch->workspaces[e]);
    answer_scratch_release(&scratch->answers);
    text_release(&scratch->note);
}

/* Only what grows with the tips counts: any other network costs less than reading its tree. */
static double work_of(const estimate_plan *plan, const phylonn_reader *reader)
{
    double tips = (double)reader_likely_tips(reader), work = 0;
    for (const analysis *one = plan->analyses; one < plan->analyses + plan->count; one++)
        for (int m = 0; one->network && m < MAX_MEMBERS; m++)
            work += network_work(&one->network->members[m], 0, tips);
    return work;
}

static phylonn_status run(phylonn_context *ctx, phylonn_reader *reader, const estimate_plan *plan,
                          bool has_truth, phylonn_table_sink sink, void *user)
{
    const phylonn_estimate_options *options = &plan->options;
    const phylonn_estimator *network = options->network;
    table_column samples[MAX_SAMPLE_COLUMNS];
    tree_analysis job = {
        .stage = "estimating",
        .columns = estimate_columns,
        .column_count = ESTIMATE_COLUMNS,
        .extra = {samples, options->samples_sink ? sample_columns(plan, samples) : 0,
                  options->samples_sink, options->samples_user},
        .required = {.tolerance = options->tolerance,
                     .min_tips = MIN_TIPS_FOR_RATES,
                     .allows_early_tips = network && network->head.prior.tree == TREE_COMPLETE,
                     .keeps_joined_tips = has_truth},
        .is_slow = plan->method >= METHOD_EXACT,
        .shared = plan,
        .scratch_size = sizeof(estimate_scratch),
        .release_scratch = release_scratch,
        .analyse = estimate_batch};
    device_begin_call(ctx, work_of(plan, reader));
    if (device_kernels(ctx)->memory) job.most_workers = MAX_DEVICE_WORKERS;
    phylonn_status status = plan_pools(plan) ? estimate_pooled(ctx, reader, plan, sink, user)
                                             : stream_trees(ctx, reader, &job, sink, user);
    device_end_call(ctx);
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
    species_source_release(&plan.species);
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
