/* The four tables of `shifts`, and its annotated tree. */
#include "analysis/lineages/shift_result.h"
#include "tree/columns.h"
#include "tree/formats/newick.h"

// clang-format off
#define REAL(name) {name, PHYLONN_REAL}
#define BRANCH_COLUMNS {"branch", PHYLONN_TEXT}, {"tips", PHYLONN_INTEGER}, REAL("age")

static const table_column shift_columns[] = {
    FIRST_LINEAGE_COLUMNS, REAL("differ"), BRANCH_COLUMNS, REAL("ratio"), REAL("support"),
    REAL("probability"), REAL("bayes_factor"), REAL("lambda_inside"), REAL("lambda_outside"),
    REAL("jump_ratio"), {"verdict", PHYLONN_TEXT}, LAST_LINEAGE_COLUMNS};
static const table_column tip_columns[] = {
    FIRST_LINEAGE_COLUMNS, {"tip", PHYLONN_TEXT}, ESTIMATE_COLUMNS, LAST_LINEAGE_COLUMNS};
static const table_column branch_columns[] = {
    FIRST_LINEAGE_COLUMNS, BRANCH_COLUMNS, REAL("length"), REAL("lambda"), REAL("mu"), REAL("net"),
    REAL("jumps"), REAL("probability"), REAL("bayes_factor"), REAL("lambda_lower"),
    REAL("lambda_upper"), REAL("mu_lower"), REAL("mu_upper"), REAL("net_lower"), REAL("net_upper"),
    REAL("support"), REAL("ratio"), REAL("jump_ratio"), NODE_COLUMNS, LAST_LINEAGE_COLUMNS};
static const table_column model_columns[] = {
    FIRST_LINEAGE_COLUMNS, {"model", PHYLONN_TEXT}, REAL("probability"), REAL("log_marginal"),
    REAL("ess"), ESTIMATE_COLUMNS, REAL("adequacy_timing"), REAL("adequacy_shape"),
    LAST_LINEAGE_COLUMNS};
// clang-format on

const table_destination shift_tables[SHIFT_TABLE_COUNT] = {
    {shift_columns, .column_count = COUNT_OF(shift_columns)},
    {tip_columns, .column_count = COUNT_OF(tip_columns)},
    {branch_columns, .column_count = COUNT_OF(branch_columns)},
    {model_columns, .column_count = COUNT_OF(model_columns)}};

/* Returns the standing of a row against which nothing of its own speaks. */
static status_note usual_standing(const shift_result *result)
{
    return (status_note){result->status, text_string(&result->reason)};
}

static status_note standing_if_weak(const shift_result *result, bool is_weak, const char *reason)
{
    return is_weak && result->status == STATUS_OK ? (status_note){STATUS_WEAK, reason}
                                                  : usual_standing(result);
}

static void add_branch_cells(phylonn_context *ctx, shift_result *result, int32_t node,
                             phylonn_table *rows)
{
    const binary_node *own = &result->set.trees[0].binary.nodes[node];
    table_add_text(ctx, rows, node ? branch_name(ctx, &result->set, node) : NULL);
    table_add_integer(ctx, rows, node ? own->tips : PHYLONN_MISSING_INTEGER);
    table_add_real(ctx, rows, node ? own->age : (double)NAN);
}

/* A tree without a shift gets one row, for which `node` is 0. */
static void add_shift(phylonn_context *ctx, shift_result *result, int32_t node, bool is_first,
                      phylonn_table *rows)
{
    const branch_finding *branch = &result->branches[node];
    double inside = NAN, outside = NAN;
    if (node) rates_about_branch(result, node, &inside, &outside);
    const double cells[] = {inside / outside,          branch->support, branch->probability,
                            jump_bayes_factor(branch), inside,          outside,
                            jump_ratio(branch)};
    group_begin_row(ctx, rows, result->set.group);
    table_add_real(ctx, rows, result->differ);
    add_branch_cells(ctx, result, node, rows);
    for (int i = 0; i < COUNT_OF(cells); i++)
        table_add_real(ctx, rows, node ? cells[i] : (double)NAN);
    table_add_text(ctx, rows, is_first ? text_string(&result->verdict) : NULL);
    end_lineage_row(ctx, &result->set, judge_shift(ctx, result, node, &result->note), is_first,
                    rows);
}

static void add_tip(phylonn_context *ctx, shift_result *result, int32_t node, phylonn_table *rows)
{
    const double tail = (1 - result->set.plan->options.level) / 2;
    const rate_tally *tally = &result->rates;
    const bool is_vague = tip_quantile(tally, node, RATE_LAMBDA, 0.975) >
                          10 * tip_quantile(tally, node, RATE_LAMBDA, 0.025);
    for (int rate = 0; rate < RATE_COUNT; rate++) {
        group_begin_row(ctx, rows, result->set.group);
        table_add_text(ctx, rows, branch_name(ctx, &result->set, node));
        table_add_text(ctx, rows, rate_names[rate]);
        table_add_real(ctx, rows, tip_quantile(tally, node, rate, 0.5));
        table_add_real(ctx, rows, tip_quantile(tally, node, rate, tail));
        table_add_real(ctx, rows, tip_quantile(tally, node, rate, 1 - tail));
        const status_note standing =
            rate == RATE_MU
                ? standing_if_weak(result, true,
                                   "a tip's extinction rate comes mostly from the prior")
                : standing_if_weak(result, is_vague, "the tree says little about this tip's rates");
        end_lineage_row(ctx, &result->set, standing, rate == 0 && tally->tip_places[node] == 0,
                        rows);
    }
}

