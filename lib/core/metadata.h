/* What a file records about itself: a JSON object of strings. */
#ifndef PHYLONN_CORE_METADATA_H
#define PHYLONN_CORE_METADATA_H

#include "core/context.h"

#include <errno.h>
#include <jansson.h>

/* Sets an entry to formatted text. */
phylonn_status metadata_set(phylonn_context *ctx, json_t *metadata, const char *key,
                            const char *format, ...) PRINTF_LIKE(4, 5);

/* Sets an entry to a number, with as many digits as it takes to read it back unchanged. */
phylonn_status metadata_set_number(phylonn_context *ctx, json_t *metadata, const char *key,
                                   double value);

typedef struct named_number {
    const char *key;
    double value;
} named_number;

/* Sets an entry for each of `numbers`, rounded to `digits` significant digits. Unless `prefix` is
 * empty, each key becomes "<prefix>.<key>". */
phylonn_status metadata_set_numbers(phylonn_context *ctx, json_t *metadata, const char *prefix,
                                    int digits, const named_number *numbers, int64_t count);

/* Sets an entry to `value` as JSON text, and releases `value`. NULL counts as a lack of memory. */
phylonn_status metadata_set_json(phylonn_context *ctx, json_t *metadata, const char *key,
                                 json_t *value);

/* Returns an entry, or NULL if it is absent. */
const char *metadata_text(const json_t *metadata, const char *key);

/* Returns an entry as a number, or NaN if it is absent or is not a number. */
double metadata_number(const json_t *metadata, const char *key);

/* Parses an entry as JSON, for the caller to release. Returns NULL if the entry is absent, if it is
 * not JSON, or if memory runs out. Only in the last event is errno then ENOMEM. */
json_t *metadata_json(const json_t *metadata, const char *key);

/* Returns `value` as compact JSON text, for mem_free(), or NULL if memory runs out. `flags` are
 * Jansson's. */
char *metadata_dump(phylonn_context *ctx, const json_t *value, size_t flags);

/* Returns whether an entry is present and equals `value`. */
bool metadata_is(const json_t *metadata, const char *key, const char *value);

#endif
