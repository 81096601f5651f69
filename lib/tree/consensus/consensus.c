/* The majority-rule tree of a sample (Margush and McMorris 1981), or its supports on another. */
#include "core/memory.h"
#include "core/option_structs.h"
#include "tree/consensus/tally.h"
#include "tree/formats/reader.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Puts the tree's place before the message. A syntax error has its place already. */
static void blame_tree(phylonn_context *ctx, const reader_item *item)
{
    char place[MESSAGE_SIZE / 2];
    snprintf(place, sizeof place, "%.900s%stree %lld", item->file ? item->file : "",
             item->file ? ", " : "", (long long)item->position);
    ctx_prefix_message(ctx, place);
}

static phylonn_status count_tree(phylonn_context *ctx, phylonn_reader *reader,
                                 const reader_item *item, const text_buffer *texts,
                                 phylonn_tree *scratch, clade_tally *tally)
{
    const phylonn_tree *tree;
    RETURN_IF_FAILED(reader_item_tree(ctx, item, texts, scratch, &tree));
    RETURN_IF_FAILED(reader_remark_on(ctx, reader, tree, item));
    const phylonn_status status = tally_add(ctx, tally, tree);
    if (is_input_fault(status)) blame_tree(ctx, item);
    RETURN_IF_FAILED(status);
    return ctx_report(ctx, reader_done(reader));
}

static phylonn_status read_sample(phylonn_context *ctx, phylonn_reader *reader, clade_tally *tally)
{
    ctx_begin_stage(ctx, "counting splits", reader_total(reader));
    text_buffer texts = {0};
    phylonn_tree scratch = {0};
    phylonn_status status = PHYLONN_OK;
    while (status == PHYLONN_OK) {
        reader_item item;
        bool ended;
        text_truncate(&texts, 0);
        status = reader_take(ctx, reader, &texts, &item, &ended);
        if (status != PHYLONN_OK || ended) break;
        status = count_tree(ctx, reader, &item, &texts, &scratch, tally);
        reader_item_release(&item);
    }
    tree_release(&scratch);
    text_release(&texts);
    RETURN_IF_FAILED(status);
    return tally->trees ? PHYLONN_OK : ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "there is no tree");
}

typedef struct chosen_clade {
    int32_t tips, clade;
} chosen_clade;

static int compare_sizes(const void *left, const void *right)
{
    const chosen_clade *a = left, *b = right;
    return a->tips != b->tips ? a->tips - b->tips : a->clade - b->clade;
}

/* Makes a node of each clade with enough support, smallest first, and sets each clade's place to
 * its node or -1. */
static phylonn_status choose_clades(phylonn_context *ctx, const clade_tally *tally,
                                    double threshold, int32_t *places, leaf_tree *tree)
{
    chosen_clade *chosen = mem_alloc(ctx, tally->clade_count, sizeof *chosen);
    if (!chosen) return PHYLONN_ERR_MEMORY;
    int32_t count = 0;
    for (int32_t i = 0; i < tally->clade_count; i++) {
        const double support = tally_support(tally, &tally->clades[i]);
        if (support > threshold || support == 1)
            chosen[count++] = (chosen_clade){tally->clades[i].tips, i};
        places[i] = -1;
    }
    qsort(chosen, (size_t)count, sizeof *chosen, compare_sizes);
    const phylonn_status status = MEM_RESERVE(ctx, tree->nodes, count);
    for (int32_t i = 0; status == PHYLONN_OK && i < count; i++) {
        const tallied_clade *clade = &tally->clades[chosen[i].clade];
        places[chosen[i].clade] = i;
        tree->nodes[i] = i + 1 < count ? (leaf_node){clade->length / clade->trees,
                                                     tally_support(tally, clade), count - 1}
                                       : (leaf_node){NAN, NAN, -1};
    }
    tree->leaves = (int32_t)tally->tips;
    tree->count = count;
    mem_free(chosen);
    return status;
}

/* A clade and its parent are both in over half of the trees, so some tree has both: the parent is
 * the smallest such ancestor that the clade has in any tree (Amenta et al. 2003). */
