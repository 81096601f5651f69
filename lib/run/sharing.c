/* Job i belongs to rank i mod ranks. Ranks meet by the clock, not after a count of jobs, so that
 * one with slow jobs holds the others up only for the job in hand. */
#include "run/sharing.h"

#include "os/system.h"
#include "run/cluster.h"
#include "run/journal.h"

enum {
    ROUND_BYTES = 64 << 20, /* of all ranks together; and as much again may wait its turn */
    MOST_SHARE_BYTES = 8 << 20,
    JOBS_TO_A_ROUND = 100,
    /* Results that come faster than this each second are done again sooner than they are saved. */
    JOURNAL_BYTES = 64 << 20,
    NOT_ENDED = -1,
};

static const double shortest_round = 0.5, longest_round = 60; /* seconds */

/* What a rank tells the others at a meeting. It knows the number of jobs once it has seen all. */
typedef struct rank_news {
    int64_t bytes, jobs_in_stream;
} rank_news;

/* The results from one rank that are waiting for their turn. */
typedef struct inbox {
    text_buffer records;
    int64_t read;
} inbox;

typedef struct shared_stream {
    const pipeline *stages;
    job_serializer serialize;
    int64_t ranks, number;
    int64_t produced, replayed, consumed;
    void *arrived; /* a job to unpack into */
    text_buffer outbox;
    char *round;
    int64_t *sizes;
    rank_news *news;
    inbox *inboxes;
    double started, next_meeting;
    int64_t received; /* bytes */
    bool is_journalled;
} shared_stream;

typedef struct own_job {
    lazy_block inner;
    int64_t index;
    text_buffer packed;
} own_job;

bool sharing_applies(const phylonn_context *ctx)
{
    return (cluster_ranks(ctx) > 1 || ctx->journal) && !ctx->is_sharing;
}

static phylonn_status deliver(phylonn_context *ctx, shared_stream *stream,
                              const record_header *label, const char *bytes)
{
    if (label->job != stream->consumed++) return cluster_disagreement(ctx, "the work");
    if (label->status != PHYLONN_OK)
        return ctx_fail(ctx, (phylonn_status)label->status, "%.*s", (int)label->bytes, bytes);
    serializer result = {ctx, NULL, bytes, bytes + label->bytes, PHYLONN_OK};
    stream->serialize(&result, stream->stages->shared, stream->arrived);
    RETURN_IF_FAILED(result.status);
    return stream->stages->consume(ctx, stream->stages->shared, stream->arrived);
}

static phylonn_status replay(phylonn_context *ctx, shared_stream *stream)
{
    stream->number = journal_next_stream(ctx->journal);
    for (;; stream->replayed++) {
        record_header label;
        const char *bytes;
        RETURN_IF_FAILED(journal_replay(ctx, ctx->journal, stream->number, &label, &bytes));
        if (!bytes) return PHYLONN_OK;
        RETURN_IF_FAILED(deliver(ctx, stream, &label, bytes));
    }
}

static int64_t backlog(const inbox *box)
{
    return box->records.length - box->read;
}

/* Consumes the results that have arrived, up to the first that has not. */
static phylonn_status drain(phylonn_context *ctx, shared_stream *stream)
{
    for (inbox *box; backlog(box = &stream->inboxes[stream->consumed % stream->ranks]);) {
        record_header label;
        memcpy(&label, box->records.data + box->read, sizeof label);
        const char *bytes = box->records.data + box->read + sizeof label;
        box->read += (int64_t)sizeof label + label.bytes;
        if (stream->is_journalled && label.status == PHYLONN_OK)
            RETURN_IF_FAILED(journal_add(ctx, ctx->journal, &label, bytes));
        RETURN_IF_FAILED(deliver(ctx, stream, &label, bytes));
    }
    /* If the next job's owner has ended without it, no rank may have found more. */
    bool is_over = stream->news[stream->consumed % stream->ranks].jobs_in_stream != NOT_ENDED;
    for (int64_t r = 0; is_over && r < stream->ranks; r++) {
        int64_t jobs = stream->news[r].jobs_in_stream;
        if (backlog(&stream->inboxes[r]) || (jobs != NOT_ENDED && jobs != stream->consumed))
            return cluster_disagreement(ctx, "the input");
    }
    return PHYLONN_OK;
}

