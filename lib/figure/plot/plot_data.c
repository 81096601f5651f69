#include "figure/plot/plot_data.h"

#include "math/numeric.h"
#include "table/cell.h"

#include <math.h>
#include <stdlib.h>

/* The trees that are drawn by default. A histogram takes far more room than a line. */
enum { USUAL_TREES = 20, USUAL_TREES_WITH_REPLICATES = 4 };
static int compare_keys(const void *left, const void *right)
{
    const tree_key *a = left, *b = right;
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    const int by_file = strcmp(a->file ? a->file : "", b->file ? b->file : "");
    return by_file ? by_file : strcmp(a->name ? a->name : "", b->name ? b->name : "");
}

/* Returns the place of a tree, or the number of trees if it is not among them. */
static int64_t find_tree(const plot_data *data, const tree_key *key)
{
    int64_t place = 0;
    while (place < data->tree_count && compare_keys(&data->trees[place].key, key) != 0) place++;
    return place;
}

static const model_class *class_named(const char *name)
{
    for (const model_class *const *type = model_classes; *type; type++)
        if (same_text((*type)->name, name)) return *type;
    return NULL;
}

static int find_parameter(const plot_data *data, const char *name)
{
    for (int i = 0; i < data->parameter_count; i++)
        if (same_text(data->parameters[i].name, name)) return i;
    return -1;
}

/* Returns the place of a parameter, which is added if it is new, or -1 if there is no room. */
static int place_parameter(plot_data *data, const char *name, const model_class *type)
{
    const int found = find_parameter(data, name);
    if (found >= 0 || data->parameter_count == MOST_PANELS) return found;
    plot_parameter added = {name, .kind = KIND_NUMBER};
    for (int i = 0; type && i < type->parameter_count + type->derived_count; i++)
        if (same_text(type->quantities[i].name, name))
            added = (plot_parameter){name, type, i, .kind = type->quantities[i].kind};
    data->parameters[data->parameter_count] = added;
    return data->parameter_count++;
}

/* Finds or adds the lane that a row goes into. `*out` is NULL if the tree has no room for more. */
static phylonn_status place_lane(const result_table *from, int64_t row, plot_tree *tree,
                                 int parameter, lane **out)
{
    const char *model = result_text(from, row, MODEL), *method = result_text(from, row, METHOD);
    bool is_repeated = false;
    for (int64_t i = 0; i < tree->lane_count; i++) {
        *out = &tree->lanes[i];
        if (same_text((*out)->model, model) && same_text((*out)->method, method) &&
            !(*out)->rows[parameter].is_present)
            return PHYLONN_OK;
    }
    *out = NULL;
    if (tree->lane_count == MOST_LANES) return PHYLONN_OK;
    for (int64_t i = 0; i < tree->lane_count; i++)
        if (same_text(tree->lanes[i].model, model)) is_repeated = tree->lanes[i].is_repeated = true;
    RETURN_IF_FAILED(MEM_RESERVE(from->ctx, tree->lanes, tree->lane_count + 1));
    *out = &tree->lanes[tree->lane_count++];
    **out = (lane){model, method, class_named(model), is_repeated, .y = NAN};
    return PHYLONN_OK;
}

static phylonn_status add_row(const result_table *from, int64_t row, plot_tree *tree,
                              plot_data *data)
{
    plot_row read;
    RETURN_IF_FAILED(read_plot_row(from, row, &read));
    const char *unit = result_text(from, row, UNIT);
    if (!data->trees[0].first.is_present) data->unit = unit;
    data->mixes_units |= !same_text(unit, data->unit);
    if (data->mixes_units) data->unit = NULL;
    if (!tree->first.is_present) tree->first = read;
    const int parameter = place_parameter(data, result_text(from, row, PARAMETER),
                                          class_named(result_text(from, row, MODEL)));
    lane *fit = NULL;
    if (parameter >= 0) RETURN_IF_FAILED(place_lane(from, row, tree, parameter, &fit));
    if (fit)
        fit->rows[parameter] = read;
    else
        data->hidden_rows++;
    return PHYLONN_OK;
}

