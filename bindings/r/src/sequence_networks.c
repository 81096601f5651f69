/* Networks that read alignments. */
#include "glue.h"
#include "option_tables.h"

phylonn_sequence_network *open_sequence_network(session *s)
{
    SEXP given = element(s->arguments, "network");
    if (Rf_isNull(given)) return NULL;
    if (Rf_isString(given)) {
        check_status(
            s, phylonn_sequence_network_load(s->ctx, path_of(given, 0), &s->sequence_network));
        return s->sequence_network;
    }
    if (TYPEOF(given) != RAWSXP)
        Rf_errorcall(R_NilValue, "This network has lost its weights. Read or train it again.");
    check_status(s, phylonn_sequence_network_load_memory(
                        s->ctx, RAW(given), (size_t)Rf_xlength(given), &s->sequence_network));
    return s->sequence_network;
}

static SEXP network_to_list(session *s, const phylonn_sequence_network *network)
{
    check_status(s, phylonn_sequence_network_save(s->ctx, network, memory_output(s)));
    check_status(s, phylonn_sequence_network_describe(s->ctx, network, &s->rows));
    check_status(s, phylonn_sequence_network_history(s->ctx, network, &s->samples));
    return weights_to_list(s);
}

SEXP do_read_sequence_network(session *s)
{
    const char *path = path_of(element(s->arguments, "path"), 0);
    check_status(s, phylonn_sequence_network_load(s->ctx, path, &s->sequence_network));
    return network_to_list(s, s->sequence_network);
}

SEXP do_import_phyloformer(session *s)
{
    const char *path = path_of(element(s->arguments, "path"), 0);
    check_status(s, phylonn_import_phyloformer(s->ctx, path, &s->sequence_network));
    return network_to_list(s, s->sequence_network);
}

SEXP do_write_sequence_network(session *s)
{
    const phylonn_sequence_network *network = open_sequence_network(s);
    check_status(s, phylonn_sequence_network_save(s->ctx, network, file_output(s)));
    check_status(s, phylonn_output_commit(s->ctx, s->output));
    return R_NilValue;
}

SEXP do_train_sequences(session *s)
{
    phylonn_train_sequences_options options;
    phylonn_evolve_options data;
    train_sequences_options(element(s->arguments, "options"), &options);
    evolve_options(element(s->arguments, "data"), &data);
    options.data = &data;
    options.from = open_sequence_network(s);
    check_status(s, phylonn_train_sequences(s->ctx, &options, &s->trained));
    return network_to_list(s, s->trained);
}
