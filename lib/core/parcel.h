/* A job's result as bytes, for another rank or a journal. One function packs and unpacks it. */
#ifndef PHYLONN_CORE_PARCEL_H
#define PHYLONN_CORE_PARCEL_H

#include "core/table.h"

/* Failure is sticky. */
typedef struct parcel {
    phylonn_context *ctx;
    text_buffer *packed; /* NULL when unpacking */
    const char *unread, *end;
    phylonn_status status;
} parcel;

/* Fail unless what was unpacked is sound. */
void parcel_require(parcel *p, bool is_sound);

void parcel_bytes(parcel *p, void *bytes, int64_t count);
void parcel_text(parcel *p, text_buffer *text);

/* When unpacking, `*table` is created or refilled. */
void parcel_table(parcel *p, const table_column *columns, int64_t count, phylonn_table **table);

/* What precedes a parcel's bytes. */
typedef struct parcel_label {
    int64_t stream, job; /* the job's place in its stream, and that stream's in a journal */
    int64_t status;      /* if it is a failure, the bytes are its message */
    int64_t bytes;
} parcel_label;

#endif
