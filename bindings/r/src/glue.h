/* Between R and the library. R keeps no handle: each call makes what it needs and frees it, however
 * the call ends, so every result is plain data that can be saved or sent to another process. */
#ifndef PHYLONN_R_GLUE_H
#define PHYLONN_R_GLUE_H

#define R_NO_REMAP
#include <Rinternals.h>
#include <phylonn/phylonn.h>
#include <stdbool.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* One call from R, and all that it must free. */
typedef struct session {
    SEXP arguments; /* a named list */
    SEXP jump;      /* where R was going when a callback was left early */
    SEXP trees;     /* the list that `reader` streams, if it is one */
    bool must_jump;
    phylonn_context *ctx;
    phylonn_tree *tree;
    phylonn_tree **references;
    int64_t reference_count;
    phylonn_reader *reader;
    phylonn_alignment *alignment;
    phylonn_table *species, *truth, *rows, *samples, *figures;
    phylonn_model *model;
    phylonn_dataset *dataset;
    phylonn_estimator *network;
    phylonn_sequence_network *sequence_network, *trained;
    phylonn_output *output, *rest;
    char *bytes;
    size_t byte_count, byte_capacity;
} session;

typedef SEXP (*operation)(session *s);

/* session.c */

SEXP session_run(operation work, SEXP arguments);

/* Raise a failure in R, or go on with an error or interrupt that a callback held back. */
void check_status(session *s, phylonn_status status);

/* Run R code from within the library. False if R tried to jump out, which check_status() resumes.
 */
bool run_guarded(session *s, SEXP (*code)(void *data), void *data);

/* Open `s->output` on `s->bytes`. */
phylonn_output *memory_output(session *s);

/* Open `s->output` on the argument `path`. */
phylonn_output *file_output(session *s);

/* options.c */

/* R_NilValue if the list has no such element. */
SEXP element(SEXP list, const char *name);

/* NULL for R_NilValue. */
const char *text_of(SEXP value, const char *name);
const char *path_of(SEXP value, R_xlen_t index);

/* Each initialises its struct, and sets the fields that the list names. */
void bootstrap_options(SEXP list, phylonn_bootstrap_options *options);
void check_options(SEXP list, phylonn_check_options *options);
void compare_options(SEXP list, phylonn_compare_options *options);
void consensus_options(SEXP list, phylonn_consensus_options *options);
void dataset_options(SEXP list, phylonn_dataset_options *options);
void date_options(SEXP list, phylonn_date_options *options);
void distance_options(SEXP list, phylonn_distance_options *options);
void estimate_options(SEXP list, phylonn_estimate_options *options);
void evolve_options(SEXP list, phylonn_evolve_options *options);
void infer_options(SEXP list, phylonn_infer_options *options);
void loglik_options(SEXP list, phylonn_loglik_options *options);
void lrtest_options(SEXP list, phylonn_lrtest_options *options);
void model_options(SEXP list, phylonn_model_options *options);
void reproduce_options(SEXP list, phylonn_reproduce_options *options);
void select_options(SEXP list, phylonn_select_options *options);
void simulate_options(SEXP list, phylonn_simulate_options *options);
void stats_options(SEXP list, phylonn_stats_options *options);
void train_options(SEXP list, phylonn_train_options *options);
void train_sequences_options(SEXP list, phylonn_train_sequences_options *options);
void truth_options(SEXP list, phylonn_truth_options *options);

/* tables.c */

SEXP table_to_list(const phylonn_table *table);

/* NA becomes NULL. R frees them when the call ends. */
const char **texts_of(SEXP strings);

/* From a path or a list of columns, into a place in the session. R_NilValue gives NULL. */
phylonn_table *table_from(session *s, SEXP given, phylonn_table **place);

/* trees.c */

SEXP tree_to_phylo(const phylonn_tree *tree);

/* From a phylo or from branching times. A malformed one raises an error. */
phylonn_status tree_from(phylonn_context *ctx, SEXP given, phylonn_tree **out);

/* Open `s->reader` on the argument `paths` (with any `file_names`), `text` or `trees`, as `select`
 * chooses. */
phylonn_reader *open_trees(session *s);

/* A list of all that `s->reader` holds, named if any tree has a name. */
SEXP read_to_end(session *s);

/* The same of the Newick text in `s->bytes`, once `s->output` has ended. */
SEXP read_written_trees(session *s);

/* Fill `s->references` from the argument of this name, a list of what open_trees() takes. Call it
 * before open_trees(). */
void open_references(session *s, const char *name);

/* The same for an argument that must hold one tree. NULL if there is no such argument. */
const phylonn_tree *open_reference(session *s, const char *name);

/* alignments.c */

/* Make `s->alignment` from the argument `alignment`: a list of its `alphabet`, and its `path`, its
 * `text`, or its `names` and `sequences`. */
phylonn_alignment *open_alignment(session *s);

SEXP names_in(const phylonn_alignment *alignment);

SEXP do_describe_alignment(session *s), do_evolve(session *s), do_read_alignment(session *s),
    do_write_alignment(session *s);

/* sequence_networks.c */

/* Load the argument `network`, which is bytes, into the session. NULL if there is none. */
phylonn_sequence_network *open_sequence_network(session *s);

SEXP do_import_phyloformer(session *s), do_read_sequence_network(session *s),
    do_train_sequences(session *s), do_write_sequence_network(session *s);

/* inference.c and tree_samples.c */

SEXP do_distances(session *s), do_infer(session *s), do_log_probability(session *s),
    do_write_distances(session *s);
SEXP do_consensus(session *s), do_date(session *s), do_treedist(session *s);

/* figures.c */

/* A phylonn_table_sink that adds to `s->figures`. */
phylonn_status gather_figures(void *s, const phylonn_table *figures);

/* Make the folder now, so that a bad one fails before the work. Gives that sink, or NULL if there
 * is no folder. */
phylonn_table_sink open_figures(session *s);

/* Write `s->figures` to the folder, if there is one. */
void save_figures(session *s);

/* analyses.c, learning.c and studies.c */

SEXP do_check(session *s), do_devices(session *s), do_estimate(session *s), do_evaluate(session *s),
    do_loglik(session *s), do_read_trees(session *s), do_stats(session *s);
SEXP do_checkpoint_seed(session *s), do_describe_dataset(session *s), do_estimator(session *s),
    do_read_dataset(session *s), do_simulate(session *s), do_train(session *s),
    do_write_dataset(session *s);
SEXP do_bootstrap(session *s), do_compare(session *s), do_lrtest(session *s), do_report(session *s),
    do_reproduce(session *s);

/* Each is a phylonn_table_sink, that adds to `s->rows` or to `s->samples`. */
phylonn_status gather_rows(void *s, const phylonn_table *rows);
phylonn_status gather_samples(void *s, const phylonn_table *rows);

/* From the arguments `options`, `species` and `network`. */
void prepare_estimate(session *s, phylonn_estimate_options *options);

/* Load the argument `species`, a table, into the session. NULL if there is none. */
const phylonn_table *open_species(session *s);

/* Make `s->model` from the arguments `model`, and `dependence` or `simulator`. */
phylonn_model *open_model(session *s);

/* Load the argument `network`, which is bytes, into the session. NULL if there is none. */
phylonn_estimator *open_network(session *s);

/* A network as R keeps it, from the weights written to `s->output`, the properties in `s->rows` and
 * the history in `s->samples`. */
SEXP weights_to_list(session *s);

/* A list of two. */
SEXP pair_of(const char *first_name, SEXP first, const char *second_name, SEXP second);

#endif
