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
    {"consensus", do_consensus},
    {"date", do_date},
    {"describe_alignment", do_describe_alignment},
    {"describe_dataset", do_describe_dataset},
    {"devices", do_devices},
    {"distances", do_distances},
    {"estimate", do_estimate},
    {"estimator", do_estimator},
    {"evaluate", do_evaluate},
    {"evolve", do_evolve},
    {"import_phyloformer", do_import_phyloformer},
    {"infer", do_infer},
    {"log_probability", do_log_probability},
    {"loglik", do_loglik},
    {"lrtest", do_lrtest},
    {"read_alignment", do_read_alignment},
    {"read_dataset", do_read_dataset},
    {"read_sequence_network", do_read_sequence_network},
    {"read_trees", do_read_trees},
    {"report", do_report},
    {"reproduce", do_reproduce},
    {"shifts", do_shifts},
    {"simulate", do_simulate},
    {"stats", do_stats},
    {"train", do_train},
    {"train_sequences", do_train_sequences},
    {"traits", do_traits},
    {"treedist", do_treedist},
    {"write_alignment", do_write_alignment},
    {"write_dataset", do_write_dataset},
    {"write_distances", do_write_distances},
    {"write_sequence_network", do_write_sequence_network},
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
