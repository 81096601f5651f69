/* Users' text, and numbers, as they stand in HTML and SVG. */
#ifndef PHYLONN_FIGURE_MARKUP_H
#define PHYLONN_FIGURE_MARKUP_H

#include "core/text.h"

/* Safe both between tags and in a quoted attribute, and well-formed XML whatever the bytes. */
void markup_add(phylonn_context *ctx, text_buffer *out, const char *text, size_t length);

/* To so many significant digits; if `digits` is negative, as briefly as can be. NaN is a dash. */
void markup_number(phylonn_context *ctx, text_buffer *out, double value, int digits);

/* At least the width of `text` in the usual sans-serif fonts, in multiples of their size. */
double text_width(const char *text);

/* How many bytes of it fit in that width. */
size_t text_fitting(const char *text, double width);

#endif
