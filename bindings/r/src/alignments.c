/* Alignments to and from named strings, and their simulation. */
#include "glue.h"
#include "option_tables.h"

#include <string.h>

phylonn_alignment *open_alignment(session *s)
{
    SEXP source = element(s->arguments, "alignment"), sequences = element(source, "sequences");
    SEXP names = element(source, "names");
    phylonn_alignment_options options;
    alignment_options(element(source, "options"), &options);
    const char *text = text_of(element(source, "text"), "the alignment");
    if (text)
        check_status(
            s, phylonn_alignment_parse_with(s->ctx, text, strlen(text), &options, &s->alignment));
    else if (Rf_isNull(sequences))
        check_status(s, phylonn_alignment_read_with(s->ctx, path_of(element(source, "path"), 0),
                                                    &options, &s->alignment));
    else if (Rf_isString(sequences) && Rf_isString(names) &&
             Rf_xlength(names) == Rf_xlength(sequences))
        check_status(s, phylonn_alignment_from_sequences_with(s->ctx, Rf_xlength(names),
                                                              texts_of(names), texts_of(sequences),
                                                              &options, &s->alignment));
    else
        Rf_errorcall(R_NilValue, "Each sequence needs a name.");
    return s->alignment;
}

SEXP names_in(const phylonn_alignment *alignment)
{
    SEXP names = PROTECT(Rf_allocVector(STRSXP, phylonn_alignment_count(alignment)));
    for (R_xlen_t i = 0; i < Rf_xlength(names); i++)
        SET_STRING_ELT(names, i, Rf_mkCharCE(phylonn_alignment_name(alignment, i), CE_UTF8));
    UNPROTECT(1);
    return names;
}

static SEXP alignment_to_strings(const phylonn_alignment *alignment)
{
    SEXP strings = PROTECT(Rf_allocVector(STRSXP, phylonn_alignment_count(alignment)));
    for (R_xlen_t i = 0; i < Rf_xlength(strings); i++)
        SET_STRING_ELT(strings, i, Rf_mkChar(phylonn_alignment_sequence(alignment, i)));
    Rf_setAttrib(strings, R_NamesSymbol, PROTECT(names_in(alignment)));
    SEXP alphabet = PROTECT(Rf_mkString(phylonn_alignment_alphabet(alignment)));
    Rf_setAttrib(strings, Rf_install("alphabet"), alphabet);
    Rf_setAttrib(strings, R_ClassSymbol, PROTECT(Rf_mkString("phylonn_alignment")));
    UNPROTECT(4);
    return strings;
}

SEXP do_read_alignment(session *s)
{
    return alignment_to_strings(open_alignment(s));
}

SEXP do_describe_alignment(session *s)
{
    check_status(s, phylonn_alignment_describe(s->ctx, open_alignment(s), &s->rows));
    return table_to_list(s->rows);
}

SEXP do_write_alignment(session *s)
{
    const phylonn_alignment *alignment = open_alignment(s);
    check_status(s, phylonn_alignment_write(s->ctx, alignment, file_output(s)));
    check_status(s, phylonn_output_commit(s->ctx, s->output));
    return R_NilValue;
}

typedef struct evolution {
    session *s;
    SEXP alignments, truth;
    int64_t index;
    const phylonn_alignment *alignment;
    const phylonn_tree *tree;
} evolution;

static SEXP store_pair(void *data)
{
    const evolution *e = data;
    SET_VECTOR_ELT(e->alignments, e->index, alignment_to_strings(e->alignment));
    SET_VECTOR_ELT(e->truth, e->index, tree_to_phylo(e->tree));
    return R_NilValue;
}

static phylonn_status gather_pair(void *user, int64_t index, const phylonn_alignment *alignment,
                                  const phylonn_tree *tree)
{
    evolution *e = user;
    *e = (evolution){e->s, e->alignments, e->truth, index, alignment, tree};
    return run_guarded(e->s, store_pair, e) ? PHYLONN_OK : PHYLONN_ERR_CANCELLED;
}

SEXP do_evolve(session *s)
{
    const int count = Rf_asInteger(element(s->arguments, "count"));
    phylonn_evolve_options options;
    evolve_options(element(s->arguments, "options"), &options);
    options.tree = open_reference(s, "tree");
    evolution e = {.s = s};
    e.alignments = PROTECT(Rf_allocVector(VECSXP, count));
    e.truth = PROTECT(Rf_allocVector(VECSXP, count));
    check_status(s, phylonn_evolve(s->ctx, &options, count, gather_pair, &e));
    SEXP result = pair_of("alignments", e.alignments, "truth", e.truth);
    UNPROTECT(2);
    return result;
}
