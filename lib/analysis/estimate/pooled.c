#include "analysis/estimate/pooled.h"

#include "analysis/estimate/mixture.h"
#include "analysis/estimate/rows.h"
#include "run/sharing.h"

typedef struct pooled_run {
    const estimate_plan *plan;
    phylonn_table_sink sink;
    void *user;
    pooled_posterior pools[MAX_ANALYSES];
    phylonn_table *rows;
    text_buffer note;
} pooled_run;

static phylonn_status find_posteriors(phylonn_context *ctx, const void *shared, void *worker,
                                      const one_case *c, void *result)
{
    const estimate_plan *plan = ((const pooled_run *)shared)->plan;
    for (int64_t i = 0; i < plan->count; i++)
        RETURN_IF_FAILED(
            case_posterior_find(ctx, plan, i, c, 0, worker, (case_posterior *)result + i));
    return PHYLONN_OK;
}

static phylonn_status gather(phylonn_context *ctx, void *shared, const one_case *c, void *result)
{
    pooled_run *run = shared;
    const estimate_plan *plan = run->plan;
    for (int64_t i = 0; i < plan->count; i++)
        RETURN_IF_FAILED(pooled_add(ctx, &plan->models[i], c, (case_posterior *)result + i,
                                    plan->options.level, &run->pools[i]));
    if (!is_last_case(c)) return PHYLONN_OK;
    RETURN_IF_FAILED(table_reuse(ctx, estimate_columns, ESTIMATE_COLUMNS, &run->rows));
    answered_clade about = {&c->of->entry, &c->of->one, text_string(&c->of->remarks)};
    for (int64_t i = 0; i < plan->count; i++)
        add_estimate_rows(ctx, plan, &plan->models[i], &run->pools[i].found, &about, &run->note,
                          run->rows);
    RETURN_IF_FAILED(text_status(ctx, &run->note));
    RETURN_IF_FAILED(table_status(ctx, run->rows));
    return run->sink ? table_emit(ctx, run->sink, run->user, run->rows) : PHYLONN_OK;
}

static void release_run(pooled_run *run)
{
    for (int i = 0; i < MAX_ANALYSES; i++) pooled_release(&run->pools[i]);
    phylonn_table_free(run->rows);
    text_release(&run->note);
}

static void release_posteriors(void *result)
{
    for (int i = 0; i < MAX_ANALYSES; i++) case_posterior_release((case_posterior *)result + i);
}

static void release_analyst(void *worker)
{
    fit_workspace_release(worker);
}

static case_analysis pooling_task(pooled_run *run)
{
    return (case_analysis){"estimating",
                           run,
                           MAX_ANALYSES * sizeof(case_posterior),
                           sizeof(fit_workspace),
                           find_posteriors,
                           gather,
                           release_posteriors,
                           release_analyst};
}

/* Between ranks, and in a journal, a job is a whole subject, since only its rows are small. The
 * threads share out its cases. */
typedef struct subject_stream {
    pooled_run *whole;
    subject_reader *source;
} subject_stream;

typedef struct subject_job {
    subject *of;
    int64_t progress;
    pooled_run run;
} subject_job;

static phylonn_status take_subject(phylonn_context *ctx, void *shared, void *slot, bool *made)
{
    const subject_stream *stream = shared;
    subject_job *job = slot;
    subject_free(job->of);
    RETURN_IF_FAILED(subject_next(ctx, stream->source, &job->of));
    job->progress = reader_done(stream->source->reader);
    job->run.plan = stream->whole->plan;
    *made = job->of != NULL;
    return PHYLONN_OK;
}

static phylonn_status pool_subject(phylonn_context *ctx, void *shared, void *slot,
                                   UNUSED void *space)
{
    const subject_stream *stream = shared;
    subject_job *job = slot;
    const case_analysis task = pooling_task(&job->run);
    return cases_run_subject(ctx, stream->source, job->of, &task);
}

static void transfer_subject(serializer *p, UNUSED void *shared, void *slot)
{
    subject_job *job = slot;
    serialize_bytes(p, &job->progress, sizeof job->progress);
    serialize_table(p, estimate_columns, ESTIMATE_COLUMNS, &job->run.rows);
}

static phylonn_status emit_subject(phylonn_context *ctx, void *shared, void *slot)
{
    const pooled_run *whole = ((const subject_stream *)shared)->whole;
    const subject_job *job = slot;
    RETURN_IF_FAILED(table_emit(ctx, whole->sink, whole->user, job->run.rows));
    return ctx_report(ctx, job->progress);
}

static void release_subject_job(void *slot)
{
    subject_job *job = slot;
    subject_free(job->of);
    release_run(&job->run);
}

static phylonn_status share_subjects(phylonn_context *ctx, subject_reader *source,
                                     pooled_run *whole)
{
    subject_stream stream = {whole, source};
    const pipeline stages = {.shared = &stream,
                             .job_size = sizeof(subject_job),
                             .produce = take_subject,
                             .work = pool_subject,
                             .consume = emit_subject,
                             .release_job = release_subject_job};
    ctx_begin_stage(ctx, "estimating", reader_total(source->reader));
    phylonn_status status = sharing_run(ctx, &stages, transfer_subject, 1);
    subject_reader_close(source);
    return status;
}

phylonn_status estimate_pooled(phylonn_context *ctx, phylonn_reader *reader,
                               const estimate_plan *plan, phylonn_table_sink sink, void *user)
{
    pooled_run run = {.plan = plan, .sink = sink, .user = user};
    subject_reader source = {.reader = reader,
                             .options = &plan->options,
                             .species = &plan->species,
                             .rule = plan->options.pool ? POOL_ALWAYS : POOL_NEVER};
    const case_analysis task = pooling_task(&run);
    const int64_t before = reader_items_taken(reader);
    phylonn_status status =
        sharing_applies(ctx) ? share_subjects(ctx, &source, &run) : cases_run(ctx, &source, &task);
    if (status == PHYLONN_OK && reader_items_taken(reader) == before)
        status = table_emit_columns(ctx, sink, user, estimate_columns, ESTIMATE_COLUMNS);
    release_run(&run);
    return status;
}
