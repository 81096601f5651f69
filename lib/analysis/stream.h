/* Run an analysis over a reader's trees, in parallel and in constant memory. */
#ifndef PHYLONN_ANALYSIS_STREAM_H
#define PHYLONN_ANALYSIS_STREAM_H

#include "table/table.h"
#include "tree/chronogram.h"

enum { STREAM_BATCH = 16 };

typedef struct stream_entry {
    const char *file;         /* may be NULL */
    int64_t position;         /* 0 for a fault of the file itself */
    const char *name;         /* NULL if the tree has none */
    const phylonn_tree *tree; /* NULL if it could not be read */
    chronogram dated;
} stream_entry;

typedef struct stream_rows {
    phylonn_table *rows, *extra; /* the second is NULL unless it has a sink */
} stream_rows;

typedef struct tree_analysis {
    const char *stage;
    const table_column *columns;
    int64_t column_count;
    struct {
        const table_column *columns;
        int64_t column_count;
        phylonn_table_sink sink;
        void *user;
    } extra; /* an optional second table */
    tree_requirements required;
    bool is_slow;         /* so that each tree is a job of its own */
    int64_t most_workers; /* 0 for no bound */
    const void *shared;
    size_t scratch_size; /* a worker's; it starts zeroed */
    void (*release_scratch)(void *scratch);
    /* Add the rows of up to STREAM_BATCH trees. Runs on any thread. */
    phylonn_status (*analyse)(phylonn_context *ctx, const void *shared, void *scratch,
                              const stream_entry *entries, int64_t count, stream_rows *out);
} tree_analysis;

/* The sink is called at least once, so that it learns the columns. */
phylonn_status stream_trees(phylonn_context *ctx, phylonn_reader *reader,
                            const tree_analysis *analysis, phylonn_table_sink sink, void *user);

/* Add the cells `file` and `tree`, with which every such row starts. */
void stream_begin_row(phylonn_context *ctx, phylonn_table *rows, const stream_entry *entry);

/* The column with which every such row ends. */
#define NAME_COLUMN                                                                                \
    {                                                                                              \
        "name", PHYLONN_TEXT                                                                       \
    }

/* Add the cell of NAME_COLUMN. */
void stream_end_row(phylonn_context *ctx, phylonn_table *rows, const stream_entry *entry);

/* Define phylonn_NAME(), on an array of trees, from phylonn_NAME_stream(). */
#define DEFINE_COLLECTING_CALL(name)                                                               \
    phylonn_status phylonn_##name(phylonn_context *ctx, const phylonn_tree *const *trees,          \
                                  int64_t count, const phylonn_##name##_options *options,          \
                                  phylonn_table **out)                                             \
    {                                                                                              \
        if (out) *out = NULL;                                                                      \
        if (!ctx || !trees || !out) return ctx_null_argument(ctx, __func__);                       \
        phylonn_reader *reader;                                                                    \
        RETURN_IF_FAILED(phylonn_reader_open_trees(ctx, trees, count, &reader));                   \
        table_collector rows = {.ctx = ctx};                                                       \
        phylonn_status status =                                                                    \
            phylonn_##name##_stream(ctx, reader, options, table_collect, &rows);                   \
        phylonn_reader_free(reader);                                                               \
        return table_deliver(ctx, status, rows.all, out);                                          \
    }

#endif