static phylonn_status receive(phylonn_context *ctx, inbox *box, const char *bytes, int64_t count)
{
    if (box->read) memmove(box->records.data, box->records.data + box->read, (size_t)backlog(box));
    text_truncate(&box->records, backlog(box));
    box->read = 0;
    text_append(ctx, &box->records, bytes, count);
    return text_status(ctx, &box->records);
}

/* Exchanges results with the other ranks, consumes them, and sets the time of the next meeting. */
static phylonn_status meet(phylonn_context *ctx, shared_stream *stream, int64_t jobs_in_stream)
{
    const rank_news own = {stream->outbox.length, jobs_in_stream};
    RETURN_IF_FAILED(cluster_gather_equal(ctx, &own, sizeof own, stream->news));
    int64_t total = 0, own_start = 0;
    for (int64_t r = 0; r < stream->ranks; r++) {
        if (r == ctx->cluster.rank) own_start = total;
        total += stream->sizes[r] = stream->news[r].bytes;
    }
    RETURN_IF_FAILED(MEM_RESERVE(ctx, stream->round, total));
    memcpy(stream->round + own_start, text_string(&stream->outbox), (size_t)own.bytes);
    text_truncate(&stream->outbox, 0);
    RETURN_IF_FAILED(cluster_gather(ctx, stream->round, stream->sizes));
    for (int64_t r = 0, at = 0; r < stream->ranks; at += stream->sizes[r++])
        RETURN_IF_FAILED(receive(ctx, &stream->inboxes[r], stream->round + at, stream->sizes[r]));
    const double now = os_seconds();
    stream->received += total;
    stream->is_journalled &= (double)stream->received < JOURNAL_BYTES * (1 + now - stream->started);
    RETURN_IF_FAILED(drain(ctx, stream));
    const double each = (now - stream->started) * (double)stream->ranks /
                        (double)MAX(1, stream->consumed - stream->replayed);
    const double round = MAX(JOBS_TO_A_ROUND * each, now - stream->started);
    stream->next_meeting = now + MAX(shortest_round, MIN(round, longest_round));
    return PHYLONN_OK;
}

static void release_own_job(void *slot)
{
    own_job *job = slot;
    lazy_block_release(&job->inner);
    text_release(&job->packed);
}

static phylonn_status produce_own(phylonn_context *ctx, void *shared, void *slot, bool *made)
{
    shared_stream *stream = shared;
    const pipeline *stages = stream->stages;
    own_job *job = slot;
    RETURN_IF_FAILED(lazy_block_open(ctx, &job->inner, stages->job_size, stages->release_job));
    for (;;) {
        RETURN_IF_FAILED(stages->produce(ctx, stages->shared, job->inner.contents, made));
        if (!*made) return PHYLONN_OK;
        job->index = stream->produced++;
        if (job->index >= stream->replayed && job->index % stream->ranks == ctx->cluster.rank)
            return PHYLONN_OK;
        RETURN_IF_FAILED(ctx_poll(ctx));
    }
}

