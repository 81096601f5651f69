#include "analysis/clade_rows.h"

phylonn_status clade_prepare(phylonn_context *ctx, const species_source *species,
                             const stream_entry *entry, text_buffer *remarks, clade_data *clade)
{
    *clade = (clade_data){NULL, &entry->dated, PHYLONN_MISSING_INTEGER};
    text_truncate(remarks, 0);
    text_add(ctx, remarks, text_string(&entry->dated.note));
    if (entry->dated.status == TREE_UNUSABLE) return text_status(ctx, remarks);
    const tree_identity identity = {entry->file, entry->position, entry->name};
    if (species_of_tree(ctx, species, identity, entry->dated.living, &clade->species, remarks) ==
        PHYLONN_OK) {
        clade->tree = entry->tree;
    } else {
        text_truncate(remarks, 0);
        text_add(ctx, remarks, ctx->message);
    }
    return text_status(ctx, remarks);
}

void clade_begin_row(phylonn_context *ctx, phylonn_table *rows, const stream_entry *entry,
                     const clade_data *clade, const char *model)
{
    stream_begin_row(ctx, rows, entry);
    table_add_integer(ctx, rows, entry->dated.tips);
    table_add_integer(ctx, rows, clade->species);
    table_add_real(ctx, rows, entry->dated.crown_age);
    table_add_text(ctx, rows, model);
}