static double mean_rate(const shift_result *result, int32_t node, int rate)
{
    return result->rates.sums[node].rates[rate] / result->rates.sums[node].weight;
}

/* Returns the ratio of the shift on a branch, or NaN if it has none. */
static double shift_ratio(const shift_result *result, int32_t node)
{
    double inside, outside;
    rates_about_branch(result, node, &inside, &outside);
    return result->branches[node].support > 0 ? inside / outside : (double)NAN;
}

static void add_branch(phylonn_context *ctx, shift_result *result, int32_t node,
                       phylonn_table *rows)
{
    const double tail = (1 - result->set.plan->options.level) / 2;
    const branch_finding *branch = &result->branches[node];
    group_begin_row(ctx, rows, result->set.group);
    add_branch_cells(ctx, result, node, rows);
    table_add_real(ctx, rows, result->set.trees[0].binary.nodes[node].length);
    for (int rate = 0; rate < RATE_COUNT; rate++)
        table_add_real(ctx, rows, mean_rate(result, node, rate));
    table_add_real(ctx, rows, branch->jumps);
    table_add_real(ctx, rows, branch->probability);
    table_add_real(ctx, rows, jump_bayes_factor(branch));
    for (int rate = 0; rate < RATE_COUNT; rate++) {
        table_add_real(ctx, rows, branch_quantile(&result->rates, node, rate, tail));
        table_add_real(ctx, rows, branch_quantile(&result->rates, node, rate, 1 - tail));
    }
    table_add_real(ctx, rows, branch->support > 0 ? branch->support : (double)NAN);
    table_add_real(ctx, rows, shift_ratio(result, node));
    table_add_real(ctx, rows, branch->support > 0 ? jump_ratio(branch) : (double)NAN);
    add_node_cells(ctx, &result->set, node, rows);
    end_lineage_row(ctx, &result->set, usual_standing(result), node == 1, rows);
}

/* Returns the log marginal likelihood of a model that users see, for one tree, in crown ages. */
static double named_marginal(const shift_result *result, int index, int model)
{
    const lineage_posterior *posteriors = result->posteriors[index];
    const double own = posteriors[model].log_marginal, *weights = result->weights;
    if (model != MODEL_UNIFORM || weights[SLOWDOWN] == 0) return own;
    const double other = posteriors[SLOWDOWN].log_marginal, top = fmax(own, other);
    const double sum = weights[model] * exp(own - top) + weights[SLOWDOWN] * exp(other - top);
    return top + log(sum / named_probability(weights, model));
}

/* `values` has room for twice the draws of all the trees, and `edge` is room for a note. */
static void add_parameter(phylonn_context *ctx, shift_result *result, int model, int parameter,
                          bool is_first, double *values, text_buffer *edge, phylonn_table *rows)
{
    const lineage_posterior *first = &result->posteriors[0][model];
    const quantity *own = &first->model->quantities[parameter];
    const int named = model == SLOWDOWN ? MODEL_UNIFORM : model;
    double log_marginal = 0, effective = 0;
    int64_t count = 0;
    for (int i = 0; i < result->set.count; i++) {
        const lineage_posterior *posterior = &result->posteriors[i][model];
        const state_tree *tree = &result->set.trees[i];
        log_marginal +=
            named_marginal(result, i, named) + likelihood_offset(tree, result->set.plan->of_times);
        effective += posterior->effective;
        for (int64_t draw = 0; draw < posterior->count; draw++) {
            double parameters[MAX_PARAMETERS];
            posterior_parameters(posterior, draw, parameters);
            values[count++] = parameters[parameter] * unit_factor(own->kind, tree->crown_age);
        }
    }
    group_begin_row(ctx, rows, result->set.group);
    table_add_text(ctx, rows, first->model->name);
    table_add_real(ctx, rows, named_probability(result->mean_probabilities, named));
    table_add_real(ctx, rows, log_marginal / result->set.count);
    table_add_real(ctx, rows, effective);
    table_add_text(ctx, rows, own->name);
    add_quantiles(ctx, &result->set, values, count, rows);
    table_add_real(ctx, rows, result->checks.timing_p);
    table_add_real(ctx, rows, result->checks.shape_p);
    status_note standing = {STATUS_OK, ""};
    text_truncate(edge, 0);
    if (axis_is_fixed(&first->prior.axes[parameter]))
        standing.status = STATUS_FIXED;
    else if (result->status == STATUS_INADEQUATE)
        standing = usual_standing(result);
    else if (model != SLOWDOWN && note_edge(ctx, first, parameter, edge))
        standing = (status_note){STATUS_BOUNDARY, text_string(edge)};
    end_lineage_row(ctx, &result->set, standing, is_first, rows);
}

