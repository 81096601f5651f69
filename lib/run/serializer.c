#include "run/serializer.h"

#include "core/memory.h"

void serializer_require(serializer *p, bool is_sound)
{
    if (p->status == PHYLONN_OK && !is_sound)
        p->status = ctx_fail(p->ctx, PHYLONN_ERR_FORMAT,
                             "a result from the journal or another rank is not of this job");
}

void serialize_bytes(serializer *p, void *bytes, int64_t count)
{
    if (!p->packed) serializer_require(p, count <= p->end - p->unread);
    if (p->status != PHYLONN_OK || count == 0) return;
    if (p->packed) {
        text_append(p->ctx, p->packed, bytes, count);
        p->status = text_status(p->ctx, p->packed);
    } else {
        memcpy(bytes, p->unread, (size_t)count);
        p->unread += count;
    }
}

/* How many elements of `size` follow. */
static int64_t parcel_count(serializer *p, int64_t count, int64_t size)
{
    serialize_bytes(p, &count, sizeof count);
    if (!p->packed) serializer_require(p, count >= 0 && count <= (p->end - p->unread) / size);
    return p->status == PHYLONN_OK ? count : 0;
}

void serialize_text(serializer *p, text_buffer *text)
{
    const int64_t length = parcel_count(p, text->length, 1);
    if (p->packed) {
        serialize_bytes(p, text->data, length);
    } else if (p->status == PHYLONN_OK) {
        text_truncate(text, 0);
        text_append(p->ctx, text, p->unread, length);
        p->unread += length;
        p->status = text_status(p->ctx, text);
    }
}

void serialize_table(serializer *p, const table_column *columns, int64_t count,
                     phylonn_table **table)
{
    if (p->status == PHYLONN_OK && !p->packed)
        p->status = table_reuse(p->ctx, columns, count, table);
    if (p->status != PHYLONN_OK) return;
    phylonn_table *rows = *table;
    const int64_t cells = parcel_count(p, rows->cell_count, sizeof *rows->cells);
    serializer_require(p, cells % count == 0);
    if (p->status == PHYLONN_OK) p->status = MEM_RESERVE(p->ctx, rows->cells, cells);
    serialize_bytes(p, rows->cells, cells * (int64_t)sizeof *rows->cells);
    serialize_text(p, &rows->pool);
    for (int64_t i = 0; p->status == PHYLONN_OK && i < cells; i++)
        serializer_require(p, columns[i % count].type != PHYLONN_TEXT ||
                                  rows->cells[i].integer < rows->pool.length);
    if (p->status == PHYLONN_OK) rows->cell_count = cells;
}
