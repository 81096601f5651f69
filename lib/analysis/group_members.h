/* Run an analysis over the cases of every subject, in parallel both within and across them. */
#ifndef PHYLONN_ANALYSIS_GROUP_MEMBERS_H
#define PHYLONN_ANALYSIS_GROUP_MEMBERS_H

#include "analysis/tree_group.h"

/* A refused subject has one, without a tree. */
typedef struct one_case {
    subject *of;
    int64_t index;
    clade_data one;
} one_case;

static inline bool is_last_case(const one_case *c)
{
    return c->index + 1 == c->of->cases;
}

/* Results and scratch start zeroed, and are used again without being cleared. */
typedef struct case_analysis {
    const char *stage;
    void *shared;
    size_t result_size, scratch_size;
    /* On any thread. */
    phylonn_status (*work)(phylonn_context *ctx, const void *shared, void *scratch,
                           const one_case *c, void *result);
    /* On the calling thread, in order. */
    phylonn_status (*gather)(phylonn_context *ctx, void *shared, const one_case *c, void *result);
    void (*release_result)(void *result);
    void (*release_scratch)(void *scratch);
} case_analysis;

/* It closes `source`. */
phylonn_status cases_run(phylonn_context *ctx, subject_reader *source, const case_analysis *task);

/* The same for the one subject that `source` gave last. Both stay the caller's. */
phylonn_status cases_run_subject(phylonn_context *ctx, subject_reader *source, subject *of,
                                 const case_analysis *task);

#endif
