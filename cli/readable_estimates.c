#include "blocks.h"

#include <math.h>
#include <string.h>

static void show_estimate(FILE *out, view *state, tree_block *block, int64_t row, bool names_model)
{
    const phylonn_table *rows = block->rows;
    const char *status = text_at(rows, row, "status");
    char digits[3][NUMBER_CHARS];
    const char *lower = format_number(digits[0], number_at(rows, row, "lower"), 3);
    put_padded(out, "", 2);
    put_padded(out, names_model ? text_at(rows, row, "model") : "", 7);
    put_padded(out, text_at(rows, row, "parameter"), 17);
    if (strcmp(status, "unbounded") == 0) {
        if (!isnan(number_at(rows, row, "lower"))) fprintf(out, "at least %s; ", lower);
        fputs("no limit detected", out);
        cite_reason(out, state, block, row);
        fputc('\n', out);
        return;
    }
    const char *value = format_number(digits[1], number_at(rows, row, "estimate"), 3);
    bool is_fixed = strcmp(status, "fixed") == 0;
    int used = is_fixed || isnan(number_at(rows, row, "lower"))
                   ? fprintf(out, "%s", value)
                   : fprintf(out, "%-11s%s to %s", value, lower,
                             format_number(digits[2], number_at(rows, row, "upper"), 3));
    if (strcmp(status, "ok") != 0) cite_status(out, state, block, row, 34 - used);
    const char *branch = phylonn_table_text(rows, row, phylonn_table_find(rows, "branch"));
    if (branch) {
        fprintf(out, "%*s at ", used < 33 ? 33 - used : 0, "");
        put_text(out, branch, strlen(branch));
    }
    fputc('\n', out);
}

/* What the likelihood gave beside the estimates. */
static void show_method(FILE *out, const phylonn_table *rows, int64_t row)
{
    if (!isnan(number_at(rows, row, "loglik")))
        fprintf(out, "%9sThe maximum log-likelihood is %.3f, and the AIC is %.2f.\n", "",
                number_at(rows, row, "loglik"), number_at(rows, row, "aic"));
    if (!isnan(number_at(rows, row, "ess")))
        fprintf(out,
                "%9sThe exact posterior has %.0f effective draws. The log marginal likelihood is "
                "%.2f.\n",
                "", number_at(rows, row, "ess"), number_at(rows, row, "log_marginal"));
}

static void show_rows(FILE *out, view *state, tree_block *block)
{
    const char *previous = "";
    bool has_header = false;
    for (int64_t row = block->first; row < block->end; row++) {
        const char *model = text_at(block->rows, row, "model");
        const char *status = text_at(block->rows, row, "status");
        bool is_first = strcmp(model, previous) != 0;
        previous = model;
        if (strcmp(status, "failed") == 0 || strcmp(status, "out_of_range") == 0) {
            if (is_first && !show_refusal(out, block->rows, row)) return;
            continue;
        }
        if (!has_header && isnan(number_at(block->rows, row, "lower")))
            fprintf(out, "  model  parameter        estimate\n");
        else if (!has_header)
            fprintf(out, "  model  parameter        estimate   %g%% interval\n",
                    100 * state->level);
        has_header = true;
        show_estimate(out, state, block, row, is_first);
        if (row + 1 == block->end || strcmp(model, text_at(block->rows, row + 1, "model")) != 0)
            show_method(out, block->rows, row);
    }
}

static void show_points(FILE *out, view *state, tree_block *block)
{
    (void)state;
    const phylonn_table *rows = block->rows;
    const int64_t first = phylonn_table_find(rows, "point") + 1,
                  last = phylonn_table_find(rows, "loglik");
    if (isnan(number_at(rows, block->first, "species"))) {
        show_refusal(out, rows, block->first);
        return;
    }
    put_padded(out, "  model", 9);
    for (int64_t column = first; column < last; column++)
        put_padded(out, phylonn_table_name(rows, column), 12);
    fputs("log-likelihood\n", out);
    for (int64_t row = block->first; row < block->end; row++) {
        const char *note = text_at(rows, row, "note");
        double value = number_at(rows, row, "loglik");
        int used = fprintf(out, "  %-7s", text_at(rows, row, "model"));
        for (int64_t column = first; column < last; column++) {
            double parameter = phylonn_table_real(rows, row, column);
            used +=
                isinf(parameter) ? fprintf(out, "%-12s", "Inf") : fprintf(out, "%-11g ", parameter);
        }
        if (isnan(value))
            put_wrapped(out, note, strlen(note), used + fprintf(out, "failed: "));
        else
            fprintf(out, isinf(value) ? "-Inf\n" : "%.6f\n", value);
    }
}

void show_estimates(FILE *out, view *state, const phylonn_table *rows)
{
    show_blocks(out, state, rows, &(block_style){NULL, true, show_rows, true});
}

void show_logliks(FILE *out, view *state, const phylonn_table *rows)
{
    if (phylonn_table_find(rows, "loglik") < 0)
        show_lineages(out, state, rows);
    else
        show_blocks(out, state, rows, &(block_style){NULL, true, show_points, true});
}
