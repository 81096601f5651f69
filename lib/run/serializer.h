/* A job's result as bytes, for another rank or a journal. One function packs and unpacks it. */
#ifndef PHYLONN_RUN_SERIALIZER_H
#define PHYLONN_RUN_SERIALIZER_H

#include "table/table.h"

/* Failure is sticky. */
typedef struct serializer {
    phylonn_context *ctx;
    text_buffer *packed; /* NULL when unpacking */
    const char *unread, *end;
    phylonn_status status;
} serializer;

/* Fail unless what was unpacked is sound. */
void serializer_require(serializer *p, bool is_sound);

void serialize_bytes(serializer *p, void *bytes, int64_t count);
void serialize_text(serializer *p, text_buffer *text);

/* When unpacking, `*table` is created or refilled. */
void serialize_table(serializer *p, const table_column *columns, int64_t count,
                     phylonn_table **table);

/* What precedes a job's bytes. */
typedef struct record_header {
    int64_t stream, job; /* the job's place in its stream, and that stream's in a journal */
    int64_t status;      /* if it is a failure, the bytes are its message */
    int64_t bytes;
} record_header;

#endif
