/* What a file records about itself: a JSON object of strings. */
#ifndef PHYLONN_CORE_METADATA_H
#define PHYLONN_CORE_METADATA_H

#include "core/context.h"

#include <errno.h>
#include <jansson.h>

phylonn_status metadata_set(phylonn_context *ctx, json_t *metadata, const char *key,
                            const char *format, ...) PRINTF_LIKE(4, 5);

/* With as many digits as it takes to read back unchanged. */
phylonn_status metadata_set_number(phylonn_context *ctx, json_t *metadata, const char *key,
                                   double value);

/* Store `value` as JSON text. It is used up, and may be NULL for lack of memory. */
phylonn_status metadata_set_json(phylonn_context *ctx, json_t *metadata, const char *key,
                                 json_t *value);

/* NULL if it is absent. */
const char *metadata_text(const json_t *metadata, const char *key);

/* NaN if it is absent, or no number. */
double metadata_number(const json_t *metadata, const char *key);

/* The caller releases it. NULL if it is absent, or no JSON; or for lack of memory, which
 * Jansson shows only in errno. So this clears errno first. */
json_t *metadata_json(const json_t *metadata, const char *key);

/* As compact text, with any of Jansson's `flags`, for mem_free(). NULL for lack of memory. */
char *metadata_dump(phylonn_context *ctx, const json_t *value, size_t flags);

bool metadata_is(const json_t *metadata, const char *key, const char *value);

/* As `property` and `value`, without the entry `omitted`, if that is not NULL. */
phylonn_status metadata_table(phylonn_context *ctx, json_t *metadata, const char *omitted,
                              phylonn_table **out);

#endif