static phylonn_status add_models(phylonn_context *ctx, shift_result *result, phylonn_table *rows)
{
    double *values =
        mem_alloc(ctx, 2 * kept_draws(&result->set) * result->set.count, sizeof *values);
    if (!values) return PHYLONN_ERR_MEMORY;
    text_buffer edge = {0};
    static const int order[SHIFT_MODELS] = {MODEL_UNIFORM, SLOWDOWN, MODEL_JUMPS, MODEL_DRIFT};
    for (int place = 0, added = 0; place < SHIFT_MODELS; place++) {
        const int m = order[place];
        if (result->weights[m] == 0 || (m == SLOWDOWN && !prefers_slowdown(result))) continue;
        for (int i = 0; i < result->posteriors[0][m].model->parameter_count; i++)
            add_parameter(ctx, result, m, i, added++ == 0, values, &edge, rows);
    }
    const phylonn_status status = text_status(ctx, &edge);
    text_release(&edge);
    mem_free(values);
    return status;
}

phylonn_status add_shift_rows(phylonn_context *ctx, shift_result *result, int which,
                              phylonn_table *rows)
{
    const binary_tree *tree = &result->set.trees[0].binary;
    if (which == MODEL_ROWS) return add_models(ctx, result, rows);
    if (which == SHIFT_ROWS && result->shift_count == 0) add_shift(ctx, result, 0, true, rows);
    for (int64_t i = 0; which == SHIFT_ROWS && i < result->shift_count; i++)
        add_shift(ctx, result, result->shifts[i], i == 0, rows);
    for (int32_t node = 1; node < tree->count; node++) {
        if (which == TIP_ROWS && tree->nodes[node].second < 0) add_tip(ctx, result, node, rows);
        if (which == BRANCH_ROWS && tree->nodes[node].source >= 0)
            add_branch(ctx, result, node, rows);
    }
    return PHYLONN_OK;
}

/* Sets an annotation to one number, or to two as a set. A value that is NaN removes it. */
static phylonn_status annotate(phylonn_context *ctx, phylonn_tree *tree, int64_t node,
                               const char *name, const double *values, int count)
{
    text_buffer text = {0};
    /* FigTree takes a number without a decimal point for a whole number. */
    if (count == 1) text_printf(ctx, &text, "%#.5g", values[0]);
    if (count == 2) text_printf(ctx, &text, "{%#.5g,%#.5g}", values[0], values[1]);
    phylonn_status status = text_status(ctx, &text);
    if (status == PHYLONN_OK)
        status = tree_set_value(ctx, tree, node, name, isnan(values[0]) ? NULL : text.data);
    text_release(&text);
    return status;
}

static phylonn_status annotate_branch(phylonn_context *ctx, const shift_result *result,
                                      int32_t node, phylonn_tree *tree)
{
    static const char *const ranges[RATE_COUNT] = {"lambda_range", "mu_range", "net_range"};
    const binary_node *own = &result->set.trees[0].binary.nodes[node];
    const double tail = (1 - result->set.plan->options.level) / 2;
    for (int rate = 0; rate < RATE_COUNT; rate++) {
        const double values[] = {mean_rate(result, node, rate),
                                 branch_quantile(&result->rates, node, rate, tail),
                                 branch_quantile(&result->rates, node, rate, 1 - tail)};
        RETURN_IF_FAILED(annotate(ctx, tree, own->source, rate_names[rate], values, 1));
        RETURN_IF_FAILED(annotate(ctx, tree, own->source, ranges[rate], values + 1, 2));
    }
    static const char *const names[] = {"jump_probability", "shift_support", "shift_ratio",
                                        "jump_ratio", "tip_lambda"};
    const branch_finding *branch = &result->branches[node];
    const double values[] = {
        branch->probability, branch->support > 0 ? branch->support : (double)NAN,
        shift_ratio(result, node), branch->support > 0 ? jump_ratio(branch) : (double)NAN,
        own->second < 0 ? exp(branch->log_rates) : (double)NAN};
    for (int i = 0; i < COUNT_OF(names); i++)
        RETURN_IF_FAILED(annotate(ctx, tree, own->source, names[i], &values[i], 1));
    return PHYLONN_OK;
}

phylonn_status format_annotated_tree(phylonn_context *ctx, const shift_result *result,
                                     text_buffer *out)
{
    const state_tree *first = &result->set.trees[0];
    phylonn_tree tree = {0};
    phylonn_status status = tree_copy(ctx, first->source, &tree);
    for (int32_t node = 1; status == PHYLONN_OK && node < first->binary.count; node++)
        if (first->binary.nodes[node].source >= 0)
            status = annotate_branch(ctx, result, node, &tree);
    if (status == PHYLONN_OK) status = newick_format(ctx, &tree, NEWICK_COLUMNS, out);
    tree_release(&tree);
    return status;
}
