#include "diversification/methods/network/encoders/batch.h"

int32_t *inner_node_starts(tape *t, const example_batch *batch)
{
    int32_t *starts = tape_host_memory(t, (size_t)(batch->count + 1) * sizeof *starts);
    if (!starts) return NULL;
    starts[0] = 0;
    for (int64_t i = 0; i < batch->count; i++) {
        starts[i + 1] = starts[i] + batch->examples[i].head->tips - 1;
        if (starts[i + 1] <= MAX_BATCH_TIPS) continue;
        t->status =
            ctx_fail(t->ctx, PHYLONN_ERR_LIMIT,
                     "the trees of one batch are limited to %d tips in all; lower the option batch",
                     MAX_BATCH_TIPS);
        return NULL;
    }
    return starts;
}

void write_facts(clade_facts facts, const example_batch *batch, const example *item, float *out)
{
    if (facts.sampling) *out++ = logf((float)item->head->living / (float)item->head->species);
    if (facts.age) *out = standard_age(batch->features, item);
}
