/* The files and handles that the jobs read, which are made once for each test. */
#ifndef PHYLONN_TESTS_FAULTS_FIXTURES_H
#define PHYLONN_TESTS_FAULTS_FIXTURES_H

#include "support/network_support.h"

typedef struct job_fixtures {
    const phylonn_tree *tree; /* five_tips, parsed */
    const phylonn_model *bd;
    const phylonn_table *truth, *own_truth;  /* the parameters of trees.nex.gz, and of own.nwk */
    const phylonn_table *traits, *subclades; /* of the tips of five_tips */
    const phylonn_estimator *estimator, *ensemble;
    const phylonn_alignment *alignment;
    const phylonn_sequence_network *networks[3]; /* compact, evopf and phyloformer */
} job_fixtures;

extern job_fixtures fixtures;

/* A dated tree in Newick, whose lengths are hard to print. */
extern const char five_tips[];

/* Does what test_set_up() does, and then fills `fixtures` and writes the jobs' input files. */
int fixtures_set_up(void **state);

/* Lists a test that runs jobs. */
#define JOB_CASE(name) cmocka_unit_test_setup_teardown(name, fixtures_set_up, network_tear_down)

/* Returns the options of the shortest training that an architecture allows. */
phylonn_train_options smallest_training(const char *architecture);

/* Trains on the reader's trees and bd.tsv, and goes on from the checkpoint at `path` if there is
 * one. */
phylonn_status train_on_trees(phylonn_context *own, phylonn_reader *reader, const char *path,
                              phylonn_estimator **out);

#endif
