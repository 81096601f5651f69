/** An estimator is a network that was trained to estimate parameters from trees. It records its
 * model, its prior and the kinds of tree that it can answer for. */
#ifndef PHYLONN_ESTIMATOR_H
#define PHYLONN_ESTIMATOR_H

#include "dataset.h"

PHYLONN_BEGIN_DECLARATIONS

/** Opens a network that is built into the library.
 * @param model Give the name of a built-in model.
 * @param prior Give "wide" or "paper". NULL means "wide" if there is such a network.
 * @param architecture_name Give "ltt", or NULL for the same. "boost-bt" exists for "bd" and "ddd"
 *     under the prior "paper". */
PHYLONN_API phylonn_status phylonn_estimator_bundled(phylonn_context *ctx, const char *model,
                                                     const char *prior,
                                                     const char *architecture_name,
                                                     phylonn_estimator **out);

/** Opens a saved network, from its weight file or from that file's bytes, which are copied.
 * @return PHYLONN_ERR_FORMAT if the file is damaged, or too new for this library. */
PHYLONN_API phylonn_status phylonn_estimator_load(phylonn_context *ctx, const char *path,
                                                  phylonn_estimator **out);
PHYLONN_API phylonn_status phylonn_estimator_load_memory(phylonn_context *ctx, const void *bytes,
                                                         size_t count, phylonn_estimator **out);

/** Imports a published network of EvoNN, from two safetensors files.
 * @param model_name Give "bd" or "ddd". */
PHYLONN_API phylonn_status phylonn_import_evonn(phylonn_context *ctx, const char *gnn_path,
                                                const char *lstm_path, const char *model_name,
                                                phylonn_estimator **out);

/** Saves a network as a weight file. The caller commits `output`. */
PHYLONN_API phylonn_status phylonn_estimator_save(phylonn_context *ctx,
                                                  const phylonn_estimator *estimator,
                                                  phylonn_output *output);

/** Describes a network in a table with the columns `property` and `value`. */
PHYLONN_API phylonn_status phylonn_estimator_describe(phylonn_context *ctx,
                                                      const phylonn_estimator *estimator,
                                                      phylonn_table **out);

/** Gives a row for each epoch of the network's training: `network`, `epoch`, `training_loss` and
 * `validation_loss`. */
PHYLONN_API phylonn_status phylonn_estimator_history(phylonn_context *ctx,
                                                     const phylonn_estimator *estimator,
                                                     phylonn_table **out);

/** Frees a network. */
PHYLONN_API void phylonn_estimator_free(phylonn_estimator *estimator);

/** Trains a network on trees that it simulates from a prior. The same options, build and machine
 * give the same bytes at any number of threads. If the architecture reads whole trees, they are
 * kept in a temporary file in TMPDIR. */
PHYLONN_API phylonn_status phylonn_train(phylonn_context *ctx, const phylonn_model *model,
                                         const phylonn_train_options *options,
                                         phylonn_estimator **out);

/** Trains a network on a dataset file, which is read as training goes on. */
PHYLONN_API phylonn_status phylonn_train_dataset(phylonn_context *ctx, const char *path,
                                                 const phylonn_train_options *options,
                                                 phylonn_estimator **out);

/** Trains a network on the caller's trees, which are given as for phylonn_dataset_import(). */
PHYLONN_API phylonn_status phylonn_train_trees(phylonn_context *ctx, phylonn_reader *reader,
                                               const phylonn_table *truth,
                                               const phylonn_truth_options *columns,
                                               const phylonn_train_options *options,
                                               phylonn_estimator **out);

/** Reads the seed of the run that wrote a checkpoint. */
PHYLONN_API phylonn_status phylonn_checkpoint_seed(phylonn_context *ctx, const char *path,
                                                   uint64_t *seed);

PHYLONN_END_DECLARATIONS
#endif
