#include "sequence/infer/distance/distances.h"

#include "core/memory.h"
#include "core/option_structs.h"
#include "sequence/infer/distance/pairwise.h"
#include "sequence/infer/network/network.h"
#include "sequence/infer/screen/screen.h"

#include <math.h>

phylonn_status require_comparable(phylonn_context *ctx, const phylonn_alignment *alignment)
{
    if (alignment->count <= MOST_COMPARED) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_LIMIT, "the alignment has %lld sequences; the limit is %d",
                    (long long)alignment->count, MOST_COMPARED);
}

static phylonn_status ask_network(phylonn_context *ctx, const phylonn_alignment *alignment,
                                  const phylonn_distance_options *options, double *square)
{
    const phylonn_sequence_network *net = options->network;
    if (options->model || options->alpha != 0)
        return ctx_fail(
            ctx, PHYLONN_ERR_ARGUMENT,
            "the options model and alpha do not apply when a network estimates the distances");
    if (!net->kind->distances)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "this network gives trees, not distances; use it with infer");
    RETURN_IF_FAILED(sequence_network_accepts(ctx, net, alignment));
    return net->kind->distances(ctx, net, alignment, square);
}

phylonn_status distances_of(phylonn_context *ctx, const phylonn_alignment *alignment,
                            const phylonn_distance_options *options, double *square)
{
    phylonn_distance_options own;
    RETURN_IF_FAILED(distance_options_import(ctx, options, &own));
    RETURN_IF_FAILED(require_comparable(ctx, alignment));
    if (own.network) return ask_network(ctx, alignment, &own, square);
    const double alpha = own.alpha != 0 ? own.alpha : 1;
    substitution model;
    RETURN_IF_FAILED(options_require_between(ctx, "alpha", alpha, 0.01, INFINITY));
    RETURN_IF_FAILED(substitution_for(ctx, alignment, own.model, &model));
    return pairwise_distances(ctx, alignment, &model, alpha, square);
}

/* Moves the distances among the `used` sequences out to their places among all `count`. It goes
 * backwards, so that none is overwritten before it has moved. */
static void spread_square(double *square, int64_t used, int64_t count, const bool *is_empty)
{
    int64_t from = used * used;
    for (int64_t row = count - 1; row >= 0; row--)
        for (int64_t column = count - 1; column >= 0; column--)
            square[row * count + column] = is_empty[row] || is_empty[column] ? NAN : square[--from];
}

phylonn_status phylonn_distances(phylonn_context *ctx, const phylonn_alignment *alignment,
                                 const phylonn_distance_options *options, double *square)
{
    if (!ctx || !alignment || !square) return ctx_null_argument(ctx, __func__);
    screened_alignment screened;
    phylonn_status status = alignment_screen(ctx, alignment, &screened);
    if (status == PHYLONN_OK) status = distances_of(ctx, screened.used, options, square);
    if (status == PHYLONN_OK && screened.used->count < alignment->count)
        spread_square(square, screened.used->count, alignment->count, screened.is_empty);
    screened_release(&screened);
    return status;
}

static void format_row(phylonn_context *ctx, const char *name, const double *row, int64_t count,
                       text_buffer *line)
{
    const int64_t start = line->length;
    for (; *name; name++) text_append(ctx, line, is_blank(*name) ? "_" : name, 1);
    text_printf(ctx, line, "%*s", (int)MAX(0, 10 - (line->length - start)), "");
    for (int64_t i = 0; i < count; i++) text_printf(ctx, line, " %.10f", row[i]);
    text_add(ctx, line, "\n");
}

static phylonn_status write_square(phylonn_context *ctx, const phylonn_alignment *alignment,
                                   const phylonn_distance_options *options, phylonn_output *output)
{
    const int64_t count = alignment->count;
    RETURN_IF_FAILED(require_comparable(ctx, alignment));
    double *square = mem_alloc(ctx, count * count, sizeof *square);
    if (!square) return PHYLONN_ERR_MEMORY;
    text_buffer line = {0};
    phylonn_status status = distances_of(ctx, alignment, options, square);
    if (status == PHYLONN_OK) text_printf(ctx, &line, "%lld\n", (long long)count);
    for (int64_t i = 0; status == PHYLONN_OK && i < count; i++) {
        format_row(ctx, alignment->names[i], square + i * count, count, &line);
        status = text_status(ctx, &line);
        if (status == PHYLONN_OK)
            status = phylonn_output_write(ctx, output, line.data, (size_t)line.length);
        text_truncate(&line, 0);
    }
    text_release(&line);
    mem_free(square);
    return status;
}

phylonn_status phylonn_distances_write(phylonn_context *ctx, const phylonn_alignment *alignment,
                                       const phylonn_distance_options *options,
                                       phylonn_output *output)
{
    if (!ctx || !alignment || !output) return ctx_null_argument(ctx, __func__);
    screened_alignment screened;
    phylonn_status status = alignment_screen(ctx, alignment, &screened);
    if (status == PHYLONN_OK) status = write_square(ctx, screened.used, options, output);
    screened_release(&screened);
    return status;
}
