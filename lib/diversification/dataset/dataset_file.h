/* Writes and reads dataset files, from start to end. docs/formats.md describes their format. */
#ifndef PHYLONN_DIVERSIFICATION_DATASET_DATASET_FILE_H
#define PHYLONN_DIVERSIFICATION_DATASET_DATASET_FILE_H

#include "core/input.h"
#include "diversification/dataset/example.h"
#include "diversification/models/model.h"

#include <zlib.h>

#include <jansson.h>

/* What is true of all the trees in a dataset. */
typedef struct dataset_header {
    phylonn_model *model;   /* The source that the header belongs to frees it. */
    prior_definition prior; /* Unless `has_prior`, only its kind of tree is set. */
    bool has_prior;
    const char *prior_name;
    /* The trees were filtered, so the prior does not give their sizes or sampling. */
    bool is_selected;
    unsigned parts; /* The parts that each example has, as a sum of PART_ values. */
} dataset_header;

/* Returns the layout of the dataset's examples. */
static inline example_layout dataset_layout(const dataset_header *header)
{
    return (example_layout){header->parts, header->model->parameter_count};
}

/* Returns the parts that a file stores for each tree. A complete tree has no features. */
unsigned dataset_parts(tree_kind kind, bool has_statistics);

/* Adds the header's entries to `metadata`, which is a JSON object of strings. */
phylonn_status dataset_header_record(phylonn_context *ctx, const dataset_header *header,
                                     json_t *metadata);

/* A file that is being written, with the number of examples and the checksum of its bytes so
 * far. */
typedef struct dataset_writer {
    phylonn_output *output;
    example_layout layout;
    int64_t count;
    uLong checksum;
} dataset_writer;

/* Sets up a writer, and writes the header. */
phylonn_status dataset_writer_begin(phylonn_context *ctx, const dataset_header *header,
                                    phylonn_output *output, dataset_writer *writer);

/* Writes one example, which must have the header's layout. */
phylonn_status dataset_writer_add(phylonn_context *ctx, dataset_writer *writer,
                                  const example *item);

/* Writes the count and the checksum that end the file. */
phylonn_status dataset_writer_end(phylonn_context *ctx, dataset_writer *writer);

/* A file that is being read. It must be all 0 before it is opened. */
typedef struct dataset_reader {
    input_file input;
    int64_t size; /* The file's size in bytes, or 0 if it is not a regular file. */
    example_layout layout;
    text_buffer buffer;
    int64_t used;   /* The bytes of the buffer that have been consumed. */
    int64_t offset; /* The place of the next byte in the decompressed file. */
    int64_t count;
    uLong checksum;
} dataset_reader;

/* Opens a file and reads its header. Close the reader and free the header's model, even if this
 * fails. */
phylonn_status dataset_reader_open(phylonn_context *ctx, const char *path, dataset_reader *reader,
                                   dataset_header *header);
void dataset_reader_close(dataset_reader *reader);

/* Reads the next example, which lasts until the next call, or sets `*ended`. The checksum comes
 * last, so the file is known to be undamaged only once it has ended. */
phylonn_status dataset_reader_next(phylonn_context *ctx, dataset_reader *reader, example *item,
                                   bool *ended);

#endif
