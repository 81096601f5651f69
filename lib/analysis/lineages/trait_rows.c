/* The two tables of `traits`, with their statuses and the verdict. */
#include "analysis/lineages/trait_result.h"
#include "diversification/lineages/point.h"
#include "math/numeric.h"

#define FEWEST_CHANGES                                                                             \
    5 /* With fewer, the trait's effect is that of the few clades that have it. */

// clang-format off
static const table_column state_columns[] = {
    FIRST_LINEAGE_COLUMNS, {"trait", PHYLONN_TEXT}, {"dependent", PHYLONN_REAL},
    {"bayes_factor", PHYLONN_REAL}, {"changes", PHYLONN_REAL}, {"state", PHYLONN_TEXT},
    ESTIMATE_COLUMNS, {"method", PHYLONN_TEXT}, {"loglik", PHYLONN_REAL}, {"p_value", PHYLONN_REAL},
    {"verdict", PHYLONN_TEXT}, LAST_LINEAGE_COLUMNS};
static const table_column node_columns[] = {
    FIRST_LINEAGE_COLUMNS, {"trait", PHYLONN_TEXT}, {"branch", PHYLONN_TEXT},
    {"state", PHYLONN_TEXT}, {"probability", PHYLONN_REAL}, {"tips", PHYLONN_INTEGER},
    {"age", PHYLONN_REAL}, NODE_COLUMNS, LAST_LINEAGE_COLUMNS};
// clang-format on

const table_destination trait_tables[TRAIT_TABLE_COUNT] = {
    {state_columns, .column_count = COUNT_OF(state_columns)},
    {node_columns, .column_count = COUNT_OF(node_columns)}};

/* The parameters of a state. The rates of change to each state follow the last. */
enum { OF_LAMBDA, OF_MU, OF_NET, OF_RATIO, OF_CHANGE };

/* The rows of a result, as they are put together. */
typedef struct state_writer {
    trait_result *result;
    phylonn_table *rows;
    state_rates *draws; /* Those of the model `dependent`, in the trees' own unit. */
    int64_t count;
    double *values;
    row_status status; /* What speaks against all the rows, with the reason in `reason`. */
    text_buffer reason, verdict;
} state_writer;

static double parameter_of(const state_rates *rates, int state, int parameter)
{
    if (parameter == OF_LAMBDA) return rates->lambda[state];
    if (parameter == OF_MU) return rates->mu[state];
    if (parameter == OF_NET) return rates->lambda[state] - rates->mu[state];
    if (parameter == OF_RATIO) return rates->lambda[state] / rates->lambda[0];
    return rates->q[state][parameter - OF_CHANGE];
}

/* Returns the p-value of the likelihood-ratio test against equal rates, or NaN. */
static double ratio_test(const trait_result *result)
{
    const int freedom = result->best.free_parameters - result->equal.free_parameters;
    if (!result->is_maximum || isnan(result->equal.loglik) || freedom < 1) return NAN;
    return chi_square_tail(fmax(0, 2 * (result->best.loglik - result->equal.loglik)), freedom);
}

/* A trait that changes more often than the tree has branches looks like noise on the tree. */
static bool changes_too_often(const trait_result *result)
{
    return result->changes > 2 * (double)result->set.trees[0].binary.tips;
}

static void write_verdict(phylonn_context *ctx, state_writer *writer)
{
    const trait_result *result = writer->result;
    text_buffer *verdict = &writer->verdict;
    if (result->is_maximum) {
        text_add(ctx, verdict, "These rates maximise the likelihood, without hidden classes.");
        if (isnan(ratio_test(result))) return;
        text_printf(ctx, verdict, " Against equal rates in all states, p is %.2g.",
                    ratio_test(result));
    } else {
        text_add(ctx, verdict,
                 result->dependent >= DEPENDENCE_CLAIMED_AT
                     ? "The rates depend on this trait (probability "
                     : "The tree does not show that the rates depend on this trait (the "
                       "probability that they do is ");
        add_probability(ctx, verdict, result->dependent);
        text_add(ctx, verdict, ").");
    }
    if (changes_too_often(result))
        text_add(ctx, verdict, " The trait changes so often that the tree says little about it.");
    if (result->changes < FEWEST_CHANGES)
        text_add(ctx, verdict,
                 " The trait changed too few times to separate its effect from other "
                 "differences between clades.");
}

