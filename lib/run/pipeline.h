/* A stream of jobs in constant memory. They are produced in order, worked on in parallel, and
 * consumed in order. */
#ifndef PHYLONN_RUN_PIPELINE_H
#define PHYLONN_RUN_PIPELINE_H

#include "core/memory.h"

/* The stages of a pipeline. Jobs, and each worker's scratch space, start as all zeros and are used
 * again without being cleared. */
typedef struct pipeline {
    void *shared;
    size_t job_size, scratch_size;
    /* Fills the next job, on the calling thread. At the end of the stream it sets `*made` to
     * false. */
    phylonn_status (*produce)(phylonn_context *ctx, void *shared, void *job, bool *made);
    /* Does a job, on any thread. A failure is reported when the job's turn to be consumed comes. */
    phylonn_status (*work)(phylonn_context *ctx, void *shared, void *job, void *scratch);
    /* Hands on a job's result, on the calling thread. */
    phylonn_status (*consume)(phylonn_context *ctx, void *shared, void *job);
    /* These two release what a job or a scratch space holds, at the end. Either may be NULL.
     * A scratch space is released on the thread that used it. */
    void (*release_job)(void *job);
    void (*release_scratch)(void *scratch);
} pipeline;

/* Runs the pipeline to the end of its stream, or to the first failure. It starts no more threads
 * than `most_jobs`; pass INT64_MAX if the number of jobs is unknown. */
phylonn_status pipeline_run(phylonn_context *ctx, const pipeline *stages, int64_t most_jobs);

#endif
