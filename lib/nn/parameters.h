/* A network's weights: named matrices in one flat array, so that the optimiser sees a vector. */
#ifndef PHYLONN_NN_PARAMETERS_H
#define PHYLONN_NN_PARAMETERS_H

#include "core/context.h"

enum { PARAMETER_NAME_SIZE = 64 };

typedef struct parameter {
    char name[PARAMETER_NAME_SIZE];
    int64_t rows, columns, offset;
    float initial_centre, initial_bound; /* It starts uniform within this of the centre. */
    bool is_statistic;                   /* The forward pass updates it, not the optimiser. */
} parameter;

/* The parameters of a network. Start with all zeros, declare every parameter, and then allocate. */
typedef struct parameter_set {
    parameter *entries;
    int64_t count;
    int64_t size;         /* The length of `values`, with any padding. */
    int64_t trained_size; /* The values that are trained. The statistics follow them. */
    float *values;        /* They lie on the host. */
    int64_t file_bytes;   /* The size of the file that will fill them, or 0. */
} parameter_set;

/* Declares the matrix "<layer>.<part>", and sets `*index` to its place in the set. */
phylonn_status parameters_declare(phylonn_context *ctx, parameter_set *set, const char *layer,
                                  const char *part, int64_t rows, int64_t columns,
                                  float initial_bound, int64_t *index);

/* Allocates the values, as zeros. Fails with PHYLONN_ERR_FORMAT if the file that is to fill them is
 * far too short. */
phylonn_status parameters_allocate(phylonn_context *ctx, parameter_set *set);

/* Draws the initial values. */
void parameters_randomise(parameter_set *set, uint64_t seed);
void parameters_release(parameter_set *set);

/* Returns the values of the parameter with this index. */
static inline float *parameter_values(const parameter_set *set, int64_t index)
{
    return set->values + set->entries[index].offset;
}

#endif