/* A failure travels as a result does, so that every rank meets it at the same job. */
static phylonn_status work_and_pack(phylonn_context *ctx, void *shared, void *slot, void *scratch)
{
    const shared_stream *stream = shared;
    const pipeline *stages = stream->stages;
    own_job *job = slot;
    const phylonn_status status = stages->work(ctx, stages->shared, job->inner.contents, scratch);
    if (status == PHYLONN_ERR_CANCELLED) return status;
    record_header label = {stream->number, job->index, status, 0};
    serializer result = {.ctx = ctx, .packed = &job->packed};
    text_truncate(&job->packed, 0);
    serialize_bytes(&result, &label, sizeof label);
    if (status == PHYLONN_OK)
        stream->serialize(&result, stages->shared, job->inner.contents);
    else
        serialize_bytes(&result, ctx->message, (int64_t)strlen(ctx->message));
    label.bytes = job->packed.length - (int64_t)sizeof label;
    if (result.status == PHYLONN_OK) memcpy(job->packed.data, &label, sizeof label);
    return result.status;
}

static phylonn_status post(phylonn_context *ctx, void *shared, void *slot)
{
    shared_stream *stream = shared;
    const own_job *job = slot;
    const int64_t most = ROUND_BYTES / stream->ranks, share = MIN(most, (int64_t)MOST_SHARE_BYTES);
    text_append(ctx, &stream->outbox, job->packed.data, job->packed.length);
    RETURN_IF_FAILED(text_status(ctx, &stream->outbox));
    if (stream->ranks > 1 && stream->outbox.length < share && os_seconds() < stream->next_meeting)
        return ctx_poll(ctx);
    do RETURN_IF_FAILED(meet(ctx, stream, NOT_ENDED));
    while (backlog(&stream->inboxes[ctx->cluster.rank]) > most);
    return PHYLONN_OK;
}

static phylonn_status run(phylonn_context *ctx, shared_stream *stream, int64_t most_jobs)
{
    if (ctx->journal) RETURN_IF_FAILED(replay(ctx, stream));
    stream->is_journalled = ctx->journal != NULL;
    stream->started = os_seconds();
    stream->next_meeting = stream->started + shortest_round;
    const pipeline own = {.shared = stream,
                          .job_size = sizeof(own_job),
                          .scratch_size = stream->stages->scratch_size,
                          .produce = produce_own,
                          .work = work_and_pack,
                          .consume = post,
                          .release_job = release_own_job,
                          .release_scratch = stream->stages->release_scratch};
    RETURN_IF_FAILED(pipeline_run(ctx, &own, most_jobs));
    for (bool has_ended = false; !has_ended;) {
        RETURN_IF_FAILED(meet(ctx, stream, stream->produced));
        has_ended = true;
        for (int64_t r = 0; r < stream->ranks; r++)
            has_ended &= stream->news[r].jobs_in_stream != NOT_ENDED;
    }
    return PHYLONN_OK;
}

phylonn_status sharing_run(phylonn_context *ctx, const pipeline *stages, job_serializer serialize,
                           int64_t most_jobs)
{
    if (!sharing_applies(ctx)) return pipeline_run(ctx, stages, most_jobs);
    shared_stream stream = {.stages = stages, .serialize = serialize, .ranks = cluster_ranks(ctx)};
    stream.arrived = mem_zeroed(ctx, 1, stages->job_size);
    stream.sizes = mem_alloc(ctx, stream.ranks, sizeof *stream.sizes);
    stream.news = mem_alloc(ctx, stream.ranks, sizeof *stream.news);
    stream.inboxes = mem_zeroed(ctx, stream.ranks, sizeof *stream.inboxes);
    ctx->is_sharing = true;
    phylonn_status status = stream.arrived && stream.sizes && stream.news && stream.inboxes
                                ? run(ctx, &stream, most_jobs)
                                : PHYLONN_ERR_MEMORY;
    ctx->is_sharing = false;
    lazy_block_release(&(lazy_block){stream.arrived, stages->release_job});
    for (int64_t r = 0; stream.inboxes && r < stream.ranks; r++)
        text_release(&stream.inboxes[r].records);
    text_release(&stream.outbox);
    mem_free(stream.round);
    mem_free(stream.sizes);
    mem_free(stream.news);
    mem_free(stream.inboxes);
    return status;
}
