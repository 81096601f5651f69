/* One tree from an alignment, with the supports that its samples give it. */
#include "core/memory.h"
#include "core/option_structs.h"
#include "sequence/infer/distance/builders.h"
#include "sequence/infer/distance/distances.h"
#include "sequence/infer/screen/misfits.h"
#include "sequence/infer/screen/screen.h"
#include "sequence/infer/tree_samples.h"
#include "tree/splits.h"

#include <math.h>

typedef enum method { AUTO, BAYESNJ, BME, BIONJ, NJ } method;

enum { USUAL_SAMPLES = 200, MOST_SAMPLES = 1000000, MOST_BALANCED = 2000, MOST_ATTEMPTS = 100 };

typedef struct tree_inference {
    phylonn_infer_options options;
    method chosen;
    screened_alignment screened;
    const phylonn_alignment *alignment; /* without its empty parts */
    phylonn_sequence_network *bundled;
    phylonn_alignment *resampled;
    double *distances;
    leaf_tree best, scored;
    split_set splits, tally;
    phylonn_tree named;
} tree_inference;

static phylonn_status take_tree(phylonn_context *ctx, void *user, int64_t index,
                                const leaf_tree *tree)
{
    tree_inference *run = user;
    for (int32_t i = 0; i + 1 < tree->count; i++)
        if (isinf(tree->nodes[i].length))
            return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                            "the network gave branch lengths that are not finite");
    if (index == 0) return leaf_tree_copy(ctx, tree, &run->best);
    RETURN_IF_FAILED(splits_of(ctx, tree, &run->splits));
    if (index == 1) RETURN_IF_FAILED(splits_of(ctx, &run->best, &run->tally));
    splits_count(&run->splits, &run->tally);
    if (!run->options.samples_sink) return PHYLONN_OK;
    RETURN_IF_FAILED(leaf_tree_export(ctx, tree, run->alignment->names, &run->named));
    ctx_set_message(ctx, "the function that receives the samples stopped the call");
    return run->options.samples_sink(run->options.samples_user, &run->named);
}

static phylonn_status build_from_distances(phylonn_context *ctx, const tree_inference *run,
                                           const phylonn_alignment *alignment, leaf_tree *out)
{
    const phylonn_infer_options *o = &run->options;
    const phylonn_distance_options source = {sizeof source, o->model, o->alpha, o->network};
    RETURN_IF_FAILED(distances_of(ctx, alignment, &source, run->distances));
    if (run->chosen == BME) return minimise_evolution(ctx, run->distances, alignment->count, out);
    return join_neighbours(ctx, run->distances, alignment->count, run->chosen == BIONJ, out);
}

/* Draws the sites for Felsenstein's (1985) bootstrap. Every row draws the same ones. */
static void resample_sites(const tree_inference *run, int64_t index)
{
    const phylonn_alignment *from = run->alignment;
    const random_stream start =
        random_open(run->options.seed, RANDOM_TREE_SAMPLES, (uint64_t)index);
    for (int64_t row = 0; row < from->count; row++) {
        random_stream random = start;
        run->resampled->names[row] = from->names[row];
        for (int64_t site = 0; site < from->sites; site++)
            alignment_row(run->resampled, row)[site] =
                alignment_row(from, row)[random_below(&random, from->sites)];
    }
}

/* Builds the alignment's own tree, or one of the bootstrap's. A draw of sites that leaves a
 * fragment with none is made again. */
static phylonn_status draw_distance_tree(phylonn_context *ctx, void *user, int64_t index,
                                         UNUSED int64_t count, leaf_tree *out)
{
    tree_inference *run = user;
    const phylonn_alignment *whole = run->alignment;
    if (index == 0) return build_from_distances(ctx, run, whole, out);
    if (!run->resampled)
        RETURN_IF_FAILED(
            alignment_create(ctx, whole->letters, whole->count, whole->sites, &run->resampled));
    for (int64_t attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        resample_sites(run, index + attempt * MOST_SAMPLES);
        const phylonn_status status = build_from_distances(ctx, run, run->resampled, out);
        if (status != PHYLONN_ERR_FORMAT) return status;
    }
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the sequences share too few sites for a bootstrap");
}

static phylonn_status run_distance_method(phylonn_context *ctx, tree_inference *run)
{
    const int64_t count = run->alignment->count;
    if (run->chosen == BME && count > MOST_BALANCED)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                        "the method bme takes up to %d sequences, but the alignment has %lld; use "
                        "the method bionj",
                        MOST_BALANCED, (long long)count);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, run->distances, count * count));
    const sample_source source = {draw_distance_tree, run, .batch = 1};
    return share_samples(ctx, source, run->options.samples, (leaf_tree_sink){take_tree, run});
}

/* Replaces a NULL `*net` by the bundled one, and fails unless it gives trees for the alignment. */
static phylonn_status find_bayesnj(phylonn_context *ctx, tree_inference *run,
                                   const phylonn_sequence_network **net)
{
    if (!*net) {
        RETURN_IF_FAILED(sequence_network_bundled(ctx, run->alignment->letters, &run->bundled));
        *net = run->bundled;
    }
    if (!(*net)->kind->trees)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "a %s network gives only distances, and cannot sample trees; use the "
                        "method bme, bionj or nj",
                        (*net)->kind->name);
    return sequence_network_accepts(ctx, *net, run->alignment);
}

