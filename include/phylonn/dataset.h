/** Trees with the parameters that made them: in memory, or in a file to train from. */
#ifndef PHYLONN_DATASET_H
#define PHYLONN_DATASET_H

#include "table.h"

PHYLONN_BEGIN_DECLARATIONS

typedef struct phylonn_simulate_options {
    uint64_t size;
    int64_t count; /**< Trees. 1. */
    uint64_t seed; /**< Tree i depends on the seed and on i alone. 1. */
    double age;    /**< Crown age, in the time unit of `at` and `ranges`. 10. */
    /** Fixed parameters, as "lambda=1,mu=0.2,K=50". With neither `prior` nor `ranges` it must name
     * them all, and no tree is rejected for its size. */
    const char *at;
    const char *prior; /**< "wide" or "paper". NULL is "wide", unless `at` stands alone. */
    /** Ranges that replace the prior's, as "lambda=0.1:2:log,turnover=0:0.5,K=10:200". */
    const char *ranges;
    /** "extant", "complete" (extinct tips too), "lineage" or "species". The last two differ from
     * "extant" under pbd only. NULL for the prior's kind, or else "species". */
    const char *tree;
    /** Which lineage stands for a pbd species: "random" (NULL), "oldest" or "youngest". */
    const char *representative;
    /** Keep this share of the living species, rounded up. 0, the default, leaves it to the prior:
     * "wide" samples half of its trees. */
    double sampling;
    /** "I/N" for only the Ith of N equal runs of the trees, from 1. Not for a dataset file. */
    const char *shard;
} phylonn_simulate_options;

/** Write the defaults; pass `sizeof *options`. */
PHYLONN_API void phylonn_simulate_options_init(phylonn_simulate_options *options, size_t size);

/** Simulate trees in which both crown lineages survive.
 * @return PHYLONN_ERR_LIMIT when the clade explodes or never survives; the message says which. */
PHYLONN_API phylonn_status phylonn_simulate(phylonn_context *ctx, const phylonn_model *model,
                                            const phylonn_simulate_options *options,
                                            phylonn_dataset **out);

/** The same trees in constant memory: Newick to `trees`, one a line, and their rows of
 * phylonn_dataset_truth() to `truth`, which may be NULL. */
PHYLONN_API phylonn_status phylonn_simulate_stream(phylonn_context *ctx, const phylonn_model *model,
                                                   const phylonn_simulate_options *options,
                                                   phylonn_output *trees, phylonn_table_sink truth,
                                                   void *user);

/** Free a dataset, with its trees and its table. */
PHYLONN_API void phylonn_dataset_free(phylonn_dataset *dataset);

/** The number of trees. */
PHYLONN_API int64_t phylonn_dataset_count(const phylonn_dataset *dataset);

/** The trees, which belong to the dataset. */
PHYLONN_API const phylonn_tree *const *phylonn_dataset_trees(const phylonn_dataset *dataset);

/** A row for each tree: `tree`, `model`, `tips`, `species` (living, sampled or not; under pbd,
 * lineages unless it is a species tree) and the parameters. It belongs to the dataset. */
PHYLONN_API const phylonn_table *phylonn_dataset_truth(const phylonn_dataset *dataset);

/** How to read the true parameters of trees from another simulator. */
typedef struct phylonn_truth_options {
    uint64_t size;
    const char *model; /**< A name for the model. "custom" (NULL). */
    /** The columns to estimate, parted by commas; at most 16. NULL for all that hold numbers, but
     * `file`, `tree`, `model`, `tips`, `species`, `known_species` and `crown_age`. */
    const char *parameters;
    /** Those that are per unit of branch length, or "none". It must list any that has the name of a
     * rate in our own models. NULL is just those, if no name is unknown to them. */
    const char *rates;
    const char *durations; /**< Those that are in units of branch length. */
    const char *tree;      /**< "extant" (NULL), or "complete" if tips may be extinct. */
    double tolerance;      /**< As for phylonn_check(). */
} phylonn_truth_options;

/** Write the defaults; pass `sizeof *options`. */
PHYLONN_API void phylonn_truth_options_init(phylonn_truth_options *options, size_t size);

/** Which trees go into a dataset file. The tests apply in this order. */
typedef struct phylonn_dataset_options {
    uint64_t size;
    int64_t min_tips, max_tips; /**< 0, the default, for no bound. */
    const char *where;  /**< Closed ranges in the trees' own unit, as "lambda=0.3:2.7,K=100:900". */
    int64_t balance;    /**< Keep so many trees of each size class. 0 for all. */
    int64_t class_tips; /**< The width of a size class. 100. */
    double split;       /**< Keep this share of what is left. 1. */
    uint64_t seed;      /**< For drawing those two. 1. */
    /** Nonzero caches the 54 statistics too, which are slow to compute. A file that has them keeps
     * them. */
    int64_t statistics;
    /** If not NULL, the trees that are left out go here, as a second dataset file. It must not be
     * the first. */
    phylonn_output *rest;
} phylonn_dataset_options;

/** Write the defaults; pass `sizeof *options`. */
PHYLONN_API void phylonn_dataset_options_init(phylonn_dataset_options *options, size_t size);

/** Write a dataset file: trees, their parameters and their cached features. Memory is constant,
 * except that balancing given trees keeps an index of them and a temporary file.
 * The caller commits the outputs. These trees are not those of phylonn_simulate() at that seed. */
PHYLONN_API phylonn_status phylonn_dataset_simulate(phylonn_context *ctx,
                                                    const phylonn_model *model,
                                                    const phylonn_simulate_options *trees,
                                                    const phylonn_dataset_options *options,
                                                    phylonn_output *output);

/** The same, from the caller's trees. Those under 3 tips are left out.
 * @param truth Keyed as for phylonn_evaluate(). */
PHYLONN_API phylonn_status phylonn_dataset_import(phylonn_context *ctx, phylonn_reader *reader,
                                                  const phylonn_table *truth,
                                                  const phylonn_truth_options *columns,
                                                  const phylonn_dataset_options *options,
                                                  phylonn_output *output);

/** The same, from another dataset file. */
PHYLONN_API phylonn_status phylonn_dataset_select(phylonn_context *ctx, const char *path,
                                                  const phylonn_dataset_options *options,
                                                  phylonn_output *output);

/** Check a dataset file, and give what it holds as `property` and `value`. */
PHYLONN_API phylonn_status phylonn_dataset_describe(phylonn_context *ctx, const char *path,
                                                    phylonn_table **out);

/** Write a dataset file's trees and truth as phylonn_simulate_stream() does. Ages have 7 digits. */
PHYLONN_API phylonn_status phylonn_dataset_export(phylonn_context *ctx, const char *path,
                                                  phylonn_output *trees, phylonn_table_sink truth,
                                                  void *user);

PHYLONN_END_DECLARATIONS
#endif
