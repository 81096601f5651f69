/* Makes the table of a tally's inner splits, written so that the tables of two samples can be
 * joined. */
#include "core/memory.h"
#include "table/table.h"
#include "tree/consensus/tally.h"
#include "tree/tip_names.h"

#include <stdlib.h>

enum { MAX_LISTED_BYTES = 1 << 30 };

/* Returns the size of the side that is listed: the smaller one, unless the trees are rooted. A tie
 * goes to the side without tip 0, which is the clade itself. */
static int64_t listed_tips(const clade_tally *tally, const tallied_clade *clade)
{
    return tally->is_rooted ? clade->tips : MIN(clade->tips, tally->tips - clade->tips);
}

static int compare_clades(const void *left, const void *right)
{
    const tallied_clade *a = left, *b = right;
    if (a->trees != b->trees) return a->trees > b->trees ? -1 : 1;
    return (a->node > b->node) - (a->node < b->node);
}

static int compare_numbers(const void *left, const void *right)
{
    return *(const int32_t *)left - *(const int32_t *)right;
}

/* In preorder a clade's tips are the next ones after its node. Tips from both ends of the tree make
 * up the rest. */
static void find_members(const clade_tally *tally, const tallied_clade *clade, int32_t *members)
{
    const int64_t wanted = listed_tips(tally, clade);
    const bool is_rest = wanted < clade->tips;
    const sample_node *nodes = tally->nodes;
    int64_t count = 0;
    const int64_t start = is_rest ? clade->start : clade->node;
    const int64_t end = is_rest ? clade->node : clade->end;
    for (int64_t i = start; i < end && count < wanted; i++)
        if (nodes[i].clade < tally->tips) members[count++] = nodes[i].clade;
    for (int64_t i = clade->end - 1; count < wanted; i--)
        if (nodes[i].clade < tally->tips) members[count++] = nodes[i].clade;
    qsort(members, (size_t)count, sizeof *members, compare_numbers);
}

static phylonn_status add_rows(phylonn_context *ctx, clade_tally *tally,
                               const tallied_clade *listed, int64_t count, phylonn_table *rows)
{
    phylonn_status status = PHYLONN_OK;
    text_buffer names = {0};
    for (int64_t i = 0; status == PHYLONN_OK && i < count; i++) {
        const tallied_clade *clade = &listed[i];
        find_members(tally, clade, tally->numbers);
        text_truncate(&names, 0);
        for (int64_t k = 0; k < listed_tips(tally, clade); k++)
            name_list_add(ctx, &names, tally->names[tally->numbers[k]]);
        table_add_real(ctx, rows, tally_support(tally, clade));
        table_add_integer(ctx, rows, clade->trees);
        table_add_real(ctx, rows, clade->length / clade->trees);
        table_add_integer(ctx, rows, listed_tips(tally, clade));
        table_add_text(ctx, rows, text_string(&names));
        status = text_status(ctx, &names);
        if (status == PHYLONN_OK) status = ctx_poll(ctx);
    }
    text_release(&names);
    return status;
}

phylonn_status tally_table(phylonn_context *ctx, clade_tally *tally, double min_support,
                           phylonn_table **out)
{
    static const table_column columns[] = {{"support", PHYLONN_REAL},
                                           {"trees", PHYLONN_INTEGER},
                                           {"length", PHYLONN_REAL},
                                           {"tips", PHYLONN_INTEGER},
                                           {"split", PHYLONN_TEXT}};
    tallied_clade *listed = mem_alloc(ctx, tally->clade_count, sizeof *listed);
    if (!listed) return PHYLONN_ERR_MEMORY;
    int64_t count = 0;
    double names = 0;
    for (int64_t i = tally->tips + 1; i < tally->clade_count; i++) {
        const tallied_clade *clade = &tally->clades[i];
        if (listed_tips(tally, clade) < 2 || tally_support(tally, clade) < min_support) continue;
        listed[count++] = *clade;
        names += (double)listed_tips(tally, clade);
    }
    qsort(listed, (size_t)count, sizeof *listed, compare_clades);
    phylonn_table *rows = NULL;
    phylonn_status status = PHYLONN_OK;
    if (names * (double)tally->name_text.length / (double)tally->tips > MAX_LISTED_BYTES)
        status = ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                          "the table of splits would pass the limit of %d MiB; raise the least "
                          "support that a split needs to be listed",
                          MAX_LISTED_BYTES >> 20);
    if (status == PHYLONN_OK) status = table_create(ctx, columns, COUNT_OF(columns), &rows);
    if (status == PHYLONN_OK) status = add_rows(ctx, tally, listed, count, rows);
    mem_free(listed);
    return table_deliver(ctx, status, rows, out);
}
