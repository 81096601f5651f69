/* The tensors of a weight file or a checkpoint. One list serves for both writing and reading, so
 * the two cannot disagree. */
#ifndef PHYLONN_NN_TENSOR_LIST_H
#define PHYLONN_NN_TENSOR_LIST_H

#include "nn/parameters.h"
#include "nn/safetensors.h"

/* A list starts with only `ctx` set. Its errors are sticky: writing or reading reports them. */
typedef struct tensor_list {
    phylonn_context *ctx;
    stored_tensor *tensors;
    int64_t count;
    text_buffer names; /* one after another, each ended by a NUL; it also records any failure */
} tensor_list;

/* Adds a matrix. The name is copied, and `data` is borrowed. */
void tensor_list_add(tensor_list *list, const char *name, element_type type, int64_t rows,
                     int64_t columns, const void *data);

/* Adds each parameter of a set, with `prefix` before its name. `values` is laid out as the set's
 * own values are. */
void tensor_list_add_parameters(tensor_list *list, const char *prefix, const parameter_set *set,
                                const float *values);

/* Writes the tensors and `metadata` as a file. */
phylonn_status tensor_list_write(tensor_list *list, json_t *metadata, phylonn_output *output);

/* Fills every tensor from the file. */
phylonn_status tensor_list_read(tensor_list *list, const safetensors_file *file);

void tensor_list_release(tensor_list *list);

#endif
