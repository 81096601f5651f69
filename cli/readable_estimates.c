#include "readable.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_REMARKS = 16 };

typedef struct remark {
    const char *text;
    size_t length;
    int number;  /* 0 once too many are remembered */
    bool is_new; /* not spelled out yet */
} remark;

/* The rows of one tree, and the remarks that they cite. */
typedef struct tree_block {
    const phylonn_table *rows;
    int64_t first, end;
    remark remarks[MAX_REMARKS];
    int remark_count;
} tree_block;

static const char *text_at(const phylonn_table *rows, int64_t row, const char *column)
{
    const char *text = phylonn_table_text(rows, row, phylonn_table_find(rows, column));
    return text ? text : "";
}

static double number_at(const phylonn_table *rows, int64_t row, const char *column)
{
    return phylonn_table_real(rows, row, phylonn_table_find(rows, column));
}

static bool is_same(const char *text, size_t length, const char *other, size_t other_length)
{
    return length == other_length && memcmp(text, other, length) == 0;
}

static const remark *cite(view *state, tree_block *block, const char *text, size_t length)
{
    for (int i = 0; i < block->remark_count; i++)
        if (is_same(text, length, block->remarks[i].text, block->remarks[i].length))
            return &block->remarks[i];
    remark fresh = {text, length, 0, true};
    for (int i = 0; i < state->note_count; i++)
        if (is_same(text, length, state->notes[i], strlen(state->notes[i])))
            fresh = (remark){text, length, i + 1, false};
    if (fresh.is_new && state->note_count < REMEMBERED_NOTES &&
        (state->notes[state->note_count] = strndup(text, length)))
        fresh.number = ++state->note_count;
    if (block->remark_count < MAX_REMARKS) block->remark_count++;
    block->remarks[block->remark_count - 1] = fresh;
    return &block->remarks[block->remark_count - 1];
}

/* The length of the note's first remark; `*rest` is the next, or "". */
static size_t first_remark(const char *note, const char **rest)
{
    const char *end = strstr(note, PHYLONN_NOTE_SEPARATOR);
    *rest = end ? end + strlen(PHYLONN_NOTE_SEPARATOR) : "";
    return end ? (size_t)(end - note) : strlen(note);
}

/* A row's note starts with the reason for its status, unless that is "ok". The first row of each
 * model goes on with remarks on the tree, most of which the models share. */
static void cite_tree_remarks(FILE *out, view *state, tree_block *block)
{
    for (int64_t row = block->first; row < block->end; row++) {
        const char *note = text_at(block->rows, row, "note");
        const char *status = text_at(block->rows, row, "status");
        if (strcmp(status, "failed") == 0) continue;
        if (strcmp(status, "ok") != 0) first_remark(note, &note);
        while (*note) {
            const char *text = note;
            int before = block->remark_count;
            int number = cite(state, block, text, first_remark(text, &note))->number;
            if (number && block->remark_count > before) fprintf(out, " [%d]", number);
        }
    }
}

static void show_heading(FILE *out, view *state, tree_block *block)
{
    const char *file = text_at(block->rows, block->first, "file");
    double tree = number_at(block->rows, block->first, "tree");
    double tips = number_at(block->rows, block->first, "tips");
    double species = number_at(block->rows, block->first, "species");
    double age = number_at(block->rows, block->first, "crown_age");
    char digits[NUMBER_CHARS];
    put_text(out, file, strlen(file));
    if (tree > 0) fprintf(out, ", tree %.0f", tree);
    if (tips > 0) fprintf(out, ": %.0f tips", tips);
    if (species > tips) fprintf(out, " of %.0f species", species);
    if (age > 0) fprintf(out, ", crown age %s", format_number(digits, age, 4));
    cite_tree_remarks(out, state, block);
    fputc('\n', out);
}

static void put_padded(FILE *out, const char *text, int width)
{
    int length = (int)strlen(text);
    put_text(out, text, (size_t)length);
    fprintf(out, "%*s", length < width ? width - length : 1, "");
}

