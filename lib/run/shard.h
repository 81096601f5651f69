/* One of the equal parts of a job, which can run without the others. */
#ifndef PHYLONN_RUN_SHARD_H
#define PHYLONN_RUN_SHARD_H

#include "core/context.h"

typedef struct shard {
    int64_t index, count; /* the index is from 0 */
} shard;

/* Parses "I/N", where I counts from 1. NULL stands for the whole job. */
phylonn_status shard_parse(phylonn_context *ctx, const char *text, shard *out);

/* Return where a shard's run of `total` items starts and ends. Shard 0 is empty only if all are. */
int64_t shard_first(shard part, int64_t total);
int64_t shard_end(shard part, int64_t total);

#endif
