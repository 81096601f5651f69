/** Every result comes back as a table, whose columns have names and types.
 *
 * A row about a tree has the column `name`, which is missing if the tree has no name. A row
 * about a model has `condition`, `dependence`, `start` and `density` before that. They hold the
 * options of phylonn_loglik() that its numbers assume, and are missing where they do not apply. The
 * lists of columns in these headers leave those five out. */
#ifndef PHYLONN_TABLE_H
#define PHYLONN_TABLE_H

#include "base.h"

PHYLONN_BEGIN_DECLARATIONS

/** Gives the type of a column. Each type has its own way to mark a missing value. */
typedef enum phylonn_type {
    PHYLONN_NO_COLUMN = 0,
    PHYLONN_INTEGER = 1, /**< Missing is PHYLONN_MISSING_INTEGER. */
    PHYLONN_REAL = 2,    /**< Missing is NaN. */
    PHYLONN_TEXT = 3     /**< Missing is NULL. */
} phylonn_type;

#define PHYLONN_MISSING_INTEGER INT64_MIN

/** Separates the remarks within one `note` cell. */
#define PHYLONN_NOTE_SEPARATOR " | "

/** Receives the rows of a streamed result, a few trees at a time and in order. `rows` is valid
 * during the call only. Return anything but PHYLONN_OK to stop the stream with that status. */
typedef phylonn_status (*phylonn_table_sink)(void *user, const phylonn_table *rows);

/** Builds a table, such as one of species counts, from arrays. The names and the values are copied.
 * @param values This holds an array for each column, with `rows` entries. They are int64_t, double
 *     or `const char *`, as the column's type says. */
PHYLONN_API phylonn_status phylonn_table_from_columns(phylonn_context *ctx, int64_t rows,
                                                      int64_t columns, const char *const *names,
                                                      const phylonn_type *types,
                                                      const void *const *values,
                                                      phylonn_table **out);

/** Appends `rows` to the table `*all`, so that a sink can gather what it receives. `*all` must be
 * NULL before the first call, and the caller frees it even after a failure. Each call invalidates
 * earlier pointers to its text. */
PHYLONN_API phylonn_status phylonn_table_append(phylonn_context *ctx, phylonn_table **all,
                                                const phylonn_table *rows);

/** Frees a table, and its text. */
PHYLONN_API void phylonn_table_free(phylonn_table *table);

/** Returns the number of rows, or of columns. */
PHYLONN_API int64_t phylonn_table_rows(const phylonn_table *table);
PHYLONN_API int64_t phylonn_table_columns(const phylonn_table *table);

/** Returns the position of the column called `name`, from 0, or -1 if there is none. */
PHYLONN_API int64_t phylonn_table_find(const phylonn_table *table, const char *name);

/** Returns a column's name or type, which is NULL or PHYLONN_NO_COLUMN if it does not exist. */
PHYLONN_API const char *phylonn_table_name(const phylonn_table *table, int64_t column);
PHYLONN_API phylonn_type phylonn_table_type(const phylonn_table *table, int64_t column);

/** Returns one cell. A position outside the table, or a column of another type, gives the missing
 * value, except that an integer may be read as a real. Text lives as long as the table. */
PHYLONN_API int64_t phylonn_table_integer(const phylonn_table *table, int64_t row, int64_t column);
PHYLONN_API double phylonn_table_real(const phylonn_table *table, int64_t row, int64_t column);
PHYLONN_API const char *phylonn_table_text(const phylonn_table *table, int64_t row, int64_t column);

/** Copies a column into an array of int64_t, double or `const char *` with room for every row. */
PHYLONN_API void phylonn_table_copy_column(const phylonn_table *table, int64_t column,
                                           void *values);

/** Reads a table of species counts or true parameters, as a spreadsheet or R saves it: commas,
 * semicolons, tabs or spaces, gzipped or not. The header is the line that names `file`, `tree`,
 * `species`, `known_species` or a model's parameter; failing that, the first line of words above
 * numbers. Every column is text. R's row names become a first column, whose name is empty. */
PHYLONN_API phylonn_status phylonn_table_read(phylonn_context *ctx, const char *path,
                                              phylonn_table **out);

PHYLONN_END_DECLARATIONS
#endif