/* The key of each run of rows whose tree is not drawn. A tree may have several runs. */
typedef struct hidden_runs {
    tree_key *keys;
    int64_t count;
} hidden_runs;

static phylonn_status read_rows(const result_table *from, int64_t most_trees, hidden_runs *hidden,
                                plot_data *data)
{
    for (int64_t row = 0; row < phylonn_table_rows(from->table); row++) {
        /* Some models add a row for each branch, and those are not about the whole tree. */
        if (!result_text(from, row, MODEL) || result_text(from, row, BRANCH)) continue;
        tree_key key;
        RETURN_IF_FAILED(read_tree_key(from, row, &key));
        if (hidden->count && compare_keys(&key, &hidden->keys[hidden->count - 1]) == 0) continue;
        const int64_t place = find_tree(data, &key);
        if (place == most_trees) {
            RETURN_IF_FAILED(MEM_RESERVE(from->ctx, hidden->keys, hidden->count + 1));
            hidden->keys[hidden->count++] = key;
            continue;
        }
        if (place == data->tree_count) data->trees[data->tree_count++].key = key;
        RETURN_IF_FAILED(add_row(from, row, &data->trees[place], data));
    }
    return PHYLONN_OK;
}

static int64_t count_trees(hidden_runs *hidden)
{
    qsort(hidden->keys, (size_t)hidden->count, sizeof *hidden->keys, compare_keys);
    int64_t trees = 0;
    for (int64_t i = 0; i < hidden->count; i++)
        trees += i == 0 || compare_keys(&hidden->keys[i - 1], &hidden->keys[i]) != 0;
    return trees;
}

/* Returns a number that orders the parameters whatever the order of the rows. Those that are
 * derived from others come last. */
static int64_t rank_of(const plot_parameter *parameter)
{
    enum { DERIVED = 1 << 20 };
    int64_t rank = 0;
    for (const model_class *const *type = model_classes; parameter->type && *type; type++)
        for (int i = 0; i < (*type)->parameter_count + (*type)->derived_count; i++, rank++)
            if (same_text((*type)->quantities[i].name, parameter->name))
                return i < (*type)->parameter_count ? rank : DERIVED + rank;
    return DERIVED - 1;
}

/* Orders the parameters, and finds their units. */
static phylonn_status describe_parameters(phylonn_context *ctx, plot_data *data)
{
    for (int i = 0; i < data->parameter_count; i++) {
        plot_parameter *parameter = &data->parameters[i];
        int place = i;
        for (; place && rank_of(&data->parameters[data->order[place - 1]]) > rank_of(parameter);
             place--)
            data->order[place] = data->order[place - 1];
        data->order[place] = i;
        if (!parameter->type) continue;
        phylonn_model *model;
        RETURN_IF_FAILED(model_create(ctx, parameter->type, &model));
        parameter->unit = unit_of_quantity(model, parameter->index, data->unit);
        phylonn_model_free(model);
    }
    return PHYLONN_OK;
}

/* Returns the set that a row of replicates belongs to, or NULL. The replicates of a model that was
 * fitted twice cannot be told apart, so they belong to none. */
static replicate_values *find_replicates(const result_table *from, int64_t row,
                                         const plot_data *data, const plot_tree *tree)
{
    const char *model = result_text(from, row, MODEL);
    const bool is_test = data->kind == OF_LRTEST;
    const int parameter = find_parameter(data, result_text(from, row, PARAMETER));
    for (int64_t i = 0; parameter >= 0 && i < tree->lane_count; i++) {
        lane *fit = &tree->lanes[i];
        const bool is_own = same_text(fit->model, model);
        if (fit->is_repeated || !(is_test || is_own)) continue;
        return &fit->rows[parameter].replicates[is_test && is_own ? UNDER_DDD : UNDER_OWN];
    }
    return NULL;
}

