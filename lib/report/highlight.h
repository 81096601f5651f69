/* The clade that the check of shape singles out, in words that a biologist can use. */
#ifndef PHYLONN_REPORT_HIGHLIGHT_H
#define PHYLONN_REPORT_HIGHLIGHT_H

#include "analysis/compare/assessment.h"
#include "figure/units.h"

/* A name is its lead and then its taxa: "The genus" and Plethodon, or "The clade spanned by" and
 * two tips whose common ancestor it is. The taxa that are not needed are empty. */
typedef struct clade_name {
    const char *lead;
    phrase taxa[2];
} clade_name;

/* Names the clade, by its genus if all its tips share one. Here and below, there must be a shift.
 */
clade_name name_highlight(const assessment *whole);

/* Returns whether the clade's rate can be given as a multiple of that of the rest. */
static inline bool has_ratio(const shape_check *shift)
{
    return shift->tips > 1 && !isinf(shift->ratio);
}

/* Appends a few words on the clade's rate, which start with a verb. */
void add_highlight_rate(phylonn_context *ctx, const shape_check *shift, text_buffer *text);

/* Appends whole sentences that name the clade, and give its size and its rate. */
void describe_highlight(phylonn_context *ctx, const assessment *whole, text_buffer *text);

#endif
