/* Every main path of the library as a small job, which the tests run while something goes wrong. */
#ifndef PHYLONN_TESTS_FAULTS_JOBS_H
#define PHYLONN_TESTS_FAULTS_JOBS_H

#include "fixtures.h"
#include "runner.h"

/* The list of all jobs, which ends with an entry whose name is NULL. */
extern const job jobs[];

/* Returns the job of that name, or fails the test. */
const job *job_named(const char *name);

#define FOR_EACH_JOB(each) for (const job *(each) = jobs; (each)->name; (each)++)

#endif
