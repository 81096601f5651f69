/* The parts of a section that show `shifts` and `traits`. */
#include "diversification/lineages/models.h"
#include "figure/plot/plot.h"
#include "figure/plot/shift_list.h"
#include "report/page.h"

#include <stdio.h>

/* Draws a table as `plot` does, and appends that figure. */
static phylonn_status put_plot(html *page, drawing *d, const phylonn_table *rows, int64_t number,
                               const char *name)
{
    char numbered[2 * NAME_SIZE];
    (void)snprintf(numbered, sizeof numbered, "%lld-%s", (long long)number, name);
    const int64_t first = phylonn_table_rows(d->figures);
    RETURN_IF_FAILED(add_plot(d, rows, numbered));
    put_figures(page, d->figures, first);
    return PHYLONN_OK;
}

static void put_cell(html *page, const char *text)
{
    PUT(page, "<td>");
    put_escaped(page, text);
    PUT(page, "</td>");
}

static void put_number_cell(html *page, double value, int digits)
{
    PUT(page, "<td>");
    put_number(page, value, digits);
    PUT(page, "</td>");
}

/* Appends the remarks in a table's notes. Each comes once, and not at all if the section's facts
 * already have it. */
static void put_new_remarks(html *page, const phylonn_table *rows, const tree_group *group)
{
    text_buffer said = {0};
    text_add(page->ctx, &said, text_string(&group->remarks));
    const int64_t start = said.length;
    text_buffer remark = {0};
    for (int64_t row = 0; row < phylonn_table_rows(rows); row++) {
        for (const char *note = text_in(rows, row, "note"); *note;) {
            const char *end = strstr(note, PHYLONN_NOTE_SEPARATOR);
            const size_t length = end ? (size_t)(end - note) : strlen(note);
            text_truncate(&remark, 0);
            text_append(page->ctx, &remark, note, (int64_t)length);
            if (!strstr(text_string(&said), text_string(&remark)))
                text_add_remark(page->ctx, &said, text_string(&remark));
            note += length + (end ? strlen(PHYLONN_NOTE_SEPARATOR) : 0);
        }
    }
    if (said.length > start && !said.failed) {
        PUT(page, "<ul class=\"small\">");
        put_remarks(page, said.data + start + (start ? strlen(PHYLONN_NOTE_SEPARATOR) : 0), "<li>",
                    "</li>");
        PUT(page, "</ul>\n");
    }
    page->text.failed |= said.failed || remark.failed;
    text_release(&said);
    text_release(&remark);
}

/* A remark on the edge of a prior names an option that only the analysis itself has. */
static void put_range_advice(html *page, const phylonn_table *rows, const char *analysis)
{
    if (!same_text(text_in(rows, 0, "status"), status_name(STATUS_BOUNDARY))) return;
    PUT(page,
        "<p class=\"small\">A report has no option <code>range</code>, so run <code>%s</code> "
        "itself to widen a prior.</p>\n",
        analysis);
}

static void put_check(html *page, const char *name, double p)
{
    PUT(page, isnan(p) ? "its %s could not be checked" : "%s p = ", name);
    if (!isnan(p)) put_number(page, p, -2);
}

static void put_checks(html *page, const model_checks *checks)
{
    if (isnan(checks->timing_p) && isnan(checks->shape_p)) {
        PUT(page, "Its fit could not be checked.");
        return;
    }
    PUT(page, is_rejected(checks) ? "<b>Its checks of fit reject it</b> ("
                                  : "Its checks of fit do not reject it (");
    put_check(page, "timing", checks->timing_p);
    PUT(page, ", ");
    put_check(page, "shape", checks->shape_p);
    PUT(page, ").");
}

void put_shifts_verdict(html *page, const lineage_analyses *analyses)
{
    PUT(page, "<p>");
    put_escaped(page, text_in(analyses->shift_tables[SHIFT_ROWS], 0, "verdict"));
    PUT(page, "</p><p>This comes from the analysis <code>shifts</code>, whose model lets rates "
              "differ between lineages. ");
    put_checks(page, &analyses->checks);
    if (is_rejected(&analyses->checks))
        PUT(page, " So take its rates as a rough description only.");
    PUT(page, "</p>");
}

