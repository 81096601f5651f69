/* A pipeline whose jobs are dealt out to the ranks of a cluster, and saved in a journal. */
#ifndef PHYLONN_RUN_SHARING_H
#define PHYLONN_RUN_SHARING_H

#include "run/pipeline.h"
#include "run/serializer.h"

/* Packs or unpacks all that `consume` reads of a job. It packs on any thread. Every job is unpacked
 * into the same struct, which `produce` and `work` never see. */
typedef void (*job_serializer)(serializer *bytes, void *shared, void *job);

/* Returns whether there is a cluster or a journal, and no pipeline is using it yet. */
bool sharing_applies(const phylonn_context *ctx);

/* Runs a pipeline as pipeline_run() does. Every rank produces and consumes every job, but works
 * only on its own jobs, and on none that the journal already holds. */
phylonn_status sharing_run(phylonn_context *ctx, const pipeline *stages, job_serializer serialize,
                           int64_t most_jobs);

#endif
