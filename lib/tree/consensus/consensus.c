/* The majority-rule tree of a sample (Margush and McMorris 1981), or its supports on another. */
#include "core/memory.h"
#include "core/option_structs.h"
#include "tree/consensus/tally.h"
#include "tree/formats/reader.h"

#include <math.h>
#include <stdlib.h>

static phylonn_status read_sample(phylonn_context *ctx, phylonn_reader *reader, clade_tally *tally)
{
    ctx_begin_stage(ctx, "counting splits", reader->total);
    for (;;) {
        const phylonn_tree *tree;
        RETURN_IF_FAILED(reader_lend_tree(ctx, reader, &tree));
        if (!tree) break;
        const phylonn_status status = tally_add(ctx, tally, tree);
        const char *file = reader->item.file;
        if (is_input_fault(status))
            ctx_set_message(ctx, "%.900s%stree %lld: %s", file ? file : "", file ? ", " : "",
                            (long long)reader->item.position, ctx->message);
        RETURN_IF_FAILED(status);
        RETURN_IF_FAILED(ctx_report(ctx, reader_done(reader)));
    }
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
static phylonn_status choose_clades(phylonn_context *ctx, clade_tally *tally, double threshold)
{
    leaf_tree *tree = &tally->majority;
    chosen_clade *chosen = mem_alloc(ctx, tally->clade_count, sizeof *chosen);
    if (!chosen) return PHYLONN_ERR_MEMORY;
    int32_t count = 0;
    for (int32_t i = 0; i < tally->clade_count; i++) {
        const double support = tally_support(tally, &tally->clades[i]);
        if (support > threshold || support == 1)
            chosen[count++] = (chosen_clade){tally->clades[i].tips, i};
        tally->clades[i].place = -1;
    }
    qsort(chosen, (size_t)count, sizeof *chosen, compare_sizes);
    const phylonn_status status = MEM_RESERVE(ctx, tree->nodes, count);
    for (int32_t i = 0; status == PHYLONN_OK && i < count; i++) {
        tallied_clade *clade = &tally->clades[chosen[i].clade];
        clade->place = i;
        const leaf_node below_top = {clade->length / clade->trees, tally_support(tally, clade),
                                     count - 1};
        tree->nodes[i] = i + 1 < count ? below_top : (leaf_node){NAN, NAN, -1};
    }
    tree->leaves = (int32_t)tally->tips;
    tree->count = count;
    mem_free(chosen);
    return status;
}

/* A clade and its parent are both in over half of the trees, so some tree has both: the parent is
 * the smallest such ancestor that the clade has in any tree (Amenta et al. 2003). */
static void link_clades(clade_tally *tally)
{
    leaf_node *nodes = tally->majority.nodes;
    int32_t *nearest = tally->numbers; /* by node: the place of its nearest chosen clade */
    for (int64_t i = 0, start = 0; i < tally->node_count; i++) {
        const sample_node node = tally->nodes[i];
        if (node.parent < 0) start = i;
        const int32_t own = tally->clades[node.clade].place;
        const int32_t above = node.parent < 0 ? -1 : nearest[node.parent - start];
        nearest[i - start] = own >= 0 ? own : above;
        if (own >= 0) nodes[own].parent = MIN(nodes[own].parent, above);
    }
}

static phylonn_status make_tree(phylonn_context *ctx, const phylonn_consensus_options *options,
                                clade_tally *tally, phylonn_tree **out)
{
    if (!options->onto) {
        RETURN_IF_FAILED(choose_clades(ctx, tally, options->threshold));
        link_clades(tally);
        if (!tally->is_rooted) leaf_tree_unroot(&tally->majority);
        RETURN_IF_FAILED(leaf_tree_export(ctx, &tally->majority, tally->names, &tally->turned));
        return tree_clone(ctx, &tally->turned, NULL, 0, out);
    }
    RETURN_IF_FAILED(tree_clone(ctx, options->onto, NULL, 0, out));
    const phylonn_status status = tally_label(ctx, tally, *out);
    if (status == PHYLONN_ERR_FORMAT) ctx_prefix_message(ctx, "the tree of the option onto");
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
    tally_release(&tally);
    return tree ? tree_deliver(status, made, tree) : status;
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
