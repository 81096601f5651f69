/* The likelihood-ratio test for diversity dependence (Etienne, Pigot and Phillimore 2016). The
 * ratio follows no chi-squared law, so its distribution is simulated from the fitted bd. */
#include "analysis/estimate/rows.h"
#include "analysis/replicates.h"
#include "math/numeric.h"

enum { CONSTANT, DEPENDENT, MODELS };
#define TIE 1e-6 /* maxima are known to about this */

static const table_column columns[] = {
    CLADE_COLUMNS,
    {"loglik_bd", PHYLONN_REAL},
    {"loglik_ddd", PHYLONN_REAL},
    {"statistic", PHYLONN_REAL},
    {"p_value", PHYLONN_REAL},
    {"critical", PHYLONN_REAL},
    {"power", PHYLONN_REAL},
    {"replicates", PHYLONN_INTEGER},
    {"refused", PHYLONN_INTEGER},
    {"status", PHYLONN_TEXT},
    {"note", PHYLONN_TEXT},
    ASSUMPTION_COLUMNS,
    NAME_COLUMN,
    UNIT_COLUMN,
};

static const table_column replicate_columns[] = {
    REPLICATE_COLUMNS,
    {"statistic", PHYLONN_REAL},
    NAME_COLUMN,
};

typedef struct outcome {
    replicate_size size;
    double statistic; /* NaN if the tree had no fit */
} outcome;

typedef struct ratio_test {
    phylonn_lrtest_options options;
    estimate_plan plan;
    fit_workspace fits;
    outcome *outcomes;          /* of the replicates in hand */
    double *statistics;         /* of the same replicates, sorted */
    phylonn_status sink_status; /* It tells a failure of the sink from one of the simulator. */
} ratio_test;

typedef struct test_result {
    fit_result fits[MODELS];
    status_note refusal;
    double statistic, p, critical, power;
    int64_t refused;
    bool is_size_limited;
} test_result;

static phylonn_status fit_both(phylonn_context *ctx, const estimate_plan *plan,
                               const clade_data *clade, fit_workspace *fits, test_result *out)
{
    out->statistic = out->fits[DEPENDENT].loglik = NAN;
    for (int m = 0; m < MODELS; m++) {
        RETURN_IF_FAILED(fit_clade(ctx, plan, m, clade, fits, &out->fits[m]));
        out->refusal = out->fits[m].refusal;
        if (out->refusal.status) return PHYLONN_OK;
    }
    double gain = out->fits[DEPENDENT].loglik - out->fits[CONSTANT].loglik;
    out->statistic = gain > TIE ? gain : 0;
    return PHYLONN_OK;
}

static phylonn_status refit(phylonn_context *ctx, void *shared, fit_workspace *fits,
                            const replicate *drawn)
{
    const ratio_test *test = shared;
    test_result result;
    RETURN_IF_FAILED(fit_both(ctx, &test->plan, &drawn->clade, fits, &result));
    test->outcomes[drawn->index] = (outcome){size_of_replicate(drawn), result.statistic};
    return PHYLONN_OK;
}

static phylonn_status emit_replicates(phylonn_context *ctx, const ratio_test *test,
                                      const tree_group *group, const phylonn_model *model)
{
    phylonn_table *rows;
    RETURN_IF_FAILED(table_create(ctx, replicate_columns, COUNT_OF(replicate_columns), &rows));
    for (int64_t r = 0; r < test->options.replicates; r++) {
        replicate_begin_row(ctx, rows, group, model, r, test->outcomes[r].size);
        table_add_real(ctx, rows, test->outcomes[r].statistic);
        table_add_text(ctx, rows, group->name);
    }
    return table_send(ctx, PHYLONN_OK, rows, test->options.replicates_sink,
                      test->options.replicates_user);
}

/* Leaves the statistics sorted, largest first, with `if_refused` for those that have none. */
static phylonn_status simulate_under(phylonn_context *ctx, ratio_test *test, int model,
                                     const tree_group *group, double if_refused, test_result *out)
{
    const int64_t count = test->options.replicates;
    replication job = replication_at(&test->plan.models[model], out->fits[model].estimates,
                                     &group->clade, MIN_TIPS_FOR_RATES, test->options.seed,
                                     MODELS * group->ordinal + model, count);
    job.stage = "testing";
    job.before = model == DEPENDENT ? count : 0;
    job.after = model == CONSTANT && !test->options.no_power ? count : 0;
    job.visit = refit;
    job.shared = test;
    job.results = test->outcomes;
    job.result_size = sizeof *test->outcomes;
    const phylonn_status status = replicate_trees(ctx, &job);
    out->is_size_limited |= job.sampler.given_species > 0;
    RETURN_IF_FAILED(status);
    for (int64_t r = 0; r < count; r++) {
        const double statistic = test->outcomes[r].statistic;
        out->refused += isnan(statistic) != 0;
        test->statistics[r] = isnan(statistic) ? if_refused : statistic;
    }
    sort_descending(test->statistics, test->statistics + count, count);
    if (!test->options.replicates_sink) return PHYLONN_OK;
    test->sink_status = emit_replicates(ctx, test, group, test->plan.models[model].model);
    return test->sink_status;
}

static int64_t count_above(const ratio_test *test, double bound)
{
    int64_t count = 0;
    while (count < test->options.replicates && test->statistics[count] > bound) count++;
    return count;
}

