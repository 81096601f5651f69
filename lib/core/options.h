/* Option structs that can grow, and options that name one of a few choices. */
#ifndef PHYLONN_CORE_OPTIONS_H
#define PHYLONN_CORE_OPTIONS_H

#include "core/context.h"

/* Writes the first `size` bytes of `defaults` to the caller's struct, and records that size. */
void options_init(void *options, size_t size, const void *defaults, size_t full_size);

/* Fills `own` from the caller's struct, which may be NULL or older, and the rest from `defaults`.
 * The structs of <phylonn/options.h> have functions of their own, in option_structs.h. */
phylonn_status options_import(phylonn_context *ctx, void *own, const void *given,
                              const void *defaults, size_t full_size);

/* Finds the position of `name` in the NULL-ended `choices`, in any letter case. It is 0 if `name`
 * is NULL. An unknown name fails with a message that lists the choices for `option`. */
phylonn_status options_choose(phylonn_context *ctx, const char *option, const char *name,
                              const char *const *choices, int *out);

enum { LIST_ITEM_SIZE = 64 };

/* Copies the first of the comma-separated items, cut to fit and without blanks around it. Returns
 * the rest of the list, or NULL after the last item. */
const char *options_next_item(const char *list, char item[LIST_ITEM_SIZE]);

/* Fails with a message that names `option` unless `value` is from `low` to `high`. */
phylonn_status options_require_between(phylonn_context *ctx, const char *option, double value,
                                       double low, double high);

/* The values that one field of a struct may have. */
typedef struct option_rule {
    const char *name;
    size_t offset;
    const char *const *choices; /* For text, these are its words, up to a NULL. */
    bool is_real;               /* A number is a double, or else an int64_t. */
    double low, high;
    bool allows_zero; /* 0 is accepted although it is outside the range. */
} option_rule;

/* Fails unless the fields of `own` obey the `rules`, which end with one that has no name. A number
 * that still has its default always does, since that may stand for "not given". */
phylonn_status options_check(phylonn_context *ctx, const void *own, const void *defaults,
                             const option_rule *rules);

#endif