static void show_estimate(FILE *out, view *state, tree_block *block, int64_t row, bool names_model)
{
    const phylonn_table *rows = block->rows;
    const char *status = text_at(rows, row, "status"), *note = text_at(rows, row, "note"), *rest;
    char digits[3][NUMBER_CHARS];
    const char *lower = format_number(digits[0], number_at(rows, row, "lower"), 3);
    put_padded(out, "", 2);
    put_padded(out, names_model ? text_at(rows, row, "model") : "", 7);
    put_padded(out, text_at(rows, row, "parameter"), 17);
    if (strcmp(status, "unbounded") == 0) {
        if (!isnan(number_at(rows, row, "lower"))) fprintf(out, "at least %s; ", lower);
        fprintf(out, "no limit detected\n");
        return;
    }
    const char *value = format_number(digits[1], number_at(rows, row, "estimate"), 3);
    bool is_fixed = strcmp(status, "fixed") == 0;
    int used = is_fixed || isnan(number_at(rows, row, "lower"))
                   ? fprintf(out, "%s", value)
                   : fprintf(out, "%-11s%s to %s", value, lower,
                             format_number(digits[2], number_at(rows, row, "upper"), 3));
    if (strcmp(status, "ok") != 0) {
        fprintf(out, "%*s %s", used < 34 ? 34 - used : 0, "", status);
        int number = is_fixed ? 0 : cite(state, block, note, first_remark(note, &rest))->number;
        if (number) fprintf(out, " [%d]", number);
    }
    fputc('\n', out);
}

/* What the likelihood gave beside the estimates. */
static void show_method(FILE *out, const phylonn_table *rows, int64_t row)
{
    if (!isnan(number_at(rows, row, "loglik")))
        fprintf(out, "%9smaximum log-likelihood %.3f, AIC %.2f\n", "",
                number_at(rows, row, "loglik"), number_at(rows, row, "aic"));
    if (!isnan(number_at(rows, row, "ess")))
        fprintf(out, "%9sexact posterior: %.0f effective draws, log marginal likelihood %.2f\n", "",
                number_at(rows, row, "ess"), number_at(rows, row, "log_marginal"));
}

/* False if the tree itself is unusable, so that every other row would say the same. */
static bool show_refusal(FILE *out, const phylonn_table *rows, int64_t row)
{
    const char *note = text_at(rows, row, "note"), *rest;
    if (isnan(number_at(rows, row, "species"))) {
        put_wrapped(out, note, strlen(note), fprintf(out, "  failed: "));
        return false;
    }
    bool has_failed = strcmp(text_at(rows, row, "status"), "failed") == 0;
    put_padded(out, "", 2);
    put_padded(out, text_at(rows, row, "model"), 7);
    put_wrapped(out, note, first_remark(note, &rest),
                9 + fprintf(out, has_failed ? "failed: " : "out of range: "));
    return true;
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

/* The next tree starts at its first point, or where the first row's model and parameter come again.
 */
static bool continues(const tree_block *block, int64_t row)
{
    const phylonn_table *rows = block->rows;
    return row < phylonn_table_rows(rows) &&
           (number_at(rows, row, "point") > 1 ||
            strcmp(text_at(rows, row, "model"), text_at(rows, block->first, "model")) != 0 ||
            strcmp(text_at(rows, row, "parameter"), text_at(rows, block->first, "parameter")) != 0);
}

static void show_blocks(FILE *out, view *state, const phylonn_table *rows,
                        void (*show_body)(FILE *out, view *state, tree_block *block))
{
    for (int64_t first = 0; first < phylonn_table_rows(rows);) {
        tree_block block = {.rows = rows, .first = first, .end = first + 1};
        while (continues(&block, block.end)) block.end++;
        fputs(state->started ? "\n" : "Rates are per lineage and per unit of branch length.\n\n",
              out);
        state->started = true;
        show_heading(out, state, &block);
        show_body(out, state, &block);
        for (const remark *one = block.remarks; one < block.remarks + block.remark_count; one++)
            if (one->is_new)
                put_wrapped(out, one->text, one->length,
                            one->number ? fprintf(out, "  [%d] ", one->number)
                                        : fprintf(out, "  note: "));
        first = block.end;
    }
}

void show_estimates(FILE *out, view *state, const phylonn_table *rows)
{
    show_blocks(out, state, rows, show_rows);
}

void show_logliks(FILE *out, view *state, const phylonn_table *rows)
{
    show_blocks(out, state, rows, show_points);
}
