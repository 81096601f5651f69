#include "analysis/lineages/plan.h"

phylonn_status lineage_plan_open(phylonn_context *ctx, lineage_options options, lineage_plan *plan)
{
    plan->options = options;
    plan->of_times = options.density && same_word(options.density, "times");
    plan->share = mem_zeroed(ctx, 1, sizeof *plan->share);
    if (!plan->share) return PHYLONN_ERR_MEMORY;
    plan->share->threads = ctx->threads;
    atomic_init(&plan->share->jobs, 0);
    RETURN_IF_FAILED(species_range_check(ctx, options.species, options.species_most));
    const sampling_options sampling = {options.sampling, options.species || options.species_table,
                                       options.clade_species, options.state_species,
                                       options.state_sampling};
    RETURN_IF_FAILED(sampling_source_open(ctx, sampling, &plan->sampling));
    /* With those options the user has thought of missing species, and needs no reminder. */
    const bool is_described = !sampling.has_count && options.sampling == 0 &&
                              (plan->sampling.state_count || plan->sampling.subclade_count);
    RETURN_IF_FAILED(species_source_open(ctx, MAX(options.species, options.species_most),
                                         is_described ? 1 : options.sampling, options.species_table,
                                         false, &plan->species));
    plan->species.is_for_lineages = true;
    return PHYLONN_OK;
}

void lineage_plan_release(lineage_plan *plan)
{
    species_source_release(&plan->species);
    sampling_source_release(&plan->sampling);
    mem_free(plan->share);
}

phylonn_status choose_classes(phylonn_context *ctx, int64_t given, int usual, int *classes)
{
    *classes = given ? (int)given : usual;
    if (*classes % 2) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "the option classes must be odd, so that the root can be in the middle class");
}

group_rules lineage_group_rules(lineage_plan *plan)
{
    return (group_rules){.required = {.tolerance = plan->options.tolerance,
                                      .min_tips = MIN_TIPS_FOR_RATES,
                                      .omits_rounding = true},
                         .species = &plan->species,
                         .pooling = plan->options.pool ? POOL_ALWAYS : POOL_NEVER,
                         .species_least = plan->options.species,
                         .species_most = plan->options.species_most};
}

/* A group's trees are analysed together, as the work of its last member, which has its rows. */
static phylonn_status analyse_group(phylonn_context *ctx, const void *shared, UNUSED void *scratch,
                                    const tree_group_member *member, member_output *out)
{
    const lineage_run *run = shared;
    if (!is_last_member(member)) return PHYLONN_OK;
    return run->analyse(ctx, run->plan, member->group, out->tables);
}

static phylonn_status gather_nothing(UNUSED phylonn_context *ctx, UNUSED void *state,
                                     UNUSED const tree_group_member *member,
                                     UNUSED member_output *out)
{
    return PHYLONN_OK;
}

static void serialize_nothing(UNUSED serializer *bytes, UNUSED const void *plan,
                              UNUSED void *result)
{
}

static phylonn_status send_chosen(void *user, const phylonn_table *rows)
{
    const lineage_run *run = user;
    const table_destination *own = &run->tables[run->chosen];
    if (own->sink) RETURN_IF_FAILED(own->sink(own->user, rows));
    return run->main.sink(run->main.user, rows);
}

phylonn_status run_lineage_analysis(phylonn_context *ctx, phylonn_reader *reader,
                                    lineage_plan *common, const lineage_run *run)
{
    tree_analysis analysis = {.stage = run->stage,
                              .rules = lineage_group_rules(common),
                              .plan = run,
                              .is_slow = true,
                              .work = analyse_group};
    if (common->options.pool || common->options.species_most) {
        analysis.gather = gather_nothing;
        analysis.serialize_result = serialize_nothing;
    }
    memcpy(analysis.tables, run->tables, sizeof analysis.tables);
    analysis.tables[run->chosen].sink = send_chosen;
    analysis.tables[run->chosen].user = (void *)run;
    return analyse_trees(ctx, reader, &analysis);
}
