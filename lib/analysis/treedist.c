/* The distances of trees from their references, as a table. */
#include "analysis/stream.h"
#include "core/memory.h"
#include "tree/formats/reader.h"
#include "tree/splits.h"
#include "tree/tip_names.h"

#include <math.h>
#include <stdlib.h>

static const table_column columns[] = {{"file", PHYLONN_TEXT},    {"tree", PHYLONN_INTEGER},
                                       {"tips", PHYLONN_INTEGER}, {"rf", PHYLONN_INTEGER},
                                       {"nrf", PHYLONN_REAL},     {"weighted_rf", PHYLONN_REAL},
                                       {"kf", PHYLONN_REAL},      {"status", PHYLONN_TEXT},
                                       {"note", PHYLONN_TEXT},    NAME_COLUMN};

typedef struct named_place {
    const char *name; /* first, so that compare_tip_names() sorts these */
    int64_t place;    /* from 1; 0 if several references have the name */
} named_place;

/* Release it with mem_free(named). */
typedef struct reference_list {
    const phylonn_tree *const *trees;
    int64_t count;
    named_place *named;
    int64_t named_count;
} reference_list;

static phylonn_status list_references(phylonn_context *ctx, const phylonn_tree *const *trees,
                                      int64_t count, reference_list *list)
{
    named_place *named = mem_alloc(ctx, count, sizeof *named);
    *list = (reference_list){trees, count, named, 0};
    if (!named) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < count; i++)
        if (phylonn_tree_name(trees[i]))
            named[list->named_count++] = (named_place){phylonn_tree_name(trees[i]), i + 1};
    qsort(named, (size_t)list->named_count, sizeof *named, compare_tip_names);
    for (int64_t i = 1; i < list->named_count; i++)
        if (compare_tip_names(&named[i - 1], &named[i]) == 0)
            named[i - 1].place = named[i].place = 0;
    return PHYLONN_OK;
}

/* The place of the reference that has the tree's name, or else the tree's own `place`. */
static int64_t place_of_reference(const reference_list *list, const char *name, int64_t place)
{
    if (list->count == 1) return 1;
    const named_place wanted = {name, 0};
    const named_place *found = name ? bsearch(&wanted, list->named, (size_t)list->named_count,
                                              sizeof wanted, compare_tip_names)
                                    : NULL;
    return found && found->place ? found->place : place;
}

/* Start from {0}. It keeps the last reference ready. */
typedef struct yardstick {
    const phylonn_tree *reference;
    const char **names;
    leaf_tree leaves;
    split_set wanted, found;
} yardstick;

static void release_yardstick(void *scratch)
{
    yardstick *own = scratch;
    mem_free((const void *)own->names);
    leaf_tree_release(&own->leaves);
    mem_free(own->wanted.splits);
    mem_free(own->found.splits);
}

static phylonn_status find_splits(phylonn_context *ctx, yardstick *own, const phylonn_tree *tree,
                                  int64_t tips, const char *blame, split_set *out)
{
    const phylonn_status status = leaf_tree_import(ctx, tree, own->names, tips, &own->leaves);
    if (status == PHYLONN_ERR_FORMAT) ctx_prefix_message(ctx, blame);
    return status == PHYLONN_OK ? splits_of(ctx, &own->leaves, out) : status;
}

static phylonn_status measure(phylonn_context *ctx, yardstick *own, const phylonn_tree *reference,
                              const phylonn_tree *tree, tree_distance *out)
{
    const int64_t tips = reference->tips;
    if (own->reference != reference) {
        own->reference = NULL;
        RETURN_IF_FAILED(MEM_RESERVE(ctx, own->names, tips));
        list_tip_names(reference, own->names);
        RETURN_IF_FAILED(find_splits(ctx, own, reference, tips, "the reference", &own->wanted));
        own->reference = reference;
    }
    RETURN_IF_FAILED(find_splits(ctx, own, tree, tips, "unlike the reference", &own->found));
    *out = splits_distance(&own->wanted, &own->found, tips);
    return PHYLONN_OK;
}

