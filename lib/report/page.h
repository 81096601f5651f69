/* The parts of a report's HTML. */
#ifndef PHYLONN_REPORT_PAGE_H
#define PHYLONN_REPORT_PAGE_H

#include "figure/drawing.h"
#include "report/lineage_analyses.h"

/* HTML that is being written. A failure shows in text_status() of `text`. */
typedef struct html {
    phylonn_context *ctx;
    text_buffer text;
} html;

/* Appends formatted HTML. It escapes nothing, so a user's text must go through put_escaped(). */
#define PUT(page, ...) text_printf((page)->ctx, &(page)->text, __VA_ARGS__)

/* These two append text with its special characters escaped, and a number to so many digits. */
void put_escaped(html *page, const char *text);
void put_number(html *page, double value, int digits);

/* Appends a cell of a table, with a number to so many decimals. */
void put_fixed(html *page, double value, int decimals);

/* Appends the text that `add` writes about an assessment, with its special characters escaped. */
void put_described(html *page, const assessment *whole,
                   void (*add)(phylonn_context *ctx, const assessment *whole, text_buffer *text));

/* Appends a sentence that gives the unit of the rates. `unit` may be NULL. */
void put_unit_of_rates(html *page, const char *unit);

/* Appends the sentence that explains a word of a model, and a space, if the model has one. */
void put_explanation(html *page, const phylonn_model *model, const char *word);

/* Appends each remark of a note as a sentence, between `before` and `after`. */
void put_remarks(html *page, const char *note, const char *before, const char *after);

/* Appends a group's name: its file without the folder, its place there unless that is the first,
 * and any name of its own. */
void put_group_name(html *page, const tree_group *group);

/* Appends each figure of a table from the row `first` on, with its caption. */
void put_figures(html *page, const phylonn_table *figures, int64_t first);

/* The fixed HTML before the title, between the title and the body, and after the body. */
extern const char page_start[], page_head[], page_end[];

/* Appends the section on one group. Its figures are added to the drawing, under names that start
 * with the section's `number`. */
phylonn_status put_section(html *page, drawing *d, const assessment *whole,
                           const lineage_analyses *analyses, int64_t number);

/* These two append the parts of such a section that show `shifts` and `traits`. */
phylonn_status put_shifts_part(html *page, drawing *d, const assessment *whole,
                               const lineage_analyses *analyses, int64_t number);
phylonn_status put_traits_part(html *page, drawing *d, const assessment *whole,
                               const lineage_analyses *analyses, int64_t number);

/* These two append the paragraphs of a verdict that say what `shifts` and `traits` found. */
void put_shifts_verdict(html *page, const lineage_analyses *analyses);
void put_traits_verdict(html *page, const lineage_analyses *analyses);

/* Appends what `shifts` found, if the section does not lead with it. */
void put_shifts_attempt(html *page, const lineage_analyses *analyses);

/* The summary of many groups. Before use, zero it and give `rows` a context. */
typedef struct overview {
    html rows;
    struct overview_point *points;
    double *probabilities; /* Those of all the models, for each point in the order of adding. */
    int64_t count;
    /* The groups whose leading model passes its checks, whose leading model they reject, and that
     * lead with `shifts`. */
    int64_t passed, rejected, led_by_shifts;
} overview;

/* Adds a group to the overview. Its row links to the section `number`, unless that is 0. */
phylonn_status overview_add(overview *all, const assessment *whole,
                            const lineage_analyses *analyses, int64_t number);

/* Appends the overview's figures and its table. */
phylonn_status put_overview(html *page, drawing *d, overview *all, const estimate_plan *plan);
void overview_release(overview *all);

/* Counts of the groups that needed each method, so that the page names only what was used. */
typedef struct methods_used {
    int64_t groups, pooled, incomplete, ranges, exact_posteriors, exact_odds, default_burnins;
    int64_t network_posteriors, shifts, checked_shifts, traits;
    int trait_states;      /* The most states that the trait had in any group. */
    uint64_t estimated;    /* Bit i is set if the plan's model i gave estimates for some group. */
    int64_t last_position; /* It is above 1 if some file has several trees. */
    int64_t species_least;
} methods_used;

/* Adds a group to those counts. */
void methods_add(methods_used *used, const assessment *whole, const lineage_analyses *analyses);

/* Appends the methods, and their references. */
void put_methods(html *page, const comparison_plan *plan, const tree_selection *selection,
                 const methods_used *used);

#endif
