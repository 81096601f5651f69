/** An estimator: a trained network, with its model, its prior and the range it is valid in. */
#ifndef PHYLONN_ESTIMATOR_H
#define PHYLONN_ESTIMATOR_H

#include "dataset.h"

PHYLONN_BEGIN_DECLARATIONS

/** Opens a network that is compiled into the library.
 * @param model The name of a built-in model.
 * @param prior "wide" or "paper". NULL is "wide" where that is bundled.
 * @param architecture_name "ltt" (NULL); or "boost-bt", for bd and ddd under "paper". */
PHYLONN_API phylonn_status phylonn_estimator_bundled(phylonn_context *ctx, const char *model,
                                                     const char *prior,
                                                     const char *architecture_name,
                                                     phylonn_estimator **out);

/** Opens a weight file, or its bytes, which are copied. PHYLONN_ERR_FORMAT if it is damaged, or too
 * new for this library. */
PHYLONN_API phylonn_status phylonn_estimator_load(phylonn_context *ctx, const char *path,
                                                  phylonn_estimator **out);
PHYLONN_API phylonn_status phylonn_estimator_load_memory(phylonn_context *ctx, const void *bytes,
                                                         size_t count, phylonn_estimator **out);

/** Takes in the published weights of EvoNN, as two safetensors files.
 * @param model_name "bd" or "ddd". */
PHYLONN_API phylonn_status phylonn_import_evonn(phylonn_context *ctx, const char *gnn_path,
                                                const char *lstm_path, const char *model_name,
                                                phylonn_estimator **out);

/** Writes a weight file, to disk or through a callback to memory. The caller commits `output`. */
PHYLONN_API phylonn_status phylonn_estimator_save(phylonn_context *ctx,
                                                  const phylonn_estimator *estimator,
                                                  phylonn_output *output);

/** Lists what the weight file records, as `property` and `value`. */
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

/** Simulates trees from a prior and trains on them. The same options, build and machine give the
 * same bytes at any number of threads. Whole trees wait in a temporary file, in TMPDIR. */
PHYLONN_API phylonn_status phylonn_train(phylonn_context *ctx, const phylonn_model *model,
                                         const phylonn_train_options *options,
                                         phylonn_estimator **out);

/** Trains on a dataset file, which is read as training goes. */
PHYLONN_API phylonn_status phylonn_train_dataset(phylonn_context *ctx, const char *path,
                                                 const phylonn_train_options *options,
                                                 phylonn_estimator **out);

/** Trains on the caller's trees, which are given as for phylonn_dataset_import(). */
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
