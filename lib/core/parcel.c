#include "core/parcel.h"

#include "core/memory.h"

void parcel_require(parcel *p, bool is_sound)
{
    if (p->status == PHYLONN_OK && !is_sound)
        p->status = ctx_fail(p->ctx, PHYLONN_ERR_FORMAT,
                             "a result from the journal or another rank is not of this job");
}

void parcel_bytes(parcel *p, void *bytes, int64_t count)
{
    if (!p->packed) parcel_require(p, count <= p->end - p->unread);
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
static int64_t parcel_count(parcel *p, int64_t count, int64_t size)
{
    parcel_bytes(p, &count, sizeof count);
    if (!p->packed) parcel_require(p, count >= 0 && count <= (p->end - p->unread) / size);
    return p->status == PHYLONN_OK ? count : 0;
}

void parcel_text(parcel *p, text_buffer *text)
{
    const int64_t length = parcel_count(p, text->length, 1);
    if (p->packed) {
        parcel_bytes(p, text->data, length);
    } else if (p->status == PHYLONN_OK) {
        text_truncate(text, 0);
        text_append(p->ctx, text, p->unread, length);
        p->unread += length;
        p->status = text_status(p->ctx, text);
    }
}

void parcel_table(parcel *p, const table_column *columns, int64_t count, phylonn_table **table)
{
    if (p->status == PHYLONN_OK && !p->packed)
        p->status = table_reuse(p->ctx, columns, count, table);
    if (p->status != PHYLONN_OK) return;
    phylonn_table *rows = *table;
    const int64_t cells = parcel_count(p, rows->cell_count, sizeof *rows->cells);
    parcel_require(p, cells % count == 0);
    if (p->status == PHYLONN_OK) p->status = MEM_RESERVE(p->ctx, rows->cells, cells);
    parcel_bytes(p, rows->cells, cells * (int64_t)sizeof *rows->cells);
    parcel_text(p, &rows->pool);
    for (int64_t i = 0; p->status == PHYLONN_OK && i < cells; i++)
        parcel_require(p, columns[i % count].type != PHYLONN_TEXT ||
                              rows->cells[i].integer < rows->pool.length);
    if (p->status == PHYLONN_OK) rows->cell_count = cells;
}
