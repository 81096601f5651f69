/* Splitting delimited text into records, and each record into fields. A record is one line, unless
 * a quoted field holds a line break. */
#ifndef PHYLONN_TABLE_RECORD_SCANNER_H
#define PHYLONN_TABLE_RECORD_SCANNER_H

#include "core/text.h"

#include <string.h>

/* The separators that a table may have, in order of preference. A space stands for any run of
 * blanks. */
#define TABLE_SEPARATORS "\t,;| "

/* A place in a text, and the record before it. The owner sets the first three fields, and releases
 * `fields`. */
typedef struct record_scanner {
    const char *at;
    int64_t line; /* the number of the line that `at` is in */
    char separator;
    text_buffer fields; /* one after another, each ended by a NUL */
    int64_t field_count;
    int64_t filled_count; /* the fields up to the last one that is not blank */
    bool starts_with_quote;
    bool unclosed; /* the text ended within quotation marks */
} record_scanner;

/* Reads the next record. Its fields lose their quotation marks and the blanks around them. */
phylonn_status scan_record(phylonn_context *ctx, record_scanner *scanner);

/* Returns the field after this one in a scanner's `fields`. */
static inline const char *next_field(const char *field)
{
    return field + strlen(field) + 1;
}

/* Returns the number of columns that the record spans. Blanks at the end of a line add none. */
int64_t record_columns(const record_scanner *scanner);

/* Returns whether the record is a comment, in a table with that many columns. */
bool record_is_comment(const record_scanner *scanner, int64_t columns);

/* Removes a "#" from the start of the record, as some programs put before their header. */
void record_drop_comment_mark(record_scanner *scanner);

/* Returns whether a field starts as a number does. */
bool field_is_number(const char *field);

/* Returns whether a field is blank, or one of the usual spellings of a missing value. */
bool field_is_missing(const char *field);

#endif
