/** Trees with the parameters that made them: in memory, or in a file to train from. */
#ifndef PHYLONN_DATASET_H
#define PHYLONN_DATASET_H

#include "options.h"

PHYLONN_BEGIN_DECLARATIONS

/** Simulates trees in which both crown lineages survive.
 * @return PHYLONN_ERR_LIMIT when the clade explodes or never survives; the message says which. */
PHYLONN_API phylonn_status phylonn_simulate(phylonn_context *ctx, const phylonn_model *model,
                                            const phylonn_simulate_options *options,
                                            phylonn_dataset **out);

/** Simulates the same trees as phylonn_simulate(), in constant memory. It writes Newick to `trees`,
 * one a line, and their rows of phylonn_dataset_truth() to `truth`, which may be NULL. */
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

/** Returns the true parameters, in a row for each tree: `tree`, `model`, `tips`, `species` (living,
 * sampled or not; under pbd, lineages unless it is a species tree) and the parameters. It belongs
 * to the dataset. */
PHYLONN_API const phylonn_table *phylonn_dataset_truth(const phylonn_dataset *dataset);

/** Writes a dataset file: trees, their parameters and their cached features. Memory is constant,
 * except that balancing given trees keeps an index of them and a temporary file.
 * The caller commits the outputs. These trees are not those of phylonn_simulate() at that seed. */
PHYLONN_API phylonn_status phylonn_dataset_simulate(phylonn_context *ctx,
                                                    const phylonn_model *model,
                                                    const phylonn_simulate_options *trees,
                                                    const phylonn_dataset_options *options,
                                                    phylonn_output *output);

/** Writes a dataset file of the caller's trees. Those under 3 tips are left out.
 * @param truth Keyed as for phylonn_evaluate(). */
PHYLONN_API phylonn_status phylonn_dataset_import(phylonn_context *ctx, phylonn_reader *reader,
                                                  const phylonn_table *truth,
                                                  const phylonn_truth_options *columns,
                                                  const phylonn_dataset_options *options,
                                                  phylonn_output *output);

/** Writes a dataset file of trees from another one. */
PHYLONN_API phylonn_status phylonn_dataset_select(phylonn_context *ctx, const char *path,
                                                  const phylonn_dataset_options *options,
                                                  phylonn_output *output);

/** Checks a dataset file, and gives what it holds as `property` and `value`. */
PHYLONN_API phylonn_status phylonn_dataset_describe(phylonn_context *ctx, const char *path,
                                                    phylonn_table **out);

/** Writes a dataset file's trees and truth as phylonn_simulate_stream() does. Ages have 7
 * digits. */
PHYLONN_API phylonn_status phylonn_dataset_export(phylonn_context *ctx, const char *path,
                                                  phylonn_output *trees, phylonn_table_sink truth,
                                                  void *user);

PHYLONN_END_DECLARATIONS
#endif
