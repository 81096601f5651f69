/* A file of finished jobs, in order. docs/formats.md describes it. */
#ifndef PHYLONN_CORE_JOURNAL_H
#define PHYLONN_CORE_JOURNAL_H

#include "core/parcel.h"

/* The number of the stream that is beginning. */
int64_t journal_next_stream(phylonn_journal *journal);

/* The next result if it is of this stream, or NULL. It is valid until the next call. */
phylonn_status journal_replay(phylonn_context *ctx, phylonn_journal *journal, int64_t stream,
                              parcel_label *label, const char **bytes);

phylonn_status journal_add(phylonn_context *ctx, phylonn_journal *journal,
                           const parcel_label *label, const char *bytes);

#endif
