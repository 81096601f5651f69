#include "blocks.h"

#include "explanations.h"

#include <math.h>
#include <string.h>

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

void cite_remarks(FILE *out, view *state, tree_block *block, const char *note, bool repeats)
{
    while (*note) {
        const char *text = note;
        int before = block->remark_count;
        int number = cite(state, block, text, first_remark(text, &note))->number;
        if (number && (repeats || block->remark_count > before)) fprintf(out, " [%d]", number);
    }
}

void cite_reason(FILE *out, view *state, tree_block *block, int64_t row)
{
    const char *note = text_at(block->rows, row, "note"), *rest;
    int number = cite(state, block, note, first_remark(note, &rest))->number;
    if (number) fprintf(out, " [%d]", number);
}

void cite_status(FILE *out, view *state, tree_block *block, int64_t row, int padding)
{
    const char *status = text_at(block->rows, row, "status");
    fprintf(out, "%*s %s", padding > 0 ? padding : 0, "", status);
    if (strcmp(status, "fixed") != 0) cite_reason(out, state, block, row);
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
        cite_remarks(out, state, block, note, false);
    }
}

double tips_of_tree(const phylonn_table *rows, int64_t row)
{
    return number_at(rows, row, phylonn_table_find(rows, "tree_tips") < 0 ? "tips" : "tree_tips");
}

/* About how many columns a heading needs, besides its names and its unit. */
enum { HEADING_WORDS = 60 };

static void show_heading(FILE *out, const tree_block *block)
{
    const char *file = text_at(block->rows, block->first, "file");
    const char *name = text_at(block->rows, block->first, "name");
    const char *unit = text_at(block->rows, block->first, "unit");
    double tree = number_at(block->rows, block->first, "tree");
    double tips = tips_of_tree(block->rows, block->first);
    double species = number_at(block->rows, block->first, "species");
    double age = number_at(block->rows, block->first, "crown_age");
    char digits[NUMBER_CHARS];
    put_text(out, file, strlen(file));
    if (tree > 0) fprintf(out, ", tree %.0f", tree);
    if (*name) {
        fputs(" (", out);
        put_text(out, name, strlen(name));
        fputc(')', out);
    }
    const int room = PAGE_WIDTH - HEADING_WORDS - characters_in(unit, strlen(unit));
    const bool is_long =
        characters_in(file, strlen(file)) + characters_in(name, strlen(name)) > room;
    if (tips > 0) fprintf(out, ":%s%.0f tips", is_long ? "\n  " : " ", tips);
    if (species > tips) fprintf(out, " of %.0f species", species);
    if (age > 0) fprintf(out, ", crown age %s", format_number(digits, age, 4));
    if (age > 0 && *unit) {
        fputc(' ', out);
        put_text(out, unit, strlen(unit));
    }
}

void put_padded(FILE *out, const char *text, int width)
{
    int length = (int)strlen(text);
    put_text(out, text, (size_t)length);
    fprintf(out, "%*s", length < width ? width - length : 1, "");
}

bool show_refusal(FILE *out, const phylonn_table *rows, int64_t row)
{
    const char *note = text_at(rows, row, "note"), *rest;
    const bool has_failed = strcmp(text_at(rows, row, "status"), "out_of_range") != 0;
    const char *label = has_failed ? "failed: " : "out of range: ";
    if (isnan(number_at(rows, row, "species"))) {
        put_wrapped(out, note, strlen(note), fprintf(out, "  %s", label));
        return false;
    }
    put_padded(out, "", 2);
    put_padded(out, text_at(rows, row, "model"), 7);
    put_wrapped(out, note, first_remark(note, &rest), 9 + fprintf(out, "%s", label));
    return true;
}

static bool has_same_text(const phylonn_table *rows, int64_t row, int64_t other, const char *column)
{
    return strcmp(text_at(rows, row, column), text_at(rows, other, column)) == 0;
}

/* The rows that have a column `tree_tips` come one tree at a time. Otherwise, only the first row of
 * a tree has a verdict. In a table without verdicts, every tree has the same models and parameters,
 * so a tree starts where those of the first row come again. */
bool starts_tree(const phylonn_table *rows, int64_t row)
{
    if (phylonn_table_find(rows, "tree_tips") >= 0) return row == 0;
    if (phylonn_table_find(rows, "verdict") >= 0) return *text_at(rows, row, "verdict");
    return !(number_at(rows, row, "point") > 1) && has_same_text(rows, row, 0, "model") &&
           has_same_text(rows, row, 0, "parameter");
}

/* A command that ends the verdict gets a line of its own, unbroken, so that it can be copied. */
static void show_verdict(FILE *out, const tree_block *block)
{
    const char *verdict = text_at(block->rows, block->first, "verdict");
    if (!*verdict || isnan(number_at(block->rows, block->first, "species"))) return;
    const char *lead = " in a terminal: ", *found = strstr(verdict, lead);
    /* If the words come twice, then one of them is part of a name. */
    const char *line = found && !strstr(found + 1, lead) ? found + strlen(lead) : NULL;
    put_wrapped(out, verdict, line ? (size_t)(line - 1 - verdict) : strlen(verdict),
                fprintf(out, "  "));
    if (line) {
        fputs("    ", out);
        put_text(out, line, strlen(line));
        fputc('\n', out);
    }
    fputc('\n', out);
}

/* Explains the first tree's table, and any model that a later tree is the first to show. */
static void show_explanations(FILE *out, view *state, const block_style *style,
                              const tree_block *block)
{
    if (!state->started) {
        fputc('\n', out);
        if (style->has_rates) explain_unit(out, block->rows);
        if (style->how_to_read) put_wrapped(out, style->how_to_read, strlen(style->how_to_read), 0);
    }
    explain_models(out, state, block->rows, block->first, block->end);
    if (!state->started) explain_assumptions(out, block->rows, block->end);
}

void show_blocks(FILE *out, view *state, const phylonn_table *rows, const block_style *style)
{
    for (int64_t first = 0; first < phylonn_table_rows(rows);) {
        tree_block block = {.rows = rows, .first = first, .end = first + 1};
        while (block.end < phylonn_table_rows(rows) && !starts_tree(rows, block.end)) block.end++;
        if (state->started) fputc('\n', out);
        show_heading(out, &block);
        if (style->cites_in_heading) cite_tree_remarks(out, state, &block);
        fputc('\n', out);
        show_verdict(out, &block);
        style->show_body(out, state, &block);
        for (int i = 0; i < block.remark_count; i++) {
            const remark *cited = &block.remarks[i];
            if (!cited->is_new) continue;
            const int column =
                cited->number ? fprintf(out, "  [%d] ", cited->number) : fprintf(out, "  note: ");
            put_wrapped(out, cited->text, cited->length, column);
        }
        show_explanations(out, state, style, &block);
        state->started = true;
        first = block.end;
    }
}
