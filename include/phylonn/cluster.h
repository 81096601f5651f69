/** One job on many processes: ranks that share it out, a journal to resume from, and shards. */
#ifndef PHYLONN_CLUSTER_H
#define PHYLONN_CLUSTER_H

#include "base.h"

PHYLONN_BEGIN_DECLARATIONS

/** How this process reaches the others, through MPI or anything else. Every rank calls the same
 * function at the same point, on the calling thread. Each returns 0, or nonzero to end the call. */
typedef struct phylonn_cluster {
    uint64_t size;
    int64_t rank;       /**< From 0. */
    int64_t ranks;      /**< Up to 65,536. 1. */
    int64_t local_rank; /**< Among those on this machine. It picks the GPU. */
    /** `blocks` holds `bytes[r]` for each rank r, end to end. Fill in those of the other ranks. */
    int (*gather)(void *user, void *blocks, const int64_t *bytes);
    /** Replace each value with its sum over the ranks. */
    int (*sum)(void *user, float *values, int64_t count);
    void *user;
} phylonn_cluster;

/** Writes the defaults; pass `sizeof *cluster`. */
PHYLONN_API void phylonn_cluster_init(phylonn_cluster *cluster, size_t size);

/** Shares out the work of later calls. Every rank must then make the same calls on the same inputs.
 * Rank 0 gets the results, and only it writes files. When a call fails on one rank, the others may
 * be waiting for it, so make their next callback fail.
 * @param cluster NULL to work alone again. Copied. */
PHYLONN_API phylonn_status phylonn_context_set_cluster(phylonn_context *ctx,
                                                       const phylonn_cluster *cluster);

typedef struct phylonn_journal phylonn_journal;

/** Opens a file of finished work. Delete it once the results are safe.
 * @param job    Any text that tells this job from another, such as its options and inputs.
 * @param resume Nonzero to go on from the file if it exists. Otherwise an existing one is refused.
 * @param seed   Recorded in a new journal, and read from an old one. */
PHYLONN_API phylonn_status phylonn_journal_open(phylonn_context *ctx, const char *path,
                                                const char *job, int64_t resume, uint64_t *seed,
                                                phylonn_journal **out);

/** Makes later calls that simulate or analyse streams of trees take what they can from `journal`,
 * and add the rest to it. A resumed job must repeat the same calls; its ranks and threads may
 * differ.
 * @param journal Borrowed until it is replaced, by NULL for none. */
PHYLONN_API void phylonn_context_set_journal(phylonn_context *ctx, phylonn_journal *journal);

/** Closes a journal. Its file stays, unless it holds no work. */
PHYLONN_API void phylonn_journal_free(phylonn_journal *journal);

/** Marks each tree or row that `output` will get as part of one shard, for phylonn_merge(). A tree
 * gets a comment, and a table gets a last column, `shard`. Call it before anything is written.
 * @param part "I/N", as in the option `shard` of the call that makes the results.
 * @param job  Any text that is the same for all the shards of this job, and differs for any other,
 *             such as its options, seed and inputs. */
PHYLONN_API phylonn_status phylonn_output_set_shard(phylonn_context *ctx, phylonn_output *output,
                                                    const char *part, const char *job);

/** Joins the marked Newick, CSV, TSV or JSON files of a job's shards into the bytes of a single
 * run. They may come in any order. A shard that is missing, repeated, cut short or from another job
 * is refused. */
PHYLONN_API phylonn_status phylonn_merge(phylonn_context *ctx, const char *const *paths,
                                         int64_t count, phylonn_output *output);

PHYLONN_END_DECLARATIONS
#endif
