#include "report/lineage_analyses.h"

const char *text_in(const phylonn_table *rows, int64_t row, const char *column)
{
    const char *text = phylonn_table_text(rows, row, phylonn_table_find(rows, column));
    return text ? text : "";
}

double number_in(const phylonn_table *rows, int64_t row, const char *column)
{
    return phylonn_table_real(rows, row, phylonn_table_find(rows, column));
}

static phylonn_status open_shifts(phylonn_context *ctx, const phylonn_compare_options *given,
                                  shifts_plan **plan)
{
    phylonn_shifts_options options;
    phylonn_shifts_options_init(&options, sizeof options);
    options.replicates = MAX(given->replicates, (int64_t)LEAST_REPLICATES);
    options.seed = given->seed;
    if (given->budget != 0) options.budget = given->budget;
    options.tolerance = given->tolerance;
    options.species = given->species;
    options.species_most = given->species_most;
    options.sampling = given->sampling;
    options.species_table = given->species_table;
    options.clade_species = given->clade_species;
    options.unit = given->unit;
    return shifts_plan_open(ctx, &options, plan);
}

static phylonn_status open_traits(phylonn_context *ctx, const phylonn_compare_options *given,
                                  traits_plan **plan)
{
    phylonn_traits_options options;
    phylonn_traits_options_init(&options, sizeof options);
    options.traits = given->traits;
    options.trait = given->trait;
    options.state_species = given->state_species;
    options.state_sampling = given->state_sampling;
    if (given->budget != 0) options.budget = given->budget;
    options.tolerance = given->tolerance;
    options.clade_species = given->clade_species;
    options.unit = given->unit;
    /* Counts by state take the place of the clade's count, which the other models still use. */
    if (!given->state_species && !given->state_sampling) {
        options.species = given->species;
        options.species_most = given->species_most;
        options.sampling = given->sampling;
        options.species_table = given->species_table;
    }
    return traits_plan_open(ctx, &options, plan);
}

phylonn_status lineage_analyses_open(phylonn_context *ctx, const phylonn_compare_options *options,
                                     lineage_analyses *analyses)
{
    RETURN_IF_FAILED(open_shifts(ctx, options, &analyses->shifts));
    return names_trait(options) ? open_traits(ctx, options, &analyses->traits) : PHYLONN_OK;
}

void lineage_analyses_release(lineage_analyses *analyses)
{
    shifts_plan_free(analyses->shifts);
    traits_plan_free(analyses->traits);
    for (int i = 0; i < SHIFT_TABLE_COUNT; i++) phylonn_table_free(analyses->shift_tables[i]);
    for (int i = 0; i < TRAIT_TABLE_COUNT; i++) phylonn_table_free(analyses->trait_tables[i]);
}

/* A group that is refused gets one row, which has no numbers. */
static bool is_answered(const phylonn_table *rows)
{
    const char *status = text_in(rows, 0, "status");
    return !same_text(status, status_name(STATUS_FAILED)) &&
           !same_text(status, status_name(STATUS_OUT_OF_RANGE));
}

static phylonn_status run_shifts(phylonn_context *ctx, const assessment *whole,
                                 lineage_analyses *analyses)
{
    phylonn_table **tables = analyses->shift_tables;
    for (int i = 0; i < SHIFT_TABLE_COUNT; i++)
        if (i != TIP_ROWS) RETURN_IF_FAILED(shifts_table_reuse(ctx, i, &tables[i]));
    RETURN_IF_FAILED(shifts_add_rows(ctx, analyses->shifts, whole->group, tables));
    for (int i = 0; i < SHIFT_TABLE_COUNT; i++)
        if (tables[i]) RETURN_IF_FAILED(table_status(ctx, tables[i]));
    model_checks *checks = &analyses->checks;
    checks->timing_p = number_in(tables[MODEL_ROWS], 0, "adequacy_timing");
    checks->shape_p = number_in(tables[MODEL_ROWS], 0, "adequacy_shape");
    analyses->has_shifts = is_answered(tables[SHIFT_ROWS]);
    analyses->leads = analyses->has_shifts && (whole->shift.tips || passes_both(checks));
    return PHYLONN_OK;
}

static phylonn_status run_traits(phylonn_context *ctx, const tree_group *group,
                                 lineage_analyses *analyses)
{
    phylonn_table **tables = analyses->trait_tables;
    for (int i = 0; i < TRAIT_TABLE_COUNT; i++)
        RETURN_IF_FAILED(traits_table_reuse(ctx, i, &tables[i]));
    RETURN_IF_FAILED(traits_add_rows(ctx, analyses->traits, group, tables));
    for (int i = 0; i < TRAIT_TABLE_COUNT; i++) RETURN_IF_FAILED(table_status(ctx, tables[i]));
    analyses->has_traits = is_answered(tables[STATE_ROWS]);
    analyses->depends_on_trait =
        number_in(tables[STATE_ROWS], 0, "dependent") >= DEPENDENCE_CLAIMED_AT;
    return PHYLONN_OK;
}

phylonn_status analyse_lineages(phylonn_context *ctx, const assessment *whole, bool has_section,
                                lineage_analyses *analyses)
{
    const bool is_usable = whole->group->clade.tree != NULL;
    analyses->tried_shifts = is_usable && (whole->shift.tips || is_every_model_rejected(whole));
    analyses->tried_traits = is_usable && has_section && analyses->traits;
    analyses->has_shifts = analyses->has_traits = analyses->leads = false;
    analyses->depends_on_trait = false;
    if (analyses->tried_shifts) RETURN_IF_FAILED(run_shifts(ctx, whole, analyses));
    return analyses->tried_traits ? run_traits(ctx, whole->group, analyses) : PHYLONN_OK;
}

leading_model find_leading_model(const assessment *whole, const lineage_analyses *analyses)
{
    const model_checks *checks = &analyses->checks;
    if (analyses->leads && is_rejected(checks)) return (leading_model){"shifts", STATUS_INADEQUATE};
    if (analyses->leads)
        return (leading_model){"shifts", passes_both(checks) ? STATUS_OK : STATUS_UNCHECKED};
    if (analyses->depends_on_trait) return (leading_model){"traits", STATUS_UNCHECKED};
    const model_standing *leading = whole->answer.leading;
    if (!leading) return (leading_model){NULL, STATUS_FAILED};
    return (leading_model){leading->plan->model->name,
                           whole->models[leading - whole->answer.models].status};
}
