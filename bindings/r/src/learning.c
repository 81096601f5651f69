/* Simulating, datasets, training and networks. */
#include "glue.h"
#include "option_tables.h"

#include <string.h>

typedef struct simulator_call {
    session *s;
    phylonn_context *ctx;
    const double *parameters;
    double age;
    uint64_t seed;
    phylonn_tree **out;
    phylonn_status status;
} simulator_call;

/* The function gives a tree, NULL if the clade died out, or FALSE to have other parameters drawn.
 */
static SEXP call_simulator(void *data)
{
    simulator_call *c = data;
    const int64_t count = phylonn_model_parameters(c->s->model);
    SEXP parameters = PROTECT(Rf_allocVector(REALSXP, count));
    SEXP names = PROTECT(Rf_allocVector(STRSXP, count));
    for (int64_t i = 0; i < count; i++) {
        REAL(parameters)[i] = c->parameters[i];
        SET_STRING_ELT(names, i, Rf_mkCharCE(phylonn_model_parameter(c->s->model, i), CE_UTF8));
    }
    Rf_setAttrib(parameters, R_NamesSymbol, names);
    SEXP age = PROTECT(Rf_ScalarReal(c->age)),
         seed = PROTECT(Rf_ScalarInteger((int)(c->seed >> 33)));
    SEXP call = PROTECT(Rf_lang4(element(c->s->arguments, "simulator"), parameters, age, seed));
    SEXP tree = PROTECT(Rf_eval(call, R_BaseEnv));
    if (Rf_isLogical(tree))
        c->status = PHYLONN_ERR_LIMIT;
    else if (!Rf_isNull(tree))
        c->status = tree_from(c->ctx, tree, c->out);
    UNPROTECT(6);
    return R_NilValue;
}

static phylonn_status simulate_in_r(phylonn_context *ctx, void *user, const double *parameters,
                                    double age, uint64_t seed, phylonn_tree **out)
{
    simulator_call call = {user, ctx, parameters, age, seed, out, PHYLONN_OK};
    return run_guarded(user, call_simulator, &call) ? call.status : PHYLONN_ERR_CANCELLED;
}

phylonn_model *open_model(session *s)
{
    SEXP model = element(s->arguments, "model");
    if (Rf_isNull(element(s->arguments, "simulator"))) {
        const char *dependence = text_of(element(s->arguments, "dependence"), "dependence");
        check_status(s,
                     phylonn_model_create(s->ctx, text_of(model, "model"), dependence, &s->model));
        return s->model;
    }
    phylonn_model_options options;
    model_options(model, &options);
    options.simulate = simulate_in_r;
    options.user = s;
    check_status(s, phylonn_model_define(s->ctx, &options, &s->model));
    return s->model;
}

SEXP do_simulate(session *s)
{
    phylonn_simulate_options options;
    simulate_options(element(s->arguments, "options"), &options);
    check_status(s, phylonn_simulate(s->ctx, open_model(s), &options, &s->dataset));
    SEXP trees = PROTECT(Rf_allocVector(VECSXP, phylonn_dataset_count(s->dataset)));
    for (R_xlen_t i = 0; i < Rf_xlength(trees); i++)
        SET_VECTOR_ELT(trees, i, tree_to_phylo(phylonn_dataset_trees(s->dataset)[i]));
    SEXP truth = PROTECT(table_to_list(phylonn_dataset_truth(s->dataset)));
    SEXP result = PROTECT(pair_of("trees", trees, "truth", truth));
    const phylonn_table *tips = phylonn_dataset_tips(s->dataset);
    if (tips) {
        SEXP rates = PROTECT(table_to_list(tips));
        SEXP shifts = PROTECT(table_to_list(phylonn_dataset_shifts(s->dataset)));
        SEXP tables = PROTECT(pair_of("tips", rates, "shifts", shifts));
        Rf_setAttrib(result, Rf_install("tables"), tables);
        UNPROTECT(3);
    }
    UNPROTECT(3);
    return result;
}

/* NULL if the trees are not the user's own. */
static const phylonn_table *open_own_trees(session *s, phylonn_truth_options *columns)
{
    if (!table_from(s, element(s->arguments, "truth"), &s->truth)) return NULL;
    truth_options(element(s->arguments, "columns"), columns);
    open_trees(s);
    return s->truth;
}

SEXP do_write_dataset(session *s)
{
    SEXP from = element(s->arguments, "dataset"), rest = element(s->arguments, "rest");
    phylonn_dataset_options choice;
    phylonn_simulate_options trees;
    phylonn_truth_options columns;
    dataset_options(element(s->arguments, "choice"), &choice);
    simulate_options(element(s->arguments, "options"), &trees);
    file_output(s);
    if (!Rf_isNull(rest)) check_status(s, phylonn_output_open(s->ctx, path_of(rest, 0), &s->rest));
    choice.rest = s->rest;
    if (open_own_trees(s, &columns))
        check_status(
            s, phylonn_dataset_import(s->ctx, s->reader, s->truth, &columns, &choice, s->output));
    else if (!Rf_isNull(from))
        check_status(s, phylonn_dataset_select(s->ctx, path_of(from, 0), &choice, s->output));
    else
        check_status(s,
                     phylonn_dataset_simulate(s->ctx, open_model(s), &trees, &choice, s->output));
    if (s->rest) check_status(s, phylonn_output_commit(s->ctx, s->rest));
    check_status(s, phylonn_output_commit(s->ctx, s->output));
    return R_NilValue;
}

