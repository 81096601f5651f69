/* A source's examples, to be read in any order and from any thread. Trees stay on disk: in their
 * dataset file, or in a temporary one. Features alone are small, and stay in memory. */
#ifndef PHYLONN_DIVERSIFICATION_DATASET_STORE_H
#define PHYLONN_DIVERSIFICATION_DATASET_STORE_H

#include "diversification/dataset/source.h"
#include "os/file.h"

enum { MAX_STORED_TREES = 40000000 };

typedef struct example_place {
    int64_t offset, tips;
} example_place;

/* Start from {0}. */
typedef struct example_store {
    example_layout layout;
    example_place *places;
    int64_t count, end;
    uLong checksum; /* of what tells one set of trees from another on any processor */
    char *memory;
    os_file file; /* open if the examples are on disk */
} example_store;

/* Take every example, with at least these `parts`. Release the store whatever happens. */
phylonn_status store_fill(phylonn_context *ctx, example_source *source, unsigned parts,
                          example_store *store);
void store_release(example_store *store);

void store_shuffle(example_store *store, uint64_t seed);

/* The size of the buffer that store_read() needs. */
int64_t store_read_bytes(const example_store *store, int64_t index, bool with_tree);

phylonn_status store_read(phylonn_context *ctx, const example_store *store, int64_t index,
                          bool with_tree, void *buffer, example *one);

#endif
