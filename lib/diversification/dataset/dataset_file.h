/* A dataset file, written and read from start to end. docs/formats.md describes it. */
#ifndef PHYLONN_DIVERSIFICATION_DATASET_DATASET_FILE_H
#define PHYLONN_DIVERSIFICATION_DATASET_DATASET_FILE_H

#include "core/input.h"
#include "diversification/dataset/example.h"
#include "diversification/models/model.h"

#include <zlib.h>

#include <jansson.h>

typedef struct dataset_header {
    phylonn_model *model;   /* The source that the header belongs to frees it. */
    prior_definition prior; /* without `has_prior`, only its kind of tree is set */
    bool has_prior;
    const char *prior_name;
    bool is_selected; /* the prior does not say which sizes and sampling it holds */
    unsigned parts;
} dataset_header;

static inline example_layout dataset_layout(const dataset_header *header)
{
    return (example_layout){header->parts, header->model->parameter_count};
}

/* The parts that a file caches. A complete tree has no features. */
unsigned dataset_parts(tree_kind kind, bool has_statistics);

/* Add to an object of strings. */
phylonn_status dataset_header_record(phylonn_context *ctx, const dataset_header *header,
                                     json_t *metadata);

typedef struct dataset_writer {
    phylonn_output *output;
    example_layout layout;
    int64_t count;
    uLong checksum;
} dataset_writer;

phylonn_status dataset_writer_begin(phylonn_context *ctx, const dataset_header *header,
                                    phylonn_output *output, dataset_writer *writer);
phylonn_status dataset_writer_add(phylonn_context *ctx, dataset_writer *writer, const example *one);
phylonn_status dataset_writer_end(phylonn_context *ctx, dataset_writer *writer);

/* Start from {0}. */
typedef struct dataset_reader {
    input_file input;
    int64_t size; /* 0 unless it is a regular file */
    example_layout layout;
    text_buffer buffer;
    int64_t used;   /* of the buffer */
    int64_t offset; /* of the next byte, in the file once it is decompressed */
    int64_t count;
    uLong checksum;
} dataset_reader;

/* Close the reader whatever this returns. */
phylonn_status dataset_reader_open(phylonn_context *ctx, const char *path, dataset_reader *reader,
                                   dataset_header *header);
void dataset_reader_close(dataset_reader *reader);

/* The example lasts until the next call. Only once it has `ended` is the file known to be whole. */
phylonn_status dataset_reader_next(phylonn_context *ctx, dataset_reader *reader, example *one,
                                   bool *ended);

#endif
