/* Allocation. A block remembers how to free itself, so handles can outlive their context. */
#ifndef PHYLONN_CORE_MEMORY_H
#define PHYLONN_CORE_MEMORY_H

#include "core/context.h"

#include <string.h>

/* These four allocate a block that is aligned to a cache line. On failure they return NULL, and
 * leave a message in `ctx`. */
void *mem_alloc(phylonn_context *ctx, int64_t count, size_t size);
void *mem_zeroed(phylonn_context *ctx, int64_t count, size_t size);
void *mem_copy(phylonn_context *ctx, const void *source, size_t bytes);
char *mem_string(phylonn_context *ctx, const char *source);

/* Frees a block, which may be NULL. */
void mem_free(const void *block);

/* Returns the size of `block` in bytes. It is the last field of the header that precedes the
 * block. */
static inline size_t mem_bytes(const void *block)
{
    return block ? ((const size_t *)block)[-1] : 0;
}

/* Moves an array to a larger block. Call mem_reserve(), which does this only when it is needed. */
phylonn_status mem_grow(phylonn_context *ctx, void *array, int64_t count, size_t size);

/* Makes an array hold at least `count` elements, and keeps its contents. `array` is the address of
 * the array's pointer, which is NULL at first. The array grows by doubling, and is unchanged on
 * failure. */
static inline phylonn_status mem_reserve(phylonn_context *ctx, void *array, int64_t count,
                                         size_t size)
{
    void *block;
    memcpy(&block, array, sizeof block);
    if (block && (size_t)count * size <= mem_bytes(block)) return PHYLONN_OK;
    return mem_grow(ctx, array, count, size);
}

/* Calls mem_reserve() with the address and the element size of `array`. */
#define MEM_RESERVE(ctx, array, count) mem_reserve(ctx, &(array), count, sizeof *(array))

/* A struct that is allocated when it is first needed, for an owner that does not know its type. It
 * is empty when it is all 0. */
typedef struct lazy_block {
    void *contents;
    void (*release)(void *contents); /* It frees what the struct points to, and may be NULL. */
} lazy_block;

/* Allocates `size` bytes of zeros as the contents, unless the block has them already. Contents that
 * were opened with another `release` are of another type, and are replaced. */
phylonn_status lazy_block_open(phylonn_context *ctx, lazy_block *block, size_t size,
                               void (*release)(void *contents));

/* Releases and frees the contents of a lazy_block, and leaves it empty. */
void lazy_block_release(void *block);

#endif
