/* Simulated alignments, streamed to the caller. */
#include "core/options.h"
#include "run/pipeline.h"
#include "sequence/simulate/evolver.h"

typedef struct evolution {
    evolver *source;
    int64_t count, next;
    phylonn_alignment_sink sink;
    void *user;
} evolution;

typedef struct evolve_job {
    int64_t index;
    leaf_tree numbered;
    phylonn_tree tree;
    phylonn_alignment *alignment;
} evolve_job;

static phylonn_status plan_job(UNUSED phylonn_context *ctx, void *shared, void *slot, bool *made)
{
    evolution *run = shared;
    *made = run->next < run->count;
    ((evolve_job *)slot)->index = run->next++;
    return PHYLONN_OK;
}

static phylonn_status simulate_job(phylonn_context *ctx, void *shared, void *slot,
                                   UNUSED void *scratch)
{
    evolve_job *job = slot;
    phylonn_alignment_free(job->alignment);
    RETURN_IF_FAILED(evolver_draw(ctx, ((const evolution *)shared)->source, job->index,
                                  &job->numbered, &job->alignment));
    return leaf_tree_export(ctx, &job->numbered, job->alignment->names, &job->tree);
}

static phylonn_status hand_on(phylonn_context *ctx, void *shared, void *slot)
{
    const evolution *run = shared;
    const evolve_job *job = slot;
    ctx_set_message(ctx, "the function that receives the alignments stopped the call");
    RETURN_IF_FAILED(run->sink(run->user, job->index, job->alignment, &job->tree));
    return ctx_report(ctx, job->index + 1);
}

static void release_job(void *slot)
{
    evolve_job *job = slot;
    leaf_tree_release(&job->numbered);
    tree_release(&job->tree);
    phylonn_alignment_free(job->alignment);
}

phylonn_status phylonn_evolve(phylonn_context *ctx, const phylonn_evolve_options *options,
                              int64_t count, phylonn_alignment_sink sink, void *user)
{
    if (!ctx || !sink) return ctx_null_argument(ctx, __func__);
    RETURN_IF_FAILED(options_require_between(ctx, "count", (double)count, 1, 1e12));
    evolution run = {.count = count, .sink = sink, .user = user};
    phylonn_status status = evolver_open(ctx, options, RANDOM_ALIGNMENTS, &run.source);
    const pipeline stages = {.shared = &run,
                             .job_size = sizeof(evolve_job),
                             .produce = plan_job,
                             .work = simulate_job,
                             .consume = hand_on,
                             .release_job = release_job};
    ctx_begin_stage(ctx, "simulating", count);
    if (status == PHYLONN_OK) status = pipeline_run(ctx, &stages, count);
    evolver_close(run.source);
    return status;
}
