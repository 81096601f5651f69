/* Tables to and from lists of columns. */
#include "glue.h"

#include <limits.h>
#include <math.h>

static SEXP column_to_vector(const phylonn_table *table, int64_t column)
{
    const int64_t rows = phylonn_table_rows(table);
    const phylonn_type type = phylonn_table_type(table, column);
    SEXP vector = PROTECT(Rf_allocVector(type == PHYLONN_TEXT ? STRSXP : REALSXP, rows));
    bool fits_integer = type == PHYLONN_INTEGER;
    for (int64_t row = 0; row < rows; row++) {
        if (type == PHYLONN_TEXT) {
            const char *text = phylonn_table_text(table, row, column);
            SET_STRING_ELT(vector, row, text ? Rf_mkCharCE(text, CE_UTF8) : NA_STRING);
            continue;
        }
        double value = phylonn_table_real(table, row, column);
        REAL(vector)[row] = isnan(value) ? NA_REAL : value;
        fits_integer &= !(fabs(value) > INT_MAX);
    }
    if (fits_integer) vector = Rf_coerceVector(vector, INTSXP);
    UNPROTECT(1);
    return vector;
}

SEXP table_to_list(const phylonn_table *table)
{
    const int64_t columns = phylonn_table_columns(table);
    SEXP list = PROTECT(Rf_allocVector(VECSXP, columns));
    SEXP names = PROTECT(Rf_allocVector(STRSXP, columns));
    for (int64_t i = 0; i < columns; i++) {
        SET_STRING_ELT(names, i, Rf_mkCharCE(phylonn_table_name(table, i), CE_UTF8));
        SET_VECTOR_ELT(list, i, column_to_vector(table, i));
    }
    Rf_setAttrib(list, R_NamesSymbol, names);
    UNPROTECT(2);
    return list;
}

const char **texts_of(SEXP strings)
{
    const char **texts = (const char **)R_alloc((size_t)Rf_xlength(strings) + 1, sizeof *texts);
    for (R_xlen_t i = 0; i < Rf_xlength(strings); i++)
        texts[i] = STRING_ELT(strings, i) == NA_STRING
                       ? NULL
                       : Rf_translateCharUTF8(STRING_ELT(strings, i));
    return texts;
}

phylonn_table *table_from(session *s, SEXP given, phylonn_table **place)
{
    if (Rf_isNull(given)) return NULL;
    if (Rf_isString(given)) {
        check_status(s, phylonn_table_read(s->ctx, path_of(given, 0), place));
        return *place;
    }
    SEXP names = Rf_getAttrib(given, R_NamesSymbol);
    if (TYPEOF(given) != VECSXP || Rf_xlength(names) == 0)
        Rf_errorcall(R_NilValue, "The columns of a table must have names.");
    const R_xlen_t columns = Rf_xlength(given), rows = Rf_xlength(VECTOR_ELT(given, 0));
    phylonn_type *types = (phylonn_type *)R_alloc((size_t)columns, sizeof *types);
    const void **values = (const void **)R_alloc((size_t)columns, sizeof *values);
    for (R_xlen_t i = 0; i < columns; i++) {
        SEXP column = VECTOR_ELT(given, i);
        if (Rf_xlength(column) != rows || !(Rf_isReal(column) || Rf_isString(column)))
            Rf_errorcall(R_NilValue,
                         "The columns of a table must be numbers or text, and all equally long.");
        types[i] = Rf_isReal(column) ? PHYLONN_REAL : PHYLONN_TEXT;
        values[i] = Rf_isReal(column) ? (const void *)REAL(column) : (const void *)texts_of(column);
    }
    check_status(s, phylonn_table_from_columns(s->ctx, rows, columns, texts_of(names), types,
                                               values, place));
    return *place;
}

phylonn_status gather_rows(void *s, const phylonn_table *rows)
{
    session *own = s;
    return phylonn_table_append(own->ctx, &own->rows, rows);
}

phylonn_status gather_samples(void *s, const phylonn_table *rows)
{
    session *own = s;
    return phylonn_table_append(own->ctx, &own->samples, rows);
}

SEXP pair_of(const char *first_name, SEXP first, const char *second_name, SEXP second)
{
    SEXP pair = Rf_mkNamed(VECSXP, (const char *[]){first_name, second_name, ""});
    SET_VECTOR_ELT(pair, 0, first);
    SET_VECTOR_ELT(pair, 1, second);
    return pair;
}
