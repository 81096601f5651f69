#include "analysis/replicates.h"

#include "run/sharing.h"

typedef struct replicator {
    simulation run;
    phylonn_tree tree;
    chronogram dated;
    fit_workspace fits;
} replicator;

typedef struct replication_state {
    const replication *job;
    replicator *workers;
    int64_t next;
} replication_state;

static phylonn_status simulate_replicate(phylonn_context *ctx, const replication *job,
                                         int64_t index, replicator *own, replicate *drawn)
{
    tree_sampler sampler = job->sampler;
    sampler.wants_tree = true;
    double unit[MAX_PARAMETERS];
    *drawn = (replicate){index, {NULL, &own->dated, PHYLONN_MISSING_INTEGER}, own->run.parameters};
    RETURN_IF_FAILED(sampler_draw(ctx, &sampler, job->first + index, &own->run, unit));
    RETURN_IF_FAILED(genealogy_to_tree(ctx, &own->run.joins, job->age, &own->tree));
    const tree_requirements required = {.min_tips = MIN_TIPS_FOR_RATES,
                                        .allows_early_tips = sampler.prior.tree == TREE_COMPLETE,
                                        .keeps_joined_tips = true};
    RETURN_IF_FAILED(chronogram_fill(ctx, &own->tree, required, &own->dated));
    if (own->dated.status != TREE_UNUSABLE)
        drawn->clade =
            (clade_data){&own->tree, &own->dated, MAX(own->run.species, own->dated.living)};
    return PHYLONN_OK;
}

static phylonn_status simulate_and_visit(phylonn_context *ctx, void *shared, void *index,
                                         void *space)
{
    const replication *job = ((const replication_state *)shared)->job;
    replicator *own = space;
    replicate drawn;
    phylonn_status status = simulate_replicate(ctx, job, *(const int64_t *)index, own, &drawn);
    if (status != PHYLONN_OK && status != PHYLONN_ERR_LIMIT) return status;
    return job->visit(ctx, job->shared, &own->fits, &drawn);
}

static phylonn_status visit_on_team(phylonn_context *ctx, void *shared, int64_t worker,
                                    int64_t index)
{
    const replication_state *state = shared;
    RETURN_IF_FAILED(ctx_report(ctx, state->job->before + index));
    return simulate_and_visit(ctx, shared, &index, &state->workers[worker]);
}

static void release_replicator(void *space)
{
    replicator *own = space;
    simulation_release(&own->run);
    tree_release(&own->tree);
    chronogram_release(&own->dated);
    fit_workspace_release(&own->fits);
}

static phylonn_status take_index(UNUSED phylonn_context *ctx, void *shared, void *index, bool *made)
{
    replication_state *state = shared;
    *made = (*(int64_t *)index = state->next++) < state->job->count;
    return PHYLONN_OK;
}

static void serialize_result(serializer *bytes, void *shared, void *slot)
{
    const replication *job = ((const replication_state *)shared)->job;
    const int64_t *index = slot, size = (int64_t)job->result_size;
    int64_t first = job->first; /* it tells one tree's replicates from another's */
    serialize_bytes(bytes, &first, sizeof first);
    serialize_bytes(bytes, slot, sizeof *index);
    serializer_require(bytes, first == job->first && *index >= 0 && *index < job->count);
    if (bytes->status == PHYLONN_OK)
        serialize_bytes(bytes, (char *)job->results + *index * size, size);
}

static phylonn_status report_index(phylonn_context *ctx, void *shared, void *index)
{
    const replication_state *state = shared;
    return ctx_report(ctx, state->job->before + *(const int64_t *)index);
}

static phylonn_status share_replicates(phylonn_context *ctx, replication_state *state, int64_t jobs)
{
    const pipeline stages = {.shared = state,
                             .job_size = sizeof(int64_t),
                             .scratch_size = sizeof(replicator),
                             .produce = take_index,
                             .work = simulate_and_visit,
                             .consume = report_index,
                             .release_scratch = release_replicator};
    return sharing_run(ctx, &stages, serialize_result, jobs);
}

/* Simulates one clade and counts its species, or gives INT64_MAX if it passes a limit of the
 * simulator. */
static phylonn_status draw_size(phylonn_context *ctx, const tree_sampler *sampler, int64_t index,
                                simulation *run, int64_t *species)
{
    double unit[MAX_PARAMETERS];
    const phylonn_status status = sampler_draw(ctx, sampler, index, run, unit);
    *species = status == PHYLONN_OK ? run->species : INT64_MAX;
    return status == PHYLONN_ERR_LIMIT ? PHYLONN_OK : status;
}

