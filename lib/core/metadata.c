#include "core/metadata.h"

#include "core/memory.h"
#include "core/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static phylonn_status set_text(phylonn_context *ctx, json_t *metadata, const char *key,
                               const char *text)
{
    return json_object_set_new(metadata, key, json_string(text)) ? ctx_out_of_memory(ctx)
                                                                 : PHYLONN_OK;
}

phylonn_status metadata_set(phylonn_context *ctx, json_t *metadata, const char *key,
                            const char *format, ...)
{
    char value[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_in_c_locale(value, sizeof value, format, arguments);
    va_end(arguments);
    return set_text(ctx, metadata, key, value);
}

phylonn_status metadata_set_number(phylonn_context *ctx, json_t *metadata, const char *key,
                                   double value)
{
    char digits[NUMBER_SIZE];
    number_format_exact(digits, value);
    return set_text(ctx, metadata, key, digits);
}

phylonn_status metadata_set_numbers(phylonn_context *ctx, json_t *metadata, const char *prefix,
                                    int digits, const named_number *numbers, int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        char key[MESSAGE_SIZE];
        (void)snprintf(key, sizeof key, "%s%s%s", prefix, *prefix ? "." : "", numbers[i].key);
        RETURN_IF_FAILED(metadata_set(ctx, metadata, key, "%.*g", digits, numbers[i].value));
    }
    return PHYLONN_OK;
}

/* This avoids json_dumps(), which drops a key if its buffer cannot grow. */
char *metadata_dump(phylonn_context *ctx, const json_t *value, size_t flags)
{
    const size_t length = value ? json_dumpb(value, NULL, 0, flags | JSON_COMPACT) : 0;
    char *text = length ? mem_zeroed(ctx, 1, length + 1) : NULL;
    if (text && json_dumpb(value, text, length, flags | JSON_COMPACT) == length) return text;
    mem_free(text);
    return NULL;
}

phylonn_status metadata_set_json(phylonn_context *ctx, json_t *metadata, const char *key,
                                 json_t *value)
{
    char *text = metadata_dump(ctx, value, 0);
    phylonn_status status = set_text(ctx, metadata, key, text);
    mem_free(text);
    json_decref(value);
    return status;
}

const char *metadata_text(const json_t *metadata, const char *key)
{
    return json_string_value(json_object_get(metadata, key));
}

double metadata_number(const json_t *metadata, const char *key)
{
    double value;
    const char *text = metadata_text(metadata, key);
    return text && number_parse(text, &value) ? value : (double)NAN;
}

json_t *metadata_json(const json_t *metadata, const char *key)
{
    const char *text = metadata_text(metadata, key);
    errno = 0;
    /* Jansson aborts if its buffer cannot grow within a number, so a string grows it first. */
    const size_t size = text ? strlen(text) + 2 * (size_t)NUMBER_SIZE : 0;
    char *padded = text ? malloc(size) : NULL;
    if (!padded) return NULL;
    (void)snprintf(padded, size, "[\"%0*d\",%s]", NUMBER_SIZE, 0, text);
    json_t *pair = json_loads(padded, 0, NULL);
    json_t *value = json_array_size(pair) == 2 ? json_incref(json_array_get(pair, 1)) : NULL;
    json_decref(pair);
    free(padded);
    return value;
}

bool metadata_is(const json_t *metadata, const char *key, const char *value)
{
    const char *text = metadata_text(metadata, key);
    return text && strcmp(text, value) == 0;
}