static phylonn_status run_bayesnj(phylonn_context *ctx, tree_inference *run)
{
    const phylonn_infer_options *o = &run->options;
    const phylonn_sequence_network *net = o->network;
    if (o->model || o->alpha != 0)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the options model and alpha apply only to the methods bme, bionj and nj");
    RETURN_IF_FAILED(find_bayesnj(ctx, run, &net));
    return net->kind->trees(ctx, net, run->alignment, o->seed, o->samples,
                            (leaf_tree_sink){take_tree, run});
}

static phylonn_status take_alignment(phylonn_context *ctx, const phylonn_alignment *given,
                                     tree_inference *run)
{
    RETURN_IF_FAILED(alignment_screen(ctx, given, &run->screened));
    run->alignment = run->screened.used;
    const int64_t count = run->alignment->count;
    if (count < 3)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "a tree needs three sequences, and there %s%s",
                        plural(count, "is one", "are two"),
                        count < given->count ? " besides those that are empty" : "");
    return require_comparable(ctx, run->alignment);
}

static phylonn_status configure(phylonn_context *ctx, const phylonn_infer_options *given,
                                tree_inference *run)
{
    static const char *const methods[] = {"auto", "bayesnj", "bme", "bionj", "nj", NULL};
    phylonn_infer_options *o = &run->options;
    int chosen;
    RETURN_IF_FAILED(infer_options_import(ctx, given, o));
    RETURN_IF_FAILED(options_choose(ctx, "method", o->method, methods, &chosen));
    const bool gives_only_distances = o->network && !o->network->kind->trees;
    run->chosen = (method)chosen;
    if (chosen == AUTO) run->chosen = gives_only_distances ? BME : BAYESNJ;
    if (o->samples == PHYLONN_PRESET) o->samples = run->chosen == BAYESNJ ? USUAL_SAMPLES : 0;
    return PHYLONN_OK;
}

static phylonn_status infer(phylonn_context *ctx, const phylonn_alignment *alignment,
                            const phylonn_infer_options *given, tree_inference *run,
                            phylonn_tree **out)
{
    RETURN_IF_FAILED(configure(ctx, given, run));
    RETURN_IF_FAILED(take_alignment(ctx, alignment, run));
    RETURN_IF_FAILED(run->chosen == BAYESNJ ? run_bayesnj(ctx, run)
                                            : run_distance_method(ctx, run));
    if (!run->screened.has_suspects)
        RETURN_IF_FAILED(remark_on_long_branches(ctx, run->alignment, &run->best));
    if (run->tally.trees) RETURN_IF_FAILED(splits_support(ctx, &run->tally, &run->best));
    RETURN_IF_FAILED(leaf_tree_export(ctx, &run->best, run->alignment->names, &run->named));
    return tree_clone(ctx, &run->named, NULL, 0, out);
}

static void release(tree_inference *run)
{
    screened_release(&run->screened);
    mem_free(run->distances);
    phylonn_sequence_network_free(run->bundled);
    phylonn_alignment_free(run->resampled);
    leaf_tree_release(&run->best);
    leaf_tree_release(&run->scored);
    mem_free(run->splits.splits);
    mem_free(run->tally.splits);
    tree_release(&run->named);
}

phylonn_status phylonn_infer(phylonn_context *ctx, const phylonn_alignment *alignment,
                             const phylonn_infer_options *options, phylonn_tree **out)
{
    if (out) *out = NULL;
    if (!ctx || !alignment || !out) return ctx_null_argument(ctx, __func__);
    tree_inference run = {0};
    phylonn_status status = infer(ctx, alignment, options, &run, out);
    release(&run);
    return status;
}

/* The tree may have tips for the empty sequences, or not. */
static phylonn_status import_tree(phylonn_context *ctx, const phylonn_alignment *given,
                                  const phylonn_tree *tree, tree_inference *run)
{
    const int64_t count = run->alignment->count;
    if (tree->tips <= count || count == given->count)
        return leaf_tree_import(ctx, tree, run->alignment->names, count, &run->scored);
    RETURN_IF_FAILED(leaf_tree_import(ctx, tree, given->names, given->count, &run->best));
    return leaf_tree_drop(ctx, &run->best, run->screened.is_empty, &run->scored);
}

static phylonn_status score(phylonn_context *ctx, const phylonn_alignment *alignment,
                            const phylonn_sequence_network *net, const phylonn_tree *tree,
                            tree_inference *run, double *out)
{
    RETURN_IF_FAILED(take_alignment(ctx, alignment, run));
    RETURN_IF_FAILED(find_bayesnj(ctx, run, &net));
    RETURN_IF_FAILED(import_tree(ctx, alignment, tree, run));
    leaf_tree_unroot(&run->scored);
    if (run->scored.count != 2 * run->scored.leaves - 2)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "the tree has a polytomy, and only binary trees have a probability");
    return net->kind->log_probability(ctx, net, run->alignment, &run->scored, out);
}

phylonn_status phylonn_log_probability(phylonn_context *ctx, const phylonn_alignment *alignment,
                                       const phylonn_sequence_network *network,
                                       const phylonn_tree *tree, double *out)
{
    if (!ctx || !alignment || !tree || !out) return ctx_null_argument(ctx, __func__);
    tree_inference run = {0};
    phylonn_status status = score(ctx, alignment, network, tree, &run, out);
    release(&run);
    return status;
}
