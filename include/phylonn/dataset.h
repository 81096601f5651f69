/** A dataset holds trees together with the parameters that made them. It is kept in memory, or in a
 * file to train from. */
#ifndef PHYLONN_DATASET_H
#define PHYLONN_DATASET_H

#include "options.h"

PHYLONN_BEGIN_DECLARATIONS

/** Simulates trees in which both crown lineages survive.
 * @return PHYLONN_ERR_LIMIT if the clade grows too large or never survives. The message says
 *     which. */
PHYLONN_API phylonn_status phylonn_simulate(phylonn_context *ctx, const phylonn_model *model,
                                            const phylonn_simulate_options *options,
                                            phylonn_dataset **out);

/** Simulates the same trees as phylonn_simulate(), in constant memory. It writes them to `trees` as
 * Newick, one on each line. It sends their rows of phylonn_dataset_truth() to `truth`, which may be
 * NULL. */
PHYLONN_API phylonn_status phylonn_simulate_stream(phylonn_context *ctx, const phylonn_model *model,
                                                   const phylonn_simulate_options *options,
                                                   phylonn_output *trees, phylonn_table_sink truth,
                                                   void *user);

/** Frees a dataset, with its trees and its table. */
PHYLONN_API void phylonn_dataset_free(phylonn_dataset *dataset);

/** Returns the number of trees. */
PHYLONN_API int64_t phylonn_dataset_count(const phylonn_dataset *dataset);

/** Returns the trees, which belong to the dataset. */
PHYLONN_API const phylonn_tree *const *phylonn_dataset_trees(const phylonn_dataset *dataset);

/** Returns the table of true parameters, which belongs to the dataset. Each tree has a row, with
 * the columns `tree`, `model`, `tips`, `species` and the parameters. `species` counts all the
 * living species, in the tree or not. Under "pbd" it counts lineages, unless the tree is a species
 * tree. */
PHYLONN_API const phylonn_table *phylonn_dataset_truth(const phylonn_dataset *dataset);

/** Returns the table of the tips' true rates, which belongs to the dataset. It is NULL unless the
 * model is "uniform", "jumps", "drift", "independent" or "dependent". Each tip has a row, with the
 * columns `tree`, `tip`, `lambda`, `mu` and `state`. The rates are today's, or an extinct tip's
 * last ones. `state` is 0 or 1, and is missing in a model without a trait. */
PHYLONN_API const phylonn_table *phylonn_dataset_tips(const phylonn_dataset *dataset);

/** Returns the table of true shifts in the same way. It has a row for each jump on a branch of a
 * tree, with the columns `tree`, `branch`, `tips`, `age` and `ratio`. A branch is named by its tip,
 * or by two tips whose common ancestor ends it. `ratio` is the speciation rate just after the jump
 * over that just before it. */
PHYLONN_API const phylonn_table *phylonn_dataset_shifts(const phylonn_dataset *dataset);

/** Simulates trees and writes them as a dataset file, with their parameters and the features that
 * networks read. The caller commits the outputs. For the same seed, the trees differ from those of
 * phylonn_simulate(). */
PHYLONN_API phylonn_status phylonn_dataset_simulate(phylonn_context *ctx,
                                                    const phylonn_model *model,
                                                    const phylonn_simulate_options *trees,
                                                    const phylonn_dataset_options *options,
                                                    phylonn_output *output);

/** Writes the caller's trees as a dataset file. Trees with fewer than 3 tips are left out. Memory
 * is constant, except that `balance` needs an index of the trees and a temporary file.
 * @param truth This table holds the true parameters. Its rows are matched to the trees as in
 *     phylonn_evaluate(). */
PHYLONN_API phylonn_status phylonn_dataset_import(phylonn_context *ctx, phylonn_reader *reader,
                                                  const phylonn_table *truth,
                                                  const phylonn_truth_options *columns,
                                                  const phylonn_dataset_options *options,
                                                  phylonn_output *output);

/** Writes a new dataset file, with those trees of the file at `path` that `options` keep. */
PHYLONN_API phylonn_status phylonn_dataset_select(phylonn_context *ctx, const char *path,
                                                  const phylonn_dataset_options *options,
                                                  phylonn_output *output);

/** Checks a dataset file, and describes it in a table with the columns `property` and `value`. */
PHYLONN_API phylonn_status phylonn_dataset_describe(phylonn_context *ctx, const char *path,
                                                    phylonn_table **out);

/** Writes a dataset file's trees and true parameters, as phylonn_simulate_stream() does. The ages
 * of the nodes have 7 significant digits. */
PHYLONN_API phylonn_status phylonn_dataset_export(phylonn_context *ctx, const char *path,
                                                  phylonn_output *trees, phylonn_table_sink truth,
                                                  void *user);

PHYLONN_END_DECLARATIONS
#endif
