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
        Rf_errorcall(R_NilValue, "%s must be one string", name);
    return Rf_translateCharUTF8(STRING_ELT(value, 0));
}

const char *path_of(SEXP value, R_xlen_t index)
{
    if (!Rf_isString(value) || Rf_xlength(value) <= index || STRING_ELT(value, index) == NA_STRING)
        Rf_errorcall(R_NilValue, "a file's name must be a string");
    return Rf_translateChar(STRING_ELT(value, index));
}

typedef enum field_kind { TEXT, REAL_NUMBER, WHOLE_NUMBER, SEED } field_kind;

typedef struct field {
    const char *name;
    size_t offset;
    field_kind kind;
} field;

/* For the struct that OPTIONS names. The compiler tells each field's kind. */
#define F(name)                                                                                    \
    {                                                                                              \
#name, offsetof(OPTIONS, name),                                                            \
            _Generic(((OPTIONS *)0)->name, const char * : TEXT, double : REAL_NUMBER, int64_t : WHOLE_NUMBER, uint64_t : SEED)       \
    }

static void set_field(const field *f, SEXP value, char *options)
{
    if (f->kind == TEXT) {
        *(const char **)(options + f->offset) = text_of(value, f->name);
        return;
    }
    double number = Rf_isNumeric(value) && Rf_xlength(value) == 1 ? Rf_asReal(value) : NAN;
    if (isnan(number)) Rf_errorcall(R_NilValue, "%s must be one number", f->name);
    if (f->kind == REAL_NUMBER) {
        *(double *)(options + f->offset) = number;
        return;
    }
    if (number != floor(number) || fabs(number) > 0x1p53 || (f->kind == SEED && number < 0))
        Rf_errorcall(R_NilValue, "%s must be a whole number, not %g", f->name, number);
    *(int64_t *)(options + f->offset) = (int64_t)number;
}

static void set_fields(SEXP list, const field *fields, size_t count, void *options)
{
    if (TYPEOF(list) != VECSXP) return;
    SEXP names = Rf_getAttrib(list, R_NamesSymbol);
    for (R_xlen_t i = 0; i < Rf_xlength(list); i++) {
        const char *name = Rf_isNull(names) ? "" : CHAR(STRING_ELT(names, i));
        const field *f = fields;
        while (f < fields + count && strcmp(f->name, name) != 0) f++;
        if (f == fields + count)
            Rf_errorcall(R_NilValue, "unused argument %s", *name ? name : "without a name");
        if (Rf_isNull(VECTOR_ELT(list, i))) continue;
        for (R_xlen_t j = 0; j < i; j++)
            if (!Rf_isNull(VECTOR_ELT(list, j)) && strcmp(CHAR(STRING_ELT(names, j)), name) == 0)
                Rf_errorcall(R_NilValue, "%s was given twice", name);
        set_field(f, VECTOR_ELT(list, i), options);
    }
}

#define DEFINE_OPTIONS(kind, ...)                                                                  \
    void kind##_options(SEXP list, phylonn_##kind##_options *options)                              \
    {                                                                                              \
        static const field fields[] = {__VA_ARGS__};                                               \
        phylonn_##kind##_options_init(options, sizeof *options);                                   \
        set_fields(list, fields, COUNT_OF(fields), options);                                       \
    }

#define OPTIONS phylonn_bootstrap_options
DEFINE_OPTIONS(bootstrap, F(replicates), F(seed))
#undef OPTIONS

#define OPTIONS phylonn_check_options
DEFINE_OPTIONS(check, F(tolerance))
#undef OPTIONS

#define OPTIONS phylonn_compare_options
DEFINE_OPTIONS(compare, F(model), F(exact), F(replicates), F(seed), F(pool), F(budget),
               F(tolerance), F(species), F(species_most), F(sampling))
#undef OPTIONS

#define OPTIONS phylonn_consensus_options
DEFINE_OPTIONS(consensus, F(threshold), F(rooted), F(min_support))
#undef OPTIONS

#define OPTIONS phylonn_dataset_options
DEFINE_OPTIONS(dataset, F(min_tips), F(max_tips), F(where), F(balance), F(class_tips), F(split),
               F(seed), F(statistics))
