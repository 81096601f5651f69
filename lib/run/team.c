#include "run/team.h"

#include "core/memory.h"
#include "os/system.h"

/* Training's rounds follow within microseconds, sooner than a sleeping thread wakes. */
enum { YIELDS_BEFORE_SLEEP = 2000 };
enum { MILLISECONDS_BETWEEN_POLLS = 50 };

typedef struct team_worker {
    thread_team *team;
    int64_t number;
    os_thread thread;
    phylonn_context ctx;
} team_worker;

struct thread_team {
    phylonn_context *ctx;
    int64_t size;
    os_lock lock;
    os_condition changed;
    _Atomic int64_t rounds_started, shares_finished, next_index;
    atomic_bool stop;
    /* The current round. A NULL task dismisses the workers. */
    team_task task;
    void *shared;
    int64_t count;
    phylonn_status status;
    const phylonn_context *failed_context;
    team_worker workers[]; /* Entry 0 is unused. */
};

static void advance(thread_team *team, _Atomic int64_t *counter)
{
    os_lock_acquire(&team->lock);
    atomic_fetch_add(counter, 1);
    os_condition_broadcast(&team->changed);
    os_lock_release(&team->lock);
}

phylonn_status wait_and_poll(phylonn_context *ctx, os_condition *condition, os_lock *lock)
{
    if (os_condition_wait_for(condition, lock, MILLISECONDS_BETWEEN_POLLS)) return PHYLONN_OK;
    os_lock_release(lock);
    phylonn_status status = ctx_poll(ctx);
    os_lock_acquire(lock);
    return status;
}

/* Stops the round, and records its first failure. The lock must be held. */
static void abandon_round(thread_team *team, const phylonn_context *ctx, phylonn_status status)
{
    if (team->status == PHYLONN_OK) {
        team->status = status;
        team->failed_context = ctx;
    }
    atomic_store(&team->stop, true);
}

/* Waits until a counter reaches `target`. The calling thread `polls` meanwhile, so that the user
 * can still cancel the round. */
static void await(thread_team *team, _Atomic int64_t *counter, int64_t target, bool polls)
{
    for (int i = 0; i < YIELDS_BEFORE_SLEEP; i++) {
        if (atomic_load(counter) >= target) return;
        os_thread_yield();
    }
    os_lock_acquire(&team->lock);
    while (atomic_load(counter) < target) {
        if (!polls || team->status != PHYLONN_OK) {
            os_condition_wait(&team->changed, &team->lock);
            continue;
        }
        const phylonn_status status = wait_and_poll(team->ctx, &team->changed, &team->lock);
        if (status != PHYLONN_OK) abandon_round(team, team->ctx, status);
    }
    os_lock_release(&team->lock);
}

static void do_share(thread_team *team, phylonn_context *ctx, int64_t worker)
{
    phylonn_status status = PHYLONN_OK;
    while (status == PHYLONN_OK && !atomic_load(&team->stop)) {
        int64_t index = atomic_fetch_add(&team->next_index, 1);
        if (index >= team->count) break;
        status = team->task(ctx, team->shared, worker, index);
    }
    if (status == PHYLONN_OK) return;
    os_lock_acquire(&team->lock);
    abandon_round(team, ctx, status);
    os_lock_release(&team->lock);
}

static void *serve(void *argument)
{
    team_worker *worker = argument;
    thread_team *team = worker->team;
    for (int64_t round = 1;; round++) {
        await(team, &team->rounds_started, round, false);
        if (!team->task) return NULL;
        do_share(team, &worker->ctx, worker->number);
        advance(team, &team->shares_finished);
    }
}

/* Under a limit on addresses (`ulimit -v`), the workers leave at least half of them for the data.
 */
static int64_t affordable_threads(void)
{
    const uint64_t limit = os_address_limit();
    return limit ? 1 + (int64_t)(limit / 2 / OS_THREAD_ADDRESS_BYTES) : MAX_THREADS;
}

static phylonn_status start_workers(phylonn_context *ctx, int64_t wanted, thread_team **out)
{
    wanted = wanted > 1 ? MIN(wanted, affordable_threads()) : 1;
    thread_team *team = *out =
        mem_zeroed(ctx, 1, sizeof *team + (size_t)wanted * sizeof *team->workers);
    if (!team) return PHYLONN_ERR_MEMORY;
    team->ctx = ctx;
    os_lock_init(&team->lock);
    os_condition_init(&team->changed);
    for (team->size = 1; team->size < wanted; team->size++) {
        team_worker *worker = &team->workers[team->size];
        worker->team = team;
        worker->number = team->size;
        ctx_init_worker(&worker->ctx, ctx, &team->stop);
        /* Fewer threads give the same result, so a refusal is no failure. */
        if (!os_thread_start(&worker->thread, serve, worker)) break;
    }
    return PHYLONN_OK;
}

phylonn_status team_start(phylonn_context *ctx, int64_t useful, thread_team **out)
{
    return start_workers(ctx, MIN(ctx->threads, useful), out);
}

phylonn_status team_start_shared(phylonn_context *ctx, thread_share *share, int64_t useful,
                                 thread_team **out)
{
    const int64_t jobs = atomic_load(&share->jobs);
    return start_workers(ctx, MIN(share->threads / MAX(jobs, 1), useful), out);
}

void team_stop(thread_team *team)
{
    if (!team) return;
    team->task = NULL;
    advance(team, &team->rounds_started);
    for (int64_t i = 1; i < team->size; i++) os_thread_join(&team->workers[i].thread);
    os_condition_destroy(&team->changed);
    os_lock_destroy(&team->lock);
    mem_free(team);
}

int64_t team_size(const thread_team *team)
{
    return team->size;
}

phylonn_status team_for(thread_team *team, int64_t count, team_task task, void *shared)
{
    team->task = task;
    team->shared = shared;
    team->count = count;
    team->status = PHYLONN_OK;
    atomic_store(&team->next_index, 0);
    atomic_store(&team->shares_finished, 0);
    atomic_store(&team->stop, false);
    advance(team, &team->rounds_started);
    do_share(team, team->ctx, 0);
    await(team, &team->shares_finished, team->size - 1, true);
    if (team->status != PHYLONN_OK) ctx_set_message(team->ctx, "%s", team->failed_context->message);
    return team->status;
}
