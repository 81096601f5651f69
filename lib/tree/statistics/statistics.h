/* The 54 statistics. docs/statistics.md defines them; each file here computes one family. */
#ifndef PHYLONN_TREE_STATISTICS_STATISTICS_H
#define PHYLONN_TREE_STATISTICS_STATISTICS_H

#include "tree/binary_tree.h"

/* Lists each statistic's name, column type and family, in the order of the columns. */
// clang-format off
#define EACH_STATISTIC(X) \
    X(gamma, REAL, TIMING) X(sackin, INTEGER, BALANCE) X(colless, INTEGER, BALANCE) \
    X(beta, REAL, BETA) X(blum, REAL, BALANCE) X(crown_age, REAL, TIMING) \
    X(tree_height, REAL, TIMING) X(pigot_rho, REAL, TIMING) \
    X(number_of_lineages, INTEGER, BALANCE) X(nltt_base, REAL, TIMING) \
    X(phylogenetic_div, REAL, TIMING) X(avg_ladder, REAL, DEPTH) X(max_ladder, INTEGER, DEPTH) \
    X(cherries, INTEGER, BALANCE) X(il_number, INTEGER, BALANCE) X(pitchforks, INTEGER, BALANCE) \
    X(stairs, REAL, BALANCE) X(laplace_spectrum_a, REAL, SPECTRUM) \
    X(laplace_spectrum_p, REAL, SPECTRUM) X(laplace_spectrum_e, REAL, SPECTRUM) \
    X(laplace_spectrum_g, INTEGER, SPECTRUM) X(imbalance_steps, INTEGER, DEPTH) \
    X(j_one, REAL, BALANCE) X(b1, REAL, DEPTH) X(b2, REAL, DEPTH) X(area_per_pair, REAL, BALANCE) \
    X(average_leaf_depth, REAL, BALANCE) X(i_stat, REAL, BALANCE) X(ew_colless, REAL, BALANCE) \
    X(max_del_width, INTEGER, DEPTH) X(max_depth, INTEGER, DEPTH) X(max_width, INTEGER, DEPTH) \
    X(rogers, INTEGER, BALANCE) X(stairs2, REAL, BALANCE) X(tot_coph, REAL, BALANCE) \
    X(var_depth, REAL, DEPTH) X(symmetry_nodes, INTEGER, DEPTH) X(mpd, REAL, TIMING) \
    X(psv, REAL, TIMING) X(vpd, REAL, TIMING) X(mntd, REAL, TIMING) X(j_stat, REAL, TIMING) \
    X(rquartet, REAL, BALANCE) X(wiener, REAL, TIMING) X(max_betweenness, INTEGER, BALANCE) \
    X(max_closenessW, REAL, TIMING) X(diameter, INTEGER, DEPTH) \
    X(eigen_centralityW, REAL, CENTRALITY) X(mean_branch_length, REAL, TIMING) \
    X(var_branch_length, REAL, TIMING) X(mean_branch_length_int, REAL, TIMING) \
    X(mean_branch_length_ext, REAL, TIMING) X(var_branch_length_int, REAL, TIMING) \
    X(var_branch_length_ext, REAL, TIMING)
// clang-format on

#define STATISTIC_INDEX(name, type, family) STAT_##name,
enum { EACH_STATISTIC(STATISTIC_INDEX) STATISTIC_COUNT };

/* Statistics of one family are computed together. */
typedef enum statistic_family {
    FAMILY_BALANCE,
    FAMILY_DEPTH,
    FAMILY_TIMING,
    FAMILY_BETA,
    FAMILY_CENTRALITY,
    FAMILY_SPECTRUM,
    FAMILY_COUNT,
} statistic_family;

typedef struct statistic_description {
    const char *name;
    phylonn_type type;
    statistic_family family;
} statistic_description;

/* Describes each statistic, by its STAT_ index. */
extern const statistic_description statistic_descriptions[STATISTIC_COUNT];

/* The largest tree whose Laplacian spectrum is computed, since its cost is quadratic. */
enum { MAX_SPECTRUM_TIPS = 50000 };

/* One tree whose statistics are being computed. */
typedef struct statistics_job {
    const binary_tree *tree;
    const double *ages; /* of the splits, oldest first */
    double *values;     /* by STAT_; a family leaves its undefined ones alone */
    char *scratch;      /* reused from tree to tree; free it with mem_free() */
} statistics_job;

/* Returns zeroed scratch, which lasts until the next call, or NULL if memory runs out. */
void *statistics_scratch(phylonn_context *ctx, statistics_job *job, int64_t count, size_t size);

/* Each of these computes one family's statistics into `job->values`. */
phylonn_status balance_statistics(phylonn_context *ctx, statistics_job *job);
phylonn_status depth_statistics(phylonn_context *ctx, statistics_job *job);
phylonn_status timing_statistics(phylonn_context *ctx, statistics_job *job);
phylonn_status beta_statistic(phylonn_context *ctx, statistics_job *job);
phylonn_status centrality_statistic(phylonn_context *ctx, statistics_job *job);
phylonn_status spectrum_statistics(phylonn_context *ctx, statistics_job *job);

/* Computes the statistics of one statistic_family, by the function above that belongs to it. */
phylonn_status family_statistics(phylonn_context *ctx, int family, statistics_job *job);

/* Computes all the statistics. Those that are undefined for the tree are NaN. */
phylonn_status all_statistics(phylonn_context *ctx, statistics_job *job);

/* Computes each node's summed distance to all the others, and returns the least. */
double node_farness(const binary_tree *tree, double *farness);

/* Computes the count - 1 eigenvalues of the distance Laplacian that are not 0, largest first. */
phylonn_status laplacian_eigenvalues(phylonn_context *ctx, const binary_tree *tree,
                                     double *eigenvalues);

#endif
