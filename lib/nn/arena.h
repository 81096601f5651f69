/* An arena hands out memory in order, and takes it all back at once. Once it has grown to the size
 * of a pass, it allocates nothing. */
#ifndef PHYLONN_NN_ARENA_H
#define PHYLONN_NN_ARENA_H

#include "nn/device.h"

typedef struct arena_block {
    char *start;
    size_t bytes;
} arena_block;

/* An arena, which is empty when it is all zeros. Every call on it must name the same device, or
 * NULL for host memory. */
typedef struct arena {
    arena_block *blocks;
    int64_t count;
    size_t used;   /* The bytes of the last block that are in use. */
    size_t taken;  /* The bytes handed out since it was rewound. */
    size_t wanted; /* The least size of the next block. */
    bool is_exact; /* Each request gets its own block, whose ends a memory checker sees. */
} arena;

/* Returns `bytes` of memory. On failure it returns NULL, and leaves a message. */
void *arena_take(phylonn_context *ctx, arena *pool, const device *dev, size_t bytes);

/* Takes back all that was handed out, to hand it out again. */
void arena_rewind(arena *pool, const device *dev);

/* Frees the arena's memory. */
void arena_release(arena *pool, const device *dev);

#endif
