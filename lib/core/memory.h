/* Allocation. A block remembers how to free itself, so handles can outlive their context. */
#ifndef PHYLONN_CORE_MEMORY_H
#define PHYLONN_CORE_MEMORY_H

#include "core/context.h"

#include <string.h>

/* These give memory aligned to a cache line, or NULL with a message in `ctx`. */
void *mem_alloc(phylonn_context *ctx, int64_t count, size_t size);
void *mem_zeroed(phylonn_context *ctx, int64_t count, size_t size);
void *mem_copy(phylonn_context *ctx, const void *source, size_t bytes);
char *mem_string(phylonn_context *ctx, const char *source);
void mem_free(const void *block);

/* The bytes of addresses that `ulimit -v` allows this process, or 0 if there is no such limit. */
uint64_t mem_address_limit(void);

/* How many bytes `block` holds: the last field of the header that precedes it. */
static inline size_t mem_bytes(const void *block)
{
    return block ? ((const size_t *)block)[-1] : 0;
}

phylonn_status mem_grow(phylonn_context *ctx, void *array, int64_t count, size_t size);

/* Make `*array` (a pointer to any block pointer, NULL at first) hold at least `count` elements,
 * keeping its contents. It grows by doubling, and is unchanged on failure. */
static inline phylonn_status mem_reserve(phylonn_context *ctx, void *array, int64_t count,
                                         size_t size)
{
    void *block;
    memcpy(&block, array, sizeof block);
    if (block && (size_t)count * size <= mem_bytes(block)) return PHYLONN_OK;
    return mem_grow(ctx, array, count, size);
}

#define MEM_RESERVE(ctx, array, count) mem_reserve(ctx, &(array), count, sizeof *(array))

#endif
