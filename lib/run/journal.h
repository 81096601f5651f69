/* A journal is a file of the results of finished jobs, in order, from which an interrupted run
 * resumes. docs/formats.md describes it. */
#ifndef PHYLONN_RUN_JOURNAL_H
#define PHYLONN_RUN_JOURNAL_H

#include "run/serializer.h"

/* Returns the number of the stream of jobs that is beginning. One call may run several streams. */
int64_t journal_next_stream(phylonn_journal *journal);

/* Reads the next result. `*bytes` is NULL if there is none, or if it belongs to another stream.
 * Otherwise it is valid until the next call. */
phylonn_status journal_replay(phylonn_context *ctx, phylonn_journal *journal, int64_t stream,
                              record_header *label, const char **bytes);

/* Appends a result. Only rank 0 writes, and only once every earlier result has been replayed. */
phylonn_status journal_add(phylonn_context *ctx, phylonn_journal *journal,
                           const record_header *label, const char *bytes);

#endif
