#include "study/replicates.h"

#include "core/memory.h"
#include "core/team.h"

typedef struct replicator {
    simulation run;
    phylonn_tree tree;
    chronogram dated;
    analyst worker;
} replicator;

typedef struct replication_state {
    const replication *job;
    replicator *workers;
} replication_state;

static phylonn_status simulate_one(phylonn_context *ctx, const replication *job, int64_t index,
                                   replicator *own, replicate *r)
{
    tree_sampler sampler = job->sampler;
    sampler.wants_tree = true;
    double unit[MAX_PARAMETERS];
    *r = (replicate){index, {NULL, &own->dated, PHYLONN_MISSING_INTEGER}, own->run.parameters};
    RETURN_IF_FAILED(sampler_draw(ctx, &sampler, job->first + index, &own->run, unit));
    RETURN_IF_FAILED(genealogy_to_tree(ctx, &own->run.joins, job->age, &own->tree));
    own->dated.keeps_extinct = sampler.prior.tree == TREE_COMPLETE;
    RETURN_IF_FAILED(chronogram_fill(ctx, &own->tree, 0, MIN_TIPS_FOR_RATES, &own->dated));
    if (own->dated.verdict != TREE_UNUSABLE)
        r->one = (clade){&own->tree, &own->dated, MAX(own->run.species, own->dated.living)};
    return PHYLONN_OK;
}

static phylonn_status replicate_one(phylonn_context *ctx, void *shared, int64_t worker,
                                    int64_t index)
{
    const replication_state *state = shared;
    replicator *own = &state->workers[worker];
    replicate r;
    RETURN_IF_FAILED(ctx_report(ctx, index));
    phylonn_status status = simulate_one(ctx, state->job, index, own, &r);
    if (status != PHYLONN_OK && status != PHYLONN_ERR_LIMIT) return status;
    return state->job->visit(ctx, state->job->shared, &own->worker, &r);
}

phylonn_status replicate_trees(phylonn_context *ctx, const replication *job)
{
    thread_team *team;
    ctx_begin_stage(ctx, job->stage, job->count);
    RETURN_IF_FAILED(team_start(ctx, sampler_jobs_at_once(&job->sampler, job->count), &team));
    replication_state state = {job, mem_zeroed(ctx, team_size(team), sizeof(replicator))};
    replicate first;
    phylonn_status status =
        state.workers ? simulate_one(ctx, job, 0, state.workers, &first) : PHYLONN_ERR_MEMORY;
    if (status == PHYLONN_OK) status = team_for(team, job->count, replicate_one, &state);
    for (int64_t i = 0; state.workers && i < team_size(team); i++) {
        replicator *own = &state.workers[i];
        simulation_release(&own->run);
        tree_release(&own->tree);
        chronogram_release(&own->dated);
        analyst_release(&own->worker);
    }
    mem_free(state.workers);
    team_stop(team);
    return status;
}

replication replication_at(const analysis *of, const double *parameters, const clade *like,
                           int64_t min_tips, uint64_t seed, int64_t ordinal, int64_t count)
{
    tree_sampler sampler = {
        .model = of->model,
        .prior = {.tree = of->prior->tree, .min_tips = min_tips, .min_sampling = 1},
        .sampling = (double)like->dated->living / (double)like->species,
        .seed = seed,
        .purpose = RANDOM_REPLICATES};
    for (int i = 0; i < of->model.definition->parameter_count; i++)
        sampler.prior.axes[i] = (prior_axis){.low = parameters[i], .high = parameters[i]};
    return (replication){
        "resampling", sampler, like->dated->crown_age, ordinal * MOST_REPLICATES, count,
        NULL,         NULL};
}

phylonn_status each_subject(phylonn_context *ctx, phylonn_reader *reader, const estimate_plan *plan,
                            phylonn_status (*visit)(phylonn_context *ctx, void *shared,
                                                    const subject *of, int64_t ordinal),
                            void *shared)
{
    subject_reader source = {
        .reader = reader, .options = &plan->options, .species = &plan->species, .rule = POOL_NEVER};
    phylonn_status status = PHYLONN_OK;
    for (int64_t ordinal = 0; status == PHYLONN_OK && !source.ended; ordinal++) {
        subject *of;
        ctx_begin_stage(ctx, "estimating", 0);
        status = subject_next(ctx, &source, &of);
        if (of) status = visit(ctx, shared, of, ordinal);
        subject_free(of);
    }
    subject_reader_close(&source);
    return status;
}
