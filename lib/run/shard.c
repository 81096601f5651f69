#include "run/shard.h"

#include "core/text.h"

enum { MAX_SHARDS = 1000000 };

static int64_t read_count(const char **at)
{
    int64_t value = 0;
    while (is_digit(**at) && value <= MAX_SHARDS) value = 10 * value + *(*at)++ - '0';
    return value;
}

phylonn_status shard_parse(phylonn_context *ctx, const char *text, shard *out)
{
    const char *at = text ? text : "1/1";
    out->index = read_count(&at) - 1;
    out->count = *at == '/' ? (at++, read_count(&at)) : 0;
    if (!*at && out->index >= 0 && out->index < out->count && out->count <= MAX_SHARDS)
        return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "the shard must be I/N, with I from 1 to N and N up to %d, not '%s'",
                    MAX_SHARDS, text);
}

int64_t shard_first(shard part, int64_t total)
{
    return total / part.count * part.index + MIN(part.index, total % part.count);
}

int64_t shard_end(shard part, int64_t total)
{
    return shard_first((shard){part.index + 1, part.count}, total);
}
