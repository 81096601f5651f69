/* The parametric bootstrap of Qin et al. (2024), for any model and estimator. */
#include "analysis/estimate/rows.h"
#include "analysis/replicates.h"
#include "core/memory.h"
#include "core/options.h"
#include "diversification/methods/posterior/exact.h"
#include "figure/spread.h"
#include "math/numeric.h"

static const phylonn_bootstrap_options defaults = {.replicates = 1000, .seed = 1};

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
};
enum { SUMMARIES = 7 }; /* from `estimate` to `upper` */

static const table_column replicate_columns[] = {
    {"file", PHYLONN_TEXT},      {"tree", PHYLONN_INTEGER},
    {"model", PHYLONN_TEXT},     {"replicate", PHYLONN_INTEGER},
    {"tips", PHYLONN_INTEGER},   {"species", PHYLONN_INTEGER},
    {"parameter", PHYLONN_TEXT}, {"estimate", PHYLONN_REAL},
    ASSUMPTION_COLUMNS,          NAME_COLUMN,
};

typedef struct outcome {
    int64_t tips, species;
    double estimates[MAX_QUANTITIES]; /* in the tree's unit; NaN if it was refused */
} outcome;

typedef struct bootstrap {
    phylonn_bootstrap_options options;
    estimate_plan plan, replicate_plan;
    phylonn_table_sink sink;
    void *user;
    int64_t index; /* of the analysis in hand */
    bool is_size_limited;
    fit_workspace worker;
    outcome *outcomes;
    double *sorted;
    phylonn_table *rows;
    text_buffer note, refusal;
} bootstrap;

void phylonn_bootstrap_options_init(phylonn_bootstrap_options *options, size_t size)
{
    options_init(options, size, &defaults, sizeof defaults);
}

static void in_own_unit(const phylonn_model *model, const fit_result *a, double *estimates)
{
    for (int i = 0; i < quantity_count(model); i++)
        estimates[i] = a->refusal.status
                           ? (double)NAN
                           : a->estimates[i] * unit_factor(model->quantities[i].kind, a->age);
}

static phylonn_status estimate_again(phylonn_context *ctx, void *shared, fit_workspace *worker,
                                     const replicate *r)
{
    const bootstrap *b = shared;
    outcome *out = &b->outcomes[r->index];
    fit_result a;
    RETURN_IF_FAILED(fit_clade(ctx, &b->replicate_plan, b->index, &r->one, worker, &a));
    out->tips = r->one.tree ? r->one.dated->tips : PHYLONN_MISSING_INTEGER;
    out->species = r->one.species;
    in_own_unit(b->plan.models[b->index].model, &a, out->estimates);
    return PHYLONN_OK;
}

static phylonn_status simulate_and_estimate(phylonn_context *ctx, bootstrap *b, const subject *of,
                                            int64_t ordinal, const fit_result *a)
{
    const model_plan *one = &b->plan.models[b->index];
    int64_t min_tips = a->method == METHOD_NN ? one->prior->min_tips : 0;
    replication job =
        replication_at(one, a->estimates, &of->one, MAX(min_tips, (int64_t)MIN_TIPS_FOR_RATES),
                       b->options.seed, ordinal, b->options.replicates);
    if (b->options.simulator) job.sampler.model = b->options.simulator;
    job.visit = estimate_again;
    job.shared = b;
    job.results = b->outcomes;
    job.result_size = sizeof *b->outcomes;
    const phylonn_model *model = job.sampler.model;
    const char *fault = model_validate(model, a->estimates);
    for (int i = 0; i < model->parameter_count; i++)
        if (a->estimates[i] < 0 && !may_be_negative(model, i)) fault = "a rate is negative";
    if (model->type->is_users && job.sampler.sampling < 1)
        fault = "a simulator's trees are kept whole";
    if (fault) return ctx_fail(ctx, PHYLONN_ERR_LIMIT, "%s", fault);
    RETURN_IF_FAILED(replication_limit_size(ctx, &job, of->one.species));
    b->is_size_limited = job.sampler.given_species > 0;
    return replicate_trees(ctx, &job);
}

/* Sort one quantity's estimates, largest first, and give their number. */
static int64_t sort_estimates(const bootstrap *b, int index, double *values)
{
    int64_t count = 0;
    for (const outcome *one = b->outcomes; one < b->outcomes + b->options.replicates; one++)
        if (!isnan(one->estimates[index])) values[count++] = one->estimates[index];
    sort_descending(values, values + count, count);
    return count;
}

