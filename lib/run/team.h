/* A team of threads that lives for one call. No thread outlives the call, so a host program may
 * fork between calls. */
#ifndef PHYLONN_RUN_TEAM_H
#define PHYLONN_RUN_TEAM_H

#include "core/context.h"
#include "os/thread.h"

typedef struct thread_team thread_team;

/* Does the piece of work numbered `index`. Worker 0 is the calling thread, with the caller's
 * context. Each other worker has a context of its own. */
typedef phylonn_status (*team_task)(phylonn_context *ctx, void *shared, int64_t worker,
                                    int64_t index);

/* Starts as many workers as the context allows, but no more than `useful`. */
phylonn_status team_start(phylonn_context *ctx, int64_t useful, thread_team **out);

/* The threads that the jobs of a pipeline divide among them, for teams of their own. A job counts
 * itself in `jobs` while it runs. So a large input that is alone, or is the last, gets them all. */
typedef struct thread_share {
    int64_t threads;
    _Atomic int64_t jobs;
} thread_share;

/* Starts a team of one job's part of those threads, on any thread. */
phylonn_status team_start_shared(phylonn_context *ctx, thread_share *share, int64_t useful,
                                 thread_team **out);

/* Ends the threads and frees the team, which may be NULL. */
void team_stop(thread_team *team);

/* Returns the number of workers, which includes the calling thread. */
int64_t team_size(const thread_team *team);

/* Runs `task` for each index below `count`. The first failure stops the rest, and is returned. */
phylonn_status team_for(thread_team *team, int64_t count, team_task task, void *shared);

/* Waits briefly for `condition`, and calls ctx_poll() if it is not signalled. A task may take
 * minutes, and only the calling thread can ask whether to stop. `lock` is held before and after. */
phylonn_status wait_and_poll(phylonn_context *ctx, os_condition *condition, os_lock *lock);

#endif
