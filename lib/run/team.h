/* Threads that live for one call. Nothing outlives it, so a host may fork between calls. */
#ifndef PHYLONN_RUN_TEAM_H
#define PHYLONN_RUN_TEAM_H

#include "core/context.h"

#include <pthread.h>

typedef struct thread_team thread_team;

/* Worker 0 is the calling thread, with the caller's context; the others each have their own. */
typedef phylonn_status (*team_task)(phylonn_context *ctx, void *shared, int64_t worker,
                                    int64_t index);

/* Start the context's number of workers, but no more than `useful`. */
phylonn_status team_start(phylonn_context *ctx, int64_t useful, thread_team **out);
void team_stop(thread_team *team);
int64_t team_size(const thread_team *team);

/* Run `task` for each index below `count`. The first failure stops the rest and is returned. */
phylonn_status team_for(thread_team *team, int64_t count, team_task task, void *shared);

/* Run `task` once on every worker, with the worker as its index. */
phylonn_status team_each(thread_team *team, team_task task, void *shared);

/* Wait briefly for `condition`, and if it is not signalled, ask the caller whether to stop. A task
 * may take minutes, and only the calling thread can ask. `lock` is held before and after. */
phylonn_status wait_and_poll(phylonn_context *ctx, pthread_cond_t *condition,
                             pthread_mutex_t *lock);

#endif
