/* The analysis `loglik`, which gives each tree's log-likelihood at the user's parameters. */
#include "analysis/estimate/rows.h"
#include "analysis/lineages/states_loglik.h"

typedef struct loglik_plan {
    phylonn_loglik_options options;
    phylonn_model *model;
    likelihood_form form;
    double (*points)[MAX_PARAMETERS];
    int64_t point_count;
    species_source species;
} loglik_plan;

static phylonn_status read_points(phylonn_context *ctx, loglik_plan *plan)
{
    char *text = mem_string(ctx, plan->options.at), *rest = text;
    phylonn_status status = text ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
    while (status == PHYLONN_OK && rest) {
        const char *point = rest;
        rest = strchr(rest, ';');
        if (rest) *rest++ = '\0';
        status = MEM_RESERVE(ctx, plan->points, plan->point_count + 1);
        if (status == PHYLONN_OK)
            status = point_parse(ctx, plan->model, point, NULL, plan->points[plan->point_count++]);
    }
    mem_free(text);
    return status;
}

static phylonn_status make_plan(phylonn_context *ctx, loglik_plan *plan)
{
    const phylonn_loglik_options *options = &plan->options;
    if (options->classes || options->step > 0 || options->root || options->traits ||
        options->trait || options->state_species || options->state_sampling ||
        options->clade_species || (options->rows && !same_word(options->rows, "points")))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the options on traits, hidden classes, nodes and the sampling of "
                        "subclades apply only to the model states");
    RETURN_IF_FAILED(model_open(ctx, options->model, options->dependence, &plan->model));
    if (!plan->model->type->log_likelihood)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s has no likelihood", plan->model->name);
    RETURN_IF_FAILED(likelihood_form_choose(ctx, options->condition, options->start,
                                            options->density, &plan->form));
    RETURN_IF_FAILED(read_points(ctx, plan));
    return species_source_open(ctx, options->species, options->sampling, options->species_table,
                               false, &plan->species);
}

static phylonn_status evaluate(phylonn_context *ctx, const loglik_plan *plan, const double *point,
                               likelihood *data, double *value)
{
    const phylonn_model *model = plan->model;
    double scaled[MAX_PARAMETERS];
    RETURN_IF_FAILED(ctx_poll(ctx));
    for (int i = 0; i < model->parameter_count; i++)
        scaled[i] = point[i] / unit_factor(model->quantities[i].kind, data->unit);

    data->most_work = plan->options.budget;
    RETURN_IF_FAILED(model->type->log_likelihood(ctx, data, scaled, value));
    *value += data->offset;
    return PHYLONN_OK;
}

static phylonn_status add_rows(phylonn_context *ctx, const void *shared, void *scratch,
                               const tree_group_member *member, member_output *out)
{
    const loglik_plan *plan = shared;
    const phylonn_model *model = plan->model;
    const tree_group *group = member->group;
    const bool is_usable = member->clade.tree != NULL;
    phylonn_table *rows = out->tables[MAIN_TABLE];
    likelihood *data = scratch;
    for (int64_t p = 0; p < plan->point_count; p++) {
        double value = NAN;
        phylonn_status status = PHYLONN_OK;
        const bool is_loaded = p > 0 && data->unit != 0;
        if (is_usable && !is_loaded)
            status = likelihood_load(ctx, model, &member->clade, plan->form, data);
        if (is_usable && status == PHYLONN_OK)
            status = evaluate(ctx, plan, plan->points[p], data, &value);
        if (status != PHYLONN_OK && status != PHYLONN_ERR_FORMAT && !is_declined(status))
            return status;
        const char *remarks = p == 0 || !is_usable ? text_string(&group->remarks) : "";
        clade_begin_row(ctx, rows, group, model->name);
        table_add_integer(ctx, rows, p + 1);
        for (int i = 0; i < model->parameter_count; i++)
            table_add_real(ctx, rows, plan->points[p][i]);
        table_add_real(ctx, rows, status == PHYLONN_OK ? value : (double)NAN);
        table_add_status(ctx, rows, is_usable && status == PHYLONN_OK ? STATUS_OK : STATUS_FAILED);
        table_add_text(ctx, rows, status == PHYLONN_OK ? remarks : ctx->message);
        end_model_row(ctx, rows, group, model, plan->form, true);
    }
    return PHYLONN_OK;
}

static void release_scratch(void *scratch)
{
    likelihood_release(scratch);
}

static phylonn_status run(phylonn_context *ctx, phylonn_reader *reader, loglik_plan *plan,
                          phylonn_table_sink sink, void *user)
{
    static const table_column first[] = {CLADE_COLUMNS, {"point", PHYLONN_INTEGER}};
    static const table_column last[] = {LAST_LOGLIK_COLUMNS};
    table_column columns[COUNT_OF(first) + MAX_PARAMETERS + COUNT_OF(last)];
    memcpy(columns, first, sizeof first);
    int64_t count = COUNT_OF(first);
    for (int i = 0; i < plan->model->parameter_count; i++)
        columns[count++] = (table_column){plan->model->quantities[i].name, PHYLONN_REAL};
    memcpy(columns + count, last, sizeof last);
    const tree_analysis analysis = {.stage = "computing likelihoods",
                                    .rules = {.required = {.tolerance = plan->options.tolerance,
                                                           .min_tips = 2,
                                                           .omits_rounding = true},
                                              .species = &plan->species,
                                              .skips_hazards = true},
                                    .tables = {{columns, count + COUNT_OF(last), sink, user}},
                                    .plan = plan,
                                    .is_slow = plan->point_count > BATCH_SIZE,
                                    .work = add_rows,
                                    .scratch_size = sizeof(likelihood),
                                    .release_scratch = release_scratch};
    return analyse_trees(ctx, reader, &analysis);
}

phylonn_status phylonn_loglik_stream(phylonn_context *ctx, phylonn_reader *reader,
                                     const phylonn_loglik_options *options, phylonn_table_sink sink,
                                     void *user)
{
    if (!ctx || !reader || !sink) return ctx_null_argument(ctx, __func__);
    loglik_plan plan = {0};
    RETURN_IF_FAILED(loglik_options_import(ctx, options, &plan.options));
    if (!plan.options.model || !plan.options.at)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "a likelihood needs a model and the values of its parameters; give the "
                        "options model and at");
    if (same_word(plan.options.model, STATES_MODEL))
        return states_loglik_stream(ctx, reader, &plan.options, sink, user);
    phylonn_status status = make_plan(ctx, &plan);
    if (status == PHYLONN_OK) status = run(ctx, reader, &plan, sink, user);
    species_source_release(&plan.species);
    phylonn_model_free(plan.model);
    mem_free(plan.points);
    return status;
}

DEFINE_COLLECTING_CALL(loglik)
