#include "run/pipeline.h"

#include "run/team.h"

/* Jobs differ in cost, so workers need a queue ahead of the oldest unfinished one. */
enum { SLOTS_PER_WORKER = 8 };

typedef struct job_slot {
    lazy_block job;
    bool worked;
    phylonn_status status;
    char message[MESSAGE_SIZE];
} job_slot;

typedef struct pipeline_state {
    const pipeline *stages;
    job_slot *slots;
    int64_t slot_count;
    os_lock lock;
    os_condition job_made, job_worked;
    int64_t produced, claimed, consumed;
    bool closed;
} pipeline_state;

/* Works on the oldest job that nobody has claimed. The lock is held before and after. */
static phylonn_status work_on_next(pipeline_state *state, phylonn_context *ctx, lazy_block *scratch)
{
    const pipeline *stages = state->stages;
    job_slot *slot = &state->slots[state->claimed++ % state->slot_count];
    os_lock_release(&state->lock);
    phylonn_status status =
        lazy_block_open(ctx, scratch, stages->scratch_size, stages->release_scratch);
    if (status == PHYLONN_OK)
        status = stages->work(ctx, stages->shared, slot->job.contents, scratch->contents);
    if (status != PHYLONN_OK) memcpy(slot->message, ctx->message, sizeof slot->message);
    os_lock_acquire(&state->lock);
    slot->status = status;
    slot->worked = true;
    os_condition_signal(&state->job_worked);
    return status;
}

/* Works on jobs until the pipeline closes. Every thread but the calling one runs this loop. */
static void assist(pipeline_state *state, phylonn_context *ctx, lazy_block *scratch)
{
    while (!state->closed) {
        if (state->claimed < state->produced)
            work_on_next(state, ctx, scratch);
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
    phylonn_status status = state->stages->consume(ctx, state->stages->shared, slot->job.contents);
    os_lock_acquire(&state->lock);
    return status;
}

static phylonn_status produce_next(pipeline_state *state, phylonn_context *ctx, bool *made)
{
    const pipeline *stages = state->stages;
    lazy_block *job = &state->slots[state->produced % state->slot_count].job;
    RETURN_IF_FAILED(lazy_block_open(ctx, job, stages->job_size, stages->release_job));
    os_lock_release(&state->lock);
    phylonn_status status = stages->produce(ctx, stages->shared, job->contents, made);
    os_lock_acquire(&state->lock);
    if (status == PHYLONN_OK && *made) {
        state->produced++;
        os_condition_signal(&state->job_made);
    }
    return status;
}

/* The calling thread's loop. It prefers to consume, then to produce, and then to work. Once a job
 * of its own has failed, it only consumes, until the first failure in the stream has its turn. */
static phylonn_status lead(pipeline_state *state, phylonn_context *ctx, lazy_block *scratch)
{
    bool more = true, has_failed = false;
    while (more || state->consumed < state->produced) {
        job_slot *oldest = &state->slots[state->consumed % state->slot_count];
        if (oldest->worked) {
            RETURN_IF_FAILED(consume_oldest(state, ctx, oldest));
        } else if (!has_failed && more && state->produced - state->consumed < state->slot_count) {
            RETURN_IF_FAILED(produce_next(state, ctx, &more));
        } else if (!has_failed && state->claimed < state->produced) {
            phylonn_status status = work_on_next(state, ctx, scratch);
            if (status == PHYLONN_ERR_CANCELLED) return status;
            has_failed = status != PHYLONN_OK;
        } else {
            RETURN_IF_FAILED(wait_and_poll(ctx, &state->job_worked, &state->lock));
        }
    }
    return PHYLONN_OK;
}

/* There is one of these tasks for each worker. No other worker finishes its task before the
 * pipeline closes, so one is always left for the calling thread. */
static phylonn_status take_part(phylonn_context *ctx, void *shared, int64_t worker,
                                UNUSED int64_t index)
{
    pipeline_state *state = shared;
    lazy_block scratch = {0};
    phylonn_status status = PHYLONN_OK;
    os_lock_acquire(&state->lock);
    if (worker == 0 && !state->closed) {
        status = lead(state, ctx, &scratch);
        state->closed = true;
        os_condition_broadcast(&state->job_made);
    } else {
        assist(state, ctx, &scratch);
    }
    os_lock_release(&state->lock);
    lazy_block_release(&scratch);
    return status;
}

phylonn_status pipeline_run(phylonn_context *ctx, const pipeline *stages, int64_t most_jobs)
{
    thread_team *team;
    RETURN_IF_FAILED(team_start(ctx, most_jobs, &team));
    const int64_t workers = team_size(team);
    pipeline_state state = {stages, .slot_count = workers == 1 ? 1 : SLOTS_PER_WORKER * workers};
    state.slots = mem_zeroed(ctx, state.slot_count, sizeof *state.slots);
    os_lock_init(&state.lock);
    os_condition_init(&state.job_made);
    os_condition_init(&state.job_worked);

    const phylonn_status status =
        state.slots ? team_for(team, workers, take_part, &state) : PHYLONN_ERR_MEMORY;

    team_stop(team);
    for (int64_t i = 0; state.slots && i < state.slot_count; i++)
        lazy_block_release(&state.slots[i].job);
    mem_free(state.slots);
    os_condition_destroy(&state.job_worked);
    os_condition_destroy(&state.job_made);
    os_lock_destroy(&state.lock);
    return status;
}
