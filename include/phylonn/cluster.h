/** These calls spread one job over many processes, and resume a job that was stopped.
 *
 * A rank is one of several processes that run a job together and exchange results. A shard is a
 * part of a job that runs alone, and whose output is merged with the others later. A journal is a
 * file of finished work, from which a stopped job goes on. */
#ifndef PHYLONN_CLUSTER_H
#define PHYLONN_CLUSTER_H

#include "base.h"

PHYLONN_BEGIN_DECLARATIONS

/** Says how this process reaches the other ranks, through MPI or anything else. Every rank calls
 * the same one of these functions at the same point, on the calling thread. Each function returns
 * 0, or nonzero to end the library's call. */
typedef struct phylonn_cluster {
    uint64_t size;
    int64_t rank;       /**< The number of this rank, from 0. */
    int64_t ranks;      /**< The number of ranks, up to 65,536. The default is 1. */
    int64_t local_rank; /**< Its number among the ranks on this machine, which picks its GPU. */
    /** Shares a block of bytes from each rank. `blocks` has `bytes[r]` bytes for each rank r, end
     * to end. The function must fill in the blocks of the other ranks. */
    int (*gather)(void *user, void *blocks, const int64_t *bytes);
    /** Replaces each value with its sum over the ranks. */
    int (*sum)(void *user, float *values, int64_t count);
    void *user;
} phylonn_cluster;

/** Writes the defaults. Pass `sizeof *cluster` as `size`. */
PHYLONN_API void phylonn_cluster_init(phylonn_cluster *cluster, size_t size);

/** Shares the work of later calls among the ranks. Every rank must then make the same calls on the
 * same inputs. Rank 0 gets the results, and only it writes files. When a call fails on one rank,
 * the others may be waiting for it, so make their next callback fail.
 * @param cluster Pass NULL to work alone again. The struct is copied. */
PHYLONN_API phylonn_status phylonn_context_set_cluster(phylonn_context *ctx,
                                                       const phylonn_cluster *cluster);

typedef struct phylonn_journal phylonn_journal;

/** Opens a journal. Delete its file once the results are safe.
 * @param job Give any text that tells this job from another, such as its options and inputs.
 * @param resume Pass nonzero to go on from the file if it exists. With 0, an existing file is
 *     refused.
 * @param seed A new journal records this seed, and an existing one sets it. */
PHYLONN_API phylonn_status phylonn_journal_open(phylonn_context *ctx, const char *path,
                                                const char *job, int64_t resume, uint64_t *seed,
                                                phylonn_journal **out);

/** Attaches a journal to a context. Later calls that simulate or analyse streams of trees take
 * finished work from it, and add new work to it. A resumed job must repeat the same calls, but its
 * ranks and threads may differ.
 * @param journal It must stay open until another journal, or NULL, replaces it. */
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

/** Joins the Newick, CSV, TSV or JSON files of a job's shards, and writes what a single run would
 * have written. The files may come in any order. A shard that is missing, repeated, cut short or
 * from another job is refused. */
PHYLONN_API phylonn_status phylonn_merge(phylonn_context *ctx, const char *const *paths,
                                         int64_t count, phylonn_output *output);

PHYLONN_END_DECLARATIONS
#endif