/* A refused replicate counts against diversity dependence, both here and in the power. */
static phylonn_status run_test(phylonn_context *ctx, ratio_test *test, const tree_group *group,
                               test_result *out)
{
    const double count = (double)test->options.replicates;
    RETURN_IF_FAILED(simulate_under(ctx, test, CONSTANT, group, INFINITY, out));
    out->p = (double)(1 + count_above(test, out->statistic - TIE)) / (count + 1);
    /* The most simulated statistics that may exceed one whose p-value is still at most alpha. */
    const int64_t may_exceed = (int64_t)(test->options.alpha * (count + 1) * (1 + 1e-12)) - 1;
    out->critical = may_exceed < 0 ? (double)INFINITY : test->statistics[may_exceed];
    if (test->options.no_power || isinf(out->critical)) return PHYLONN_OK;
    RETURN_IF_FAILED(simulate_under(ctx, test, DEPENDENT, group, 0, out));
    out->power = (double)count_above(test, out->critical + TIE) / count;
    return PHYLONN_OK;
}

static void add_row(phylonn_context *ctx, const ratio_test *test, const tree_group *group,
                    const test_result *result, member_output *out)
{
    const phylonn_model *dependent = test->plan.models[DEPENDENT].model;
    phylonn_table *rows = out->tables[MAIN_TABLE];
    const double numbers[] = {result->fits[CONSTANT].loglik,
                              result->fits[DEPENDENT].loglik,
                              result->statistic,
                              result->p,
                              result->critical,
                              result->power};
    clade_begin_row(ctx, rows, group, dependent->name);
    for (int64_t i = 0; i < COUNT_OF(numbers); i++) table_add_real(ctx, rows, numbers[i]);
    table_add_integer(ctx, rows, isnan(result->p) ? 0 : test->options.replicates);
    table_add_integer(ctx, rows, result->refused);
    table_add_status(ctx, rows, result->refusal.status);
    table_add_text(ctx, rows, text_string(&out->note));
    end_model_row(ctx, rows, group, dependent, test->plan.form, true);
    table_add_text(ctx, rows, test->plan.options.unit);
}

static phylonn_status test_tree(phylonn_context *ctx, void *state, const tree_group_member *member,
                                member_output *out)
{
    ratio_test *test = state;
    const tree_group *group = member->group;
    text_buffer *note = &out->note;
    test_result result = {.p = NAN, .critical = NAN, .power = NAN};
    RETURN_IF_FAILED(fit_both(ctx, &test->plan, &group->clade, &test->fits, &result));
    if (result.refusal.status) text_add(ctx, note, result.refusal.note);
    const phylonn_status status =
        result.refusal.status ? PHYLONN_OK : run_test(ctx, test, group, &result);
    RETURN_IF_FAILED(test->sink_status);
    if (status != PHYLONN_OK && status != PHYLONN_ERR_LIMIT) return status;
    if (status == PHYLONN_ERR_LIMIT) {
        text_printf(ctx, note, "no tree can be simulated from the fitted parameters of %s: %s",
                    isnan(result.p) ? "bd" : "ddd", ctx->message);
        if (isnan(result.p)) result.refusal.status = STATUS_FAILED;
    }
    if (result.p <= test->options.alpha)
        text_add_remark(
            ctx, note,
            "constant rates are rejected, but any slowdown in speciation can cause that; use "
            "compare to see whether the time-dependent model tdbd fits as well as ddd");
    if (isinf(result.critical)) {
        text_add_remark(ctx, note, "too few replicates ");
        if (result.refused)
            text_add(ctx, note, "could be fitted, so the test cannot reject constant rates");
        else
            text_printf(ctx, note,
                        "were asked for; the test needs at least %.0f to reject constant rates at "
                        "this significance level",
                        ceil(1 / test->options.alpha - 1 - 1e-9));
    }
    if (result.is_size_limited) text_add_remark(ctx, note, limited_size_remark);
    if (result.refused)
        text_add_remark(ctx, note,
                        "some simulated trees could not be fitted; to be cautious, they were "
                        "counted against diversity dependence");
    text_add_remark(ctx, note, text_string(&group->remarks));
    add_row(ctx, test, group, &result, out);
    return PHYLONN_OK;
}

static phylonn_status configure(phylonn_context *ctx, const phylonn_lrtest_options *given,
                                ratio_test *test)
{
    const phylonn_lrtest_options *o = &test->options;
    RETURN_IF_FAILED(lrtest_options_import(ctx, given, &test->options));
    phylonn_estimate_options fits = {.size = sizeof fits,
                                     .model = "bd,ddd",
                                     .method = "mle",
                                     .level = 0.95,
                                     .tolerance = o->tolerance,
                                     .species = o->species,
                                     .sampling = o->sampling,
                                     .species_table = o->species_table,
                                     .dependence = o->dependence,
                                     .budget = o->budget,
                                     .no_intervals = 1,
                                     .unit = o->unit};
    RETURN_IF_FAILED(plan_estimate(ctx, &fits, (plan_purpose){0}, &test->plan));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, test->outcomes, o->replicates));
    return MEM_RESERVE(ctx, test->statistics, 2 * o->replicates);
}

phylonn_status phylonn_lrtest_stream(phylonn_context *ctx, phylonn_reader *reader,
                                     const phylonn_lrtest_options *options, phylonn_table_sink sink,
                                     void *user)
{
    if (!ctx || !reader || !sink) return ctx_null_argument(ctx, __func__);
    ratio_test test = {0};
    phylonn_status status = configure(ctx, options, &test);
    const tree_analysis analysis = {.stage = "estimating",
                                    .rules = plan_group_rules(&test.plan),
                                    .tables = {{columns, COUNT_OF(columns), sink, user}},
                                    .state = &test,
                                    .gather = test_tree};
    if (status == PHYLONN_OK) status = analyse_trees(ctx, reader, &analysis);
    estimate_plan_release(&test.plan);
    fit_workspace_release(&test.fits);
    mem_free(test.outcomes);
    mem_free(test.statistics);
    return status;
}

DEFINE_COLLECTING_CALL(lrtest)
