#include "sequence/infer/screen/screen.h"

#include "core/memory.h"
#include "sequence/infer/screen/misfits.h"

static phylonn_status find_empty(phylonn_context *ctx, const phylonn_alignment *alignment,
                                 bool *is_empty_row, bool *is_empty_column)
{
    const char unknown = alignment->letters == DNA ? 'N' : 'X';
    const int64_t sites = alignment->sites;
    memset(is_empty_column, true, (size_t)sites);
    for (int64_t i = 0; i < alignment->count; i++) {
        const char *row = alignment_row(alignment, i);
        is_empty_row[i] = row[strspn(row, (const char[]){'-', unknown, '\0'})] == '\0';
        for (int64_t site = 0; site < sites; site++)
            is_empty_column[site] &= (row[site] == '-') | (row[site] == unknown);
        RETURN_IF_FAILED(ctx_poll(ctx));
    }
    return PHYLONN_OK;
}

static int64_t count_used(const bool *is_empty, int64_t count)
{
    int64_t used = 0;
    for (int64_t i = 0; i < count; i++) used += !is_empty[i];
    return used;
}

/* `used` stays NULL if nothing is left. */
static phylonn_status copy_unless_whole(phylonn_context *ctx, const phylonn_alignment *alignment,
                                        const bool *is_empty_column, screened_alignment *out)
{
    const int64_t count = count_used(out->is_empty, alignment->count);
    const int64_t sites = count_used(is_empty_column, alignment->sites);
    if (count == alignment->count && sites == alignment->sites) out->used = alignment;
    if (out->used || count == 0) return PHYLONN_OK;
    RETURN_IF_FAILED(alignment_create(ctx, alignment->letters, count, sites, &out->copy));
    out->used = out->copy;
    for (int64_t i = 0, used = 0; i < alignment->count; i++) {
        if (out->is_empty[i]) continue;
        const char *from = alignment_row(alignment, i);
        char *to = alignment_row(out->copy, used);
        for (int64_t site = 0; site < alignment->sites; site++)
            if (!is_empty_column[site]) *to++ = from[site];
        out->copy->names[used++] = alignment->names[i];
    }
    return PHYLONN_OK;
}

static phylonn_status screen(phylonn_context *ctx, const phylonn_alignment *alignment,
                             screened_alignment *out)
{
    const int64_t flags = alignment->count + alignment->sites;
    *out = (screened_alignment){.is_empty = mem_alloc(ctx, flags, sizeof(bool))};
    if (!out->is_empty) return PHYLONN_ERR_MEMORY;
    bool *is_empty_column = out->is_empty + alignment->count;
    RETURN_IF_FAILED(find_empty(ctx, alignment, out->is_empty, is_empty_column));
    RETURN_IF_FAILED(copy_unless_whole(ctx, alignment, is_empty_column, out));
    listed_names empty;
    list_names(alignment, out->is_empty, &empty);
    if (empty.count)
        ctx_remark(ctx, "%lld %s no known residue, and %s left out of trees and distances: %s",
                   empty.count, plural(empty.count, "empty sequence has", "empty sequences have"),
                   plural(empty.count, "is", "are"), empty.text);
    if (!out->used || !ctx->remark_callback) return PHYLONN_OK;
    RETURN_IF_FAILED(remark_on_misfits(ctx, out->used, &out->has_suspects));
    return out->has_suspects ? PHYLONN_OK : remark_on_padding(ctx, out->used, &out->has_suspects);
}

phylonn_status alignment_screen(phylonn_context *ctx, const phylonn_alignment *alignment,
                                screened_alignment *out)
{
    RETURN_IF_FAILED(screen(ctx, alignment, out));
    if (out->used) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the alignment has only gaps and unknown residues");
}

void screened_release(screened_alignment *screened)
{
    phylonn_alignment_free(screened->copy);
    mem_free(screened->is_empty);
}

phylonn_status alignment_inspect(phylonn_context *ctx, const phylonn_alignment *alignment)
{
    screened_alignment screened;
    const phylonn_status status = screen(ctx, alignment, &screened);
    screened_release(&screened);
    return status;
}
