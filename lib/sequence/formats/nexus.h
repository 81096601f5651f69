/* What the commands of a NEXUS file tell the reader of its matrix. */
#ifndef PHYLONN_SEQUENCE_FORMATS_NEXUS_H
#define PHYLONN_SEQUENCE_FORMATS_NEXUS_H

#include "sequence/formats/formats.h"
#include "tree/token.h"

typedef struct nexus_file {
    const char *at;
    const char *counted; /* lines are counted up to here */
    text_place place;    /* of `counted` */
    text_buffer word;    /* the last that was taken, without its quotes */
    int64_t count, sites;
    bool is_interleaved;
    char gap, missing, match; /* in upper case; 0 if they are not declared */
} nexus_file;

/* The line of `at`. */
int64_t nexus_line(nexus_file *file);

/* Take a word, or one of `marks`. The end of the text is an error. */
phylonn_status nexus_take_word(phylonn_context *ctx, nexus_file *file, const char *marks);

/* From just after MATRIX to its semicolon. */
phylonn_status nexus_read_matrix(phylonn_context *ctx, nexus_file *file, alignment_draft *draft);

#endif