static void summarise(const double *values, int64_t count, double level, double *found)
{
    double mean = 0, squares = 0;
    for (int64_t i = 0; i < count; i++) mean += values[i] / (double)count;
    for (int64_t i = 0; i < count; i++) squares += (values[i] - mean) * (values[i] - mean);
    found[1] = mean;
    found[2] = count > 1 ? sqrt(squares / (double)(count - 1)) : (double)NAN;
    found[3] = mean - found[0];
    found[4] = descending_quantile(values, count, 0.5);
    found[5] = descending_quantile(values, count, (1 - level) / 2);
    found[6] = descending_quantile(values, count, (1 + level) / 2);
}

static assumptions assumptions_in(const bootstrap *b, const fit_result *a)
{
    return assumptions_of(b->plan.models[b->index].model, b->plan.form, a->method != METHOD_NN);
}

static void add_rows(phylonn_context *ctx, bootstrap *b, const subject *of, const fit_result *a,
                     spread *spreads)
{
    const model_plan *one = &b->plan.models[b->index];
    const phylonn_model *model = one->model;
    const answered_clade about = {&of->entry, &of->one, text_string(&of->remarks)};
    const int64_t asked = b->options.replicates;
    double estimates[MAX_QUANTITIES] = {0};
    in_own_unit(model, a, estimates);
    for (int i = 0; i < quantity_count(model); i++) {
        double *values = b->sorted + i * asked;
        double found[SUMMARIES] = {estimates[i], NAN, NAN, NAN, NAN, NAN, NAN};
        int64_t count = a->refusal.status ? 0 : sort_estimates(b, i, values);
        if (count) summarise(values, count, b->plan.options.level, found);
        spreads[i] = (spread){model->quantities[i].name, values, count, estimates[i]};
        clade_begin_row(ctx, b->rows, &of->entry, &of->one, model->name);
        table_add_text(ctx, b->rows, method_names[a->method]);
        table_add_text(ctx, b->rows, model->quantities[i].name);
        for (int s = 0; s < SUMMARIES; s++) table_add_real(ctx, b->rows, found[s]);
        table_add_integer(ctx, b->rows, count);
        table_add_integer(ctx, b->rows, a->refusal.status ? 0 : asked - count);
        table_add_status(ctx, b->rows, estimate_note(ctx, one, a, &about, i, &b->note));
        if (i == 0 && !a->refusal.status && b->is_size_limited)
            text_add_remark(ctx, &b->note, limited_size_remark);
        if (i == 0 && !a->refusal.status && 20 * count < 19 * asked)
            text_add_remark(ctx, &b->note,
                            "over 5% of the replicates were refused, so the spread may be too "
                            "narrow");
        table_add_text(ctx, b->rows, text_string(&b->note));
        end_model_row(ctx, b->rows, assumptions_in(b, a), &of->entry);
    }
}

static phylonn_status emit_replicates(phylonn_context *ctx, const bootstrap *b, const subject *of,
                                      const fit_result *a)
{
    const phylonn_model *model = b->plan.models[b->index].model;
    phylonn_table *rows;
    RETURN_IF_FAILED(table_create(ctx, replicate_columns, COUNT_OF(replicate_columns), &rows));
    for (int64_t r = 0; r < b->options.replicates; r++) {
        for (int i = 0; i < quantity_count(model); i++) {
            stream_begin_row(ctx, rows, &of->entry);
            table_add_text(ctx, rows, model->name);
            table_add_integer(ctx, rows, r + 1);
            table_add_integer(ctx, rows, b->outcomes[r].tips);
            table_add_integer(ctx, rows, b->outcomes[r].species);
            table_add_text(ctx, rows, model->quantities[i].name);
            table_add_real(ctx, rows, b->outcomes[r].estimates[i]);
            end_model_row(ctx, rows, assumptions_in(b, a), &of->entry);
        }
    }
    return table_send(ctx, PHYLONN_OK, rows, b->options.replicates_sink,
                      b->options.replicates_user);
}