#undef OPTIONS

#define OPTIONS phylonn_date_options
DEFINE_OPTIONS(date, F(age), F(outgroup), F(keep_outgroup), F(rooted), F(offset))
#undef OPTIONS

#define OPTIONS phylonn_distance_options
DEFINE_OPTIONS(distance, F(model), F(alpha))
#undef OPTIONS

#define OPTIONS phylonn_estimate_options
DEFINE_OPTIONS(estimate, F(model), F(prior), F(architecture), F(method), F(level), F(tolerance),
               F(species), F(sampling), F(fix), F(dependence), F(condition), F(start), F(density),
               F(budget), F(ranges), F(samples), F(initial), F(optimizer), F(no_intervals), F(pool),
               F(species_most))
#undef OPTIONS

#define OPTIONS phylonn_evolve_options
DEFINE_OPTIONS(evolve, F(model), F(matrix), F(seed), F(taxa), F(taxa_most), F(sites), F(sites_most),
               F(alpha), F(gaps), F(missing), F(jitter), F(rate), F(duplicates), F(varied))
#undef OPTIONS

#define OPTIONS phylonn_infer_options
DEFINE_OPTIONS(infer, F(method), F(model), F(alpha), F(samples), F(seed))
#undef OPTIONS

#define OPTIONS phylonn_loglik_options
DEFINE_OPTIONS(loglik, F(model), F(at), F(dependence), F(condition), F(start), F(density),
               F(budget), F(tolerance), F(species), F(sampling))
#undef OPTIONS

#define OPTIONS phylonn_lrtest_options
DEFINE_OPTIONS(lrtest, F(replicates), F(seed), F(alpha), F(no_power), F(dependence), F(budget),
               F(tolerance), F(species), F(sampling))
#undef OPTIONS

#define OPTIONS phylonn_model_options
DEFINE_OPTIONS(model, F(name), F(ranges), F(rates), F(durations), F(age), F(min_tips), F(max_tips),
               F(tree))
#undef OPTIONS

#define OPTIONS phylonn_reproduce_options
DEFINE_OPTIONS(reproduce, F(scale), F(seed), F(model), F(architecture), F(preset))
#undef OPTIONS

#define OPTIONS phylonn_select_options
DEFINE_OPTIONS(select, F(burnin), F(thin), F(drop), F(clade), F(tree_column), F(drop_extinct))
#undef OPTIONS

#define OPTIONS phylonn_train_sequences_options
DEFINE_OPTIONS(train_sequences, F(architecture), F(seed), F(count), F(epochs), F(fresh), F(batch),
               F(learning_rate), F(weight_decay), F(checkpoint), F(resume), F(width), F(depth),
               F(heads), F(pair_width), F(outer_width), F(lengths), F(loss))
#undef OPTIONS

#define OPTIONS phylonn_simulate_options
DEFINE_OPTIONS(simulate, F(count), F(seed), F(age), F(at), F(prior), F(ranges), F(tree),
               F(representative), F(sampling))
#undef OPTIONS

#define OPTIONS phylonn_stats_options
DEFINE_OPTIONS(stats, F(only), F(skip), F(tolerance))
#undef OPTIONS

#define OPTIONS phylonn_train_options
DEFINE_OPTIONS(train, F(architecture), F(preset), F(head), F(prior), F(ranges), F(tree), F(age),
               F(count), F(seed), F(epochs), F(patience), F(batch), F(learning_rate),
               F(weight_decay), F(schedule), F(checkpoint), F(resume), F(width), F(depth),
               F(gnn_width), F(gnn_depth), F(dnn_width), F(dnn_depth), F(lstm_width), F(lstm_depth),
               F(readout_width), F(dropout), F(pooling_ratio), F(link_weight), F(entropy_weight),
               F(huber_delta), F(components), F(scale_free))
#undef OPTIONS

#define OPTIONS phylonn_truth_options
DEFINE_OPTIONS(truth, F(model), F(parameters), F(rates), F(durations), F(tree), F(tolerance))
#undef OPTIONS
