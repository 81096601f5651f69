/* Simulates trees with their true parameters, into memory or to an output. */
#include "diversification/dataset/true_rates.h"
#include "diversification/dataset/truth.h"
#include "diversification/models/sampler.h"
#include "run/shard.h"
#include "run/sharing.h"
#include "tree/formats/newick.h"

enum { TREES_PER_JOB = 8 };

/* The tables that describe the trees. Only the models whose lineages differ have the last two. */
enum { PARAMETER_TABLE, TIP_TABLE, SHIFT_TABLE, TABLE_COUNT };

/* Where the rows of one table go. They may be sent, collected, or both. */
typedef struct table_route {
    phylonn_table_sink sink;
    void *user;
    table_collector collector; /* It is used only if it has a context. */
} table_route;

struct phylonn_dataset {
    phylonn_tree **trees;
    int64_t count;
    phylonn_table *tables[TABLE_COUNT];
};

typedef struct simulate_state {
    phylonn_simulate_options options;
    tree_sampler sampler;
    int64_t first, next, end;
    /* The trees go to one of these two. */
    phylonn_tree **trees;
    phylonn_output *newick;
    table_route routes[TABLE_COUNT];
} simulate_state;

typedef struct simulate_job {
    int64_t first, end;
    text_buffer newick;
    phylonn_table *tables[TABLE_COUNT]; /* The last two are NULL unless they are wanted. */
} simulate_job;

typedef struct simulate_scratch {
    simulation run;
    phylonn_tree tree;
    true_rates_scratch rates;
} simulate_scratch;

static bool is_wanted(const table_route *route)
{
    return route->sink || route->collector.ctx;
}

static phylonn_status begin_tables(phylonn_context *ctx, const simulate_state *state,
                                   phylonn_table *tables[TABLE_COUNT])
{
    if (is_wanted(&state->routes[TIP_TABLE]))
        RETURN_IF_FAILED(true_tips_begin(ctx, &tables[TIP_TABLE]));
    if (is_wanted(&state->routes[SHIFT_TABLE]))
        RETURN_IF_FAILED(true_shifts_begin(ctx, &tables[SHIFT_TABLE]));
    return truth_begin(ctx, state->sampler.model, &tables[PARAMETER_TABLE]);
}

static phylonn_status plan_job(UNUSED phylonn_context *ctx, void *shared, void *slot, bool *made)
{
    simulate_state *state = shared;
    simulate_job *job = slot;
    job->first = state->next;
    job->end = MIN(job->first + TREES_PER_JOB, state->end);
    state->next = job->end;
    *made = job->end > job->first;
    return PHYLONN_OK;
}

static phylonn_status simulate_trees(phylonn_context *ctx, void *shared, void *slot, void *space)
{
    const simulate_state *state = shared;
    simulate_job *job = slot;
    simulate_scratch *scratch = space;
    const phylonn_model *model = state->sampler.model;
    RETURN_IF_FAILED(begin_tables(ctx, state, job->tables));
    text_truncate(&job->newick, 0);
    for (int64_t index = job->first; index < job->end; index++) {
        double unit[MAX_PARAMETERS], parameters[MAX_PARAMETERS] = {0};
        RETURN_IF_FAILED(ctx_poll(ctx));
        RETURN_IF_FAILED(sampler_draw(ctx, &state->sampler, index, &scratch->run, unit));
        RETURN_IF_FAILED(
            genealogy_to_tree(ctx, &scratch->run.joins, state->options.age, &scratch->tree));
        RETURN_IF_FAILED(tree_number_tips(ctx, &scratch->tree));
        RETURN_IF_FAILED(
            state->trees
                ? tree_clone(ctx, &scratch->tree, NULL, 0, &state->trees[index - state->first])
                : newick_format(ctx, &scratch->tree, NEWICK_COLUMNS, &job->newick));
        parameters_at_age(&scratch->run, state->options.age, parameters);
        truth_add(ctx, job->tables[PARAMETER_TABLE], model, index + 1, scratch->run.tips,
                  scratch->run.species, parameters);
        RETURN_IF_FAILED(true_rates_add(ctx, &scratch->run, index + 1, state->options.age,
                                        &scratch->rates, job->tables[TIP_TABLE],
                                        job->tables[SHIFT_TABLE]));
    }
    for (int i = 0; i < TABLE_COUNT; i++)
        if (job->tables[i]) RETURN_IF_FAILED(table_status(ctx, job->tables[i]));
    return PHYLONN_OK;
}

static phylonn_status emit_trees(phylonn_context *ctx, void *shared, void *slot)
{
    simulate_state *state = shared;
    const simulate_job *job = slot;
    if (state->newick)
        RETURN_IF_FAILED(
            phylonn_output_write(ctx, state->newick, job->newick.data, (size_t)job->newick.length));
    for (int i = 0; i < TABLE_COUNT; i++) {
        table_route *route = &state->routes[i];
        if (route->sink)
            RETURN_IF_FAILED(table_emit(ctx, route->sink, route->user, job->tables[i]));
        if (route->collector.ctx)
            RETURN_IF_FAILED(table_collect(&route->collector, job->tables[i]));
    }
    return ctx_report(ctx, job->end - state->first);
}

static void transfer_trees(serializer *bytes, void *shared, void *slot)
{
    const simulate_state *state = shared;
    simulate_job *job = slot;
    SERIALIZE(bytes, job->end);
    serialize_text(bytes, &job->newick);
    if (bytes->status == PHYLONN_OK && !job->tables[PARAMETER_TABLE])
        bytes->status = begin_tables(bytes->ctx, state, job->tables);
    for (int i = 0; i < TABLE_COUNT && bytes->status == PHYLONN_OK; i++) {
        phylonn_table **table = &job->tables[i];
        if (*table) serialize_table(bytes, (*table)->columns, (*table)->column_count, table);
    }
}

