/* What tells one job from another, for ranks, journals and shards. */
#ifndef PHYLONN_CLI_JOB_H
#define PHYLONN_CLI_JOB_H

#include "cli.h"

/* Sets `job`, `shared_job` and `reads_pipe` from the command's options and its inputs.
 * Returns false if memory ran out. */
bool job_describe(arguments *args);

/* Adds bytes to an FNV-1a hash that began as HASH_START. */
#define HASH_START UINT64_C(0xCBF29CE484222325)
uint64_t hash_add(uint64_t hash, const void *bytes, size_t count);

#endif
