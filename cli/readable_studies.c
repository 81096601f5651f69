/* The views of `compare`, `bootstrap` and `lrtest`. */
#include "blocks.h"

#include <math.h>
#include <string.h>

static void put_number(FILE *out, double value, int digits, int width)
{
    char buffer[NUMBER_CHARS];
    put_padded(out, isnan(value) ? "-" : format_number(buffer, value, digits), width);
}

static void put_fixed(FILE *out, double value, int decimals, int width)
{
    if (isnan(value))
        put_padded(out, "-", width);
    else
        fprintf(out, "%-*.*f ", width - 1, decimals, value);
}

static bool is_unusable(FILE *out, const tree_block *block)
{
    return isnan(number_at(block->rows, block->first, "species")) &&
           !show_refusal(out, block->rows, block->first);
}

static void show_models(FILE *out, view *state, tree_block *block)
{
    const phylonn_table *rows = block->rows;
    if (is_unusable(out, block)) return;
    bool has_fits = false;
    for (int64_t row = block->first; row < block->end; row++)
        has_fits |= !isnan(number_at(rows, row, "aic"));
    fprintf(out, "  model  probability  timing, p  shape, p  %sfit\n",
            has_fits ? "log-likelihood  AIC        " : "");
    for (int64_t row = block->first; row < block->end; row++) {
        put_padded(out, "", 2);
        put_padded(out, text_at(rows, row, "model"), 7);
        put_fixed(out, number_at(rows, row, "probability"), 3, 13);
        put_number(out, number_at(rows, row, "adequacy_timing"), 2, 11);
        put_number(out, number_at(rows, row, "adequacy_shape"), 2, 10);
        if (has_fits) put_fixed(out, number_at(rows, row, "loglik"), 3, 16);
        if (has_fits) put_fixed(out, number_at(rows, row, "aic"), 2, 11);
        fputs(text_at(rows, row, "status"), out);
        cite_remarks(out, state, block, text_at(rows, row, "note"), true);
        fputc('\n', out);
    }
}

void show_comparisons(FILE *out, view *state, const phylonn_table *rows)
{
    static const block_style style = {
        "A p-value of 0.025 or less says that the model does not fit.", show_models, false};
    show_blocks(out, state, rows, &style);
}

static void show_spread(FILE *out, view *state, tree_block *block, int64_t row, bool is_first)
{
    const phylonn_table *rows = block->rows;
    const char *status = text_at(rows, row, "status");
    char digits[2][NUMBER_CHARS];
    put_padded(out, "", 2);
    put_padded(out, is_first ? text_at(rows, row, "model") : "", 7);
    put_padded(out, text_at(rows, row, "parameter"), 17);
    if (strcmp(status, "unbounded") == 0) {
        fputs("no limit detected\n", out);
        return;
    }
    put_number(out, number_at(rows, row, "estimate"), 3, 11);
    put_number(out, number_at(rows, row, "bias"), 2, 11);
    put_number(out, number_at(rows, row, "sd"), 2, 11);
    int used = fprintf(out, "%s to %s", format_number(digits[0], number_at(rows, row, "lower"), 3),
                       format_number(digits[1], number_at(rows, row, "upper"), 3));
    if (strcmp(status, "ok") != 0) cite_status(out, state, block, row, 23 - used);
    fputc('\n', out);
}

static void show_spreads(FILE *out, view *state, tree_block *block)
{
    const phylonn_table *rows = block->rows;
    if (is_unusable(out, block)) return;
    fprintf(out, "  model  parameter        estimate   bias       sd         %g%% of replicates\n",
            100 * state->level);
    for (int64_t row = block->first; row < block->end; row++) {
        const char *model = text_at(rows, row, "model");
        bool is_first = row == block->first || strcmp(model, text_at(rows, row - 1, "model")) != 0;
        if (isnan(number_at(rows, row, "estimate"))) {
            if (is_first) show_refusal(out, rows, row);
            continue;
        }
        show_spread(out, state, block, row, is_first);
        if (row + 1 == block->end || strcmp(model, text_at(rows, row + 1, "model")) != 0)
            fprintf(out, "%9s%.0f replicates by %s, and %.0f refused\n", "",
                    number_at(rows, row, "replicates"), text_at(rows, row, "method"),
                    number_at(rows, row, "refused"));
    }
}

void show_bootstraps(FILE *out, view *state, const phylonn_table *rows)
{
    static const block_style style = {
        "Rates are per lineage and per unit of branch length. The replicates show how the "
        "estimate\nvaries if it is the truth; they are not a posterior.",
        show_spreads, true};
    show_blocks(out, state, rows, &style);
}

static void show_test(FILE *out, view *state, tree_block *block)
{
    const phylonn_table *rows = block->rows;
    const int64_t row = block->first;
    if (isnan(number_at(rows, row, "p_value"))) {
        show_refusal(out, rows, row);
        return;
    }
    fprintf(out, "  log-likelihood %.3f under bd and %.3f under ddd, a gain of %.3f\n",
            number_at(rows, row, "loglik_bd"), number_at(rows, row, "loglik_ddd"),
            number_at(rows, row, "statistic"));
    fprintf(out, "  p = %.3g, from %.0f replicates\n", number_at(rows, row, "p_value"),
            number_at(rows, row, "replicates"));
    if (isinf(number_at(rows, row, "critical"))) return;
    fprintf(out, "  at the level %g, the gain must pass %.3f", state->level,
            number_at(rows, row, "critical"));
    if (!isnan(number_at(rows, row, "power")))
        fprintf(out, "; the power against the fitted ddd is %.2f", number_at(rows, row, "power"));
    fputc('\n', out);
}

void show_lrtests(FILE *out, view *state, const phylonn_table *rows)
{
    static const block_style style = {"Diversity dependence (ddd) against constant rates (bd).",
                                      show_test, true};
    show_blocks(out, state, rows, &style);
}
