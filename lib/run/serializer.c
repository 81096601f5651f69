#include "run/serializer.h"

void serializer_require(serializer *bytes, bool is_sound)
{
    if (bytes->status == PHYLONN_OK && !is_sound)
        bytes->status =
            ctx_fail(bytes->ctx, PHYLONN_ERR_FORMAT,
                     "a result from the journal or another rank does not belong to this job");
}

void serialize_bytes(serializer *bytes, void *data, int64_t count)
{
    if (is_unpacking(bytes)) serializer_require(bytes, count <= bytes->end - bytes->unread);
    if (bytes->status != PHYLONN_OK || count == 0) return;
    if (bytes->packed) {
        text_append(bytes->ctx, bytes->packed, data, count);
        bytes->status = text_status(bytes->ctx, bytes->packed);
    } else {
        memcpy(data, bytes->unread, (size_t)count);
        bytes->unread += count;
    }
}

void serialize_count(serializer *bytes, int64_t *count, int64_t size)
{
    SERIALIZE(bytes, *count);
    if (bytes->packed) return;
    serializer_require(bytes, *count >= 0 && *count <= (bytes->end - bytes->unread) / size);
    if (bytes->status != PHYLONN_OK) *count = 0;
}

void serialize_string(serializer *bytes, const char **string)
{
    int64_t size = bytes->packed && *string ? (int64_t)strlen(*string) + 1 : 0;
    serialize_count(bytes, &size, 1);
    if (bytes->packed) {
        serialize_bytes(bytes, (char *)*string, size);
        return;
    }
    serializer_require(bytes, size == 0 || bytes->unread[size - 1] == '\0');
    *string = size && bytes->status == PHYLONN_OK ? bytes->unread : NULL;
    bytes->unread += size;
}

void serialize_text(serializer *bytes, text_buffer *text)
{
    int64_t length = text->length;
    serialize_count(bytes, &length, 1);
    if (bytes->packed) {
        serialize_bytes(bytes, text->data, length);
    } else if (bytes->status == PHYLONN_OK) {
        text_truncate(text, 0);
        text_append(bytes->ctx, text, bytes->unread, length);
        bytes->unread += length;
        bytes->status = text_status(bytes->ctx, text);
    }
}

void serialize_table(serializer *bytes, const table_column *columns, int64_t count,
                     phylonn_table **table)
{
    if (bytes->status == PHYLONN_OK && is_unpacking(bytes))
        bytes->status = table_reuse(bytes->ctx, columns, count, table);
    if (bytes->status != PHYLONN_OK) return;
    phylonn_table *rows = *table;
    int64_t cells = rows->cell_count;
    SERIALIZE_ARRAY(bytes, rows->cells, cells);
    serializer_require(bytes, cells % count == 0);
    serialize_text(bytes, &rows->pool);
    for (int64_t i = 0; bytes->status == PHYLONN_OK && i < cells; i++)
        serializer_require(bytes, columns[i % count].type != PHYLONN_TEXT ||
                                      rows->cells[i].integer < rows->pool.length);
    if (bytes->status == PHYLONN_OK) rows->cell_count = cells;
}
