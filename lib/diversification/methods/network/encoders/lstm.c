/* The `lstm` encoder. */
#include "diversification/methods/network/encoders/encoders.h"

static int64_t input_count(const lstm_encoder *encoder)
{
    return (encoder->is_published ? 1 : 3) + fact_count(encoder->facts);
}

phylonn_status lstm_encoder_declare(phylonn_context *ctx, parameter_set *set, lstm_encoder *encoder)
{
    for (int k = 0; k < encoder->depth; k++)
        RETURN_IF_FAILED(lstm_declare(ctx, set, "lstm", k,
                                      k ? encoder->width : input_count(encoder), encoder->width,
                                      &encoder->layers[k]));
    return PHYLONN_OK;
}

/* A small LSTM is slow to learn to count and to subtract, so beside each age it is given the
 * lineages, and their summed wait for the next split. All three lie roughly within 2 of 0. */
static float *add_steps(const lstm_encoder *encoder, const example_batch *batch,
                        const example *item, float *out)
{
    float facts[MAX_FACTS] = {0};
    write_facts(encoder->facts, batch, item, facts);
    for (int32_t i = 0, splits = item->head->tips - 1; i < splits; i++) {
        float age = item->split_ages[i], lineages = (float)(i + 2);
        if (encoder->is_published) {
            *out++ = age;
        } else {
            float wait = fabsf(age - (i + 1 < splits ? item->split_ages[i + 1] : 0));
            *out++ = sqrtf(age) - 1.5F;
            *out++ = 0.7F * logf(lineages) - 3;
            *out++ = logf(0.25F + lineages * wait);
        }
        for (int64_t j = 0; j < fact_count(encoder->facts); j++) *out++ = facts[j];
    }
    return out;
}

tensor *lstm_encode(tape *t, const lstm_encoder *encoder, const example_batch *batch)
{
    int32_t *starts = inner_node_starts(t, batch);
    if (!starts) return NULL;
    int64_t rows = starts[batch->count], columns = input_count(encoder);
    float *steps = tape_host_memory(t, (size_t)(rows * columns) * sizeof *steps), *next = steps;
    if (!steps) return NULL;
    for (int64_t i = 0; i < batch->count; i++)
        next = add_steps(encoder, batch, &batch->examples[i], next);
    sequence_batch sequences = sequences_upload(t, batch->count, starts);
    tensor *x = tape_input(t, steps, rows, columns), *last = NULL;
    for (int64_t k = 0; k < encoder->depth; k++)
        x = lstm(t, encoder->layers[k], &sequences, k ? dropout(t, x, encoder->dropout) : x, &last);
    return gelu(t, last);
}
