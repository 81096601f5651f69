#include "nn/parameters.h"

#include "core/memory.h"
#include "core/random.h"

#include <stdio.h>

enum { FLOATS_PER_LINE = 16 };

/* Within this many bytes, reading goes on, and names the tensor that is missing. */
enum { TOLERATED_SHORTFALL = 4 << 20 };

phylonn_status parameters_declare(phylonn_context *ctx, parameter_set *set, const char *layer,
                                  const char *part, int64_t rows, int64_t columns,
                                  float initial_bound, int64_t *index)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, set->entries, set->count + 1));
    parameter *entry = &set->entries[set->count];
    *entry = (parameter){.rows = rows, .columns = columns, .initial_bound = initial_bound};
    if (snprintf(entry->name, sizeof entry->name, "%s.%s", layer, part) >= (int)sizeof entry->name)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "the name of layer %s is too long", layer);
    *index = set->count++;
    return PHYLONN_OK;
}

phylonn_status parameters_allocate(phylonn_context *ctx, parameter_set *set)
{
    for (int statistics = 0; statistics < 2; statistics++) {
        set->trained_size = set->size;
        for (parameter *entry = set->entries; entry < set->entries + set->count; entry++) {
            if (entry->is_statistic != statistics) continue;
            entry->offset = set->size;
            set->size += parts_of(entry->rows * entry->columns, FLOATS_PER_LINE) * FLOATS_PER_LINE;
        }
    }
    if (set->file_bytes &&
        set->size * (int64_t)sizeof(float) > set->file_bytes + TOLERATED_SHORTFALL)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "the weight file is too short for the network that it describes");
    set->values = mem_zeroed(ctx, set->size, sizeof *set->values);
    return set->values ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

void parameters_randomise(parameter_set *set, uint64_t seed)
{
    for (int64_t index = 0; index < set->count; index++) {
        const parameter *entry = &set->entries[index];
        random_stream random = random_open(seed, RANDOM_INITIAL_WEIGHTS, (uint64_t)index);
        float *values = parameter_values(set, index);
        for (int64_t i = 0; i < entry->rows * entry->columns; i++)
            values[i] = entry->initial_centre +
                        entry->initial_bound * (float)(2 * random_uniform(&random) - 1);
    }
}

void parameters_release(parameter_set *set)
{
    mem_free(set->entries);
    mem_free(set->values);
    *set = (parameter_set){0};
}
