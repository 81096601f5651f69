/* Runs one job, reduces all its results to a checksum, and frees whatever it left. */
#ifndef PHYLONN_TESTS_FAULTS_RUNNER_H
#define PHYLONN_TESTS_FAULTS_RUNNER_H

#include "support/support.h"

#include <zlib.h>

enum { PATH_SIZE = 64, PATHS = 2 };

/* The state of one run. A job leaves its handles here, so that it can return at any point. */
typedef struct job_run {
    phylonn_context *own;
    char folder[PATH_SIZE / 2], paths[PATHS][PATH_SIZE];
    uLong digest;        /* the checksum of the results so far */
    phylonn_output *out; /* what is written here goes into the digest */
    phylonn_output *file;
    phylonn_reader *reader;
    phylonn_table *table;
    phylonn_tree *tree;
    phylonn_model *model;
    phylonn_dataset *dataset;
    phylonn_estimator *estimator;
    phylonn_alignment *alignment;
    phylonn_sequence_network *network;
} job_run;

typedef struct job {
    const char *name;
    phylonn_status (*work)(job_run *run);
    bool polls_often; /* so that cancelling it at each poll takes seconds */
} job;

/* Runs a job, and frees all that it made. Several threads may call this at once, each with a
 * context and a lane of its own.
 * @param lane   A number for the folder of the files that it writes.
 * @param digest Receives the checksum of every byte of every result. */
phylonn_status run_job(const job *chosen, phylonn_context *own, int lane, uint64_t *digest);

/* Returns the digest of an undisturbed run on one thread. */
uint64_t usual_digest(const job *chosen);

/* These sinks add what they are given to the digest of the job_run in `user`. */
int digest_bytes(void *user, const void *bytes, size_t count);
phylonn_status digest_rows(void *user, const phylonn_table *rows);
phylonn_status digest_tree(void *user, const phylonn_tree *tree);

/* These add a result to the digest, if the call that left it in `run` gave the status PHYLONN_OK.
 * The table and the tree are then freed, to make room for the next. */
phylonn_status take_table(job_run *run, phylonn_status status);
phylonn_status take_tree(job_run *run, phylonn_status status);
phylonn_status take_estimator(job_run *run, phylonn_status status);

/* Adds the message of a call that had to fail to the digest, and returns an error if it did not
 * fail. A lack of memory and a cancellation are passed on. */
phylonn_status take_refusal(job_run *run, phylonn_status status);

/* Replaces run->reader with a reader of this file. */
phylonn_status read_trees(job_run *run, const char *path);

/* Returns a path in the run's own folder, which is removed when the run ends. */
const char *own_path(job_run *run, int index, const char *name);

#endif
