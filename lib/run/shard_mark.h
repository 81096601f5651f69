/* The mark on each tree or row of a shard's output, such as "shard 2/3 of job 00c0ffee00c0ffee".
 * The last one adds "ends after 40", the number of trees or rows, so that a file that was cut short
 * is noticed. A tree has the mark as a comment, and a table has it in a last column, `shard`. Other
 * programs can therefore still read a shard. */
#ifndef PHYLONN_RUN_SHARD_MARK_H
#define PHYLONN_RUN_SHARD_MARK_H

#include "core/text.h"
#include "run/shard.h"

/* Where a phylonn_format is asked for, this stands for a tree on each line. */
#define FORMAT_NEWICK ((phylonn_format)0)

/* What one mark says. */
typedef struct shard_mark {
    shard part;
    uint64_t job;    /* a hash of the job's description */
    int64_t records; /* on the last mark, the number of trees or rows; on the others, -1 */
} shard_mark;

/* A filter that adds the marks to text as it is written. It starts as all zeros. */
typedef struct shard_marker {
    shard_mark mark;
    int64_t records, columns; /* so far, and in the header */
    text_buffer held;         /* text that may turn out to hold the last record */
    text_buffer marked;       /* what the last call made ready to write */
} shard_marker;

/* Prepares a marker for the shard `part`, such as "2/3", of the job that the text `job`
 * describes. */
phylonn_status shard_marker_begin(phylonn_context *ctx, shard_marker *marker, const char *part,
                                  const char *job);

/* Takes more text, and leaves in `marked` what can be written now. `is_end` says that no more text
 * will come, so nothing is held back. */
phylonn_status shard_marker_add(phylonn_context *ctx, shard_marker *marker, phylonn_format format,
                                const void *bytes, size_t count, bool is_end);
void shard_marker_release(shard_marker *marker);

/* Finds a shard's format from its first line. Returns false if no shard starts like that. */
bool shard_format_of(const char *line, phylonn_format *format);

/* Removes the `shard` column from a shard's first line, in place. */
void shard_unmark_header(char *line, phylonn_format format);

/* Reads the mark of a tree or row and removes it in place, with the comma that parts JSON's rows.
 * Returns false if the line has no mark. */
bool shard_unmark_record(char *line, int64_t *length, phylonn_format format, shard_mark *mark);

#endif
