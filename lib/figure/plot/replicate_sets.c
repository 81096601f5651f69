#include "figure/plot/replicate_sets.h"

#include "figure/plot/tree_labels.h"
#include "math/numeric.h"
#include "table/cell.h"

#include <math.h>

/* Numbers that differ by less than this share count as equal, since a spreadsheet rounds them. */
#define TOLERANCE 1e-3

/* A row of the table of replicates. */
typedef struct entry {
    double value; /* NaN if the simulated tree could not be fitted */
    int64_t number;
    int set;
} entry;

/* The replicates that name one source, model and parameter, in the order of their table. */
typedef struct pool {
    entry *entries;
    int64_t count;
    int64_t claimants; /* the number of rows that name the same */
} pool;

typedef struct matching {
    result_table from;
    plot_data *data;
    pool *pools; /* There is a place for each row that the figure has room for. */
} matching;

/* Returns the pool of the first row with this source, model and parameter, or NULL if there is no
 * such row. The row of a test has the replicates of both models. */
static pool *find_pool(const matching *m, const tree_key *source, const char *model, int parameter)
{
    const plot_data *data = m->data;
    for (int64_t t = 0; parameter >= 0 && t < data->tree_count; t++) {
        const plot_tree *tree = &data->trees[t];
        if (compare_sources(&tree->key, source) != 0) continue;
        for (int64_t i = 0; i < tree->lane_count; i++)
            if (tree->lanes[i].rows[parameter].is_present &&
                (data->kind == OF_LRTEST || same_text(tree->lanes[i].model, model)))
                return &m->pools[(t * MOST_LANES + i) * data->parameter_count + parameter];
    }
    return NULL;
}

static phylonn_status fill_pools(const matching *m)
{
    const result_table *from = &m->from;
    const bool is_test = m->data->kind == OF_LRTEST;
    for (int64_t row = 0; row < phylonn_table_rows(from->table); row++) {
        tree_key source;
        RETURN_IF_FAILED(read_tree_source(from, row, &source));
        const char *model = result_text(from, row, MODEL);
        const int parameter = find_parameter(m->data, result_text(from, row, PARAMETER));
        pool *into = find_pool(m, &source, model, parameter);
        if (!into) continue;
        entry read = {.set = is_test && !same_text(model, bd_model.name) ? UNDER_DDD : UNDER_OWN};
        RETURN_IF_FAILED(result_number(from, row, is_test ? STATISTIC : ESTIMATE, &read.value));
        RETURN_IF_FAILED(
            table_count(from->ctx, from->table, row, from->places[REPLICATE], &read.number));
        RETURN_IF_FAILED(MEM_RESERVE(from->ctx, into->entries, into->count + 1));
        into->entries[into->count++] = read;
    }
    return PHYLONN_OK;
}

/* Returns the end of the run that starts at `first`. The numbering starts again in each run. */
static int64_t end_of_run(const pool *all, int64_t first)
{
    int64_t last[REPLICATE_SETS] = {-1, -1}, end = first;
    for (; end < all->count && all->entries[end].number > last[all->entries[end].set]; end++)
        last[all->entries[end].set] = all->entries[end].number;
    return end;
}

/* Replaces a row's replicates with these entries. */
static phylonn_status take_entries(phylonn_context *ctx, const entry *entries, int64_t count,
                                   plot_row *row)
{
    for (int i = 0; i < REPLICATE_SETS; i++) {
        replicate_values *set = &row->replicates[i];
        set->count = set->refused = 0;
        for (const entry *each = entries; each < entries + count; each++) {
            if (each->set != i) continue;
            /* The sort needs as much room again. */
            RETURN_IF_FAILED(MEM_RESERVE(ctx, set->values, 2 * (set->count + 1)));
            if (isnan(each->value))
                set->refused++;
            else
                set->values[set->count++] = each->value;
        }
        if (set->count) sort_descending(set->values, set->values + set->count, set->count);
    }
    return PHYLONN_OK;
}

/* Returns whether two numbers clearly differ. A missing number differs from nothing. */
static bool differ(double a, double b)
{
    return fabs(a - b) > TOLERANCE * fmin(fabs(a), fabs(b));
}

/* Returns whether `wanted` of a set's values may lie above `bound`, however ties are counted. */
static bool has_above(const replicate_values *set, double bound, double wanted)
{
    const double tie = TOLERANCE * fmax(1, fabs(bound)), slack = fmax(0.5, TOLERANCE * wanted);
    double least = 0, most = 0;
    for (int64_t i = 0; i < set->count; i++) {
        least += set->values[i] > bound + tie;
        most += set->values[i] > bound - tie;
    }
    return !isfinite(bound) || !(wanted < least - slack || wanted > most + slack);
}

