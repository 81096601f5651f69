/* Every main path of the library as a small job, to be run under one hardship after another. */
#ifndef PHYLONN_TESTS_FAULTS_JOBS_H
#define PHYLONN_TESTS_FAULTS_JOBS_H

#include "support/support.h"

typedef struct job_run job_run;

typedef struct job {
    const char *name;
    phylonn_status (*work)(job_run *run);
    bool polls_often; /* so that cancelling it at each poll takes seconds */
} job;

/* Ends with a NULL name. */
extern const job jobs[];

const job *job_named(const char *name);

#define FOR_EACH_JOB(one) for (const job *(one) = jobs; (one)->name; (one)++)

/* As test_set_up() and test_tear_down(), with the files and the handles that all runs share. */
int jobs_set_up(void **state);
int jobs_tear_down(void **state);

#define JOB_CASE(name) cmocka_unit_test_setup_teardown(name, jobs_set_up, jobs_tear_down)

/* Frees all that it made. Threads may call it at once, each with its own `own` and `lane`.
 * @param lane   A number for the files that it writes.
 * @param digest Of every byte of every result. */
phylonn_status run_job(const job *chosen, phylonn_context *own, int lane, uint64_t *digest);

/* That of an undisturbed run on one thread. */
uint64_t usual_digest(const job *chosen);

#endif
