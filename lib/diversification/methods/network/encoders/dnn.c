/* The `dnn` encoder. */
#include "diversification/methods/network/encoders/encoders.h"

#include <stdio.h>

phylonn_status dnn_declare(phylonn_context *ctx, parameter_set *set, dnn_encoder *encoder)
{
    int64_t inputs = STATISTIC_COUNT + fact_count(encoder->facts);
    for (int k = 0; k < encoder->depth; k++) {
        int64_t width = k + 1 < encoder->depth ? encoder->width : encoder->width / 2;
        char name[PARAMETER_NAME_SIZE];
        (void)snprintf(name, sizeof name, "dnn.linears.%d", k);
        RETURN_IF_FAILED(linear_declare(ctx, set, name, inputs, width, 1, &encoder->layers[k]));
        (void)snprintf(name, sizeof name, "dnn.bns.%d", k);
        RETURN_IF_FAILED(norm_declare(ctx, set, name, width, &encoder->norms[k]));
        encoder->outputs += width;
        inputs = width;
    }
    return PHYLONN_OK;
}

void dnn_compress(const example *item, float compressed[STATISTIC_COUNT])
{
    for (int j = 0; j < STATISTIC_COUNT; j++)
        compressed[j] = isfinite(item->statistics[j]) ? asinhf(item->statistics[j]) : NAN;
}

tensor *dnn_encode(tape *t, const dnn_encoder *encoder, const example_batch *batch)
{
    const float farthest = 8; /* standard deviations */
    int64_t columns = STATISTIC_COUNT + fact_count(encoder->facts);
    float *rows = tape_host_memory(t, (size_t)(batch->count * columns) * sizeof *rows);
    if (!rows) return NULL;
    for (int64_t i = 0; i < batch->count; i++) {
        float *row = rows + i * columns;
        dnn_compress(&batch->examples[i], row);
        standardise(batch->statistics, row, row);
        for (int j = 0; j < STATISTIC_COUNT; j++)
            row[j] = isnan(row[j]) ? 0 : MAX(-farthest, MIN(row[j], farthest));
        write_facts(encoder->facts, batch, &batch->examples[i], row + STATISTIC_COUNT);
    }
    tensor *x = tape_input(t, rows, batch->count, columns), *blocks[DNN_MAX_DEPTH];
    for (int64_t k = 0; k < encoder->depth; k++) {
        x = dropout(t, linear_gelu(t, encoder->layers[k], x, NULL), encoder->dropout);
        x = batch_norm(t, encoder->norms[k], x, 0, NULL);
        blocks[k] = x;
    }
    return concatenate(t, blocks, encoder->depth);
}
