/* A stream of jobs in constant memory: made in order, worked on in parallel, finished in order. */
#ifndef PHYLONN_RUN_PIPELINE_H
#define PHYLONN_RUN_PIPELINE_H

#include "core/context.h"

/* Jobs and each worker's scratch start zeroed, and are used again without being cleared. */
typedef struct pipeline {
    void *shared;
    size_t job_size, scratch_size;
    /* On the calling thread. Sets `*made` to false at the end of the stream. */
    phylonn_status (*produce)(phylonn_context *ctx, void *shared, void *job, bool *made);
    /* On any thread. A failure is reported when the job's turn to be consumed comes. */
    phylonn_status (*work)(phylonn_context *ctx, void *shared, void *job, void *scratch);
    /* On the calling thread. */
    phylonn_status (*consume)(phylonn_context *ctx, void *shared, void *job);
    /* Either may be NULL. */
    void (*release_job)(void *job);
    void (*release_scratch)(void *scratch);
} pipeline;

/* `most_jobs` bounds the threads started; pass INT64_MAX if it is unknown. */
phylonn_status pipeline_run(phylonn_context *ctx, const pipeline *stages, int64_t most_jobs);

/* A caller's own job or scratch within one of these, made when it is first needed. */
typedef struct lazy_block {
    void *contents;
    void (*release)(void *contents); /* may be NULL */
} lazy_block;

phylonn_status lazy_block_open(phylonn_context *ctx, lazy_block *block, size_t size,
                               void (*release_contents)(void *));
void lazy_block_release(void *block);

#endif
