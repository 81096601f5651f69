#include "analysis/group_members.h"

#include "run/pipeline.h"

typedef struct case_stream {
    subject_reader *source;
    const case_analysis *task;
    subject *current;
    int64_t next, read_before, read_after;
    bool is_single; /* it has no subject after the current one */
} case_stream;

typedef struct case_job {
    one_case c;
    chronogram dated;
    int64_t progress;
    lazy_block result;
} case_job;

static void leave(subject **of)
{
    if (*of && --(*of)->users == 0) subject_free(*of);
    *of = NULL;
}

static phylonn_status take_case(phylonn_context *ctx, void *shared, void *slot, bool *made)
{
    case_stream *stream = shared;
    case_job *job = slot;
    leave(&job->c.of);
    if (!stream->current || stream->next == stream->current->cases) {
        leave(&stream->current);
        if (!stream->is_single)
            RETURN_IF_FAILED(subject_next(ctx, stream->source, &stream->current));
        if (stream->current) stream->current->users = 1;
        stream->next = 0;
        stream->read_before = stream->read_after;
        stream->read_after = reader_done(stream->source->reader);
    }
    *made = stream->current != NULL;
    if (!*made) return PHYLONN_OK;
    job->c = (one_case){.of = stream->current, .index = stream->next++};
    job->c.of->users++;
    job->progress = stream->read_before +
                    (stream->read_after - stream->read_before) * stream->next / job->c.of->cases;
    return PHYLONN_OK;
}

static phylonn_status work_on_case(phylonn_context *ctx, void *shared, void *slot, void *space)
{
    const case_stream *stream = shared;
    const case_analysis *task = stream->task;
    case_job *job = slot;
    lazy_block *scratch = space;
    RETURN_IF_FAILED(lazy_block_open(ctx, scratch, task->scratch_size, task->release_scratch));
    RETURN_IF_FAILED(lazy_block_open(ctx, &job->result, task->result_size, task->release_result));
    RETURN_IF_FAILED(subject_case(ctx, job->c.of, job->c.index, &job->dated, &job->c.one));
    return task->work(ctx, task->shared, scratch->contents, &job->c, job->result.contents);
}

static phylonn_status gather_case(phylonn_context *ctx, void *shared, void *slot)
{
    const case_analysis *task = ((const case_stream *)shared)->task;
    case_job *job = slot;
    RETURN_IF_FAILED(task->gather(ctx, task->shared, &job->c, job->result.contents));
    return ctx_report(ctx, job->progress);
}

static void release_job(void *slot)
{
    case_job *job = slot;
    leave(&job->c.of);
    chronogram_release(&job->dated);
    lazy_block_release(&job->result);
}

static phylonn_status run_stream(phylonn_context *ctx, case_stream stream, int64_t most_cases)
{
    pipeline stages = {.shared = &stream,
                       .job_size = sizeof(case_job),
                       .scratch_size = sizeof(lazy_block),
                       .produce = take_case,
                       .work = work_on_case,
                       .consume = gather_case,
                       .release_job = release_job,
                       .release_scratch = lazy_block_release};
    phylonn_status status = pipeline_run(ctx, &stages, most_cases);
    leave(&stream.current);
    return status;
}

phylonn_status cases_run(phylonn_context *ctx, subject_reader *source, const case_analysis *task)
{
    ctx_begin_stage(ctx, task->stage, reader_total(source->reader));
    phylonn_status status =
        run_stream(ctx, (case_stream){.source = source, .task = task}, INT64_MAX);
    subject_reader_close(source);
    return status;
}

phylonn_status cases_run_subject(phylonn_context *ctx, subject_reader *source, subject *of,
                                 const case_analysis *task)
{
    const int64_t done = ctx->progress.done;
    of->users = 2; /* the caller, and the stream */
    return run_stream(ctx, (case_stream){source, task, of, 0, done, done, true}, of->cases);
}
