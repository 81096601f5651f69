/* A file of finished jobs, in order. docs/formats.md describes it. */
#ifndef PHYLONN_RUN_JOURNAL_H
#define PHYLONN_RUN_JOURNAL_H

#include "run/serializer.h"

/* The number of the stream that is beginning. */
int64_t journal_next_stream(phylonn_journal *journal);

/* The next result if it is of this stream, or NULL. It is valid until the next call. */
phylonn_status journal_replay(phylonn_context *ctx, phylonn_journal *journal, int64_t stream,
                              record_header *label, const char **bytes);

phylonn_status journal_add(phylonn_context *ctx, phylonn_journal *journal,
                           const record_header *label, const char *bytes);

#endif
