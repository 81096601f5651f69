#include "diversification/models/simulation.h"

#include <math.h>

phylonn_status simulation_run(phylonn_context *ctx, simulation *run)
{
    const bool is_first_run = run->exponential.edge[0] == 0;
    if (is_first_run) ziggurat_init(&run->exponential);
    run->is_accepted = false;
    run->joins.count = 0;
    run->work = run->attempts = 0;
    run->distortion = (distortion){.kind = DISTORTION_NONE};
    /* A mixture leaves the distortion to the model that it chooses. */
    if (run->recent == RECENT_NONE || run->model->type->is_mixture)
        return run->model->type->simulate(ctx, run);
    const rare_distortions rare = {run->model->type->has_long_gaps, run->has_delays};
    run->distortion = distortion_draw(&run->random, run->sampling, rare);
    return simulate_distorted(ctx, run);
}

void simulation_release(simulation *run)
{
    genealogy_release(&run->joins);
    mem_free(run->ages);
    mem_free(run->events);
    mem_free(run->rates);
    lazy_block_release(&run->workspace);
    mem_free(run->lineages);
    mem_free(run->pools[0]);
    mem_free(run->pools[1]);
    mem_free(run->true_splits);
    mem_free(run->seen_splits);
    chronogram_release(&run->dated);
    binary_tree_release(&run->binary);
}

void parameters_at_age(const simulation *run, double age, double *parameters)
{
    for (int i = 0; i < run->model->parameter_count; i++)
        parameters[i] = run->parameters[i] * unit_factor(run->model->quantities[i].kind, age);
}

int64_t sampled_tips(double sampling, int64_t species)
{
    /* 0.1 x 30 is a hair above 3 in binary. */
    return MAX(2, (int64_t)ceil(sampling * (double)species - 1e-9));
}

bool simulation_admits(simulation *run, int64_t species)
{
    run->species = species;
    run->tips = sampled_tips(run->sampling, species);
    return simulation_is_in_bounds(run);
}

phylonn_status simulation_exploded(phylonn_context *ctx, int64_t limit)
{
    return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                    "the clade grows too large: it passes the limit of %lld living lineages; lower "
                    "the speciation rate or the age",
                    (long long)limit);
}

phylonn_status simulation_too_long(phylonn_context *ctx)
{
    return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                    "the clade's history is too long to simulate: it passes the limit of %d births "
                    "and deaths; lower the rates, the age or the clade's size",
                    MAX_RUN_EVENTS);
}

phylonn_status simulation_retry(phylonn_context *ctx, simulation *run, int64_t events)
{
    int64_t before = run->work;
    run->work += MAX(events, ATTEMPT_WORK);
    run->attempts++;
    if (run->work > MAX_TREE_WORK || (run->max_species && run->attempts > MAX_PRIOR_ATTEMPTS))
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                        "the clade never survives: in every attempt a crown lineage died out, or "
                        "never became a species; lower the extinction rate, or raise the others");
    const bool is_due = before / WORK_BETWEEN_POLLS != run->work / WORK_BETWEEN_POLLS;
    return is_due ? ctx_poll(ctx) : PHYLONN_OK;
}

phylonn_status lineage_add(phylonn_context *ctx, simulation *run, int32_t parent, double age)
{
    if (2 * run->lineage_count >= TREE_MAX_NODES)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                        "the clade's history is too long to simulate: it passes the limit of %d "
                        "lineages, living or extinct; lower the rates or the age",
                        TREE_MAX_NODES / 2);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, run->lineages, run->lineage_count + 1));
    run->lineages[run->lineage_count++] =
        (lineage){.born = age, .parent = parent, .is_alive = true};
    return PHYLONN_OK;
}

/* Joins a lineage's subtree to its parent's, at the age of its birth. */
static void hand_to_parent(genealogy *joins, lineage *all, int64_t index)
{
    const lineage *daughter = &all[index];
    int32_t *above = &all[daughter->parent].subtree;
    if (daughter->subtree < 0) return;
    *above = *above < 0 ? daughter->subtree
                        : genealogy_join(joins, *above, daughter->subtree, daughter->born);
}

phylonn_status lineages_to_genealogy(phylonn_context *ctx, simulation *run)
{
    return join_lineages(ctx, run, run->model->type->needs & DATA_STATES);
}

phylonn_status join_lineages(phylonn_context *ctx, simulation *run, bool has_states)
{
    genealogy *joins = &run->joins;
    RETURN_IF_FAILED(genealogy_begin(ctx, joins, run->tips));
    lineage *all = run->lineages;
    for (int64_t i = 0; i < run->lineage_count; i++)
        all[i].subtree = all[i].is_tip ? genealogy_tip(joins, all[i].died) : -1;
    if (has_states) {
        RETURN_IF_FAILED(MEM_RESERVE(ctx, joins->states, run->tips));
        joins->has_states = true;
        for (int64_t i = 0; i < run->lineage_count; i++)
            if (all[i].is_tip) joins->states[all[i].subtree] = all[i].state;
    }
    int64_t second_founder = 1;
    while (all[second_founder].born < 1) second_founder++;
    for (int64_t i = run->lineage_count - 1; i > 0; i--)
        if (i != second_founder) hand_to_parent(joins, all, i);
    hand_to_parent(joins, all, second_founder);
    return PHYLONN_OK;
}
