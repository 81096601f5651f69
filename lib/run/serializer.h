/* A job's result as bytes, for another rank or a journal. The same function packs a result and
 * unpacks it, so the two directions cannot drift apart. */
#ifndef PHYLONN_RUN_SERIALIZER_H
#define PHYLONN_RUN_SERIALIZER_H

#include "core/memory.h"
#include "table/table.h"

/* The bytes that are being packed or unpacked. After a failure, every later call does nothing, so
 * `status` needs checking only at the end. */
typedef struct serializer {
    phylonn_context *ctx;
    text_buffer *packed;      /* Where bytes are added; NULL when unpacking. */
    const char *unread, *end; /* The bytes that are left to unpack. */
    phylonn_status status;
} serializer;

static inline bool is_unpacking(const serializer *bytes)
{
    return !bytes->packed;
}

/* Fails unless `is_sound`, which is the caller's check of what it has unpacked. */
void serializer_require(serializer *bytes, bool is_sound);

/* Packs or unpacks `count` bytes at `data`. SERIALIZE does so for a variable without pointers. */
void serialize_bytes(serializer *bytes, void *data, int64_t count);
#define SERIALIZE(bytes, variable) serialize_bytes(bytes, &(variable), sizeof(variable))

/* Packs or unpacks a count and that many elements. Unpacking grows the array as MEM_RESERVE does.
 */
#define SERIALIZE_ARRAY(bytes, array, count)                                                       \
    do {                                                                                           \
        serialize_count(bytes, &(count), sizeof *(array));                                         \
        if (is_unpacking(bytes) && (bytes)->status == PHYLONN_OK)                                  \
            (bytes)->status = MEM_RESERVE((bytes)->ctx, array, count);                             \
        serialize_bytes(bytes, array, (count) * (int64_t)sizeof *(array));                         \
    } while (0)

/* Packs or unpacks the number of elements, of `size` bytes each, that follow. */
void serialize_count(serializer *bytes, int64_t *count, int64_t size);

void serialize_text(serializer *bytes, text_buffer *text);

/* Packs or unpacks a string, which may be NULL. An unpacked string points into the bytes, so it
 * lasts only until its job has been consumed. */
void serialize_string(serializer *bytes, const char **string);

/* Packs a table's rows, or unpacks them into `*table`, which is created or emptied first. */
void serialize_table(serializer *bytes, const table_column *columns, int64_t count,
                     phylonn_table **table);

/* The header that precedes the bytes of each job. */
typedef struct record_header {
    int64_t stream, job; /* The stream's place in a journal, and the job's place in its stream. */
    int64_t status;      /* If it is a failure, the bytes are its message. */
    int64_t bytes;
} record_header;

#endif
