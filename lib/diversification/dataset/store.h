/* Holds a source's examples, so that any thread can read them in any order. Examples with trees
 * stay on disk, in their dataset file or in a temporary file. Features alone are small, and stay in
 * memory. */
#ifndef PHYLONN_DIVERSIFICATION_DATASET_STORE_H
#define PHYLONN_DIVERSIFICATION_DATASET_STORE_H

#include "diversification/dataset/source.h"
#include "os/file.h"

enum { MAX_STORED_TREES = 40000000 };

/* Where an example starts in the store, and the number of tips that decides its size. */
typedef struct example_place {
    int64_t offset, tips;
} example_place;

/* The stored examples. The store is empty when it is all 0. */
typedef struct example_store {
    example_layout layout;
    example_place *places;
    int64_t count, end;
    uLong checksum; /* A checksum of the trees, which is the same on any processor. */
    char *memory;
    os_file file; /* It is open if the examples are on disk. */
    bool is_copy; /* The examples are copied, and not left in their dataset file. */
} example_store;

/* Stores every example of a source, with at least these `parts`. Release the store even if this
 * fails. */
phylonn_status store_fill(phylonn_context *ctx, example_source *source, unsigned parts,
                          example_store *store);
void store_release(example_store *store);

/* Puts the examples in a random order. */
void store_shuffle(example_store *store, uint64_t seed);

/* Returns the size of the buffer that store_read() needs for this example, which may be 0. */
int64_t store_read_bytes(const example_store *store, int64_t index, bool with_tree);

/* Reads example `index`. The result may point into `buffer`. Unless `with_tree`, it may lack its
 * tree. */
phylonn_status store_read(phylonn_context *ctx, const example_store *store, int64_t index,
                          bool with_tree, void *buffer, example *item);

#endif