/* `place` counts from 1. */
static phylonn_status add_row(phylonn_context *ctx, const reference_list *references, int64_t place,
                              yardstick *own, const stream_entry *entry, phylonn_table *rows)
{
    RETURN_IF_FAILED(ctx_poll(ctx));
    place = place_of_reference(references, entry->name, place);
    tree_distance gap = {NAN, NAN, NAN, NAN};
    phylonn_status status = PHYLONN_ERR_FORMAT;
    if (!entry->tree)
        ctx_set_message(ctx, "%s", text_string(&entry->dated.note));
    else if (place < 1 || place > references->count)
        ctx_set_message(ctx, "there are only %lld references", (long long)references->count);
    else
        status = measure(ctx, own, references->trees[place - 1], entry->tree, &gap);
    if (status != PHYLONN_OK && !is_input_fault(status)) return status;
    const char *remark = isnan(gap.kf) ? "some branches have no length" : "";
    if (entry->tree && !*remark) remark = text_string(&entry->tree->note);
    stream_begin_row(ctx, rows, entry);
    table_add_integer(ctx, rows, entry->tree ? entry->tree->tips : PHYLONN_MISSING_INTEGER);
    table_add_integer(ctx, rows, status == PHYLONN_OK ? (int64_t)gap.rf : PHYLONN_MISSING_INTEGER);
    table_add_real(ctx, rows, gap.nrf);
    table_add_real(ctx, rows, gap.weighted_rf);
    table_add_real(ctx, rows, gap.kf);
    table_add_text(ctx, rows, status == PHYLONN_OK ? "ok" : "failed");
    table_add_text(ctx, rows, status == PHYLONN_OK ? remark : ctx->message);
    stream_end_row(ctx, rows, entry);
    return PHYLONN_OK;
}

static phylonn_status analyse(phylonn_context *ctx, const void *shared, void *scratch,
                              const stream_entry *entries, int64_t count, stream_rows *out)
{
    for (int64_t i = 0; i < count; i++)
        RETURN_IF_FAILED(
            add_row(ctx, shared, entries[i].position, scratch, &entries[i], out->rows));
    return PHYLONN_OK;
}

static phylonn_status require_trees(phylonn_context *ctx, const char *kind,
                                    const phylonn_tree *const *trees, int64_t count, int64_t least)
{
    if (count < least) return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "there is no %s", kind);
    for (int64_t i = 0; i < count; i++)
        if (!trees[i])
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s %lld is NULL", kind, (long long)i + 1);
    return PHYLONN_OK;
}

static phylonn_status refuse_counts(phylonn_context *ctx, phylonn_status status, int64_t references,
                                    int64_t trees)
{
    return ctx_fail(ctx, status,
                    "%lld references cannot be paired with %lld %s; give one reference, first, or "
                    "one for each tree",
                    (long long)references, (long long)trees, plural(trees, "tree", "trees"));
}

phylonn_status phylonn_treedist_stream(phylonn_context *ctx, const phylonn_tree *const *references,
                                       int64_t reference_count, phylonn_reader *reader,
                                       phylonn_table_sink sink, void *user)
{
    if (!ctx || !references || !reader || !sink) return ctx_null_argument(ctx, __func__);
    RETURN_IF_FAILED(require_trees(ctx, "reference", references, reference_count, 1));
    reference_list list;
    RETURN_IF_FAILED(list_references(ctx, references, reference_count, &list));
    const tree_analysis analysis = {.stage = "comparing",
                                    .columns = columns,
                                    .column_count = COUNT_OF(columns),
                                    .required = {.tolerance = DEFAULT_TOLERANCE},
                                    .shared = &list,
                                    .scratch_size = sizeof(yardstick),
                                    .release_scratch = release_yardstick,
                                    .analyse = analyse};
    const phylonn_status status = stream_trees(ctx, reader, &analysis, sink, user);
    mem_free(list.named);
    RETURN_IF_FAILED(status);
    const int64_t trees = reader_trees_in_last_file(reader);
    if (trees == 0 || trees >= reference_count) return PHYLONN_OK;
    return refuse_counts(ctx, PHYLONN_ERR_FORMAT, reference_count, trees);
}

phylonn_status phylonn_treedist(phylonn_context *ctx, const phylonn_tree *const *references,
                                int64_t reference_count, const phylonn_tree *const *trees,
                                int64_t count, phylonn_table **out)
{
    if (out) *out = NULL;
    if (!ctx || !references || !trees || !out) return ctx_null_argument(ctx, __func__);
    RETURN_IF_FAILED(require_trees(ctx, "reference", references, reference_count, 1));
    RETURN_IF_FAILED(require_trees(ctx, "tree", trees, count, 0));
    if (reference_count != 1 && reference_count != count)
        return refuse_counts(ctx, PHYLONN_ERR_ARGUMENT, reference_count, count);
    phylonn_table *rows;
    RETURN_IF_FAILED(table_create(ctx, columns, COUNT_OF(columns), &rows));
    ctx_begin_stage(ctx, "comparing", count);
    reference_list list;
    yardstick own = {0};
    phylonn_status status = list_references(ctx, references, reference_count, &list);
    for (int64_t i = 0; status == PHYLONN_OK && i < count; i++) {
        const stream_entry entry = {.file = trees[i]->file,
                                    .position = trees[i]->file ? trees[i]->position : i + 1,
                                    .name = phylonn_tree_name(trees[i]),
                                    .tree = trees[i]};
        status = add_row(ctx, &list, i + 1, &own, &entry, rows);
        if (status == PHYLONN_OK) status = ctx_report(ctx, i + 1);
    }
    release_yardstick(&own);
    mem_free(list.named);
    return table_deliver(ctx, status, rows, out);
}
