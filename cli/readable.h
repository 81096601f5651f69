/* Shows tables to people. Rows may come a few at a time, so each view keeps a little state. */
#ifndef PHYLONN_CLI_READABLE_H
#define PHYLONN_CLI_READABLE_H

#include "cli.h"

#include <stdio.h>

enum { PAGE_WIDTH = 100, MAX_COLUMNS = 64, REMEMBERED_NOTES = 32, NUMBER_CHARS = 32 };
enum { REMEMBERED_SENTENCES = 64 };

/* What a view remembers from earlier rows. It starts as {0}. */
typedef struct view {
    bool started;
    int widths[MAX_COLUMNS];
    bool shows_names;              /* some tree so far has had a name */
    double level;                  /* of the intervals */
    char *notes[REMEMBERED_NOTES]; /* spelled out once, and cited by number after that */
    int note_count;
    const char *explained[REMEMBERED_SENTENCES]; /* what has been said about the models */
    int explained_count;
} view;

typedef void (*view_function)(FILE *out, view *state, const phylonn_table *rows);

void view_release(view *state);

/* Writes aligned columns, with a long `note` wrapped under its row. What the rows assume is said
 * once, above them. */
void show_columns(FILE *out, view *state, const phylonn_table *rows);

/* Writes the errors of an evaluation, with a small table for each parameter. */
void show_errors(FILE *out, view *state, const phylonn_table *rows);

/* Writes a line for each cell, for rows too wide for a page. */
void show_records(FILE *out, view *state, const phylonn_table *rows);

/* Each of these writes a block for each tree. */
void show_estimates(FILE *out, view *state, const phylonn_table *rows);
void show_logliks(FILE *out, view *state, const phylonn_table *rows);
void show_comparisons(FILE *out, view *state, const phylonn_table *rows);
void show_bootstraps(FILE *out, view *state, const phylonn_table *rows);
void show_lineages(FILE *out, view *state, const phylonn_table *rows);
void show_lrtests(FILE *out, view *state, const phylonn_table *rows);

/* Return a cell by its column's name, or "" and NaN if the cell or the column is missing. */
const char *text_at(const phylonn_table *rows, int64_t row, const char *column);
double number_at(const phylonn_table *rows, int64_t row, const char *column);

/* Writes users' text so that it cannot drive the terminal. */
void put_text(FILE *out, const char *text, size_t length);

/* Returns the number of UTF-8 characters in a text. */
int characters_in(const char *text, size_t length);

/* Adds words to a line that has reached column `at`, wrapping back to `column`. Returns the column
 * that the last word reaches. */
int put_words(FILE *out, const char *text, size_t length, int column, int at);

/* Writes words from `column` on, wrapping back to that column, and ends the line. */
void put_wrapped(FILE *out, const char *text, size_t length, int column);

/* Returns a number to `digits` significant digits, without an exponent at everyday sizes. */
const char *format_number(char buffer[NUMBER_CHARS], double value, int digits);

#endif
