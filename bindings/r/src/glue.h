/* Joins R to the library. R keeps no handle: each call makes what it needs and frees it, however
 * the call ends, so every result is plain data that can be saved or sent to another process. */
#ifndef PHYLONN_R_GLUE_H
#define PHYLONN_R_GLUE_H

#define R_NO_REMAP
#include <Rinternals.h>
#include <phylonn/phylonn.h>
#include <stdbool.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The most tables that one analysis gives, each through a sink of its own. */
enum { MOST_TABLES = 4 };

/* Where a sink gathers the rows of one such table. */
typedef struct gathered_table {
    phylonn_context *ctx;
    phylonn_table *rows;
} gathered_table;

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
    phylonn_table *traits, *clade_species;
    gathered_table tables[MOST_TABLES];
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

/* Runs an operation in a new session, and frees that however the operation ends. */
SEXP session_run(operation work, SEXP arguments);

/* Raises a failure in R, or goes on with an error or interrupt that a callback held back. */
void check_status(session *s, phylonn_status status);

/* Runs R code from within the library. Returns false if R tried to jump out, which check_status()
 * resumes.
 */
bool run_guarded(session *s, SEXP (*code)(void *data), void *data);

/* Opens `s->output` on `s->bytes`. */
phylonn_output *memory_output(session *s);

/* Opens `s->output` on the argument `path`. */
phylonn_output *file_output(session *s);

/* options.c */

/* Returns the element with this name, or R_NilValue if the list has none. */
SEXP element(SEXP list, const char *name);

/* Return one string as UTF-8, which is NULL for R_NilValue, or as a file's name. Anything else
 * raises an error. */
const char *text_of(SEXP value, const char *name);
const char *path_of(SEXP value, R_xlen_t index);

typedef enum field_kind { FIELD_TEXT, FIELD_REAL, FIELD_INTEGER, FIELD_SEED } field_kind;

/* A field of one of the library's option structs. option_tables.c lists them. */
typedef struct option_field {
    const char *name;
    size_t offset;
    field_kind kind;
} option_field;

/* Sets the fields that the list names. Any other name in it raises an error. */
void set_fields(SEXP list, const option_field *fields, size_t count, void *options);

/* tables.c */

/* Returns a table as a named list of columns. */
SEXP table_to_list(const phylonn_table *table);

/* Returns the strings as an array, in which NA is NULL. R frees it when the call ends. */
const char **texts_of(SEXP strings);

/* Makes a table of a path or a list of columns, at a place in the session. R_NilValue gives NULL.
 */
phylonn_table *table_from(session *s, SEXP given, phylonn_table **place);

/* trees.c */

/* Returns a tree as ape's phylo. */
SEXP tree_to_phylo(const phylonn_tree *tree);

/* Makes a tree of a phylo or of branching times. A malformed one raises an error. */
phylonn_status tree_from(phylonn_context *ctx, SEXP given, phylonn_tree **out);

/* Opens `s->reader` on the argument `paths` (with any `file_names`), `text` or `trees`, as `select`
 * chooses. */
phylonn_reader *open_trees(session *s);

/* Returns a list of all that `s->reader` holds, named if any tree has a name. */
SEXP read_to_end(session *s);

/* Returns such a list of the Newick text in `s->bytes`, once `s->output` has ended. */
SEXP read_written_trees(session *s);

/* Fills `s->references` from the argument of this name, a list of what open_trees() takes. Call it
 * before open_trees(). */
void open_references(session *s, const char *name);

/* Opens an argument that must hold one tree. Returns NULL if there is no such argument. */
const phylonn_tree *open_reference(session *s, const char *name);

/* alignments.c */

/* Makes `s->alignment` from the argument `alignment`: a list of its `options`, and its `path`, its
 * `text`, or its `names` and `sequences`. */
phylonn_alignment *open_alignment(session *s);

/* Returns the names of the sequences. */
SEXP names_in(const phylonn_alignment *alignment);

SEXP do_describe_alignment(session *s), do_evolve(session *s), do_read_alignment(session *s),
    do_write_alignment(session *s);

/* sequence_networks.c */

/* Loads the argument `network`, which is bytes, into the session, or returns NULL without one. */
phylonn_sequence_network *open_sequence_network(session *s);

SEXP do_import_phyloformer(session *s), do_read_sequence_network(session *s),
    do_train_sequences(session *s), do_write_sequence_network(session *s);

/* inference.c and tree_samples.c */

SEXP do_distances(session *s), do_infer(session *s), do_log_probability(session *s),
    do_write_distances(session *s);
SEXP do_consensus(session *s), do_date(session *s), do_treedist(session *s);

/* figures.c */

/* Adds rows to `s->figures`, as a phylonn_table_sink. */
phylonn_status gather_figures(void *s, const phylonn_table *figures);

/* Makes the folder now, so that a bad one fails before the work. Returns that sink, or NULL if
 * there is no folder. */
phylonn_table_sink open_figures(session *s);

/* Writes `s->figures` to the folder, if there is one. */
void save_figures(session *s);

/* lineages.c */

/* Load the argument `traits` or `clade_species` into the session, or return NULL without one. */
const phylonn_table *open_traits(session *s);
const phylonn_table *open_clade_species(session *s);

SEXP do_shifts(session *s), do_traits(session *s);

/* analyses.c, learning.c and studies.c */

SEXP do_check(session *s), do_devices(session *s), do_estimate(session *s), do_evaluate(session *s),
    do_loglik(session *s), do_read_trees(session *s), do_stats(session *s);
SEXP do_checkpoint_seed(session *s), do_describe_dataset(session *s), do_estimator(session *s),
    do_read_dataset(session *s), do_simulate(session *s), do_train(session *s),
    do_write_dataset(session *s);
SEXP do_bootstrap(session *s), do_compare(session *s), do_lrtest(session *s), do_report(session *s),
    do_reproduce(session *s);

/* Add rows to `s->rows` or to `s->samples`, as a phylonn_table_sink. */
phylonn_status gather_rows(void *s, const phylonn_table *rows);
phylonn_status gather_samples(void *s, const phylonn_table *rows);

/* Fills the struct from the arguments `options`, `species` and `network`. */
void prepare_estimate(session *s, phylonn_estimate_options *options);

/* Loads the argument `species`, a table, into the session, or returns NULL without one. */
const phylonn_table *open_species(session *s);

/* Makes `s->model` from the arguments `model`, and `dependence` or `simulator`. */
phylonn_model *open_model(session *s);

/* Loads the argument `network`, which is bytes, into the session, or returns NULL without one. */
phylonn_estimator *open_network(session *s);

/* Returns a network as R keeps it, from the weights written to `s->output`, the properties in
 * `s->rows` and the history in `s->samples`. */
SEXP weights_to_list(session *s);

/* Returns a named list of two elements. */
SEXP pair_of(const char *first_name, SEXP first, const char *second_name, SEXP second);

#endif
