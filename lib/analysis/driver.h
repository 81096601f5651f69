/* The driver, which leads every analysis from a reader's trees to rows. It forms the groups of
 * trees, shares their members among threads and ranks, keeps the journal, and passes on the rows in
 * order. Its memory does not grow with the number of trees. */
#ifndef PHYLONN_ANALYSIS_DRIVER_H
#define PHYLONN_ANALYSIS_DRIVER_H

#include "analysis/tree_group.h"

/* The most members in a batch, which is what one thread takes at a time. */
enum { BATCH_SIZE = 16 };

/* The tables that an analysis can fill. Few have more than the main one. */
enum { MAIN_TABLE, EXTRA_TABLE, TABLE_COUNT = 5 };

/* A table's columns, and the receiver of its rows. A table without a sink is not made. */
typedef struct table_destination {
    const table_column *columns;
    int64_t column_count;
    phylonn_table_sink sink;
    void *user;
} table_destination;

/* What an analysis adds to for one member. The driver checks the tables and the note for failure.
 */
typedef struct member_output {
    phylonn_table *tables[TABLE_COUNT];
    text_buffer note; /* Room to put a note together. It is empty at the start of each call. */
    void *result;     /* What `work` hands to `gather`. */
} member_output;

/* The description of an analysis. It leaves NULL the functions that it does not need. The scratch
 * and the results start as zeros, and are used again without being cleared. */
typedef struct tree_analysis {
    const char *stage; /* Its name in reports of progress. */
    group_rules rules;
    table_destination tables[TABLE_COUNT];
    const void *plan;     /* What the functions below may read, on any thread. */
    void *state;          /* What only `gather` gets, and may change. */
    bool is_slow;         /* Each tree takes so long that a batch should hold only one. */
    int64_t most_threads; /* 0 for no limit. */

    /* Does what is faster for a whole batch, such as running a network, before `work` is called on
     * each of its members. */
    phylonn_status (*begin_batch)(phylonn_context *ctx, const void *plan, void *scratch,
                                  const tree_group_member *members, int64_t count);
    /* Analyses one member, on any thread of any rank. Each thread has its own scratch. */
    phylonn_status (*work)(phylonn_context *ctx, const void *plan, void *scratch,
                           const tree_group_member *member, member_output *out);
    size_t scratch_size;
    void (*release_scratch)(void *scratch);

    /* Takes the members' results in order, on the calling thread of every rank. It may read the
     * member's group and index, but not its own clade. If there is no `work`, it gets one group at
     * a time, and may itself use the threads, the ranks and the journal. */
    phylonn_status (*gather)(phylonn_context *ctx, void *state, const tree_group_member *member,
                             member_output *out);
    /* Packs or unpacks all that `gather` reads of a result, for another rank or the journal.
     * It may be NULL under POOL_NEVER, if `gather` only adds rows to the main table. A tree's
     * members are then all done and gathered by one rank, and only the rows are passed on. */
    void (*serialize_result)(serializer *bytes, const void *plan, void *result);
    size_t result_size;
    void (*release_result)(const void *plan, void *result);
} tree_analysis;

/* Runs an analysis on all of a reader's trees. Each sink is called at least once, so that it learns
 * the columns. Groups can have several members only if the analysis has a `gather`. */
phylonn_status analyse_trees(phylonn_context *ctx, phylonn_reader *reader,
                             const tree_analysis *analysis);

/* Defines phylonn_NAME(), which takes an array of trees, from phylonn_NAME_stream(). */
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
