/* A cluster whose ranks are threads. */
#ifndef PHYLONN_TESTS_THREAD_RANKS_H
#define PHYLONN_TESTS_THREAD_RANKS_H

#include "support/support.h"

#include <pthread.h>

enum { MOST_RANKS = 5 };

typedef struct thread_rank thread_rank;
typedef phylonn_status (*rank_job)(phylonn_context *own, thread_rank *self);

typedef struct thread_cluster {
    pthread_barrier_t barrier;
    int64_t ranks;
    rank_job job;
    void *blocks[MOST_RANKS]; /* NULL for a rank that has left */
} thread_cluster;

struct thread_rank {
    thread_cluster *all;
    int64_t rank;
    phylonn_context *own;
    phylonn_status status;
    bool was_left;
    text_buffer written;
    phylonn_table *table;
    char message[MESSAGE_SIZE];
};

/* Waits for all ranks, and returns how many ranks have left. Until the next barrier, the others'
 * blocks may be read. */
static inline int64_t ranks_meet(thread_rank *self, void *block)
{
    int64_t gone = 0;
    self->all->blocks[self->rank] = block;
    pthread_barrier_wait(&self->all->barrier);
    for (int64_t r = 0; r < self->all->ranks; r++) gone += !self->all->blocks[r];
    return gone;
}

static inline int ranks_gather(void *user, void *blocks, const int64_t *bytes)
{
    thread_rank *self = user;
    self->was_left = ranks_meet(self, blocks) > 0;
    for (int64_t r = 0, at = 0; !self->was_left && r < self->all->ranks; at += bytes[r++])
        if (r != self->rank)
            memcpy((char *)blocks + at, (char *)self->all->blocks[r] + at, (size_t)bytes[r]);
    pthread_barrier_wait(&self->all->barrier);
    return self->was_left;
}

static inline int ranks_sum(void *user, float *values, int64_t count)
{
    thread_rank *self = user;
    self->was_left = ranks_meet(self, values) > 0;
    for (int64_t i = 0; !self->was_left && self->rank == 0 && i < count; i++) {
        for (int64_t r = 1; r < self->all->ranks; r++)
            values[i] += ((float *)self->all->blocks[r])[i];
        for (int64_t r = 1; r < self->all->ranks; r++)
            ((float *)self->all->blocks[r])[i] = values[i];
    }
    pthread_barrier_wait(&self->all->barrier);
    return self->was_left;
}

static inline void *ranks_serve(void *argument)
{
    thread_rank *self = argument;
    self->status = self->all->job(self->own, self);
    for (int64_t gone = 0; gone < self->all->ranks; pthread_barrier_wait(&self->all->barrier))
        gone = ranks_meet(self, NULL);
    return NULL;
}

/* Runs a job on so many ranks, and returns them. What they wrote, and their tables, last until the
 * end of the test. */
static inline thread_rank *run_on_ranks(int64_t count, rank_job job)
{
    thread_cluster *all = test_memory(1, sizeof *all);
    thread_rank *ranks = test_memory(count, sizeof *ranks);
    pthread_t threads[MOST_RANKS];
    *all = (thread_cluster){.ranks = count, .job = job};
    pthread_barrier_init(&all->barrier, NULL, (unsigned)count);
    for (int64_t r = 0; r < count; r++) {
        ranks[r] = (thread_rank){.all = all, .rank = r};
        const phylonn_cluster cluster = {sizeof cluster, r,         count,    r,
                                         ranks_gather,   ranks_sum, &ranks[r]};
        assert_ok(phylonn_context_create(NULL, &ranks[r].own));
        assert_ok(phylonn_context_set_threads(ranks[r].own, 1 + r % 2));
        assert_ok(phylonn_context_set_cluster(ranks[r].own, &cluster));
    }
    for (int64_t r = 0; r < count; r++)
        assert_int_equal(pthread_create(&threads[r], NULL, ranks_serve, &ranks[r]), 0);
    for (thread_rank *rank = ranks; rank < ranks + count; rank++) {
        pthread_join(threads[rank->rank], NULL);
        memcpy(rank->message, rank->own->message, sizeof rank->message);
        phylonn_context_free(rank->own);
        text_buffer written = rank->written;
        rank->written.data = format_text("%s", text_string(&written));
        text_release(&written);
        if (rank->table) keep_table(rank->table);
    }
    pthread_barrier_destroy(&all->barrier);
    return ranks;
}

#endif
