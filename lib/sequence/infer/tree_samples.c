#include "sequence/infer/tree_samples.h"

#include "run/sharing.h"

typedef struct sample_stream {
    sample_source source;
    int64_t next, last;
    leaf_tree_sink sink;
    int32_t leaves;
} sample_stream;

typedef struct sample_batch {
    int64_t first, count;
    leaf_tree trees[MOST_SAMPLES_AT_ONCE];
} sample_batch;

static phylonn_status take_batch(UNUSED phylonn_context *ctx, void *shared, void *job, bool *made)
{
    sample_stream *stream = shared;
    sample_batch *batch = job;
    batch->first = stream->next;
    batch->count = MIN(stream->source.batch, stream->last + 1 - stream->next);
    stream->next += batch->count;
    *made = batch->count > 0;
    return PHYLONN_OK;
}

static phylonn_status draw_batch(phylonn_context *ctx, void *shared, void *job,
                                 UNUSED void *scratch)
{
    const sample_source *source = &((const sample_stream *)shared)->source;
    sample_batch *batch = job;
    return source->draw(ctx, source->user, batch->first, batch->count, batch->trees);
}

static phylonn_status pass_on(phylonn_context *ctx, void *shared, void *job)
{
    const leaf_tree_sink *sink = &((const sample_stream *)shared)->sink;
    const sample_batch *batch = job;
    for (int64_t i = 0; i < batch->count; i++)
        RETURN_IF_FAILED(sink->take(ctx, sink->user, batch->first + i, &batch->trees[i]));
    return PHYLONN_OK;
}

/* The sink looks up a name for each leaf, so a tree of a larger alignment must not reach it. */
static void serialize_batch(serializer *bytes, void *shared, void *job)
{
    const sample_stream *stream = shared;
    sample_batch *batch = job;
    SERIALIZE(bytes, batch->first);
    SERIALIZE(bytes, batch->count);
    serializer_require(bytes, batch->count <= MOST_SAMPLES_AT_ONCE);
    for (int64_t i = 0; bytes->status == PHYLONN_OK && i < batch->count; i++) {
        leaf_tree *tree = &batch->trees[i];
        int64_t node_count = tree->count;
        SERIALIZE(bytes, tree->leaves);
        SERIALIZE_ARRAY(bytes, tree->nodes, node_count);
        tree->count = (int32_t)node_count;
        serializer_require(bytes, tree->leaves == stream->leaves);
    }
}

static void release_batch(void *job)
{
    sample_batch *batch = job;
    for (int i = 0; i < MOST_SAMPLES_AT_ONCE; i++) leaf_tree_release(&batch->trees[i]);
}

phylonn_status share_samples(phylonn_context *ctx, sample_source source, int64_t count,
                             leaf_tree_sink sink)
{
    leaf_tree best = {0};
    phylonn_status status = source.draw(ctx, source.user, 0, 1, &best);
    if (status == PHYLONN_OK) status = sink.take(ctx, sink.user, 0, &best);
    sample_stream stream = {source, 1, count, sink, best.leaves};
    leaf_tree_release(&best);
    RETURN_IF_FAILED(status);
    const pipeline stages = {.shared = &stream,
                             .job_size = sizeof(sample_batch),
                             .produce = take_batch,
                             .work = draw_batch,
                             .consume = pass_on,
                             .release_job = release_batch};
    return sharing_run(ctx, &stages, serialize_batch, 1);
}
