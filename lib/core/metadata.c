#include "core/metadata.h"

#include "core/memory.h"
#include "core/number.h"
#include "table/table.h"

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
    digits[number_format_exact(digits, value)] = '\0';
    return set_text(ctx, metadata, key, digits);
}

/* Not json_dumps(), which drops a key if its buffer cannot grow. */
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
    char *padded;
    if (!text || asprintf(&padded, "[\"%040d\",%s]", 0, text) < 0) return NULL;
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

phylonn_status metadata_table(phylonn_context *ctx, json_t *metadata, const char *omitted,
                              phylonn_table **out)
{
    static const table_column columns[] = {{"property", PHYLONN_TEXT}, {"value", PHYLONN_TEXT}};
    phylonn_table *table;
    RETURN_IF_FAILED(table_create(ctx, columns, COUNT_OF(columns), &table));
    for (void *at = json_object_iter(metadata); at; at = json_object_iter_next(metadata, at)) {
        if (omitted && strcmp(json_object_iter_key(at), omitted) == 0) continue;
        table_add_text(ctx, table, json_object_iter_key(at));
        table_add_text(ctx, table, json_string_value(json_object_iter_value(at)));
    }
    return table_deliver(ctx, PHYLONN_OK, table, out);
}
