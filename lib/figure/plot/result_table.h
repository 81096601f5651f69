/* Reads the cells of a table of results or of replicates. The table may come straight from an
 * analysis, or from a file, in which case every cell is text. */
#ifndef PHYLONN_FIGURE_PLOT_RESULT_TABLE_H
#define PHYLONN_FIGURE_PLOT_RESULT_TABLE_H

#include "core/characters.h"
#include "figure/units.h"
#include "table/row_status.h"

/* The analysis that wrote the rows. Those of `shifts` and `traits` go by their option `rows`. */
typedef enum result_kind {
    OF_BOOTSTRAP,
    OF_ESTIMATE,
    OF_LRTEST,
    OF_COMPARE,
    OF_SHIFTS,
    OF_TIPS,
    OF_BRANCHES,
    OF_MODELS,
    OF_STATES,
    OF_NODES
} result_kind;

static inline bool is_of_lineages(result_kind kind)
{
    return kind >= OF_SHIFTS;
}

/* The numbers of a row. One whose column the table lacks is NaN. */
typedef enum row_number {
    TIPS,
    SPECIES,
    CROWN_AGE,
    ESTIMATE,
    LOWER,
    UPPER,
    PROBABILITY,
    TIMING_P,
    SHAPE_P,
    STATISTIC,
    P_VALUE,
    CRITICAL,
    POWER,
    MEAN,
    MEDIAN,
    REPLICATE_COUNT,
    REFUSED_COUNT,
    DEPENDENT,
    ROW_NUMBERS
} row_number;

/* The first numbers of a row are facts about its tree. */
enum { TREE_FACTS = CROWN_AGE + 1 };

/* The values of the replicates that have one, largest first. */
typedef struct replicate_values {
    double *values;
    int64_t count;
    int64_t refused; /* the number of further replicates, which have no value */
} replicate_values;

/* A bootstrap simulates under the row's own model. A test simulates under bd, and then ddd. */
enum { UNDER_OWN = 0, UNDER_BD = 0, UNDER_DDD = 1, REPLICATE_SETS = 2 };

typedef struct plot_row {
    bool is_present;
    row_status status;
    double numbers[ROW_NUMBERS];
    replicate_values replicates[REPLICATE_SETS];
} plot_row;

/* What tells one tree's rows from another's. Any part may be missing. */
typedef struct tree_key {
    /* The tree's source, which is where it was read from. A subclade has its whole tree's. */
    const char *file, *name;
    int64_t number;           /* 0 if it is missing */
    double facts[TREE_FACTS]; /* each is 0 if it is missing */
} tree_key;

/* The columns that are read. The first are those of row_number. */
enum {
    FILE_NAME = ROW_NUMBERS,
    TREE_NUMBER,
    TREE_NAME,
    MODEL,
    METHOD,
    PARAMETER,
    STATUS,
    UNIT,
    BRANCH,
    BIAS,
    REPLICATE,
    NOTE,
    TREE_TIPS,
    CLADE_TIPS, /* The column `tips`, where that counts the tips of a branch. */
    NODE,
    PARENT,
    AGE,
    LENGTH,
    LAMBDA,
    DIFFER,
    SUPPORT,
    RATIO,
    JUMP_RATIO,
    TIP,
    TRAIT,
    STATE,
    COLUMNS
};

/* A table, and the place of each of those columns in it, which is -1 if it is absent. */
typedef struct result_table {
    phylonn_context *ctx;
    const phylonn_table *table;
    int64_t places[COLUMNS];
} result_table;

/* Finds the columns. Fails if the table has one of them twice. */
phylonn_status result_table_open(phylonn_context *ctx, const phylonn_table *table,
                                 result_table *from);

bool has_column(const result_table *from, int column);

/* Finds which analysis wrote the table, or fails with PHYLONN_ERR_FORMAT. From then on, TIPS is the
 * column that counts the tips of the whole tree. */
phylonn_status recognise_result(result_table *from, result_kind *kind);

/* Returns a cell's text, or NULL if it is missing or empty. */
const char *result_text(const result_table *from, int64_t row, int column);

/* Reads a cell as a number, which is NaN if it is missing. */
phylonn_status result_number(const result_table *from, int64_t row, int column, double *out);

/* Reads a row's branch in words: the name of its tip, or two names with "and" between them. */
phylonn_status read_branch_name(const result_table *from, int64_t row, phrase *out);

/* Fails with PHYLONN_ERR_FORMAT, and a message that says where the row is. */
phylonn_status refuse_row(const result_table *from, int64_t row, const char *why);

/* Reads the source of a row's tree, and leaves its facts 0. It also lets the user cancel. */
phylonn_status read_tree_source(const result_table *from, int64_t row, tree_key *key);

/* Orders two trees by their sources alone. Returns 0 if they have the same one. */
int compare_sources(const tree_key *a, const tree_key *b);

/* Reads the source and the facts of a row's tree. */
phylonn_status read_tree_key(const result_table *from, int64_t row, tree_key *key);

/* Reads a row's numbers and its status. */
phylonn_status read_plot_row(const result_table *from, int64_t row, plot_row *out);

/* Returns whether a row has no numbers, because its tree was refused. */
static inline bool is_refused(const plot_row *row)
{
    return row->status == STATUS_FAILED || row->status == STATUS_OUT_OF_RANGE;
}

#endif
