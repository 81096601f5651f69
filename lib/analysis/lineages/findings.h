/* The tables that `shifts` and `traits` fill, and the probabilities at which they claim a result.
 */
#ifndef PHYLONN_ANALYSIS_LINEAGES_FINDINGS_H
#define PHYLONN_ANALYSIS_LINEAGES_FINDINGS_H

/* The tables, in the order of the choices of each analysis's option `rows`. */
enum { SHIFT_ROWS, TIP_ROWS, BRANCH_ROWS, MODEL_ROWS, SHIFT_TABLE_COUNT };
enum { STATE_ROWS, NODE_ROWS, TRAIT_TABLE_COUNT };

#define DIFFER_CLAIMED_AT 0.95    /* Rates are said to differ between lineages. */
#define DEPENDENCE_CLAIMED_AT 0.9 /* Rates are said to depend on the trait. */

#endif