static void find_objection(phylonn_context *ctx, state_writer *writer)
{
    const trait_result *result = writer->result;
    const lineage_posterior *posterior = &result->posteriors[0][DEPENDENT];
    if (result->is_maximum && !result->best.has_converged) {
        writer->status = STATUS_UNCONVERGED;
        text_add(ctx, &writer->reason, "the search for the maximum did not settle");
    } else if (result->is_maximum && result->best.is_at_edge) {
        writer->status = STATUS_BOUNDARY;
        text_add(ctx, &writer->reason,
                 "the likelihood keeps rising as some rate grows without limit");
    }
    for (int i = 0; !result->is_maximum && i < posterior->model->parameter_count; i++) {
        /* The hidden classes have done their job even if they would change faster still. */
        const char *name = posterior->model->quantities[i].name;
        if (same_word(name, "jump") || same_word(name, "drift")) continue;
        if (note_edge(ctx, posterior, i, &writer->reason)) writer->status = STATUS_BOUNDARY;
    }
    if (writer->status != STATUS_OK || result->changes >= FEWEST_CHANGES) return;
    writer->status = STATUS_WEAK;
    text_printf(ctx, &writer->reason,
                "the trait changed fewer than %d times, so any other difference between those "
                "clades would look the same",
                FEWEST_CHANGES);
}

/* `usual` is the 95% interval, and `lambda` is the state's median speciation rate. */
static status_note judge_parameter(const state_writer *writer, int state, int parameter,
                                   interval usual, double lambda)
{
    const trait_result *result = writer->result;
    const bool is_fixed = result->is_maximum
                              ? !isnan(parameter_of(&result->fixed, state, parameter))
                              : usual.upper - usual.lower <= 1e-12 * fabs(usual.upper);
    if (is_fixed) return (status_note){STATUS_FIXED, ""};
    const bool is_wide = parameter == OF_MU || parameter == OF_NET
                             ? parameter == OF_MU && usual.upper - usual.lower > 0.5 * lambda
                             : usual.upper > 10 * usual.lower;
    if (writer->status == STATUS_OK && is_wide)
        return (status_note){STATUS_WEAK, "the tree says little about this rate"};
    return (status_note){writer->status, text_string(&writer->reason)};
}

static void add_parameter(phylonn_context *ctx, state_writer *writer, int state, int parameter,
                          double *lambda)
{
    static const char *const names[] = {"lambda", "mu", "net", "lambda_ratio", "q_to_"};
    trait_result *result = writer->result;
    tree_set *set = &result->set;
    const tip_states *states = &set->trees[0].states;
    phylonn_table *rows = writer->rows;
    const bool is_first = state == 0 && parameter == OF_LAMBDA;
    group_begin_row(ctx, rows, set->group);
    table_add_text(ctx, rows, result->trait);
    table_add_real(ctx, rows, result->dependent);
    table_add_real(ctx, rows, result->dependent / result->independent);
    table_add_real(ctx, rows, result->changes);
    table_add_text(ctx, rows, states->names[state]);
    text_truncate(&set->text, 0);
    text_add(ctx, &set->text, names[MIN(parameter, OF_CHANGE)]);
    if (parameter >= OF_CHANGE) text_add(ctx, &set->text, states->names[parameter - OF_CHANGE]);
    table_add_text(ctx, rows, text_string(&set->text));
    for (int64_t i = 0; i < writer->count; i++)
        writer->values[i] = parameter_of(&writer->draws[i], state, parameter);
    const interval usual = add_quantiles(ctx, set, writer->values, writer->count, rows);
    if (parameter == OF_LAMBDA) *lambda = writer->values[writer->count / 2];
    table_add_text(ctx, rows, result->is_maximum ? "mle" : "exact");
    const double offset = likelihood_offset(&set->trees[0], set->plan->of_times);
    table_add_real(ctx, rows, result->is_maximum ? result->best.loglik + offset : (double)NAN);
    table_add_real(ctx, rows, ratio_test(result));
    table_add_text(ctx, rows, is_first ? text_string(&writer->verdict) : NULL);
    end_lineage_row(ctx, set, judge_parameter(writer, state, parameter, usual, *lambda), is_first,
                    rows);
}

