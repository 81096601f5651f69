/* The views of `compare`, `bootstrap`, `lrtest` and `evaluate`. */
#include "blocks.h"
#include "explanations.h"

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
        "A probability compares a model with the others. The two p-values test whether it fits the "
        "timing of the splits and the shape of the tree. A p-value of 0.025 or less says that it "
        "does not.",
        false, show_models, false};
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

static const char *method_in_words(const char *method)
{
    if (strcmp(method, "nn") == 0) return "A neural network";
    return strcmp(method, "mle") == 0 ? "Maximum likelihood" : "The exact posterior";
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
            fprintf(out, "%9s%s gave estimates for %.0f of the replicates, and refused %.0f.\n", "",
                    method_in_words(text_at(rows, row, "method")),
                    number_at(rows, row, "replicates"), number_at(rows, row, "refused"));
    }
}

void show_bootstraps(FILE *out, view *state, const phylonn_table *rows)
{
    static const block_style style = {
        "A replicate is a tree that was simulated at the estimates. The bias is the mean of the "
        "replicates' estimates minus the estimate, and sd is their standard deviation. Their range "
        "shows how much the method varies, and is not a posterior interval.",
        true, show_spreads, true};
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
    fprintf(out, "  The log-likelihood is %.3f under bd and %.3f under ddd, a gain of %.3f.\n",
            number_at(rows, row, "loglik_bd"), number_at(rows, row, "loglik_ddd"),
            number_at(rows, row, "statistic"));
    fprintf(out, "  The p-value is %.3g, from %.0f trees that were simulated under bd.\n",
            number_at(rows, row, "p_value"), number_at(rows, row, "replicates"));
    if (isinf(number_at(rows, row, "critical"))) return;
    fprintf(out, "  At the level %g, a gain above %.3f rejects bd.\n", state->level,
            number_at(rows, row, "critical"));
    if (!isnan(number_at(rows, row, "power")))
        fprintf(out,
                "  The power is %.2f. It is the share of trees simulated under ddd that reach that "
                "gain.\n",
                number_at(rows, row, "power"));
}

void show_lrtests(FILE *out, view *state, const phylonn_table *rows)
{
    static const block_style style = {
        "The test asks whether diversity dependence (ddd) fits better than constant rates (bd).",
        false, show_test, true};
    show_blocks(out, state, rows, &style);
}

void show_errors(FILE *out, view *state, const phylonn_table *rows)
{
    static const char *const scores[] = {"mae", "rmse", "bias", "log_mae"};
    static const char how_to_read[] =
        "mae is the mean absolute error, and rmse is the root of the mean squared error. bias is "
        "the mean of the estimate minus the truth. log_mae is the mean absolute error of the "
        "logarithm.";
    const int64_t count = phylonn_table_rows(rows);
    for (int64_t row = 0; row < count; row++) {
        if (strcmp(text_at(rows, row, "group"), "all") == 0) {
            put_padded(out, text_at(rows, row, "parameter"), 0);
            fputs("under ", out);
            put_wrapped(out, text_at(rows, row, "model"), strlen(text_at(rows, row, "model")), 0);
            fputs("  group             trees    refused  mae         rmse        bias        "
                  "log_mae     coverage\n",
                  out);
        }
        put_padded(out, "", 2);
        put_padded(out, text_at(rows, row, "group"), 18);
        put_fixed(out, number_at(rows, row, "trees"), 0, 9);
        put_fixed(out, number_at(rows, row, "refused"), 0, 9);
        for (size_t i = 0; i < COUNT_OF(scores); i++)
            put_number(out, number_at(rows, row, scores[i]), 4, 12);
        char buffer[NUMBER_CHARS];
        fprintf(out, "%s\n", format_number(buffer, number_at(rows, row, "coverage"), 3));
    }
    fputc('\n', out);
    explain_unit(out, rows);
    put_wrapped(out, how_to_read, strlen(how_to_read), 0);
    fprintf(out, "coverage is the share of the %g%% intervals that hold the truth.\n",
            100 * number_at(rows, 0, "level"));
    explain_models(out, state, rows, 0, count);
    explain_assumptions(out, rows, count);
}
