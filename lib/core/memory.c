#include "core/memory.h"

enum { ALIGNMENT = 64 };

typedef struct block_header {
    void (*release)(void *user, void *block);
    void *user;
    void *base;
    size_t bytes; /* last, for mem_bytes() */
} block_header;

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes) ((void)0)
#endif

void *mem_alloc(phylonn_context *ctx, int64_t count, size_t size)
{
    const size_t overhead = sizeof(block_header) + ALIGNMENT;
    size_t bytes = 0;
    char *base = NULL;
    if (count >= 0 && !__builtin_mul_overflow((size_t)count, size, &bytes) &&
        bytes < PTRDIFF_MAX - overhead)
        base = ctx->allocator.allocate(ctx->allocator.user, bytes + overhead);
    if (!base) {
        ctx_out_of_memory(ctx);
        return NULL;
    }
    size_t slack = (uintptr_t)(base + overhead) % ALIGNMENT;
    char *block = base + overhead - slack;
    block_header header = {ctx->allocator.release, ctx->allocator.user, base, bytes};
    memcpy(block - sizeof header, &header, sizeof header);
    ASAN_POISON_MEMORY_REGION(block + bytes, slack); /* or the slack would hide overruns */
    return block;
}

void *mem_zeroed(phylonn_context *ctx, int64_t count, size_t size)
{
    void *block = mem_alloc(ctx, count, size);
    return block ? memset(block, 0, (size_t)count * size) : NULL;
}

void *mem_copy(phylonn_context *ctx, const void *source, size_t bytes)
{
    void *block = mem_alloc(ctx, 1, bytes);
    if (block && bytes) memcpy(block, source, bytes);
    return block;
}

char *mem_string(phylonn_context *ctx, const char *source)
{
    return mem_copy(ctx, source, strlen(source) + 1);
}

void mem_free(const void *block)
{
    if (!block) return;
    const block_header *header = (const block_header *)block - 1;
    header->release(header->user, header->base);
}

phylonn_status mem_grow(phylonn_context *ctx, void *array, int64_t count, size_t size)
{
    void *old;
    memcpy(&old, array, sizeof old);
    int64_t capacity = (int64_t)(mem_bytes(old) / size);
    void *grown = mem_alloc(ctx, MAX(MAX(count, 2 * capacity), 16), size);
    if (!grown) return PHYLONN_ERR_MEMORY;
    if (old) memcpy(grown, old, (size_t)capacity * size);
    mem_free(old);
    memcpy(array, &grown, sizeof grown);
    return PHYLONN_OK;
}

phylonn_status lazy_block_open(phylonn_context *ctx, lazy_block *block, size_t size,
                               void (*release)(void *contents))
{
    if (block->contents && block->release == release) return PHYLONN_OK;
    lazy_block_release(block);
    *block = (lazy_block){mem_zeroed(ctx, 1, size), release};
    return block->contents ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

void lazy_block_release(void *block)
{
    lazy_block *own = block;
    if (own->contents && own->release) own->release(own->contents);
    mem_free(own->contents);
    own->contents = NULL;
}
