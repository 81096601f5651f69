/* The parts of a report's HTML. */
#ifndef PHYLONN_REPORT_PAGE_H
#define PHYLONN_REPORT_PAGE_H

#include "analysis/compare/assessment.h"
#include "figure/drawing.h"

/* A failure shows in text_status() of `text`. */
typedef struct html {
    phylonn_context *ctx;
    text_buffer text;
} html;

/* Never for users' text. */
#define PUT(h, ...) text_printf((h)->ctx, &(h)->text, __VA_ARGS__)

void put_escaped(html *h, const char *text);
void put_number(html *h, double value, int digits);

/* Each remark of a note as a sentence, between those two. */
void put_remarks(html *h, const char *note, const char *before, const char *after);

/* Its file's name without the folder, its place there unless that is the first, and any name of its
 * own. */
void put_subject_name(html *h, const subject *of);

void put_figures(html *h, const phylonn_table *figures);

/* The page up to its title, and from the end of that to the start of the body. */
extern const char page_start[], page_head[];
extern const char page_end[];

/* section.c: all on one subject. Its figures are added to the drawing's, with `prefix`. */
phylonn_status put_section(html *h, drawing *d, const assessment *whole, const char *prefix);

/* overview.c: many subjects at a glance. Start from {{ctx}}. */
typedef struct overview {
    html rows;
    struct overview_point *points;
    int64_t count;
} overview;

/* The row links to the section `number`, unless that is 0. */
phylonn_status overview_add(overview *all, const assessment *whole, int64_t number);
phylonn_status put_overview(html *h, drawing *d, overview *all, const estimate_plan *plan);
void overview_release(overview *all);

/* methods.c. What the page's subjects turned out to need. */
typedef struct methods_used {
    int64_t subjects, pooled, incomplete, ranges, exact_posteriors, exact_odds, default_burnins;
    int64_t last_position; /* above 1 if some file has several trees */
    int64_t species_least;
} methods_used;

void methods_add(methods_used *used, const assessment *whole);
void put_methods(html *h, const comparison_plan *plan, const tree_selection *selection,
                 const methods_used *used);

#endif
