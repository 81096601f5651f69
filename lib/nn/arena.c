#include "nn/arena.h"

#include "core/memory.h"

/* cuBLAS picks its kernels, and so its rounding, by alignment. */
enum { HOST_ALIGNMENT = 64, DEVICE_ALIGNMENT = 256, SMALLEST_BLOCK = 1 << 18 };

void *arena_take(phylonn_context *ctx, arena *pool, const device *dev, size_t bytes)
{
    size_t unit = dev && dev->kernels->memory ? DEVICE_ALIGNMENT : HOST_ALIGNMENT;
    bytes = pool->is_exact ? MAX(bytes, 1) : (bytes + unit - 1) / unit * unit;
    if (pool->count == 0 || pool->used + bytes > pool->blocks[pool->count - 1].bytes) {
        if (MEM_RESERVE(ctx, pool->blocks, pool->count + 1) != PHYLONN_OK) return NULL;
        size_t size = MAX(MAX(bytes, pool->wanted), (size_t)SMALLEST_BLOCK << MIN(pool->count, 8));
        if (pool->is_exact) size = bytes;
        char *start = device_allocate(ctx, dev, size);
        if (!start) return NULL;
        pool->blocks[pool->count++] = (arena_block){start, size};
        pool->used = pool->wanted = 0;
    }
    pool->used += bytes;
    pool->taken += bytes;
    return pool->blocks[pool->count - 1].start + pool->used - bytes;
}

/* Ragged batches would never fit the same blocks twice, so several give way to one. */
void arena_rewind(arena *pool, const device *dev)
{
    if (pool->count > 1) {
        size_t wanted = pool->taken + pool->taken / 4;
        arena_release(pool, dev);
        pool->wanted = wanted;
    }
    pool->used = pool->taken = 0;
}

void arena_release(arena *pool, const device *dev)
{
    for (int64_t i = 0; i < pool->count; i++) device_release(dev, pool->blocks[i].start);
    mem_free(pool->blocks);
    *pool = (arena){.is_exact = pool->is_exact};
}