static phylonn_status link_clades(phylonn_context *ctx, const clade_tally *tally,
                                  const int32_t *places, leaf_tree *tree)
{
    int32_t *nearest = mem_alloc(ctx, 2 * tally->tips, sizeof *nearest);
    if (!nearest) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0, start = 0; i < tally->node_count; i++) {
        const sample_node node = tally->nodes[i];
        if (node.parent < 0) start = i;
        const int32_t own = places[node.clade];
        const int32_t above = node.parent < 0 ? -1 : nearest[node.parent - start];
        nearest[i - start] = own >= 0 ? own : above;
        if (own >= 0) tree->nodes[own].parent = MIN(tree->nodes[own].parent, above);
    }
    mem_free(nearest);
    return PHYLONN_OK;
}

static phylonn_status build_majority(phylonn_context *ctx, const clade_tally *tally,
                                     double threshold, phylonn_tree *out)
{
    int32_t *places = mem_alloc(ctx, tally->clade_count, sizeof *places);
    if (!places) return PHYLONN_ERR_MEMORY;
    leaf_tree tree = {0};
    phylonn_status status = choose_clades(ctx, tally, threshold, places, &tree);
    if (status == PHYLONN_OK) status = link_clades(ctx, tally, places, &tree);
    if (status == PHYLONN_OK && !tally->is_rooted) leaf_tree_unroot(&tree);
    if (status == PHYLONN_OK) status = leaf_tree_export(ctx, &tree, tally->names, out);
    leaf_tree_release(&tree);
    mem_free(places);
    return status;
}

static phylonn_status make_tree(phylonn_context *ctx, const phylonn_consensus_options *options,
                                clade_tally *tally, phylonn_tree **out)
{
    if (!options->onto) {
        RETURN_IF_FAILED(build_majority(ctx, tally, options->threshold, &tally->turned));
        return tree_clone(ctx, &tally->turned, NULL, 0, out);
    }
    RETURN_IF_FAILED(tree_clone(ctx, options->onto, NULL, 0, out));
    const phylonn_status status = tally_label(ctx, tally, *out);
    if (status == PHYLONN_ERR_FORMAT) ctx_prefix_message(ctx, "the tree to label");
    return status;
}

phylonn_status phylonn_consensus_stream(phylonn_context *ctx, phylonn_reader *reader,
                                        const phylonn_consensus_options *given, phylonn_tree **tree,
                                        phylonn_table **splits)
{
    if (tree) *tree = NULL;
    if (splits) *splits = NULL;
    if (!ctx || !reader || (!tree && !splits)) return ctx_null_argument(ctx, __func__);
    phylonn_consensus_options options;
    RETURN_IF_FAILED(consensus_options_import(ctx, given, &options));
    clade_tally tally = {.is_rooted = options.rooted != 0};
    phylonn_tree *made = NULL;
    phylonn_status status = read_sample(ctx, reader, &tally);
    if (status == PHYLONN_OK && tree) status = make_tree(ctx, &options, &tally, &made);
    if (status == PHYLONN_OK && splits)
        status = tally_table(ctx, &tally, options.min_support, splits);
    if (status == PHYLONN_OK && tree)
        *tree = made;
    else
        phylonn_tree_free(made);
    tally_release(&tally);
    return status;
}

phylonn_status phylonn_consensus(phylonn_context *ctx, const phylonn_tree *const *trees,
                                 int64_t count, const phylonn_consensus_options *options,
                                 phylonn_tree **tree, phylonn_table **splits)
{
    if (tree) *tree = NULL;
    if (splits) *splits = NULL;
    if (!ctx || !trees) return ctx_null_argument(ctx, __func__);
    phylonn_reader *reader;
    RETURN_IF_FAILED(phylonn_reader_open_trees(ctx, trees, count, &reader));
    const phylonn_status status = phylonn_consensus_stream(ctx, reader, options, tree, splits);
    phylonn_reader_free(reader);
    return status;
}