static phylonn_status gather_draws(phylonn_context *ctx, state_writer *writer)
{
    const trait_result *result = writer->result;
    const tree_set *set = &result->set;
    const int64_t each = result->is_maximum ? 1 : kept_draws(set);
    writer->draws = mem_alloc(ctx, each * set->count, sizeof *writer->draws);
    writer->values = mem_alloc(ctx, 2 * each * set->count, sizeof *writer->values);
    if (!writer->draws || !writer->values) return PHYLONN_ERR_MEMORY;
    for (int i = 0; i < set->count; i++) {
        const state_grid grid = {trait_count(&set->trees[i]), 1, TRAIT_STEP};
        for (int64_t draw = 0; draw < each; draw++) {
            state_rates rates = result->best.rates;
            if (!result->is_maximum)
                posterior_rates(&result->posteriors[i][DEPENDENT], draw, &rates);
            writer->draws[writer->count++] =
                rates_scaled(grid, &rates, 1 / set->trees[i].crown_age);
        }
    }
    return PHYLONN_OK;
}

static phylonn_status add_states(phylonn_context *ctx, state_writer *writer)
{
    RETURN_IF_FAILED(gather_draws(ctx, writer));
    find_objection(ctx, writer);
    write_verdict(ctx, writer);
    const int count = writer->result->set.trees[0].states.count;
    for (int state = 0; state < count; state++) {
        double lambda = 0;
        for (int parameter = 0; parameter < OF_CHANGE + count; parameter++)
            if (parameter != OF_CHANGE + state && (state > 0 || parameter != OF_RATIO))
                add_parameter(ctx, writer, state, parameter, &lambda);
    }
    RETURN_IF_FAILED(text_status(ctx, &writer->reason));
    return text_status(ctx, &writer->verdict);
}

static void add_nodes(phylonn_context *ctx, trait_result *result, phylonn_table *rows)
{
    tree_set *set = &result->set;
    const state_tree *tree = &set->trees[0];
    for (int32_t node = 0; node < tree->binary.count; node++) {
        const binary_node *own = &tree->binary.nodes[node];
        const node_states *sums = &result->nodes[node];
        for (int state = 0; own->source >= 0 && state < tree->states.count; state++) {
            group_begin_row(ctx, rows, set->group);
            table_add_text(ctx, rows, result->trait);
            table_add_text(ctx, rows, branch_name(ctx, set, node));
            table_add_text(ctx, rows, tree->states.names[state]);
            table_add_real(ctx, rows, sums->chances[state] / sums->weight);
            table_add_integer(ctx, rows, own->tips);
            table_add_real(ctx, rows, own->age);
            add_node_cells(ctx, set, node, rows);
            end_lineage_row(ctx, set, (status_note){STATUS_OK, ""}, node == 0 && state == 0, rows);
        }
    }
}

phylonn_status add_trait_rows(phylonn_context *ctx, trait_result *result,
                              phylonn_table *const *tables)
{
    if (!result->has_classes)
        text_add_remark(ctx, &result->set.remarks,
                        "without hidden classes, any difference in rates between clades is put "
                        "down to the trait, so an effect is often found that is not there");
    if (result->set.trees[0].states.count > MOST_STATES_WITH_ALL_RATES)
        text_add_remark(ctx, &result->set.remarks,
                        "with so many states, the rate of change into a state is assumed to be the "
                        "same from all the others");
    if (tables[NODE_ROWS]) add_nodes(ctx, result, tables[NODE_ROWS]);
    if (!tables[STATE_ROWS]) return PHYLONN_OK;
    state_writer writer = {result, .rows = tables[STATE_ROWS]};
    const phylonn_status status = add_states(ctx, &writer);
    mem_free(writer.draws);
    mem_free(writer.values);
    text_release(&writer.reason);
    text_release(&writer.verdict);
    return status;
}
