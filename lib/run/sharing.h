/* A pipeline whose jobs are dealt out to the ranks of a cluster, and kept in a journal. */
#ifndef PHYLONN_RUN_SHARING_H
#define PHYLONN_RUN_SHARING_H

#include "run/pipeline.h"
#include "run/serializer.h"

/* Pack or unpack all that `consume` reads of a job. It packs on any thread. */
typedef void (*job_transfer)(serializer *p, void *shared, void *job);

/* Whether there is a cluster or a journal, and no pipeline is using it yet. */
bool sharing_applies(const phylonn_context *ctx);

/* As pipeline_run(). Every rank produces and consumes every job, and works on its own alone. */
phylonn_status sharing_run(phylonn_context *ctx, const pipeline *stages, job_transfer transfer,
                           int64_t most_jobs);

#endif