/* Dictates the size of the replicates, if the model's clades are mostly far too large. The clades
 * that it tries have a seed of their own, so that the user's seed does not decide the matter. */
static phylonn_status limit_size(phylonn_context *ctx, replication *job, simulation *run)
{
    enum { PROBES = 15, FAR_LARGER = 2, ALWAYS_AFFORDABLE = 10000, LARGEST = MAX_LIVING / 5 };
    const int64_t species = job->fitted_species;
    if (!species || job->sampler.model->type->is_users) return PHYLONN_OK;
    const int64_t bound = MIN(MAX(FAR_LARGER * species, ALWAYS_AFFORDABLE), LARGEST);
    int64_t size, too_large = 0;
    tree_sampler sampler = job->sampler;
    sampler.seed = 0;
    sampler.given_species = species;
    RETURN_IF_FAILED(draw_size(ctx, &sampler, 0, run, &size));
    if (size != species) return PHYLONN_OK;
    sampler.given_species = 0;
    for (int64_t i = 0; i < PROBES; i++) {
        RETURN_IF_FAILED(draw_size(ctx, &sampler, i, run, &size));
        too_large += size > bound;
    }
    if (too_large > PROBES / 2) job->sampler.given_species = species;
    return PHYLONN_OK;
}

phylonn_status replicate_trees(phylonn_context *ctx, replication *job)
{
    thread_team *team;
    ctx_begin_stage(ctx, job->stage, job->before + job->count + job->after);
    ctx->progress.done = job->before;
    const int64_t jobs = sampler_jobs_at_once(&job->sampler, job->count);
    const bool shares = job->results && sharing_applies(ctx);
    RETURN_IF_FAILED(team_start(ctx, shares ? 1 : jobs, &team));
    replication_state state = {job, mem_zeroed(ctx, team_size(team), sizeof(replicator)), 0};
    phylonn_status status =
        state.workers ? limit_size(ctx, job, &state.workers->run) : PHYLONN_ERR_MEMORY;
    if (status == PHYLONN_OK)
        status = simulate_replicate(ctx, job, 0, state.workers, &(replicate){0});
    if (status == PHYLONN_OK)
        status = shares ? share_replicates(ctx, &state, jobs)
                        : team_for(team, job->count, visit_on_team, &state);
    for (int64_t i = 0; state.workers && i < team_size(team); i++)
        release_replicator(&state.workers[i]);
    mem_free(state.workers);
    team_stop(team);
    return status;
}

replication replication_at(const model_plan *entry, const double *parameters,
                           const clade_data *like, int64_t min_tips, uint64_t seed, int64_t ordinal,
                           int64_t count)
{
    tree_sampler sampler = {
        .model = entry->model,
        .prior = {.tree = entry->prior->tree, .min_tips = min_tips, .min_sampling = 1},
        .sampling = (double)like->dated->living / (double)like->species,
        .seed = seed,
        .purpose = RANDOM_REPLICATES};
    for (int i = 0; i < entry->model->parameter_count; i++)
        sampler.prior.axes[i] = (prior_axis){.low = parameters[i], .high = parameters[i]};
    return (replication){.stage = "resampling",
                         .sampler = sampler,
                         .age = like->dated->crown_age,
                         .first = ordinal * MOST_REPLICATES,
                         .count = count,
                         .fitted_species = like->species};
}

replicate_size size_of_replicate(const replicate *drawn)
{
    const int64_t tips = drawn->clade.tree ? drawn->clade.dated->tips : PHYLONN_MISSING_INTEGER;
    return (replicate_size){tips, drawn->clade.species};
}

void replicate_begin_row(phylonn_context *ctx, phylonn_table *rows, const tree_group *group,
                         const phylonn_model *model, int64_t index, replicate_size size)
{
    group_begin_row(ctx, rows, group);
    table_add_text(ctx, rows, model->name);
    table_add_integer(ctx, rows, index + 1);
    table_add_integer(ctx, rows, size.tips);
    table_add_integer(ctx, rows, size.species);
}

const char limited_size_remark[] =
    "the fitted model predicts a far larger clade than this one, so it fits badly; each simulated "
    "tree was therefore given this clade's number of species";