SEXP do_read_dataset(session *s)
{
    const char *path = path_of(element(s->arguments, "path"), 0);
    check_status(s, phylonn_dataset_export(s->ctx, path, memory_output(s), gather_rows, s));
    SEXP trees = PROTECT(read_written_trees(s));
    SEXP result = pair_of("trees", trees, "truth", PROTECT(table_to_list(s->rows)));
    UNPROTECT(2);
    return result;
}

SEXP do_describe_dataset(session *s)
{
    const char *path = path_of(element(s->arguments, "path"), 0);
    check_status(s, phylonn_dataset_describe(s->ctx, path, &s->rows));
    return table_to_list(s->rows);
}

phylonn_estimator *open_network(session *s)
{
    SEXP given = element(s->arguments, "network");
    if (Rf_isNull(given)) return NULL;
    if (Rf_isString(given)) {
        check_status(s, phylonn_estimator_load(s->ctx, path_of(given, 0), &s->network));
        return s->network;
    }
    if (TYPEOF(given) != RAWSXP)
        Rf_errorcall(R_NilValue, "This network has lost its weights. Read or train it again.");
    check_status(s, phylonn_estimator_load_memory(s->ctx, RAW(given), (size_t)Rf_xlength(given),
                                                  &s->network));
    return s->network;
}

SEXP weights_to_list(session *s)
{
    check_status(s, phylonn_output_commit(s->ctx, s->output));
    SEXP list =
        PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"weights", "properties", "history", ""}));
    SET_VECTOR_ELT(list, 0, Rf_allocVector(RAWSXP, (R_xlen_t)s->byte_count));
    memcpy(RAW(VECTOR_ELT(list, 0)), s->bytes, s->byte_count);
    SET_VECTOR_ELT(list, 1, table_to_list(s->rows));
    SET_VECTOR_ELT(list, 2, table_to_list(s->samples));
    UNPROTECT(1);
    return list;
}

static SEXP network_to_list(session *s)
{
    check_status(s, phylonn_estimator_save(s->ctx, s->network, memory_output(s)));
    check_status(s, phylonn_estimator_describe(s->ctx, s->network, &s->rows));
    check_status(s, phylonn_estimator_history(s->ctx, s->network, &s->samples));
    return weights_to_list(s);
}

/* Save the argument `network` to `path`; or else give the network that the arguments name. */
SEXP do_estimator(session *s)
{
    SEXP path = element(s->arguments, "path"), lstm = element(s->arguments, "lstm");
    const char *model = text_of(element(s->arguments, "model"), "model");
    if (open_network(s)) {
        check_status(s, phylonn_estimator_save(s->ctx, s->network, file_output(s)));
        check_status(s, phylonn_output_commit(s->ctx, s->output));
        return R_NilValue;
    }
    const char *prior = text_of(element(s->arguments, "prior"), "prior");
    const char *form = text_of(element(s->arguments, "architecture"), "architecture");
    if (!Rf_isNull(lstm))
        check_status(s, phylonn_import_evonn(s->ctx, path_of(path, 0), path_of(lstm, 0), model,
                                             &s->network));
    else if (!Rf_isNull(path))
        check_status(s, phylonn_estimator_load(s->ctx, path_of(path, 0), &s->network));
    else
        check_status(s, phylonn_estimator_bundled(s->ctx, model, prior, form, &s->network));
    return network_to_list(s);
}

SEXP do_checkpoint_seed(session *s)
{
    uint64_t seed = 0;
    check_status(s,
                 phylonn_checkpoint_seed(s->ctx, path_of(element(s->arguments, "path"), 0), &seed));
    return Rf_ScalarReal((double)seed);
}

SEXP do_train(session *s)
{
    SEXP from = element(s->arguments, "dataset");
    phylonn_train_options options;
    phylonn_truth_options columns;
    train_options(element(s->arguments, "options"), &options);
    const bool draws = open_figures(s) != NULL;
    if (open_own_trees(s, &columns))
        check_status(
            s, phylonn_train_trees(s->ctx, s->reader, s->truth, &columns, &options, &s->network));
    else if (!Rf_isNull(from))
        check_status(s, phylonn_train_dataset(s->ctx, path_of(from, 0), &options, &s->network));
    else
        check_status(s, phylonn_train(s->ctx, open_model(s), &options, &s->network));
    if (draws) check_status(s, phylonn_estimator_figures(s->ctx, s->network, &s->figures));
    save_figures(s);
    return network_to_list(s);
}