void put_traits_verdict(html *page, const lineage_analyses *analyses)
{
    const phylonn_table *rows = analyses->trait_tables[STATE_ROWS];
    if (!analyses->has_traits) {
        PUT(page, "<p>The trait could not be analysed. ");
        put_remarks(page, text_in(rows, 0, "note"), "", " ");
        PUT(page, "</p>");
        return;
    }
    PUT(page, "<p>We tested the trait <i>");
    put_escaped(page, text_in(rows, 0, "trait"));
    PUT(page, "</i>. ");
    put_escaped(page, text_in(rows, 0, "verdict"));
    PUT(page, "</p>");
}

void put_shifts_attempt(html *page, const lineage_analyses *analyses)
{
    PUT(page,
        "<p>The analysis <code>shifts</code>, whose model lets rates differ between lineages, "
        "was tried too. ");
    if (analyses->has_shifts) {
        put_checks(page, &analyses->checks);
    } else {
        PUT(page, "It gave no result. ");
        put_remarks(page, text_in(analyses->shift_tables[SHIFT_ROWS], 0, "note"), "", " ");
    }
    PUT(page, "</p>\n");
}

static void put_shift(html *page, const phylonn_table *rows, const listed_shift *shift,
                      int64_t number)
{
    const char *status = text_in(rows, shift->row, "status");
    PUT(page, "<tr><th>%lld</th><td class=\"name\"><code>", (long long)number);
    /* A long name is best broken after its comma. */
    const char *name = text_in(rows, shift->row, "branch"), *comma = strchr(name, ',');
    if (comma) markup_add(page->ctx, &page->text, name, (size_t)(comma + 1 - name));
    if (comma) PUT(page, "<wbr>");
    put_escaped(page, comma ? comma + 1 : name);
    PUT(page, "</code></td>");
    put_fixed(page, shift->tips, 0);
    put_number_cell(page, number_in(rows, shift->row, "age"), 3);
    put_number_cell(page, number_in(rows, shift->row, "lambda_inside"), 3);
    put_number_cell(page, number_in(rows, shift->row, "lambda_outside"), 3);
    put_number_cell(page, shift->ratio, 3);
    put_number_cell(page, shift->jump_ratio, 3);
    put_fixed(page, shift->support, 2);
    put_cell(page, status);
    PUT(page, "</tr>\n");
}

static void put_shift_table(html *page, const phylonn_table *rows, const shift_list *list)
{
    PUT(page, "<div class=\"table\"><table>\n<thead><tr><th>shift</th><th>clade</th><th>tips</th>"
              "<th>age</th><th>speciation inside</th><th>speciation outside</th><th>ratio</th>"
              "<th>jump ratio</th><th>support</th><th>status</th></tr></thead>\n<tbody>\n");
    for (int64_t i = 0; i < list->count; i++) put_shift(page, rows, &list->shifts[i], i + 1);
    PUT(page, "</tbody></table></div>\n<p class=\"small\">A shift is a branch on which the rates "
              "changed. The table names its clade by two tips. The clade is their most recent "
              "common ancestor and all its descendants. To analyse it by itself, give those two "
              "names to the option <code>clade</code>. The two speciation rates are those of the "
              "clade's tips and of all other tips, today. The ratio divides the first by the "
              "second. The jump ratio is the speciation rate just after the shift over that just "
              "before it. Support adds up the evidence on the branch and its neighbours. It runs "
              "up to 1, but is not a probability.</p>\n");
}

static phylonn_status put_shifts(html *page, const phylonn_table *rows)
{
    result_table from;
    shift_list list = {0};
    RETURN_IF_FAILED(result_table_open(page->ctx, rows, &from));
    const phylonn_status status = shift_list_read(&from, NULL, phylonn_table_rows(rows), &list);
    if (status == PHYLONN_OK && list.count) put_shift_table(page, rows, &list);
    mem_free(list.shifts);
    return status;
}