static void release_job(void *slot)
{
    simulate_job *job = slot;
    text_release(&job->newick);
    for (int i = 0; i < TABLE_COUNT; i++) phylonn_table_free(job->tables[i]);
}

static void release_scratch(void *space)
{
    simulate_scratch *scratch = space;
    simulation_release(&scratch->run);
    tree_release(&scratch->tree);
    true_rates_release(&scratch->rates);
}

static phylonn_status configure(phylonn_context *ctx, const phylonn_model *model,
                                const phylonn_simulate_options *options, simulate_state *state)
{
    RETURN_IF_FAILED(simulate_options_import(ctx, options, &state->options));
    RETURN_IF_FAILED(sampler_configure(ctx, model, &state->options, &state->sampler));
    shard part;
    RETURN_IF_FAILED(shard_parse(ctx, state->options.shard, &part));
    state->first = state->next = shard_first(part, state->options.count);
    state->end = shard_end(part, state->options.count);
    if (state->first == state->end)
        return ctx_fail(
            ctx, PHYLONN_ERR_ARGUMENT,
            "there are more shards than trees, so this shard would be empty; use fewer shards");
    state->sampler.purpose = RANDOM_SIMULATION;
    state->sampler.wants_tree = true;
    const phylonn_simulate_options *own = &state->options;
    state->routes[TIP_TABLE] = (table_route){.sink = own->tips_sink, .user = own->tips_user};
    state->routes[SHIFT_TABLE] = (table_route){.sink = own->shifts_sink, .user = own->shifts_user};
    return PHYLONN_OK;
}

static phylonn_status run(phylonn_context *ctx, simulate_state *state)
{
    pipeline stages = {.shared = state,
                       .job_size = sizeof(simulate_job),
                       .scratch_size = sizeof(simulate_scratch),
                       .produce = plan_job,
                       .work = simulate_trees,
                       .consume = emit_trees,
                       .release_job = release_job,
                       .release_scratch = release_scratch};
    const int64_t count = state->end - state->first;
    const int64_t jobs = sampler_jobs_at_once(&state->sampler, parts_of(count, TREES_PER_JOB));
    ctx_begin_stage(ctx, "simulating", count);
    return state->trees ? pipeline_run(ctx, &stages, jobs)
                        : sharing_run(ctx, &stages, transfer_trees, jobs);
}

phylonn_status phylonn_simulate_stream(phylonn_context *ctx, const phylonn_model *model,
                                       const phylonn_simulate_options *options,
                                       phylonn_output *trees, phylonn_table_sink truth, void *user)
{
    if (!ctx || !model || !trees) return ctx_null_argument(ctx, __func__);
    simulate_state state = {.newick = trees,
                            .routes[PARAMETER_TABLE] = {.sink = truth, .user = user}};
    RETURN_IF_FAILED(configure(ctx, model, options, &state));
    return run(ctx, &state);
}

phylonn_status phylonn_simulate(phylonn_context *ctx, const phylonn_model *model,
                                const phylonn_simulate_options *options, phylonn_dataset **out)
{
    if (out) *out = NULL;
    if (!ctx || !model || !out) return ctx_null_argument(ctx, __func__);
    simulate_state state = {0};
    RETURN_IF_FAILED(configure(ctx, model, options, &state));
    for (int i = 0; i < TABLE_COUNT; i++)
        if (i == PARAMETER_TABLE || model->type->lineages_differ)
            state.routes[i].collector.ctx = ctx;
    phylonn_dataset *dataset = mem_zeroed(ctx, 1, sizeof *dataset);
    if (!dataset) return PHYLONN_ERR_MEMORY;
    const int64_t count = state.end - state.first;
    state.trees = dataset->trees = mem_zeroed(ctx, count, sizeof(phylonn_tree *));
    dataset->count = dataset->trees ? count : 0;
    phylonn_status status = dataset->trees ? run(ctx, &state) : PHYLONN_ERR_MEMORY;
    for (int i = 0; i < TABLE_COUNT; i++) dataset->tables[i] = state.routes[i].collector.all;
    if (status == PHYLONN_OK)
        *out = dataset;
    else
        phylonn_dataset_free(dataset);
    return status;
}

void phylonn_dataset_free(phylonn_dataset *dataset)
{
    if (!dataset) return;
    for (int64_t i = 0; i < dataset->count; i++) phylonn_tree_free(dataset->trees[i]);
    mem_free(dataset->trees);
    for (int i = 0; i < TABLE_COUNT; i++) phylonn_table_free(dataset->tables[i]);
    mem_free(dataset);
}

int64_t phylonn_dataset_count(const phylonn_dataset *dataset)
{
    return dataset ? dataset->count : 0;
}

const phylonn_tree *const *phylonn_dataset_trees(const phylonn_dataset *dataset)
{
    return dataset ? (const phylonn_tree *const *)dataset->trees : NULL;
}

const phylonn_table *phylonn_dataset_truth(const phylonn_dataset *dataset)
{
    return dataset ? dataset->tables[PARAMETER_TABLE] : NULL;
}

const phylonn_table *phylonn_dataset_tips(const phylonn_dataset *dataset)
{
    return dataset ? dataset->tables[TIP_TABLE] : NULL;
}

const phylonn_table *phylonn_dataset_shifts(const phylonn_dataset *dataset)
{
    return dataset ? dataset->tables[SHIFT_TABLE] : NULL;
}
