/** This header declares the status codes and the handles, which are pointers to the library's
 * objects.
 *
 * A call that can fail returns a phylonn_status, and leaves a message in its context. The caller
 * frees each handle, in any order. A context serves one thread at a time. Options are either NULL,
 * for the defaults, or a struct that its `_init` function has filled. docs/c-api.md gives these
 * rules in full. */
#ifndef PHYLONN_BASE_H
#define PHYLONN_BASE_H

#include <stddef.h>
#include <stdint.h>

#define PHYLONN_API __attribute__((visibility("default")))

#ifdef __cplusplus
#define PHYLONN_BEGIN_DECLARATIONS extern "C" {
#define PHYLONN_END_DECLARATIONS }
#else
#define PHYLONN_BEGIN_DECLARATIONS
#define PHYLONN_END_DECLARATIONS
#endif

PHYLONN_BEGIN_DECLARATIONS

/** Says whether a call succeeded, and if not, what kind of failure it met. */
typedef enum phylonn_status {
    PHYLONN_OK = 0,
    PHYLONN_ERR_ARGUMENT = 1,  /**< An argument or option is wrong. */
    PHYLONN_ERR_MEMORY = 2,    /**< An allocation failed. */
    PHYLONN_ERR_IO = 3,        /**< A file could not be read or written. */
    PHYLONN_ERR_FORMAT = 4,    /**< The input is malformed or damaged. */
    PHYLONN_ERR_LIMIT = 5,     /**< A documented limit of size or work was passed. */
    PHYLONN_ERR_CANCELLED = 6, /**< A callback asked to stop. */
    PHYLONN_ERR_DEVICE = 7,    /**< The device is unavailable, or failed. */
    PHYLONN_ERR_NUMERIC = 8    /**< A computation diverged. */
} phylonn_status;

/** These are the handles. Their contents are private, so use them through their functions. */
typedef struct phylonn_alignment phylonn_alignment;
typedef struct phylonn_context phylonn_context;
typedef struct phylonn_dataset phylonn_dataset;
typedef struct phylonn_estimator phylonn_estimator;
typedef struct phylonn_model phylonn_model;
typedef struct phylonn_output phylonn_output;
typedef struct phylonn_reader phylonn_reader;
typedef struct phylonn_sequence_network phylonn_sequence_network;
typedef struct phylonn_table phylonn_table;
typedef struct phylonn_tree phylonn_tree;

/** Returns the library's version, as "major.minor.patch". */
PHYLONN_API const char *phylonn_version(void);

PHYLONN_END_DECLARATIONS
#endif
