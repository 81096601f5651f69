/* Named lists into the library's option structs. */
#include "glue.h"

#include <R_ext/Utils.h>
#include <math.h>
#include <string.h>

SEXP element(SEXP list, const char *name)
{
    if (TYPEOF(list) != VECSXP) return R_NilValue;
    SEXP names = Rf_getAttrib(list, R_NamesSymbol);
    for (R_xlen_t i = 0; i < Rf_xlength(names); i++)
        if (strcmp(CHAR(STRING_ELT(names, i)), name) == 0) return VECTOR_ELT(list, i);
    return R_NilValue;
}

const char *text_of(SEXP value, const char *name)
{
    if (Rf_isNull(value)) return NULL;
    if (!Rf_isString(value) || Rf_xlength(value) != 1 || STRING_ELT(value, 0) == NA_STRING)
        Rf_errorcall(R_NilValue, "`%s` must be one string.", name);
    return Rf_translateCharUTF8(STRING_ELT(value, 0));
}

const char *path_of(SEXP value, R_xlen_t index)
{
    if (!Rf_isString(value) || Rf_xlength(value) <= index || STRING_ELT(value, index) == NA_STRING)
        Rf_errorcall(R_NilValue, "The name of a file must be a string.");
    return Rf_translateChar(STRING_ELT(value, index));
}

static void set_field(const option_field *field, SEXP value, char *options)
{
    if (field->kind == FIELD_TEXT) {
        *(const char **)(options + field->offset) = text_of(value, field->name);
        return;
    }
    double number = Rf_isNumeric(value) && Rf_xlength(value) == 1 ? Rf_asReal(value) : NAN;
    if (isnan(number)) Rf_errorcall(R_NilValue, "`%s` must be one number.", field->name);
    if (field->kind == FIELD_REAL) {
        *(double *)(options + field->offset) = number;
        return;
    }
    if (number != floor(number) || fabs(number) > 0x1p53 ||
        (field->kind == FIELD_SEED && number < 0))
        Rf_errorcall(R_NilValue, "`%s` must be a whole number, but it is %g.", field->name, number);
    *(int64_t *)(options + field->offset) = (int64_t)number;
}

void set_fields(SEXP list, const option_field *fields, size_t count, void *options)
{
    if (TYPEOF(list) != VECSXP) return;
    SEXP names = Rf_getAttrib(list, R_NamesSymbol);
    for (R_xlen_t i = 0; i < Rf_xlength(list); i++) {
        const char *name = Rf_isNull(names) ? "" : CHAR(STRING_ELT(names, i));
        const option_field *field = fields;
        while (field < fields + count && strcmp(field->name, name) != 0) field++;
        if (field == fields + count)
            Rf_errorcall(R_NilValue,
                         "There is an unused argument %s. The help page lists the arguments.",
                         *name ? name : "without a name");
        if (Rf_isNull(VECTOR_ELT(list, i))) continue;
        for (R_xlen_t j = 0; j < i; j++)
            if (!Rf_isNull(VECTOR_ELT(list, j)) && strcmp(CHAR(STRING_ELT(names, j)), name) == 0)
                Rf_errorcall(R_NilValue, "The argument %s was given twice.", name);
        set_field(field, VECTOR_ELT(list, i), options);
    }
}
