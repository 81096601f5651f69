/* Users' text, and numbers, as they stand in HTML and SVG. */
#ifndef PHYLONN_FIGURE_MARKUP_H
#define PHYLONN_FIGURE_MARKUP_H

#include "core/text.h"

/* Appends text so that it is safe between tags and in a quoted attribute. The result is well-formed
 * XML whatever the bytes are. */
void markup_add(phylonn_context *ctx, text_buffer *out, const char *text, size_t length);

/* Appends a number to `digits` significant digits. A negative `digits` gives at most that many, as
 * briefly as possible. NaN becomes a dash. */
void markup_number(phylonn_context *ctx, text_buffer *out, double value, int digits);

/* Returns an upper bound on the width of `text` in the usual sans-serif fonts, in multiples of
 * their size. */
double text_width(const char *text);

/* Returns how many bytes of `text` fit in that width. */
size_t text_fitting(const char *text, double width);

#endif
