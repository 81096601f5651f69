#include "glue.h"

#include <R_ext/Rdynload.h>
#include <string.h>

static const struct {
    const char *name;
    operation work;
} operations[] = {
    {"bootstrap", do_bootstrap},
    {"check", do_check},
    {"checkpoint_seed", do_checkpoint_seed},
    {"compare", do_compare},
    {"describe_dataset", do_describe_dataset},
    {"devices", do_devices},
    {"estimate", do_estimate},
    {"estimator", do_estimator},
    {"evaluate", do_evaluate},
    {"loglik", do_loglik},
    {"lrtest", do_lrtest},
    {"read_dataset", do_read_dataset},
    {"read_trees", do_read_trees},
    {"report", do_report},
    {"reproduce", do_reproduce},
    {"simulate", do_simulate},
    {"stats", do_stats},
    {"train", do_train},
    {"write_dataset", do_write_dataset},
};

static SEXP run(SEXP name, SEXP arguments)
{
    const char *wanted = text_of(name, "the operation");
    for (size_t i = 0; wanted && i < COUNT_OF(operations); i++)
        if (strcmp(wanted, operations[i].name) == 0)
            return session_run(operations[i].work, arguments);
    Rf_error("unknown operation");
}

void R_init_phylonn(DllInfo *library);

void R_init_phylonn(DllInfo *library)
{
    static const R_CallMethodDef calls[] = {{"run", (DL_FUNC)(void (*)(void))run, 2},
                                            {NULL, NULL, 0}};
    R_registerRoutines(library, NULL, calls, NULL, NULL);
    R_useDynamicSymbols(library, FALSE);
}
