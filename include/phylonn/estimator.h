/** An estimator: a trained network, with its model, its prior and the range it is valid in. */
#ifndef PHYLONN_ESTIMATOR_H
#define PHYLONN_ESTIMATOR_H

#include "dataset.h"

PHYLONN_BEGIN_DECLARATIONS

/** A network compiled into the library.
 * @param model "bd", "tdbd", "ddd" or "pbd".
 * @param prior "wide" or "paper". NULL is "wide" where that is bundled.
 * @param architecture_name "ltt" (NULL); or "boost-bt", for bd and ddd under "paper". */
PHYLONN_API phylonn_status phylonn_estimator_bundled(phylonn_context *ctx, const char *model,
                                                     const char *prior,
                                                     const char *architecture_name,
                                                     phylonn_estimator **out);

/** Open a weight file, or its bytes, which are copied. PHYLONN_ERR_FORMAT if it is damaged, or too
 * new for this library. */
PHYLONN_API phylonn_status phylonn_estimator_load(phylonn_context *ctx, const char *path,
                                                  phylonn_estimator **out);
PHYLONN_API phylonn_status phylonn_estimator_load_memory(phylonn_context *ctx, const void *bytes,
                                                         size_t count, phylonn_estimator **out);

/** Take in the published weights of EvoNN, as two safetensors files.
 * @param model_name "bd" or "ddd". */
PHYLONN_API phylonn_status phylonn_import_evonn(phylonn_context *ctx, const char *gnn_path,
                                                const char *lstm_path, const char *model_name,
                                                phylonn_estimator **out);

/** Write a weight file, to disk or through a callback to memory. The caller commits `output`. */
PHYLONN_API phylonn_status phylonn_estimator_save(phylonn_context *ctx,
                                                  const phylonn_estimator *estimator,
                                                  phylonn_output *output);

/** What the weight file records, as `property` and `value`. */
PHYLONN_API phylonn_status phylonn_estimator_describe(phylonn_context *ctx,
                                                      const phylonn_estimator *estimator,
                                                      phylonn_table **out);

/** A row for each epoch that it was trained: `network`, `epoch`, `training_loss` and
 * `validation_loss`. */
PHYLONN_API phylonn_status phylonn_estimator_history(phylonn_context *ctx,
                                                     const phylonn_estimator *estimator,
                                                     phylonn_table **out);

/** Free a network. */
PHYLONN_API void phylonn_estimator_free(phylonn_estimator *estimator);

/** The default of a number that the architecture and the preset choose. docs/training.md lists
 * them. A number that the architecture has no use for is ignored. */
#define PHYLONN_PRESET (-1)

typedef struct phylonn_train_options {
    uint64_t size;
    /** "ltt" (NULL), "gnn", "dnn", "lstm", "bag-mean", "bag-median", "bag-min", "bag-max", "stack",
     * "boost-ss", "boost-bt", "boost-ss-bt" or "boost-bt-ss". */
    const char *architecture;
    const char *preset; /**< "compact" (NULL) or "paper". */
    /** "point" or "posterior", which needs one encoder or "stack". NULL is "posterior" for "ltt",
     * and otherwise "point". */
    const char *head;

    /* For phylonn_train() alone; as for phylonn_simulate(). */
    const char *prior, *ranges, *tree;
    double age;

    /** Trees to simulate and train on; more are simulated to validate. Of trees that are given, so
     * many are drawn, by default all, and a tenth of those validate. */
    int64_t count;
    uint64_t seed; /**< 1. */

    /* For each network of an ensemble. */
    int64_t epochs;
    /** Stop after this many epochs without a better validation loss; 0 never stops. The weights of
     * the best epoch are kept either way. */
    int64_t patience;
    int64_t batch;
    double learning_rate; /**< At the schedule's peak. */
    double weight_decay;  /**< 0.01. */
    const char *schedule; /**< "one-cycle", "cosine" or "constant". NULL for the preset's. */

    /** A file that is written after each epoch, and that the caller deletes. May be NULL. Unless
     * `resume` is set, it must not exist. */
    const char *checkpoint;
    /** Nonzero goes on from the checkpoint, if there is one, to the result of an unbroken run. The
     * other options and the trees must be the same. */
    int64_t resume;

    int64_t width, depth; /**< Of every encoder that is not given its own. */
    int64_t gnn_width, gnn_depth, dnn_width, dnn_depth, lstm_width, lstm_depth;
    int64_t readout_width;
    double dropout;
    double pooling_ratio;
    double link_weight, entropy_weight; /**< Of DiffPool's losses. */
    double huber_delta;                 /**< Of the point head. */
    int64_t components;                 /**< Gaussians in the posterior head. */

    /** A network for a model of your own, or for your own ranges of rates, answers only for the
     * crown ages that it was trained on. Nonzero declares that the model has no time scale of its
     * own. The network then answers at any age, and its prior scales with the tree: at half the
     * age, it expects rates twice as high. 0. */
    int64_t scale_free;
} phylonn_train_options;

/** Write the defaults; pass `sizeof *options`. */
PHYLONN_API void phylonn_train_options_init(phylonn_train_options *options, size_t size);

/** Simulate trees from a prior and train on them. The same options, build and machine give the same
 * bytes at any number of threads. Whole trees wait in a temporary file, in TMPDIR. */
PHYLONN_API phylonn_status phylonn_train(phylonn_context *ctx, const phylonn_model *model,
                                         const phylonn_train_options *options,
                                         phylonn_estimator **out);

/** The same from a dataset file, which is read as training goes. */
PHYLONN_API phylonn_status phylonn_train_dataset(phylonn_context *ctx, const char *path,
                                                 const phylonn_train_options *options,
                                                 phylonn_estimator **out);

/** The same from the caller's trees, as for phylonn_dataset_import(). */
PHYLONN_API phylonn_status phylonn_train_trees(phylonn_context *ctx, phylonn_reader *reader,
                                               const phylonn_table *truth,
                                               const phylonn_truth_options *columns,
                                               const phylonn_train_options *options,
                                               phylonn_estimator **out);

/** The seed of the run that wrote a checkpoint. */
PHYLONN_API phylonn_status phylonn_checkpoint_seed(phylonn_context *ctx, const char *path,
                                                   uint64_t *seed);

PHYLONN_END_DECLARATIONS
#endif