static bool has_value(const replicate_values *set, double value)
{
    for (int64_t i = 0; i < set->count; i++)
        if (!differ(set->values[i], value)) return true;
    return false;
}

/* The functions below return whether a row agrees with its replicates. If it does not, they leave
 * the cause as the context's message. */

static bool count_agrees(phylonn_context *ctx, const char *what, int64_t found, double stated)
{
    if (isnan(stated) || (double)found == stated) return true;
    ctx_set_message(ctx, "the number of %s is %lld there, but %.10g in the results", what,
                    (long long)found, stated);
    return false;
}

static bool summary_agrees(phylonn_context *ctx, const char *what, bool is_same, double stated)
{
    if (!is_same) ctx_set_message(ctx, "they do not give its %s of %.4g", what, stated);
    return is_same;
}

/* A bootstrap's `replicates` does not count those that were refused. */
static bool bootstrap_agrees(phylonn_context *ctx, const plot_row *row)
{
    const replicate_values *set = &row->replicates[UNDER_OWN];
    const double *stated = row->numbers;
    if (!count_agrees(ctx, "replicates with an estimate", set->count, stated[REPLICATE_COUNT]) ||
        !count_agrees(ctx, "refused replicates", set->refused, stated[REFUSED_COUNT]))
        return false;
    if (!set->count) return true;
    double mean = 0;
    for (int64_t i = 0; i < set->count; i++) mean += set->values[i] / (double)set->count;
    const double median = descending_quantile(set->values, set->count, 0.5);
    return summary_agrees(ctx, "median", !differ(median, stated[MEDIAN]), stated[MEDIAN]) &&
           summary_agrees(ctx, "mean", isinf(mean) || !differ(mean, stated[MEAN]), stated[MEAN]);
}

/* A test's `replicates` is the number under each model, with those that were refused. Its `refused`
 * is the sum over both models. A refused replicate counts against ddd. */
static bool test_agrees(phylonn_context *ctx, const plot_row *row)
{
    const replicate_values *bd = &row->replicates[UNDER_BD], *ddd = &row->replicates[UNDER_DDD];
    const double *stated = row->numbers, count = stated[REPLICATE_COUNT];
    const double critical = stated[CRITICAL];
    const int64_t under_ddd = ddd->count + ddd->refused;
    if (!count_agrees(ctx, "replicates under bd", bd->count + bd->refused, count) ||
        (under_ddd && !count_agrees(ctx, "replicates under ddd", under_ddd, count)) ||
        ((under_ddd || isnan(stated[POWER])) &&
         !count_agrees(ctx, "refused replicates", bd->refused + ddd->refused,
                       stated[REFUSED_COUNT])))
        return false;
    const double as_extreme = stated[P_VALUE] * (count + 1) - 1 - (double)bd->refused;
    return summary_agrees(ctx, "p-value", has_above(bd, stated[STATISTIC], as_extreme),
                          stated[P_VALUE]) &&
           summary_agrees(ctx, "critical value", !isfinite(critical) || has_value(bd, critical),
                          critical) &&
           summary_agrees(ctx, "power",
                          !under_ddd || has_above(ddd, critical, stated[POWER] * count),
                          stated[POWER]);
}

static bool row_agrees(const matching *m, const pool *all, const plot_row *row)
{
    phylonn_context *ctx = m->from.ctx;
    if (!isnan(row->numbers[REPLICATE_COUNT]))
        return m->data->kind == OF_LRTEST ? test_agrees(ctx, row) : bootstrap_agrees(ctx, row);
    if (all->claimants > 1)
        ctx_set_message(ctx, "several rows could own them, and the results have no column "
                             "replicates to tell which does");
    return all->claimants == 1;
}

/* Gives a row the first run that agrees with it, or else the whole pool, whose rows may have been
 * sorted. Sets `*agrees` to false if that does not agree either. */
static phylonn_status choose_run(const matching *m, const pool *all, plot_row *row, bool *agrees)
{
    phylonn_context *ctx = m->from.ctx;
    RETURN_IF_FAILED(ctx_poll(ctx));
    const bool can_choose = !isnan(row->numbers[REPLICATE_COUNT]);
    for (int64_t first = 0; can_choose && first < all->count;) {
        const int64_t end = end_of_run(all, first);
        RETURN_IF_FAILED(take_entries(ctx, all->entries + first, end - first, row));
        *agrees = row_agrees(m, all, row);
        if (*agrees) return PHYLONN_OK;
        first = end;
    }
    RETURN_IF_FAILED(take_entries(ctx, all->entries, all->count, row));
    *agrees = row_agrees(m, all, row);
    return PHYLONN_OK;
}

