/* The distances of trees from their references, as a table. */
#include "analysis/driver.h"
#include "tree/splits.h"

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

typedef struct reference_list {
    const phylonn_tree *const *trees;
    int64_t count;
    bool pairs_by_order; /* A tree's place is that among all the trees, and not in its file. */
    named_place *named;  /* The references that have names, sorted by name. */
    int64_t named_count;
} reference_list;

static phylonn_status list_names(phylonn_context *ctx, reference_list *list)
{
    named_place *named = list->named = mem_alloc(ctx, list->count, sizeof *named);
    if (!named) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < list->count; i++) {
        const char *name = phylonn_tree_name(list->trees[i]);
        if (name) named[list->named_count++] = (named_place){name, i + 1};
    }
    qsort(named, (size_t)list->named_count, sizeof *named, compare_tip_names);
    for (int64_t i = 1; i < list->named_count; i++)
        if (compare_tip_names(&named[i - 1], &named[i]) == 0)
            named[i - 1].place = named[i].place = 0;
    return PHYLONN_OK;
}

/* Returns the place of the reference that has the tree's name, or else the tree's own `place`. */
static int64_t place_of_reference(const reference_list *list, const char *name, int64_t place)
{
    if (list->count == 1) return 1;
    const named_place wanted = {name, 0};
    const named_place *found = name ? bsearch(&wanted, list->named, (size_t)list->named_count,
                                              sizeof wanted, compare_tip_names)
                                    : NULL;
    return found && found->place ? found->place : place;
}

/* One thread's memory, which keeps the splits of the last reference ready. */
typedef struct distance_scratch {
    const phylonn_tree *reference;
    const char **names;
    leaf_tree leaves;
    split_set wanted, found;
} distance_scratch;

static void release_scratch(void *scratch)
{
    distance_scratch *own = scratch;
    mem_free((const void *)own->names);
    leaf_tree_release(&own->leaves);
    mem_free(own->wanted.splits);
    mem_free(own->found.splits);
}

static phylonn_status find_splits(phylonn_context *ctx, distance_scratch *own,
                                  const phylonn_tree *tree, int64_t tips, const char *blame,
                                  split_set *out)
{
    const phylonn_status status = leaf_tree_import(ctx, tree, own->names, tips, &own->leaves);
    if (status == PHYLONN_ERR_FORMAT) ctx_prefix_message(ctx, blame);
    return status == PHYLONN_OK ? splits_of(ctx, &own->leaves, out) : status;
}

static phylonn_status measure(phylonn_context *ctx, distance_scratch *own,
                              const phylonn_tree *reference, const phylonn_tree *tree,
                              tree_distance *out)
{
    const int64_t tips = reference->tips;
    if (own->reference != reference) {
        own->reference = NULL;
        RETURN_IF_FAILED(MEM_RESERVE(ctx, own->names, tips));
        list_tip_names(reference, own->names);
        RETURN_IF_FAILED(find_splits(ctx, own, reference, tips, "the reference", &own->wanted));
        own->reference = reference;
    }
    RETURN_IF_FAILED(find_splits(ctx, own, tree, tips,
                                 "the tree cannot be compared with the reference", &own->found));
    *out = splits_distance(&own->wanted, &own->found, tips);
    return PHYLONN_OK;
}

static phylonn_status add_row(phylonn_context *ctx, const void *shared, void *scratch,
                              const tree_group_member *member, member_output *out)
{
    const reference_list *references = shared;
    const tree_group *group = member->group;
    phylonn_table *rows = out->tables[MAIN_TABLE];
    RETURN_IF_FAILED(ctx_poll(ctx));
    const int64_t own_place = references->pairs_by_order ? group->ordinal + 1 : group->position;
    const int64_t place = place_of_reference(references, group->name, own_place);
    tree_distance gap = {NAN, NAN, NAN, NAN};
    phylonn_status status = PHYLONN_ERR_FORMAT;
    if (!group->tree)
        ctx_set_message(ctx, "%s", text_string(&group->dated.note));
    else if (place < 1 || place > references->count)
        ctx_set_message(ctx,
                        "this tree has no reference tree, because there are only %lld references",
                        (long long)references->count);
    else
        status = measure(ctx, scratch, references->trees[place - 1], group->tree, &gap);
    if (status != PHYLONN_OK && !is_input_fault(status)) return status;
    const char *remark = isnan(gap.kf) ? "some branches have no length" : "";
    if (group->tree && !*remark) remark = text_string(&group->tree->note);
    group_begin_row(ctx, rows, group);
    table_add_integer(ctx, rows, group->tree ? group->tree->tips : PHYLONN_MISSING_INTEGER);
    table_add_integer(ctx, rows, status == PHYLONN_OK ? (int64_t)gap.rf : PHYLONN_MISSING_INTEGER);
    table_add_real(ctx, rows, gap.nrf);
    table_add_real(ctx, rows, gap.weighted_rf);
    table_add_real(ctx, rows, gap.kf);
    table_add_status(ctx, rows, status == PHYLONN_OK ? STATUS_OK : STATUS_FAILED);
    table_add_text(ctx, rows, status == PHYLONN_OK ? remark : ctx->message);
    table_add_text(ctx, rows, group->name);
    return PHYLONN_OK;
}

static phylonn_status measure_all(phylonn_context *ctx, phylonn_reader *reader, reference_list list,
                                  phylonn_table_sink sink, void *user)
{
    RETURN_IF_FAILED(list_names(ctx, &list));
    const tree_analysis analysis = {
        .stage = "comparing",
        .rules = {.required.tolerance = DEFAULT_TOLERANCE, .skips_ages = true},
        .tables = {{columns, COUNT_OF(columns), sink, user}},
        .plan = &list,
        .work = add_row,
        .scratch_size = sizeof(distance_scratch),
        .release_scratch = release_scratch};
    const phylonn_status status = analyse_trees(ctx, reader, &analysis);
    mem_free(list.named);
    return status;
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
    const reference_list list = {.trees = references, .count = reference_count};
    RETURN_IF_FAILED(measure_all(ctx, reader, list, sink, user));
    const int64_t trees = reader->trees_in_last_file;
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
    phylonn_reader *reader;
    RETURN_IF_FAILED(phylonn_reader_open_trees(ctx, trees, count, &reader));
    const reference_list list = {references, reference_count, .pairs_by_order = true};
    table_collector rows = {.ctx = ctx};
    const phylonn_status status = measure_all(ctx, reader, list, table_collect, &rows);
    phylonn_reader_free(reader);
    return table_deliver(ctx, status, rows.all, out);
}
