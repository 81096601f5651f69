/* Simulates substitutions as a Markov chain, and reads such a chain from a file. */
#include "core/input.h"
#include "core/memory.h"
#include "core/number.h"
#include "sequence/simulate/parts.h"

int32_t draw_from_sums(random_stream *random, const double *sums, int64_t count)
{
    const double wanted = random_uniform(random) * sums[count - 1];
    int64_t low = 0, high = count - 1;
    while (low < high) {
        int64_t middle = (low + high) / 2;
        if (sums[middle] <= wanted)
            low = middle + 1;
        else
            high = middle;
    }
    return (int32_t)low;
}

phylonn_status chain_from_constants(phylonn_context *ctx, const double *constants, int64_t states,
                                    jump_chain *chain)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, chain->jumps, (states + 1) * states));
    chain->states = states;
    rates_from_constants(constants, states, chain->jumps, chain->jumps + states * states);
    for (int64_t row = 0; row <= states; row++) {
        double *sums = chain->jumps + row * states;
        if (row < states) sums[row] = 0;
        for (int64_t i = 1; i < states; i++) sums[i] += sums[i - 1];
    }
    return PHYLONN_OK;
}

static phylonn_status parse_constants(phylonn_context *ctx, const char *text, int64_t states,
                                      double *constants)
{
    const int64_t wanted = constant_count(states);
    int64_t count = 0;
    double rates = 0;
    for (; *(text += strspn(text, " \t\r\n,;")) && count < wanted; count++) {
        const char *end = number_scan(text, &constants[count]);
        bool is_frequency = count >= wanted - states;
        if (end == text ||
            !(constants[count] >= (is_frequency ? 1e-30 : 0) && constants[count] < 1e30))
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "value %lld, '%.*s', is not a valid %s",
                            (long long)count + 1, (int)MIN(strcspn(text, " \t\r\n"), 20U), text,
                            is_frequency ? "frequency, which must be above 0" : "exchangeability");
        rates += is_frequency ? 0 : constants[count];
        text = end;
    }
    if (count == wanted && !*text && rates > 0) return PHYLONN_OK;
    return ctx_fail(
        ctx, PHYLONN_ERR_FORMAT,
        "expected %lld numbers: the exchangeabilities of %lld states below the diagonal, "
        "not all 0, and then their frequencies",
        (long long)wanted, (long long)states);
}

phylonn_status chain_read(phylonn_context *ctx, const char *path, int64_t states, jump_chain *chain)
{
    text_buffer text = {0};
    double *constants = mem_zeroed(ctx, constant_count(states), sizeof *constants);
    phylonn_status status =
        constants ? input_read_all(ctx, path, true, 1 << 26, &text) : PHYLONN_ERR_MEMORY;
    if (status == PHYLONN_OK) {
        status = parse_constants(ctx, text_string(&text), states, constants);
        if (status != PHYLONN_OK) ctx_prefix_message(ctx, path);
    }
    if (status == PHYLONN_OK) status = chain_from_constants(ctx, constants, states, chain);
    text_release(&text);
    mem_free(constants);
    return status;
}

void chain_evolve(random_stream *random, const ziggurat *waits, const jump_chain *chain,
                  const leaf_tree *tree, double rate, int32_t *states)
{
    const int64_t count = chain->states;
    states[tree->count - 1] = draw_from_sums(random, chain->jumps + count * count, count);
    for (int32_t i = tree->count - 2; i >= 0; i--) {
        int32_t state = states[tree->nodes[i].parent];
        double left = rate * tree->nodes[i].length;
        while ((left -= random_exponential(random, waits) / chain->jumps[(state + 1) * count - 1]) >
               0)
            state = draw_from_sums(random, chain->jumps + state * count, count);
        states[i] = state;
    }
}
