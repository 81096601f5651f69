/* From an alignment to distances and trees. */
#include "glue.h"
#include "option_tables.h"

SEXP do_distances(session *s)
{
    phylonn_distance_options options;
    distance_options(element(s->arguments, "options"), &options);
    options.network = open_sequence_network(s);
    const int count = (int)phylonn_alignment_count(open_alignment(s));
    SEXP square = PROTECT(Rf_allocMatrix(REALSXP, count, count));
    check_status(s, phylonn_distances(s->ctx, s->alignment, &options, REAL(square)));
    SEXP result = pair_of("square", square, "names", PROTECT(names_in(s->alignment)));
    UNPROTECT(2);
    return result;
}

SEXP do_write_distances(session *s)
{
    phylonn_distance_options options;
    distance_options(element(s->arguments, "options"), &options);
    options.network = open_sequence_network(s);
    const phylonn_alignment *alignment = open_alignment(s);
    check_status(s, phylonn_distances_write(s->ctx, alignment, &options, file_output(s)));
    check_status(s, phylonn_output_commit(s->ctx, s->output));
    return R_NilValue;
}

typedef struct sample {
    session *s;
    SEXP last; /* of a protected pairlist */
    const phylonn_tree *tree;
} sample;

static SEXP append_tree(void *data)
{
    sample *drawn = data;
    drawn->last = SETCDR(drawn->last, Rf_cons(tree_to_phylo(drawn->tree), R_NilValue));
    return R_NilValue;
}

static phylonn_status gather_tree(void *user, const phylonn_tree *tree)
{
    sample *drawn = user;
    drawn->tree = tree;
    return run_guarded(drawn->s, append_tree, drawn) ? PHYLONN_OK : PHYLONN_ERR_CANCELLED;
}

SEXP do_infer(session *s)
{
    SEXP head = PROTECT(Rf_cons(R_NilValue, R_NilValue));
    phylonn_infer_options options;
    infer_options(element(s->arguments, "options"), &options);
    options.network = open_sequence_network(s);
    options.samples_sink = gather_tree;
    options.samples_user = &(sample){s, head, NULL};
    check_status(s, phylonn_infer(s->ctx, open_alignment(s), &options, &s->tree));
    SEXP tree = PROTECT(tree_to_phylo(s->tree));
    SEXP result = pair_of("tree", tree, "samples", PROTECT(Rf_PairToVectorList(CDR(head))));
    UNPROTECT(3);
    return result;
}

SEXP do_log_probability(session *s)
{
    const phylonn_sequence_network *network = open_sequence_network(s);
    const phylonn_alignment *alignment = open_alignment(s);
    open_references(s, "trees");
    SEXP values = PROTECT(Rf_allocVector(REALSXP, s->reference_count));
    for (int64_t i = 0; i < s->reference_count; i++) {
        R_CheckUserInterrupt();
        check_status(s, phylonn_log_probability(s->ctx, alignment, network, s->references[i],
                                                &REAL(values)[i]));
        phylonn_context_set_remarks(s->ctx, NULL, NULL); /* each tree would get the same ones */
    }
    UNPROTECT(1);
    return values;
}