/* Fails with the cause that the context's message holds. */
static phylonn_status refuse_replicates(const matching *m, const plot_tree *tree)
{
    enum { LABEL_ROOM = 40 };
    phylonn_context *ctx = m->from.ctx;
    text_buffer label = {0};
    add_tree_label(ctx, &label, m->data, tree, LABEL_ROOM);
    phylonn_status status = text_status(ctx, &label);
    if (status == PHYLONN_OK)
        status = ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                          "the replicates in %s are not those of '%s': %s. Give all the "
                          "replicates from the run that wrote the results",
                          table_origin(m->from.table), text_string(&label), ctx->message);
    text_release(&label);
    return status;
}

/* Returns the pool that a lane's row draws on, or NULL if the row is absent or was refused. */
static pool *pool_of(const matching *m, const plot_tree *tree, const lane *fit, int parameter)
{
    const plot_row *row = &fit->rows[parameter];
    if (!row->is_present || is_refused(row)) return NULL;
    return find_pool(m, &tree->key, fit->model, parameter);
}

/* Counts the rows that draw on each pool, and returns whether there are any. */
static bool count_claimants(const matching *m)
{
    const plot_data *data = m->data;
    bool has_any = false;
    for (const plot_tree *tree = data->trees; tree < data->trees + data->tree_count; tree++) {
        for (const lane *fit = tree->lanes; fit < tree->lanes + tree->lane_count; fit++) {
            for (int i = 0; i < data->parameter_count; i++) {
                pool *all = pool_of(m, tree, fit, i);
                if (!all) continue;
                all->claimants++;
                has_any = true;
            }
        }
    }
    return has_any;
}

static phylonn_status match_tree(const matching *m, const plot_tree *tree)
{
    for (lane *fit = tree->lanes; fit < tree->lanes + tree->lane_count; fit++) {
        for (int i = 0; i < m->data->parameter_count; i++) {
            const pool *all = pool_of(m, tree, fit, i);
            if (!all || !all->count) continue;
            bool agrees;
            RETURN_IF_FAILED(choose_run(m, all, &fit->rows[i], &agrees));
            if (!agrees) return refuse_replicates(m, tree);
            m->data->has_replicates = true;
        }
    }
    return PHYLONN_OK;
}

static phylonn_status match_rows(const matching *m)
{
    RETURN_IF_FAILED(fill_pools(m));
    if (!count_claimants(m)) return PHYLONN_OK;
    for (int64_t i = 0; i < m->data->tree_count; i++)
        RETURN_IF_FAILED(match_tree(m, &m->data->trees[i]));
    if (m->data->has_replicates) return PHYLONN_OK;
    return ctx_fail(m->from.ctx, PHYLONN_ERR_ARGUMENT,
                    "%s has no replicates that can be matched to these rows, because it names "
                    "other files, trees or models. Give the replicates from the run that wrote "
                    "the results",
                    table_origin(m->from.table));
}

phylonn_status attach_replicates(phylonn_context *ctx, const phylonn_table *replicates,
                                 plot_data *data)
{
    matching m = {.data = data};
    RETURN_IF_FAILED(result_table_open(ctx, replicates, &m.from));
    const bool is_test = data->kind == OF_LRTEST;
    if (!is_test && data->kind != OF_BOOTSTRAP)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "only the results of bootstrap and lrtest are plotted with replicates");
    if (!has_column(&m.from, REPLICATE) || !has_column(&m.from, MODEL) ||
        !has_column(&m.from, is_test ? STATISTIC : ESTIMATE))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s does not hold the replicates of %s, which have the columns replicate, "
                        "model and %s",
                        table_origin(replicates), is_test ? "lrtest" : "bootstrap",
                        is_test ? "statistic" : "estimate");
    const int64_t places = data->tree_count * MOST_LANES * data->parameter_count;
    if (!places) return PHYLONN_OK;
    m.pools = mem_zeroed(ctx, places, sizeof *m.pools);
    if (!m.pools) return PHYLONN_ERR_MEMORY;
    const phylonn_status status = match_rows(&m);
    for (int64_t i = 0; i < places; i++) mem_free(m.pools[i].entries);
    mem_free(m.pools);
    return status;
}
