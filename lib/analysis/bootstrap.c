/* The parametric bootstrap of Qin et al. (2024), for any model and estimator. */
#include "analysis/estimate/mixture.h"
#include "analysis/estimate/rows.h"
#include "analysis/replicates.h"
#include "diversification/methods/posterior/exact.h"
#include "figure/spread.h"

static const table_column columns[] = {
    CLADE_COLUMNS,
    {"method", PHYLONN_TEXT},
    {"parameter", PHYLONN_TEXT},
    {"estimate", PHYLONN_REAL},
    {"mean", PHYLONN_REAL},
    {"sd", PHYLONN_REAL},
    {"bias", PHYLONN_REAL},
    {"median", PHYLONN_REAL},
    {"lower", PHYLONN_REAL},
    {"upper", PHYLONN_REAL},
    {"replicates", PHYLONN_INTEGER},
    {"refused", PHYLONN_INTEGER},
    {"status", PHYLONN_TEXT},
    {"note", PHYLONN_TEXT},
    ASSUMPTION_COLUMNS,
    NAME_COLUMN,
    UNIT_COLUMN,
};
/* The columns from `estimate` to `upper`. */
enum { ESTIMATE, MEAN, SD, BIAS, MEDIAN, LOWER, UPPER, SUMMARIES };

static const table_column replicate_columns[] = {
    REPLICATE_COLUMNS, {"parameter", PHYLONN_TEXT}, {"estimate", PHYLONN_REAL}, ASSUMPTION_COLUMNS,
    NAME_COLUMN,
};

typedef struct outcome {
    replicate_size size;
    double estimates[MAX_QUANTITIES]; /* in the tree's unit; NaN if it was refused */
} outcome;

typedef struct bootstrap {
    phylonn_bootstrap_options options;
    estimate_plan plan, replicate_plan;
    int64_t index; /* of the model in hand */
    bool is_size_limited;
    fit_workspace fits;
    clade_checks checks;
    group_answer answer;
    outcome *outcomes;
    double *sorted;
} bootstrap;

static void in_own_unit(const phylonn_model *model, const fit_result *fit, double *estimates)
{
    for (int i = 0; i < quantity_count(model); i++)
        estimates[i] = fit->refusal.status
                           ? (double)NAN
                           : fit->estimates[i] * unit_factor(model->quantities[i].kind, fit->age);
}

static phylonn_status estimate_again(phylonn_context *ctx, void *shared, fit_workspace *fits,
                                     const replicate *drawn)
{
    const bootstrap *run = shared;
    outcome *out = &run->outcomes[drawn->index];
    fit_result fit;
    RETURN_IF_FAILED(fit_clade(ctx, &run->replicate_plan, run->index, &drawn->clade, fits, &fit));
    out->size = size_of_replicate(drawn);
    in_own_unit(run->plan.models[run->index].model, &fit, out->estimates);
    return PHYLONN_OK;
}

static phylonn_status simulate_and_estimate(phylonn_context *ctx, bootstrap *run,
                                            const tree_group *group, const fit_result *fit)
{
    const model_plan *entry = &run->plan.models[run->index];
    int64_t min_tips = fit->method == METHOD_NN ? entry->prior->min_tips : 0;
    replication job = replication_at(entry, fit->estimates, &group->clade,
                                     MAX(min_tips, (int64_t)MIN_TIPS_FOR_RATES), run->options.seed,
                                     group->ordinal, run->options.replicates);
    if (run->options.simulator) job.sampler.model = run->options.simulator;
    job.visit = estimate_again;
    job.shared = run;
    job.results = run->outcomes;
    job.result_size = sizeof *run->outcomes;
    const phylonn_model *model = job.sampler.model;
    const char *fault = model_validate(model, fit->estimates);
    for (int i = 0; i < model->parameter_count; i++)
        if (fit->estimates[i] < 0 && !may_be_negative(model, i))
            fault = "an estimated rate is negative";
    if (model->type->is_users && job.sampler.sampling < 1)
        fault = "species are missing from this tree, and your own simulator's trees cannot be "
                "sampled to match";
    if (fault) return ctx_fail(ctx, PHYLONN_ERR_LIMIT, "%s", fault);
    RETURN_IF_FAILED(replicate_trees(ctx, &job));
    run->is_size_limited = job.sampler.given_species > 0;
    return PHYLONN_OK;
}

/* Sorts one quantity's estimates, largest first, and returns their number. */
static int64_t sort_estimates(const bootstrap *run, int index, double *values)
{
    int64_t count = 0;
    for (const outcome *each = run->outcomes; each < run->outcomes + run->options.replicates;
         each++)
        if (!isnan(each->estimates[index])) values[count++] = each->estimates[index];
    sort_descending(values, values + count, count);
    return count;
}

