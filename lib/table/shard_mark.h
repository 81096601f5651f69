/* The mark on each tree or row of a shard's output, such as "shard 2/3 of job 00c0ffee00c0ffee".
 * The last one adds "ends after 40", the number of trees or rows, so that a file that was cut short
 * is noticed. A tree has the mark as a comment, and a table has it in a last column, `shard`. Other
 * programs can therefore still read a shard. */
#ifndef PHYLONN_TABLE_SHARD_MARK_H
#define PHYLONN_TABLE_SHARD_MARK_H

#include "core/text.h"
#include "run/shard.h"

/* Where a phylonn_format is asked for, this stands for a tree on each line. */
#define FORMAT_NEWICK ((phylonn_format)0)

typedef struct shard_mark {
    shard part;
    uint64_t job;
    int64_t records; /* in the whole shard, on its last; otherwise -1 */
} shard_mark;

/* Adds the marks to text as it is written. Start from {0}. */
typedef struct shard_marker {
    shard_mark mark;
    int64_t records, columns; /* so far, and in the header */
    text_buffer held;         /* text that may turn out to hold the last record */
    text_buffer marked;       /* what the last call made ready to write */
} shard_marker;

phylonn_status shard_marker_begin(phylonn_context *ctx, shard_marker *marker, const char *part,
                                  const char *job);

/* Take more text, and leave in `marked` what can be written now. With `is_end`, that is all. */
phylonn_status shard_marker_add(phylonn_context *ctx, shard_marker *marker, phylonn_format format,
                                const void *bytes, size_t count, bool is_end);
void shard_marker_release(shard_marker *marker);

/* From a shard's first line. False if no shard starts like that. */
bool shard_format_of(const char *line, phylonn_format *format);

/* Remove the `shard` column from such a line, in place. */
void shard_unmark_header(char *line, phylonn_format format);

/* Read the mark of a tree or row, and remove it in place, with the comma that parts JSON's rows.
 * False if it has none. */
bool shard_unmark_record(char *line, int64_t *length, phylonn_format format, shard_mark *mark);

#endif
