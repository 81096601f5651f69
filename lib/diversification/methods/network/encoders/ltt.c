/* The `ltt` encoder. */
#include "diversification/methods/network/encoders/encoders.h"

#include "nn/algebra.h"

#include <stdio.h>

phylonn_status ltt_declare(phylonn_context *ctx, parameter_set *set, ltt_encoder *encoder)
{
    int64_t width = encoder->width;
    RETURN_IF_FAILED(
        linear_declare(ctx, set, "input", encoder->features, width, 1, &encoder->input));
    for (int i = 0; i < encoder->depth; i++) {
        char name[PARAMETER_NAME_SIZE];
        (void)snprintf(name, sizeof name, "hidden.%d", i);
        RETURN_IF_FAILED(linear_declare(ctx, set, name, width, width, 1, &encoder->hidden[i]));
    }
    return PHYLONN_OK;
}

tensor *ltt_encode(tape *t, const ltt_encoder *encoder, const example_batch *batch)
{
    int64_t size = encoder->features, area = batch->count * size;
    float *rows = tape_host_memory(t, 2 * (size_t)area * sizeof *rows);
    if (!rows) return NULL;
    for (int64_t i = 0; i < batch->count; i++)
        standardise_features(batch->features, &batch->examples[i], rows + i * size);
    if (batch->whitening) {
        const product p =
            plain_product(rows + area, rows, batch->whitening, batch->count, size, size);
        host_kernels(t->ctx)->multiply_rowwise(NULL, &p);
        rows += area;
    }
    tensor *x = linear(t, encoder->input, tape_input(t, rows, batch->count, size));
    for (int64_t i = 0; i < encoder->depth; i++) x = linear_gelu(t, encoder->hidden[i], x, x);
    return x;
}