static void summarise(const double *values, int64_t count, double level, double *found)
{
    double mean = 0, squares = 0;
    for (int64_t i = 0; i < count; i++) mean += values[i] / (double)count;
    for (int64_t i = 0; i < count; i++) squares += (values[i] - mean) * (values[i] - mean);
    found[MEAN] = mean;
    found[SD] = count > 1 ? sqrt(squares / (double)(count - 1)) : (double)NAN;
    found[BIAS] = mean - found[ESTIMATE];
    found[MEDIAN] = descending_quantile(values, count, 0.5);
    found[LOWER] = descending_quantile(values, count, (1 - level) / 2);
    found[UPPER] = descending_quantile(values, count, (1 + level) / 2);
}

static void add_rows(phylonn_context *ctx, bootstrap *run, const tree_group *group,
                     const fit_result *fit, spread *spreads, member_output *out)
{
    phylonn_table *rows = out->tables[MAIN_TABLE];
    const model_plan *entry = &run->plan.models[run->index];
    const phylonn_model *model = entry->model;
    const int64_t asked = run->options.replicates;
    double estimates[MAX_QUANTITIES] = {0};
    in_own_unit(model, fit, estimates);
    for (int i = 0; i < quantity_count(model); i++) {
        double *values = run->sorted + i * asked;
        double found[SUMMARIES] = {estimates[i], NAN, NAN, NAN, NAN, NAN, NAN};
        int64_t count = fit->refusal.status ? 0 : sort_estimates(run, i, values);
        if (count) summarise(values, count, run->plan.options.level, found);
        spreads[i] = (spread){model->quantities[i].name, values, count, estimates[i]};
        clade_begin_row(ctx, rows, group, model->name);
        table_add_text(ctx, rows, method_names[fit->method]);
        table_add_text(ctx, rows, model->quantities[i].name);
        for (int s = 0; s < SUMMARIES; s++) table_add_real(ctx, rows, found[s]);
        table_add_integer(ctx, rows, count);
        table_add_integer(ctx, rows, fit->refusal.status ? 0 : asked - count);
        table_add_status(ctx, rows, estimate_note(ctx, entry, fit, group, i, &out->note));
        if (i == 0 && !fit->refusal.status && run->is_size_limited)
            text_add_remark(ctx, &out->note, limited_size_remark);
        if (i == 0 && !fit->refusal.status && is_over_5_percent(asked - count, asked))
            text_add_remark(ctx, &out->note,
                            "over 5% of the simulated trees gave no estimate, so the spread of the "
                            "estimates may be too narrow");
        table_add_text(ctx, rows, text_string(&out->note));
        end_model_row(ctx, rows, group, model, run->plan.form, fit->method != METHOD_NN);
        table_add_text(ctx, rows, run->plan.options.unit);
    }
}

static phylonn_status emit_replicates(phylonn_context *ctx, const bootstrap *run,
                                      const tree_group *group, const fit_result *fit)
{
    const phylonn_model *model = run->plan.models[run->index].model;
    phylonn_table *rows;
    RETURN_IF_FAILED(table_create(ctx, replicate_columns, COUNT_OF(replicate_columns), &rows));
    for (int64_t r = 0; r < run->options.replicates; r++) {
        for (int i = 0; i < quantity_count(model); i++) {
            replicate_begin_row(ctx, rows, group, model, r, run->outcomes[r].size);
            table_add_text(ctx, rows, model->quantities[i].name);
            table_add_real(ctx, rows, run->outcomes[r].estimates[i]);
            end_model_row(ctx, rows, group, model, run->plan.form, fit->method != METHOD_NN);
        }
    }
    return table_send(ctx, PHYLONN_OK, rows, run->options.replicates_sink,
                      run->options.replicates_user);
}

/* Fits the model in hand to the user's tree, with the statuses that `estimate` would give. */
static phylonn_status fit_and_judge(phylonn_context *ctx, bootstrap *run,
                                    const tree_group_member *member, fit_result *fit)
{
    const estimate_plan *plan = &run->plan;
    RETURN_IF_FAILED(fit_clade(ctx, plan, run->index, &member->clade, &run->fits, fit));
    RETURN_IF_FAILED(check_model(ctx, plan, run->index, member, 0, fit, &run->fits, &run->checks));
    RETURN_IF_FAILED(answer_begin(ctx, plan, member->group, &run->checks, &run->answer));
    answer_add(&run->answer, run->index, model_probability(plan, &run->checks, run->index), fit);
    answer_judge(&run->answer);
    return PHYLONN_OK;
}