static void put_lineage_models(html *page, const phylonn_table *rows)
{
    static const char *const titles[] = {
        [MODEL_UNIFORM] = "all lineages are alike",
        [MODEL_JUMPS] = "a lineage's rates change rarely, and by much",
        [MODEL_DRIFT] = "a lineage's rates change often, and by little"};
    PUT(page, "<div class=\"table\"><table>\n<thead><tr><th>model</th><th></th><th>probability</th>"
              "</tr></thead>\n<tbody>\n");
    for (int kind = MODEL_UNIFORM; kind <= MODEL_DRIFT; kind++) {
        int64_t row = 0;
        while (row < phylonn_table_rows(rows) &&
               !same_text(text_in(rows, row, "model"), lineage_model_names[kind]))
            row++;
        PUT(page, "<tr><th>%s</th><td class=\"words\">%s</td>", lineage_model_names[kind],
            titles[kind]);
        put_fixed(page, number_in(rows, row, "probability"), 3);
        PUT(page, "</tr>\n");
    }
    PUT(page,
        "</tbody></table></div>\n<p class=\"small\">The rates above are an average over these "
        "models, weighted by their probabilities. The checks of fit are of that average, and a "
        "p-value of %g or less rejects it. To get the rate of each tip or branch as a table, run "
        "<code>shifts</code> itself.</p>\n",
        REJECTED_AT);
}

phylonn_status put_shifts_part(html *page, drawing *d, const assessment *whole,
                               const lineage_analyses *analyses, int64_t number)
{
    phylonn_table *const *tables = analyses->shift_tables;
    PUT(page, "<h2>Rates that differ between lineages</h2>\n");
    RETURN_IF_FAILED(put_plot(page, d, tables[BRANCH_ROWS], number, "shifts"));
    RETURN_IF_FAILED(put_shifts(page, tables[SHIFT_ROWS]));
    put_new_remarks(page, tables[SHIFT_ROWS], whole->group);
    put_range_advice(page, tables[SHIFT_ROWS], "shifts");
    put_lineage_models(page, tables[MODEL_ROWS]);
    return PHYLONN_OK;
}

static void put_state_rates(html *page, const phylonn_table *rows)
{
    PUT(page, "<div class=\"table\"><table>\n<thead><tr><th>state</th><th>parameter</th>"
              "<th>median</th><th>95%% interval</th><th>status</th></tr></thead>\n<tbody>\n");
    for (int64_t row = 0; row < phylonn_table_rows(rows); row++) {
        const char *state = text_in(rows, row, "state");
        const bool is_first = row == 0 || !same_text(state, text_in(rows, row - 1, "state"));
        PUT(page, "%s<tr><th>", is_first && row ? "</tbody><tbody>\n" : "");
        put_escaped(page, is_first ? state : "");
        PUT(page, "</th>");
        put_cell(page, text_in(rows, row, "parameter"));
        put_number_cell(page, number_in(rows, row, "estimate"), 3);
        PUT(page, "<td>");
        put_number(page, number_in(rows, row, "lower"), 3);
        PUT(page, " to ");
        put_number(page, number_in(rows, row, "upper"), 3);
        PUT(page, "</td>");
        put_cell(page, text_in(rows, row, "status"));
        PUT(page, "</tr>\n");
    }
    PUT(page, "</tbody></table></div>\n<p class=\"small\">lambda is the speciation rate, mu is the "
              "extinction rate, and net is their difference. lambda_ratio compares a state's "
              "speciation rate with that of the first state. A parameter that starts with q_to is "
              "the rate of change to another state.</p>\n<p class=\"small\">The model also lets "
              "lineages be fast or slow for other reasons, by giving each a hidden class of rates. "
              "A state's rates are today's rates of a lineage in the middle class. They are not "
              "the mean over the tips that have the state. So lambda_ratio, which is the same in "
              "every class, is the number to report.</p>\n");
}

phylonn_status put_traits_part(html *page, drawing *d, const assessment *whole,
                               const lineage_analyses *analyses, int64_t number)
{
    const phylonn_table *rows = analyses->trait_tables[STATE_ROWS];
    PUT(page, "<h2 class=\"part\">Does the trait change the rates?</h2>\n");
    put_traits_verdict(page, analyses);
    put_state_rates(page, rows);
    put_new_remarks(page, rows, whole->group);
    put_range_advice(page, rows, "traits");
    RETURN_IF_FAILED(put_plot(page, d, rows, number, "states"));
    return put_plot(page, d, analyses->trait_tables[NODE_ROWS], number, "ancestors");
}
