/* The verdict on a group: a few sentences that say which model fits, what the tree does and
 * does not tell, and what to do next. Every interface shows it before the numbers. */
#ifndef PHYLONN_ANALYSIS_ESTIMATE_VERDICT_H
#define PHYLONN_ANALYSIS_ESTIMATE_VERDICT_H

#include "analysis/estimate/answer.h"

#define DISTINGUISHED_AT 0.9 /* A probability from this on sets a model apart from the rest. */

/* Writes the verdict of an answer that has been judged. */
phylonn_status write_verdict(phylonn_context *ctx, group_answer *answer);

#endif
