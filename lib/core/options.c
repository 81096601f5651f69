#include "core/options.h"

#include "core/text.h"

#include <string.h>

void options_init(void *options, size_t size, const void *defaults, size_t full_size)
{
    uint64_t recorded = size;
    if (!options || size < sizeof recorded) return;
    memset(options, 0, size);
    memcpy(options, defaults, MIN(size, full_size));
    memcpy(options, &recorded, sizeof recorded);
}

phylonn_status options_import(phylonn_context *ctx, void *own, const void *given,
                              const void *defaults, size_t full_size)
{
    options_init(own, full_size, defaults, full_size);
    if (!given) return PHYLONN_OK;
    uint64_t size;
    memcpy(&size, given, sizeof size);
    if (size < sizeof size || size > full_size || size % sizeof(void *))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the options were not initialised, or are for a newer libphylonn");
    memcpy((char *)own + sizeof size, (const char *)given + sizeof size, size - sizeof size);
    return PHYLONN_OK;
}

phylonn_status options_choose(phylonn_context *ctx, const char *option, const char *name,
                              const char *const *choices, int *out)
{
    *out = 0;
    if (!name) return PHYLONN_OK;
    for (int i = 0; choices[i]; i++) {
        if (!same_word(name, choices[i])) continue;
        *out = i;
        return PHYLONN_OK;
    }
    ctx_set_message(ctx, "unknown %s '%.100s': choose %s", option, name, choices[0]);
    for (int i = 1; choices[i]; i++)
        ctx_set_message(ctx, "%s%s%s", ctx->message, choices[i + 1] ? ", " : " or ", choices[i]);
    return PHYLONN_ERR_ARGUMENT;
}

const char *options_next_item(const char *list, char item[LIST_ITEM_SIZE])
{
    while (is_blank(*list)) list++;
    size_t length = strcspn(list, ","), copied = MIN(length, LIST_ITEM_SIZE - 1);
    while (copied > 0 && is_blank(list[copied - 1])) copied--;
    memcpy(item, list, copied);
    item[copied] = '\0';
    return list[length] ? list + length + 1 : NULL;
}

phylonn_status options_require_between(phylonn_context *ctx, const char *option, double value,
                                       double low, double high)
{
    if (value >= low && value <= high) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s must be from %.10g to %.10g, not %.10g", option,
                    low, high, value);
}

static double number_in(const void *options, const option_rule *rule)
{
    const void *field = (const char *)options + rule->offset;
    return rule->is_real ? *(const double *)field : (double)*(const int64_t *)field;
}

phylonn_status options_check(phylonn_context *ctx, const void *own, const void *defaults,
                             const option_rule *rules)
{
    for (const option_rule *rule = rules; rule->name; rule++) {
        if (rule->choices) {
            const char *word = *(const char *const *)((const char *)own + rule->offset);
            RETURN_IF_FAILED(options_choose(ctx, rule->name, word, rule->choices, &(int){0}));
            continue;
        }
        const double value = number_in(own, rule);
        if (value == number_in(defaults, rule) || (value == 0 && rule->allows_zero)) continue;
        RETURN_IF_FAILED(options_require_between(ctx, rule->name, value, rule->low, rule->high));
    }
    return PHYLONN_OK;
}
