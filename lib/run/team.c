#include "run/team.h"

#include "core/memory.h"

#include <sched.h>

/* Training's rounds follow within microseconds, sooner than a sleeping thread wakes. */
enum { YIELDS_BEFORE_SLEEP = 2000, WORKER_STACK_BYTES = 2 << 20 };
enum { NANOSECONDS_BETWEEN_POLLS = 50000000 };

/* The addresses that a thread takes: its stack, and the heap that glibc's malloc reserves for it.
 */
enum { WORKER_ADDRESS_BYTES = WORKER_STACK_BYTES + (64 << 20) };

typedef struct team_worker {
    thread_team *team;
    int64_t number;
    pthread_t thread;
    phylonn_context ctx;
} team_worker;

struct thread_team {
    phylonn_context *ctx;
    team_worker *workers; /* entry 0 is unused */
    int64_t size;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    _Atomic int64_t rounds_started, shares_finished, next_index;
    atomic_bool stop;
    /* The current round. A NULL task dismisses the workers. */
    team_task task;
    void *shared;
    int64_t count; /* EACH_WORKER, or the number of indices */
    phylonn_status status;
    const phylonn_context *culprit;
};

enum { EACH_WORKER = -1 };

static void advance(thread_team *team, _Atomic int64_t *counter)
{
    pthread_mutex_lock(&team->lock);
    atomic_fetch_add(counter, 1);
    pthread_cond_broadcast(&team->changed);
    pthread_mutex_unlock(&team->lock);
}

phylonn_status wait_and_poll(phylonn_context *ctx, pthread_cond_t *condition, pthread_mutex_t *lock)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += NANOSECONDS_BETWEEN_POLLS;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    if (pthread_cond_timedwait(condition, lock, &until) == 0) return PHYLONN_OK;
    pthread_mutex_unlock(lock);
    phylonn_status status = ctx_poll(ctx);
    pthread_mutex_lock(lock);
    return status;
}

static bool reaches_soon(_Atomic int64_t *counter, int64_t target)
{
    for (int i = 0; i < YIELDS_BEFORE_SLEEP; i++) {
        if (atomic_load(counter) >= target) return true;
        sched_yield();
    }
    return false;
}

static void await_round(thread_team *team, int64_t round)
{
    if (reaches_soon(&team->rounds_started, round)) return;
    pthread_mutex_lock(&team->lock);
    while (atomic_load(&team->rounds_started) < round)
        pthread_cond_wait(&team->changed, &team->lock);
    pthread_mutex_unlock(&team->lock);
}

/* Called with the lock held. The first failure is the one that is reported. */
static void abandon_round(thread_team *team, const phylonn_context *ctx, phylonn_status status)
{
    if (team->status == PHYLONN_OK) {
        team->status = status;
        team->culprit = ctx;
    }
    atomic_store(&team->stop, true);
}

static void await_workers(thread_team *team)
{
    if (reaches_soon(&team->shares_finished, team->size - 1)) return;
    pthread_mutex_lock(&team->lock);
    while (atomic_load(&team->shares_finished) < team->size - 1) {
        if (team->status != PHYLONN_OK) {
            pthread_cond_wait(&team->changed, &team->lock);
            continue;
        }
        const phylonn_status status = wait_and_poll(team->ctx, &team->changed, &team->lock);
        if (status != PHYLONN_OK) abandon_round(team, team->ctx, status);
    }
    pthread_mutex_unlock(&team->lock);
}

static void do_share(thread_team *team, phylonn_context *ctx, int64_t worker)
{
    phylonn_status status = PHYLONN_OK;
    if (team->count == EACH_WORKER) status = team->task(ctx, team->shared, worker, worker);
    while (status == PHYLONN_OK && !atomic_load(&team->stop)) {
        int64_t index = atomic_fetch_add(&team->next_index, 1);
        if (index >= team->count) break;
        status = team->task(ctx, team->shared, worker, index);
    }
    if (status == PHYLONN_OK) return;
    pthread_mutex_lock(&team->lock);
    abandon_round(team, ctx, status);
    pthread_mutex_unlock(&team->lock);
}

static void *serve(void *argument)
{
    team_worker *worker = argument;
    thread_team *team = worker->team;
    for (int64_t round = 1;; round++) {
        await_round(team, round);
        if (!team->task) return NULL;
        do_share(team, &worker->ctx, worker->number);
        advance(team, &team->shares_finished);
    }
}

/* Under a limit on addresses (`ulimit -v`), the workers leave at least half of them for the data.
 */
static int64_t affordable_threads(void)
{
    const uint64_t limit = mem_address_limit();
    return limit ? 1 + (int64_t)(limit / 2 / WORKER_ADDRESS_BYTES) : MAX_THREADS;
}

phylonn_status team_start(phylonn_context *ctx, int64_t useful, thread_team **out)
{
    int64_t wanted = MAX(1, MIN(ctx->threads, useful));
    if (wanted > 1) wanted = MIN(wanted, affordable_threads());
    thread_team *team = mem_zeroed(ctx, 1, sizeof *team);
    team_worker *workers = mem_zeroed(ctx, wanted, sizeof *workers);
    *out = NULL;
    if (!team || !workers) {
        mem_free(team);
        mem_free(workers);
        return PHYLONN_ERR_MEMORY;
    }
    team->ctx = ctx;
    team->workers = workers;
    pthread_mutex_init(&team->lock, NULL);
    pthread_cond_init(&team->changed, NULL);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    for (team->size = 1; team->size < wanted; team->size++) {
        team_worker *worker = &workers[team->size];
        worker->team = team;
        worker->number = team->size;
        ctx_init_worker(&worker->ctx, ctx, &team->stop);
        /* Fewer threads give the same result, so a refusal is no failure. */
        if (pthread_create(&worker->thread, &attributes, serve, worker) != 0) break;
    }
    pthread_attr_destroy(&attributes);
    *out = team;
    return PHYLONN_OK;
}

void team_stop(thread_team *team)
{
    if (!team) return;
    team->task = NULL;
    advance(team, &team->rounds_started);
    for (int64_t i = 1; i < team->size; i++) pthread_join(team->workers[i].thread, NULL);
    pthread_cond_destroy(&team->changed);
    pthread_mutex_destroy(&team->lock);
    mem_free(team->workers);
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
    await_workers(team);
    if (team->status != PHYLONN_OK) ctx_set_message(team->ctx, "%s", team->culprit->message);
    return team->status;
}

phylonn_status team_each(thread_team *team, team_task task, void *shared)
{
    return team_for(team, EACH_WORKER, task, shared);
}