static phylonn_status read_replicates(const result_table *from, plot_data *data)
{
    const int column = data->kind == OF_LRTEST ? STATISTIC : ESTIMATE;
    if (data->kind != OF_LRTEST && data->kind != OF_BOOTSTRAP)
        return ctx_fail(from->ctx, PHYLONN_ERR_ARGUMENT,
                        "only the results of bootstrap and lrtest are plotted with replicates");
    if (!has_column(from, REPLICATE) || !has_column(from, MODEL) || !has_column(from, column))
        return ctx_fail(from->ctx, PHYLONN_ERR_FORMAT,
                        "%s does not hold the replicates of %s, which have the columns replicate, "
                        "model and %s",
                        table_origin(from->table), column == STATISTIC ? "lrtest" : "bootstrap",
                        column == STATISTIC ? "statistic" : "estimate");
    for (int64_t row = 0; row < phylonn_table_rows(from->table); row++) {
        tree_key key;
        RETURN_IF_FAILED(read_tree_key(from, row, &key));
        const int64_t place = find_tree(data, &key);
        if (place == data->tree_count) continue;
        replicate_values *set = find_replicates(from, row, data, &data->trees[place]);
        double value = NAN;
        if (set) RETURN_IF_FAILED(result_number(from, row, column, &value));
        if (!set || isnan(value)) continue;
        RETURN_IF_FAILED(MEM_RESERVE(from->ctx, set->values, set->count + 1));
        set->values[set->count++] = value;
        data->has_replicates = true;
    }
    return PHYLONN_OK;
}

/* Returns set `index` of all the sets of replicates of a tree, or NULL past the last. */
static replicate_values *replicates_at(const plot_tree *tree, int64_t index)
{
    const int64_t row = index / REPLICATE_SETS;
    if (row >= tree->lane_count * MOST_PANELS) return NULL;
    return &tree->lanes[row / MOST_PANELS]
                .rows[row % MOST_PANELS]
                .replicates[index % REPLICATE_SETS];
}

static phylonn_status sort_replicates(phylonn_context *ctx, const plot_tree *tree)
{
    replicate_values *set;
    for (int64_t i = 0; (set = replicates_at(tree, i)); i++) {
        if (!set->count) continue;
        RETURN_IF_FAILED(MEM_RESERVE(ctx, set->values, 2 * set->count));
        sort_descending(set->values, set->values + set->count, set->count);
    }
    return PHYLONN_OK;
}

phylonn_status plot_data_read(phylonn_context *ctx, const phylonn_table *rows,
                              const phylonn_plot_options *options, plot_data *data)
{
    result_table from;
    RETURN_IF_FAILED(result_table_open(ctx, rows, &from));
    RETURN_IF_FAILED(recognise_result(&from, &data->kind));
    const int64_t usual = options->replicates ? USUAL_TREES_WITH_REPLICATES : USUAL_TREES;
    const int64_t most_trees = options->max_trees ? options->max_trees : usual;
    data->trees = mem_zeroed(ctx, most_trees, sizeof *data->trees);
    if (!data->trees) return PHYLONN_ERR_MEMORY;
    hidden_runs hidden = {mem_alloc(ctx, 1, sizeof *hidden.keys), 0};
    if (!hidden.keys) return PHYLONN_ERR_MEMORY;
    const phylonn_status status = read_rows(&from, most_trees, &hidden, data);
    data->hidden_trees = count_trees(&hidden);
    mem_free(hidden.keys);
    RETURN_IF_FAILED(status);
    RETURN_IF_FAILED(describe_parameters(ctx, data));
    if (!options->replicates) return PHYLONN_OK;
    RETURN_IF_FAILED(result_table_open(ctx, options->replicates, &from));
    RETURN_IF_FAILED(read_replicates(&from, data));
    bool has_numbers = false;
    for (int64_t i = 0; i < data->tree_count; i++) {
        RETURN_IF_FAILED(sort_replicates(ctx, &data->trees[i]));
        has_numbers |= !is_refused(&data->trees[i].first);
    }
    if (has_numbers && !data->has_replicates)
        ctx_remark(ctx, "%s has no replicates that can be matched to these rows, so none are drawn",
                   table_origin(options->replicates));
    return PHYLONN_OK;
}

void plot_data_release(plot_data *data)
{
    for (int64_t i = 0; i < data->tree_count; i++) {
        const replicate_values *set;
        for (int64_t j = 0; (set = replicates_at(&data->trees[i], j)); j++) mem_free(set->values);
        mem_free(data->trees[i].lanes);
    }
    mem_free(data->trees);
}
