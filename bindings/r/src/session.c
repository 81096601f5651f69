#include "glue.h"

#include <errno.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#define SECONDS_BETWEEN_POLLS 0.1

/* A context keeps the bundled networks that it has opened. A call from within a simulator finds
 * this one taken, and makes its own. */
static phylonn_context *idle_context;

static void come_back(void *place, Rboolean is_jumping)
{
    if (is_jumping) longjmp(*(jmp_buf *)place, 1);
}

bool run_guarded(session *s, SEXP (*code)(void *data), void *data)
{
    jmp_buf place;
    if (s->must_jump) return false;
    if (setjmp(place)) {
        s->must_jump = true;
        return false;
    }
    R_UnwindProtect(code, data, come_back, &place, s->jump);
    return true;
}

typedef struct report {
    SEXP show;
    const phylonn_progress *progress;
} report;

static SEXP poll_r(void *data)
{
    const report *r = data;
    R_CheckUserInterrupt();
    if (Rf_isNull(r->show) || !r->progress->stage) return R_NilValue;
    SEXP stage = PROTECT(Rf_mkString(r->progress->stage));
    SEXP numbers = PROTECT(Rf_allocVector(REALSXP, 4));
    REAL(numbers)[0] = (double)r->progress->done;
    REAL(numbers)[1] = (double)r->progress->total;
    REAL(numbers)[2] = (double)r->progress->epoch;
    REAL(numbers)[3] = r->progress->validation_loss;
    Rf_eval(PROTECT(Rf_lang3(r->show, stage, numbers)), R_BaseEnv);
    UNPROTECT(3);
    return R_NilValue;
}

static int poll(void *user, const phylonn_progress *progress)
{
    session *s = user;
    return !run_guarded(s, poll_r, &(report){element(s->arguments, "progress"), progress});
}

typedef struct remark {
    SEXP warn;
    const char *text;
} remark;

static SEXP warn_r(void *data)
{
    const remark *r = data;
    SEXP text = PROTECT(Rf_ScalarString(Rf_mkCharCE(r->text, CE_UTF8)));
    Rf_eval(PROTECT(Rf_lang2(r->warn, text)), R_BaseEnv);
    UNPROTECT(2);
    return R_NilValue;
}

/* If a handler leaves the call, the next poll cancels the library's work. */
static void pass_on_remark(void *user, const char *text)
{
    session *s = user;
    run_guarded(s, warn_r, &(remark){element(s->arguments, "remark"), text});
}

void check_status(session *s, phylonn_status status)
{
    if (s->must_jump) R_ContinueUnwind(s->jump);
    if (status == PHYLONN_OK) return;
    SEXP message = PROTECT(Rf_ScalarString(Rf_mkCharCE(phylonn_last_error(s->ctx), CE_UTF8)));
    SEXP code = PROTECT(Rf_ScalarInteger((int)status));
    Rf_eval(PROTECT(Rf_lang3(element(s->arguments, "fail"), message, code)), R_BaseEnv);
    Rf_error("%s", phylonn_last_error(s->ctx));
}

static int write_to_memory(void *user, const void *bytes, size_t count)
{
    session *s = user;
    if (count == 0) return 0;
    if (s->byte_count + count > s->byte_capacity) {
        char *larger = realloc(s->bytes, 2 * (s->byte_count + count));
        if (!larger) return ENOMEM;
        s->bytes = larger;
        s->byte_capacity = 2 * (s->byte_count + count);
    }
    memcpy(s->bytes + s->byte_count, bytes, count);
    s->byte_count += count;
    return 0;
}

phylonn_output *memory_output(session *s)
{
    check_status(s, phylonn_output_open_callback(s->ctx, write_to_memory, s, &s->output));
    return s->output;
}

phylonn_output *file_output(session *s)
{
    check_status(
        s, phylonn_output_open(s->ctx, path_of(element(s->arguments, "path"), 0), &s->output));
    return s->output;
}

static void release(void *data)
{
    session *s = data;
    phylonn_reader_free(s->reader);
    phylonn_tree_free(s->tree);
    for (int64_t i = 0; i < s->reference_count; i++) phylonn_tree_free(s->references[i]);
    free((void *)s->references);
    phylonn_alignment_free(s->alignment);
    phylonn_table_free(s->species);
    phylonn_table_free(s->truth);
    phylonn_table_free(s->rows);
    phylonn_table_free(s->samples);
    phylonn_table_free(s->figures);
    phylonn_table_free(s->traits);
    phylonn_table_free(s->clade_species);
    for (int i = 0; i < MOST_TABLES; i++) phylonn_table_free(s->tables[i].rows);
    phylonn_model_free(s->model);
    phylonn_dataset_free(s->dataset);
    phylonn_estimator_free(s->network);
    phylonn_sequence_network_free(s->sequence_network);
    phylonn_sequence_network_free(s->trained);
    phylonn_output_free(s->output);
    phylonn_output_free(s->rest);
    free(s->bytes);
    phylonn_context_free(idle_context);
    idle_context = s->ctx;
}

typedef struct job {
    operation work;
    session *s;
} job;

static SEXP start(void *data)
{
    const job *j = data;
    session *s = j->s;
    phylonn_context_set_progress(s->ctx, poll, s);
    phylonn_context_protect_inputs(s->ctx);
    phylonn_context_set_remarks(s->ctx, pass_on_remark, s);
    phylonn_context_set_progress_interval(s->ctx, SECONDS_BETWEEN_POLLS);
    check_status(
        s, phylonn_context_set_threads(s->ctx, Rf_asInteger(element(s->arguments, "threads"))));
    check_status(
        s, phylonn_context_set_device(s->ctx, text_of(element(s->arguments, "device"), "device")));
    return j->work(s);
}

SEXP session_run(operation work, SEXP arguments)
{
    session s = {.arguments = arguments, .jump = PROTECT(R_MakeUnwindCont()), .ctx = idle_context};
    idle_context = NULL;
    if (!s.ctx && phylonn_context_create(NULL, &s.ctx) != PHYLONN_OK) Rf_error("out of memory");
    SEXP result = R_ExecWithCleanup(start, &(job){work, &s}, release, &s);
    UNPROTECT(1);
    return result;
}
