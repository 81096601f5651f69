/* What one answer is about: a tree, or a posterior sample of a clade's trees, with a count of
 * species or a range of them. */
#ifndef PHYLONN_ANALYSIS_TREE_GROUP_H
#define PHYLONN_ANALYSIS_TREE_GROUP_H

#include "analysis/clade_rows.h"
#include "diversification/methods/draws.h"
#include "tree/formats/reader.h"

#define USUAL_BURNIN 0.1 /* of a sample, unless its reader was given another */

typedef struct sampled_tree {
    phylonn_tree *tree;        /* NULL if it could not be read */
    char *fault;               /* and then, why */
    char *name;                /* NULL if it has none */
    int64_t position, ordinal; /* in the file, and among those that the reader gave */
    int64_t species;
    double crown_age;
} sampled_tree;

/* What was decided about a subject's trees under POOL_SAMPLES, and why. */
typedef enum pooling_finding {
    FOUND_NOTHING,      /* the caller chose, or the file has one tree */
    FOUND_SAMPLE,       /* they are one clade's */
    FOUND_OTHER_TIPS,   /* its file holds trees with other tips */
    FOUND_OTHER_SHAPES, /* trees with the same tip names are too unlike */
    FINDING_COUNT
} pooling_finding;

typedef struct subject {
    /* The tree of median crown age stands for a sample, and `position` is then 0. If the subject
     * is refused, `one.tree` is NULL and the remarks say why. */
    stream_entry entry;
    clade_data one;
    text_buffer remarks;
    tree_requirements required;

    sampled_tree *trees; /* that tree comes first */
    int64_t count;
    int64_t trees_read, unusable;
    pooling_finding finding;
    bool is_part; /* its file holds other trees too */
    /* It spans the positions after the first of these, up to the second. */
    int64_t start, end;
    int64_t burnt;                       /* by default, and not at the reader's wish */
    interval crown_ages;                 /* the central 95% */
    int64_t species_least, species_most; /* both 0 without a range */
    int64_t cases;                       /* pairs of a tree and a count, all as likely */
    int64_t users;
} subject;

void subject_free(subject *of);

typedef enum pooling_rule { POOL_NEVER = -1, POOL_SAMPLES = 0, POOL_ALWAYS = 1 } pooling_rule;

/* The caller sets the first four fields, and leaves the rest 0. */
typedef struct subject_reader {
    phylonn_reader *reader;
    const phylonn_estimate_options *options;
    const species_source *species;
    pooling_rule rule;

    reader_item item;
    bool has_item, ended;
    int64_t position;    /* of the last tree taken, if its file goes on; otherwise 0 */
    bool has_other_tips; /* the tips have changed within that file */
    subject *apart;      /* trees that proved to be no sample, and are given one by one */
    int64_t next_apart;
    text_buffer texts;
    phylonn_tree scratch;
} subject_reader;

void subject_reader_close(subject_reader *source);

/* NULL at the end. */
phylonn_status subject_next(phylonn_context *ctx, subject_reader *source, subject **out);

/* Case `index`. Its tree is dated into `dated`, unless it is the subject's own. */
phylonn_status subject_case(phylonn_context *ctx, const subject *of, int64_t index,
                            chronogram *dated, clade_data *one);

#endif
