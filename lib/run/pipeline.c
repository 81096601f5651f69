#include "run/pipeline.h"

#include "run/team.h"

#include <string.h>

/* Jobs differ in cost, so workers need a queue ahead of the oldest unfinished one. */
enum { SLOTS_PER_WORKER = 8 };

typedef struct job_slot {
    void *job;
    bool worked;
    phylonn_status status;
    char message[MESSAGE_SIZE];
} job_slot;

typedef struct pipeline_state {
    const pipeline *stages;
    thread_team *team;
    job_slot *slots;
    int64_t slot_count;
    void **scratch; /* one for each worker */
    os_lock lock;
    os_condition job_made, job_worked;
    int64_t produced, claimed, consumed;
    bool closed;
} pipeline_state;

/* Called with the lock held, and returns with it held. */
static phylonn_status work_on_next(pipeline_state *state, phylonn_context *ctx, int64_t worker)
{
    job_slot *slot = &state->slots[state->claimed++ % state->slot_count];
    os_lock_release(&state->lock);
    phylonn_status status =
        state->stages->work(ctx, state->stages->shared, slot->job, state->scratch[worker]);
    if (status != PHYLONN_OK) memcpy(slot->message, ctx->message, sizeof slot->message);
    os_lock_acquire(&state->lock);
    slot->status = status;
    slot->worked = true;
    os_condition_signal(&state->job_worked);
    return status;
}

/* The other threads' loop. */
static void assist(pipeline_state *state, phylonn_context *ctx, int64_t worker)
{
    while (!state->closed) {
        if (state->claimed < state->produced)
            work_on_next(state, ctx, worker);
        else
            os_condition_wait(&state->job_made, &state->lock);
    }
}

static phylonn_status consume_oldest(pipeline_state *state, phylonn_context *ctx, job_slot *slot)
{
    slot->worked = false;
    state->consumed++;
    if (slot->status != PHYLONN_OK) return ctx_fail(ctx, slot->status, "%s", slot->message);
    os_lock_release(&state->lock);
    phylonn_status status = state->stages->consume(ctx, state->stages->shared, slot->job);
    os_lock_acquire(&state->lock);
    return status;
}

static phylonn_status produce_next(pipeline_state *state, phylonn_context *ctx, bool *made)
{
    job_slot *slot = &state->slots[state->produced % state->slot_count];
    os_lock_release(&state->lock);
    phylonn_status status = state->stages->produce(ctx, state->stages->shared, slot->job, made);
    os_lock_acquire(&state->lock);
    if (status == PHYLONN_OK && *made) {
        state->produced++;
        os_condition_signal(&state->job_made);
    }
    return status;
}

/* The calling thread's loop. It prefers to consume, then to produce, and then to work. Once a job
 * of its own has failed, it only consumes, until the first failure in the stream has its turn. */
static phylonn_status lead(pipeline_state *state, phylonn_context *ctx)
{
    bool more = true, has_failed = false;
    while (more || state->consumed < state->produced) {
        job_slot *oldest = &state->slots[state->consumed % state->slot_count];
        if (oldest->worked) {
            RETURN_IF_FAILED(consume_oldest(state, ctx, oldest));
        } else if (!has_failed && more && state->produced - state->consumed < state->slot_count) {
            RETURN_IF_FAILED(produce_next(state, ctx, &more));
        } else if (!has_failed && state->claimed < state->produced) {
            phylonn_status status = work_on_next(state, ctx, 0);
            if (status == PHYLONN_ERR_CANCELLED) return status;
            has_failed = status != PHYLONN_OK;
        } else {
            RETURN_IF_FAILED(wait_and_poll(ctx, &state->job_worked, &state->lock));
        }
    }
    return PHYLONN_OK;
}

static phylonn_status take_part(phylonn_context *ctx, void *shared, int64_t worker, int64_t index)
{
    (void)index;
    pipeline_state *state = shared;
    phylonn_status status = PHYLONN_OK;
    os_lock_acquire(&state->lock);
    if (worker == 0) {
        status = lead(state, ctx);
        state->closed = true;
        os_condition_broadcast(&state->job_made);
    } else {
        assist(state, ctx, worker);
    }
    os_lock_release(&state->lock);
    return status;
}

static phylonn_status allocate(pipeline_state *state, phylonn_context *ctx, int64_t workers)
{
    state->slots = mem_zeroed(ctx, state->slot_count, sizeof *state->slots);
    state->scratch = mem_zeroed(ctx, workers, sizeof *state->scratch);
    if (!state->slots || !state->scratch) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < state->slot_count; i++) {
        state->slots[i].job = mem_zeroed(ctx, 1, state->stages->job_size);
        if (!state->slots[i].job) return PHYLONN_ERR_MEMORY;
    }
    for (int64_t i = 0; i < workers; i++) {
        state->scratch[i] = mem_zeroed(ctx, 1, state->stages->scratch_size);
        if (!state->scratch[i]) return PHYLONN_ERR_MEMORY;
    }
    return PHYLONN_OK;
}

phylonn_status pipeline_run(phylonn_context *ctx, const pipeline *stages, int64_t most_jobs)
{
    pipeline_state state = {.stages = stages};
    RETURN_IF_FAILED(team_start(ctx, most_jobs, &state.team));
    int64_t workers = team_size(state.team);
    state.slot_count = workers == 1 ? 1 : SLOTS_PER_WORKER * workers;
    os_lock_init(&state.lock);
    os_condition_init(&state.job_made);
    os_condition_init(&state.job_worked);

    phylonn_status status = allocate(&state, ctx, workers);
    if (status == PHYLONN_OK) status = team_each(state.team, take_part, &state);

    team_stop(state.team);
    for (int64_t i = 0; state.slots && i < state.slot_count; i++)
        lazy_block_release(&(lazy_block){state.slots[i].job, stages->release_job});
    for (int64_t i = 0; state.scratch && i < workers; i++)
        lazy_block_release(&(lazy_block){state.scratch[i], stages->release_scratch});
    mem_free(state.slots);
    mem_free(state.scratch);
    os_condition_destroy(&state.job_worked);
    os_condition_destroy(&state.job_made);
    os_lock_destroy(&state.lock);
    return status;
}
