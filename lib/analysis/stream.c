#include "analysis/stream.h"

#include "core/options.h"
#include "run/sharing.h"
#include "tree/formats/reader.h"

/* A batch ends early at this much text, so that huge trees are held a few at a time. */
enum { BATCH_TEXT_BYTES = 1 << 17 };

typedef struct stream_state {
    phylonn_reader *reader;
    const tree_analysis *analysis;
    phylonn_table_sink sink;
    void *user;
    bool started;
} stream_state;

typedef struct stream_job {
    reader_item items[STREAM_BATCH];
    int64_t count, progress;
    text_buffer texts;
    stream_rows out;
} stream_job;

typedef struct stream_scratch {
    phylonn_tree trees[STREAM_BATCH];
    stream_entry entries[STREAM_BATCH];
    lazy_block own; /* the analysis's */
} stream_scratch;

static int64_t batch_size(const tree_analysis *analysis)
{
    return analysis->is_slow ? 1 : STREAM_BATCH;
}

static void empty_job(stream_job *job)
{
    for (; job->count > 0; job->count--) reader_item_release(&job->items[job->count - 1]);
    text_truncate(&job->texts, 0);
}

static phylonn_status take_batch(phylonn_context *ctx, void *shared, void *slot, bool *made)
{
    stream_state *state = shared;
    stream_job *job = slot;
    empty_job(job);
    bool ended = false;
    while (!ended && job->count < batch_size(state->analysis) &&
           job->texts.length < BATCH_TEXT_BYTES) {
        RETURN_IF_FAILED(
            reader_take(ctx, state->reader, &job->texts, &job->items[job->count], &ended));
        job->count += !ended;
    }
    job->progress = reader_done(state->reader);
    *made = job->count > 0 || !state->started;
    state->started = true;
    return PHYLONN_OK;
}

static phylonn_status analyse_batch(phylonn_context *ctx, void *shared, void *slot, void *space)
{
    const tree_analysis *analysis = ((const stream_state *)shared)->analysis;
    stream_job *job = slot;
    stream_scratch *scratch = space;
    RETURN_IF_FAILED(
        lazy_block_open(ctx, &scratch->own, analysis->scratch_size, analysis->release_scratch));
    for (int64_t i = 0; i < job->count; i++) {
        stream_entry *entry = &scratch->entries[i];
        entry->file = job->items[i].file;
        entry->name = reader_item_name(&job->items[i], &job->texts);
        entry->position = job->items[i].position;
        phylonn_status status =
            reader_item_tree(ctx, &job->items[i], &job->texts, &scratch->trees[i], &entry->tree);
        if (status == PHYLONN_OK)
            status = chronogram_fill(ctx, entry->tree, analysis->required, &entry->dated);
        else if (is_input_fault(status))
            status = chronogram_refuse(ctx, ctx->message, &entry->dated);
        RETURN_IF_FAILED(status);
    }
    stream_rows *out = &job->out;
    RETURN_IF_FAILED(table_reuse(ctx, analysis->columns, analysis->column_count, &out->rows));
    if (analysis->extra.sink)
        RETURN_IF_FAILED(
            table_reuse(ctx, analysis->extra.columns, analysis->extra.column_count, &out->extra));
    RETURN_IF_FAILED(analysis->analyse(ctx, analysis->shared, scratch->own.contents,
                                       scratch->entries, job->count, out));
    if (out->extra) RETURN_IF_FAILED(table_status(ctx, out->extra));
    return table_status(ctx, out->rows);
}

static phylonn_status emit_batch(phylonn_context *ctx, void *shared, void *slot)
{
    const stream_state *state = shared;
    const stream_job *job = slot;
    RETURN_IF_FAILED(table_emit(ctx, state->sink, state->user, job->out.rows));
    if (job->out.extra)
        RETURN_IF_FAILED(table_emit(ctx, state->analysis->extra.sink, state->analysis->extra.user,
                                    job->out.extra));
    return ctx_report(ctx, job->progress);
}

static void transfer_rows(serializer *p, void *shared, void *slot)
{
    const tree_analysis *analysis = ((const stream_state *)shared)->analysis;
    stream_job *job = slot;
    serialize_bytes(p, &job->progress, sizeof job->progress);
    serialize_table(p, analysis->columns, analysis->column_count, &job->out.rows);
    if (analysis->extra.sink)
        serialize_table(p, analysis->extra.columns, analysis->extra.column_count, &job->out.extra);
}

static void release_job(void *slot)
{
    stream_job *job = slot;
    empty_job(job);
    text_release(&job->texts);
    phylonn_table_free(job->out.rows);
    phylonn_table_free(job->out.extra);
}

static void release_scratch(void *space)
{
    stream_scratch *scratch = space;
    for (int64_t i = 0; i < STREAM_BATCH; i++) {
        tree_release(&scratch->trees[i]);
        chronogram_release(&scratch->entries[i].dated);
    }
    lazy_block_release(&scratch->own);
}

phylonn_status stream_trees(phylonn_context *ctx, phylonn_reader *reader,
                            const tree_analysis *analysis, phylonn_table_sink sink, void *user)
{
    RETURN_IF_FAILED(
        options_require_between(ctx, "tolerance", analysis->required.tolerance, 0, 0.5));
    reader_set_tolerance(reader, analysis->required.tolerance);
    stream_state state = {reader, analysis, sink, user, false};
    pipeline stages = {.shared = &state,
                       .job_size = sizeof(stream_job),
                       .scratch_size = sizeof(stream_scratch),
                       .produce = take_batch,
                       .work = analyse_batch,
                       .consume = emit_batch,
                       .release_job = release_job,
                       .release_scratch = release_scratch};
    ctx_begin_stage(ctx, analysis->stage, reader_total(reader));
    int64_t jobs = (reader_most_items(reader) - 1) / batch_size(analysis) + 1;
    return sharing_run(ctx, &stages, transfer_rows,
                       analysis->most_workers ? MIN(jobs, analysis->most_workers) : jobs);
}

void stream_begin_row(phylonn_context *ctx, phylonn_table *rows, const stream_entry *entry)
{
    table_add_text(ctx, rows, entry->file);
    table_add_integer(ctx, rows, entry->position ? entry->position : PHYLONN_MISSING_INTEGER);
}

void stream_end_row(phylonn_context *ctx, phylonn_table *rows, const stream_entry *entry)
{
    table_add_text(ctx, rows, entry->name);
}
