#include "sequence/infer/network/pairs.h"

#include "core/options.h"
#include "nn/losses.h"

static const char *const loss_names[] = {"absolute", "relative", "none", NULL};

phylonn_status pairs_to_square(phylonn_context *ctx, const float *distances, int64_t count,
                               double *square)
{
    for (int64_t i = 0; i < count; i++) {
        for (int64_t j = 0; j < count; j++) {
            double distance = i == j ? 0 : distances[pair_number(i, j)];
            if (!isfinite(distance))
                return ctx_fail(ctx, PHYLONN_ERR_NUMERIC, "the network's distances are not finite");
            square[i * count + j] = fmax(distance, 0);
        }
    }
    return PHYLONN_OK;
}

phylonn_status pair_loss_record(phylonn_context *ctx, json_t *metadata, const char *name,
                                pair_loss preset)
{
    if (!name) name = metadata_text(metadata, "loss");
    int chosen;
    RETURN_IF_FAILED(
        options_choose(ctx, "loss", name ? name : loss_names[preset], loss_names, &chosen));
    return metadata_set(ctx, metadata, "loss", "%s", loss_names[chosen]);
}

phylonn_status pair_loss_restore(phylonn_context *ctx, const json_t *metadata, pair_loss *out)
{
    int chosen;
    RETURN_IF_FAILED(
        options_choose(ctx, "loss", metadata_text(metadata, "loss"), loss_names, &chosen));
    *out = (pair_loss)chosen;
    return PHYLONN_OK;
}

void add_pair_loss(tape *t, pair_loss loss, tensor *distances, const leaf_tree *tree)
{
    int64_t count = tree->leaves, pairs = pairs_among(count);
    double *paths = tape_host_memory(t, (size_t)(count * count) * sizeof *paths);
    float *targets = tape_host_memory(t, 2 * (size_t)pairs * sizeof *targets);
    if (!targets || (t->status = leaf_tree_paths(t->ctx, tree, paths)) != PHYLONN_OK) return;
    for (int64_t i = 0; i < count; i++) {
        for (int64_t j = 0; j < i; j++) {
            float *target = targets + 2 * pair_number(i, j);
            target[0] = (float)paths[i * count + j];
            target[1] = loss == LOSS_RELATIVE ? fmaxf(target[0], (float)DENSITY_FLOOR) : 1;
        }
    }
    scalar_loss(t, DENSITY_ABSOLUTE_ERROR, distances, tape_input(t, targets, pairs, 2),
                1 / (float)pairs);
}