static phylonn_status bootstrap_model(phylonn_context *ctx, bootstrap *b, const subject *of,
                                      int64_t ordinal)
{
    const phylonn_model *model = b->plan.models[b->index].model;
    const phylonn_estimate_options *options = &b->plan.options;
    fit_result a;
    RETURN_IF_FAILED(fit_clade(ctx, &b->plan, b->index, &of->one, &b->worker, &a));
    phylonn_status status =
        a.refusal.status ? PHYLONN_OK : simulate_and_estimate(ctx, b, of, ordinal, &a);
    if (status == PHYLONN_ERR_LIMIT) {
        text_truncate(&b->refusal, 0);
        text_printf(ctx, &b->refusal, "no tree can be simulated at the estimate: %s", ctx->message);
        a.refusal = (status_note){STATUS_FAILED, text_string(&b->refusal)};
        status = text_status(ctx, &b->refusal);
    }
    RETURN_IF_FAILED(status);
    spread spreads[MAX_QUANTITIES];
    add_rows(ctx, b, of, &a, spreads);
    if (a.refusal.status) return PHYLONN_OK;
    if (b->options.replicates_sink) RETURN_IF_FAILED(emit_replicates(ctx, b, of, &a));
    if (!options->figures_sink) return PHYLONN_OK;
    return emit_spread_figure(ctx, model, ordinal + 1, of->entry.name, spreads,
                              options->figures_sink, options->figures_user);
}

static phylonn_status bootstrap_tree(phylonn_context *ctx, void *shared, const subject *of,
                                     int64_t ordinal)
{
    bootstrap *b = shared;
    RETURN_IF_FAILED(table_reuse(ctx, columns, COUNT_OF(columns), &b->rows));
    for (b->index = 0; b->index < b->plan.count; b->index++)
        RETURN_IF_FAILED(bootstrap_model(ctx, b, of, ordinal));
    RETURN_IF_FAILED(text_status(ctx, &b->note));
    RETURN_IF_FAILED(table_status(ctx, b->rows));
    return table_emit(ctx, b->sink, b->user, b->rows);
}

static bool has_same_parameters(const phylonn_model *one, const phylonn_model *other)
{
    bool is_same = one->parameter_count == other->parameter_count;
    for (int i = 0; is_same && i < one->parameter_count; i++)
        is_same =
            same_word(one->quantities[i].name, other->quantities[i].name) &&
            unit_factor(one->quantities[i].kind, 2) == unit_factor(other->quantities[i].kind, 2);
    return is_same;
}

static phylonn_status configure(phylonn_context *ctx, const phylonn_bootstrap_options *given,
                                bootstrap *b)
{
    RETURN_IF_FAILED(options_import(ctx, &b->options, given, &defaults, sizeof defaults));
    const int64_t count = b->options.replicates;
    RETURN_IF_FAILED(options_require_between(ctx, "replicates", (double)count, 2, MOST_REPLICATES));
    RETURN_IF_FAILED(plan_estimate(ctx, b->options.estimate, false, &b->plan));
    const phylonn_model *model = b->plan.models[0].model;
    const phylonn_model *simulator = b->options.simulator;
    if (plan_pools(&b->plan) || b->plan.options.samples_sink || b->plan.form.from_stem)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the bootstrap takes one tree and one count of species at a time, starts "
                        "at the crown, and gives no posterior samples");
    if (simulator ? !model->type->is_users || !has_same_parameters(model, simulator)
                  : model->type->is_users)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "a network of your own model, and no other, needs that model's simulator, "
                        "with the same parameters; C, R and Python can pass one");
    b->replicate_plan = b->plan;
    b->replicate_plan.options.no_intervals = 1;
    if (!b->plan.options.samples) b->replicate_plan.options.samples = LEAST_SAMPLES;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, b->outcomes, count));
    int most = 0;
    for (int64_t i = 0; i < b->plan.count; i++)
        most = MAX(most, quantity_count(b->plan.models[i].model));
    return MEM_RESERVE(ctx, b->sorted, (most + 1) * count);
}

phylonn_status phylonn_bootstrap_stream(phylonn_context *ctx, phylonn_reader *reader,
                                        const phylonn_bootstrap_options *options,
                                        phylonn_table_sink sink, void *user)
{
    if (!ctx || !reader || !sink) return ctx_null_argument(ctx, __func__);
    bootstrap b = {.sink = sink, .user = user};
    phylonn_status status = configure(ctx, options, &b);
    if (status == PHYLONN_OK) status = keyed_table_bind(ctx, &b.plan.species.keyed, reader);
    if (status == PHYLONN_OK) status = each_subject(ctx, reader, &b.plan, bootstrap_tree, &b);
    if (status == PHYLONN_OK && !b.rows)
        status = table_emit_columns(ctx, sink, user, columns, COUNT_OF(columns));
    estimate_plan_release(&b.plan);
    fit_workspace_release(&b.worker);
    mem_free(b.outcomes);
    mem_free(b.sorted);
    phylonn_table_free(b.rows);
    text_release(&b.note);
    text_release(&b.refusal);
    return status;
}

DEFINE_COLLECTING_CALL(bootstrap)