static phylonn_status bootstrap_model(phylonn_context *ctx, bootstrap *run,
                                      const tree_group_member *member, member_output *out)
{
    const tree_group *group = member->group;
    const phylonn_model *model = run->plan.models[run->index].model;
    const phylonn_estimate_options *options = &run->plan.options;
    RETURN_IF_FAILED(
        MEM_RESERVE(ctx, run->sorted, (quantity_count(model) + 1) * run->options.replicates));
    fit_result fit;
    RETURN_IF_FAILED(fit_and_judge(ctx, run, member, &fit));
    const phylonn_status status =
        fit.refusal.status ? PHYLONN_OK : simulate_and_estimate(ctx, run, group, &fit);
    if (status != PHYLONN_OK && status != PHYLONN_ERR_LIMIT) return status;
    if (status == PHYLONN_ERR_LIMIT) {
        ctx_prefix_message(ctx, "no tree can be simulated from the estimated parameters");
        fit.refusal = (status_note){STATUS_FAILED, ctx->message};
    }
    spread spreads[MAX_QUANTITIES];
    add_rows(ctx, run, group, &fit, spreads, out);
    if (fit.refusal.status) return PHYLONN_OK;
    if (run->options.replicates_sink) RETURN_IF_FAILED(emit_replicates(ctx, run, group, &fit));
    if (!options->figures_sink) return PHYLONN_OK;
    return emit_spread_figure(ctx, model, group->ordinal + 1, group->name, options->unit, spreads,
                              options->figures_sink, options->figures_user);
}

static phylonn_status bootstrap_tree(phylonn_context *ctx, void *state,
                                     const tree_group_member *member, member_output *out)
{
    bootstrap *run = state;
    const tree_group_member only = {.group = member->group, .clade = member->group->clade};
    RETURN_IF_FAILED(checks_begin_batch(ctx, &run->plan, &only.clade, 1, &run->fits));
    RETURN_IF_FAILED(classify_in_batch(ctx, &run->plan, 0, &run->fits, &run->checks));
    RETURN_IF_FAILED(check_shape(ctx, &run->plan, &only.clade, &run->fits, &run->checks));
    for (run->index = 0; run->index < run->plan.count; run->index++)
        RETURN_IF_FAILED(bootstrap_model(ctx, run, &only, out));
    return PHYLONN_OK;
}

static bool has_same_parameters(const phylonn_model *model, const phylonn_model *other)
{
    bool is_same = model->parameter_count == other->parameter_count;
    for (int i = 0; is_same && i < model->parameter_count; i++)
        is_same =
            same_word(model->quantities[i].name, other->quantities[i].name) &&
            unit_factor(model->quantities[i].kind, 2) == unit_factor(other->quantities[i].kind, 2);
    return is_same;
}

static phylonn_status configure(phylonn_context *ctx, const phylonn_bootstrap_options *given,
                                bootstrap *run)
{
    RETURN_IF_FAILED(bootstrap_options_import(ctx, given, &run->options));
    const plan_purpose purpose = {.checks_fit = true, .is_plain = true};
    RETURN_IF_FAILED(plan_estimate(ctx, run->options.estimate, purpose, &run->plan));
    const phylonn_model *model = run->plan.models[0].model;
    const phylonn_model *simulator = run->options.simulator;
    if (plan_pools(&run->plan) || run->plan.options.samples_sink || run->plan.form.from_stem)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the bootstrap cannot pool trees, take a range of species, start at the "
                        "stem or write posterior samples; leave out those options");
    if (simulator ? !model->type->is_users || !has_same_parameters(model, simulator)
                  : model->type->is_users)
        return ctx_fail(
            ctx, PHYLONN_ERR_ARGUMENT,
            "a network for your own model needs that model's simulator, with the same parameters, "
            "and no other network takes one; you can pass a simulator in C, R and Python");
    run->replicate_plan = run->plan;
    run->replicate_plan.options.no_intervals = 1;
    if (!run->plan.options.samples) run->replicate_plan.options.samples = LEAST_SAMPLES;
    return MEM_RESERVE(ctx, run->outcomes, run->options.replicates);
}

phylonn_status phylonn_bootstrap_stream(phylonn_context *ctx, phylonn_reader *reader,
                                        const phylonn_bootstrap_options *options,
                                        phylonn_table_sink sink, void *user)
{
    if (!ctx || !reader || !sink) return ctx_null_argument(ctx, __func__);
    bootstrap run = {0};
    phylonn_status status = configure(ctx, options, &run);
    const tree_analysis analysis = {.stage = "estimating",
                                    .rules = plan_group_rules(&run.plan),
                                    .tables = {{columns, COUNT_OF(columns), sink, user}},
                                    .state = &run,
                                    .gather = bootstrap_tree};
    if (status == PHYLONN_OK) status = analyse_trees(ctx, reader, &analysis);
    estimate_plan_release(&run.plan);
    fit_workspace_release(&run.fits);
    mem_free(run.checks.models);
    answer_release(&run.answer);
    mem_free(run.outcomes);
    mem_free(run.sorted);
    return status;
}

DEFINE_COLLECTING_CALL(bootstrap)
