#include "figure/plot/plot_data.h"

#include "table/cell.h"

#include <math.h>
#include <stdlib.h>

/* The trees that are drawn by default, if each takes a few lines, and if each takes whole panels.
 */
enum { USUAL_TREES = 20, USUAL_LARGE_TREES = 4 };

static int compare_keys(const void *left, const void *right)
{
    const tree_key *a = left, *b = right;
    for (int i = 0; i < TREE_FACTS; i++)
        if (a->facts[i] != b->facts[i]) return a->facts[i] < b->facts[i] ? -1 : 1;
    return compare_sources(a, b);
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

int find_parameter(const plot_data *data, const char *name)
{
    for (int i = 0; i < data->parameter_count; i++)
        if (same_text(data->parameters[i].name, name)) return i;
    return -1;
}

int find_state(const plot_data *data, const char *name)
{
    for (int i = 0; i < data->state_count; i++)
        if (same_text(data->states[i], name)) return i;
    return -1;
}

/* Returns the kind of a parameter of `shifts` or `traits`. */
static quantity_kind kind_of_lineage_parameter(const char *name)
{
    static const quantity known[] = {
        {"lambda", .kind = KIND_SPECIATION}, {"mu", .kind = KIND_EXTINCTION},
        {"net", .kind = KIND_NET_RATE},      {"trend", .kind = KIND_TREND},
        {"jump", .kind = KIND_TRANSITION},   {"drift", .kind = KIND_TREND}};
    for (int64_t i = 0; i < COUNT_OF(known); i++)
        if (same_text(known[i].name, name)) return known[i].kind;
    return name && starts_with_word(name, "q_to_") ? KIND_TRANSITION : KIND_NUMBER;
}

/* Returns the place of a parameter, which is added if it is new, or -1 if there is no room. */
static int place_parameter(plot_data *data, const char *name, const model_class *type)
{
    const int found = find_parameter(data, name);
    if (found >= 0 || data->parameter_count == MOST_PANELS) return found;
    plot_parameter added = {name, .kind = KIND_NUMBER};
    if (is_of_lineages(data->kind)) added.kind = kind_of_lineage_parameter(name);
    for (int i = 0; type && i < type->parameter_count + type->derived_count; i++)
        if (same_text(type->quantities[i].name, name))
            added = (plot_parameter){name, type, i, .kind = type->quantities[i].kind};
    data->parameters[data->parameter_count] = added;
    return data->parameter_count++;
}

static const char *lane_title(const plot_data *data, int64_t row)
{
    return result_text(&data->from, row, data->kind == OF_STATES ? STATE : MODEL);
}

/* Returns the built-in model of a row, or NULL. */
static const model_class *class_of_row(const plot_data *data, int64_t row)
{
    return is_of_lineages(data->kind) ? NULL : class_named(lane_title(data, row));
}

/* Finds or adds the lane that a row goes into. `*out` is NULL if the tree has no room for more. */
static phylonn_status place_lane(const plot_data *data, int64_t row, plot_tree *tree, int parameter,
                                 lane **out)
{
    const result_table *from = &data->from;
    const char *model = lane_title(data, row), *method = result_text(from, row, METHOD);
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
    **out = (lane){model, method, class_of_row(data, row), is_repeated, .y = NAN};
    return PHYLONN_OK;
}

static void note_unit(plot_data *data, const char *unit)
{
    const char **named = data->named_units;
    if (!unit)
        data->lacks_unit = true;
    else if (!named[0])
        named[0] = unit;
    else if (!named[1] && !same_text(unit, named[0]))
        named[1] = unit;
    data->unit = data->lacks_unit || named[1] ? NULL : named[0];
}

static phylonn_status add_state(plot_data *data, int64_t row)
{
    const char *state = result_text(&data->from, row, STATE);
    if (!state || find_state(data, state) >= 0) return PHYLONN_OK;
    if (data->state_count == MOST_DRAWN_STATES)
        return refuse_row(&data->from, row,
                          "this state is one more than a figure has colours for. Select the rows "
                          "of one trait");
    data->states[data->state_count++] = state;
    qsort((void *)data->states, (size_t)data->state_count, sizeof state, compare_strings);
    return PHYLONN_OK;
}

/* Adds a row of `shifts` or `traits` to those of its tree. */
static phylonn_status list_row(plot_data *data, int64_t row, plot_tree *tree)
{
    const result_table *from = &data->from;
    RETURN_IF_FAILED(MEM_RESERVE(from->ctx, tree->rows, tree->row_count + 1));
    tree->rows[tree->row_count++] = row;
    if (!same_text(result_text(from, row, TRAIT), result_text(from, tree->rows[0], TRAIT)))
        return refuse_row(from, row,
                          "the earlier rows of this tree are of another trait. Select the rows of "
                          "one trait");
    return add_state(data, row);
}

static phylonn_status add_row(const result_table *from, int64_t row, plot_tree *tree,
                              plot_data *data)
{
    plot_row read;
    RETURN_IF_FAILED(read_plot_row(from, row, &read));
    const char *unit = result_text(from, row, UNIT);
    note_unit(data, unit);
    if (!tree->unit) tree->unit = unit;
    if (is_of_lineages(data->kind)) RETURN_IF_FAILED(list_row(data, row, tree));
    tree->has_numbers |= !is_refused(&read);
    if (!lane_title(data, row)) return PHYLONN_OK;
    const int parameter =
        place_parameter(data, result_text(from, row, PARAMETER), class_of_row(data, row));
    lane *fit = NULL;
    if (parameter >= 0) RETURN_IF_FAILED(place_lane(data, row, tree, parameter, &fit));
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
        if (!is_of_lineages(data->kind) &&
            (!result_text(from, row, MODEL) || result_text(from, row, BRANCH)))
            continue;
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
    /* The rates of change between states come after the states' own rates. */
    return parameter->name && starts_with_word(parameter->name, "q_to_") ? DERIVED : DERIVED - 1;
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
        parameter->unit = unit_of_kind(parameter->kind, data->unit);
        if (!parameter->type) continue;
        phylonn_model *model;
        RETURN_IF_FAILED(model_create(ctx, parameter->type, &model));
        parameter->unit = unit_of_quantity(model, parameter->index, data->unit);
        phylonn_model_free(model);
    }
    return PHYLONN_OK;
}

/* Fails if numbers in different units of time would share an axis. A parameter of a model that is
 * not built in may be a rate. */
static phylonn_status require_one_unit(const result_table *from, const plot_data *data)
{
    const bool has_parameters = data->kind == OF_ESTIMATE || data->kind == OF_BOOTSTRAP;
    if (!has_parameters || !data->named_units[1]) return PHYLONN_OK;
    for (int i = 0; i < data->parameter_count; i++) {
        const plot_parameter *parameter = &data->parameters[i];
        if (parameter->name && (!parameter->type || unit_factor(parameter->kind, 2) != 1))
            return ctx_fail(from->ctx, PHYLONN_ERR_ARGUMENT,
                            "the rows of %s have different units of time (%.40s, %.40s), so their "
                            "rates cannot be put together. Select the rows of one unit",
                            table_origin(from->table), data->named_units[0], data->named_units[1]);
    }
    return PHYLONN_OK;
}

phylonn_status plot_data_read(phylonn_context *ctx, const phylonn_table *rows,
                              const phylonn_plot_options *options, plot_data *data)
{
    result_table *from = &data->from;
    RETURN_IF_FAILED(result_table_open(ctx, rows, from));
    RETURN_IF_FAILED(recognise_result(from, &data->kind));
    const bool is_large =
        options->replicates || (is_of_lineages(data->kind) && data->kind != OF_SHIFTS);
    const int64_t usual = is_large ? USUAL_LARGE_TREES : USUAL_TREES;
    const int64_t most_trees = options->max_trees ? options->max_trees : usual;
    data->trees = mem_zeroed(ctx, most_trees, sizeof *data->trees);
    if (!data->trees) return PHYLONN_ERR_MEMORY;
    hidden_runs hidden = {mem_alloc(ctx, 1, sizeof *hidden.keys), 0};
    if (!hidden.keys) return PHYLONN_ERR_MEMORY;
    const phylonn_status status = read_rows(from, most_trees, &hidden, data);
    data->hidden_trees = count_trees(&hidden);
    mem_free(hidden.keys);
    RETURN_IF_FAILED(status);
    RETURN_IF_FAILED(require_one_unit(from, data));
    return describe_parameters(ctx, data);
}

static void release_lane(lane *fit)
{
    for (int i = 0; i < MOST_PANELS; i++)
        for (int j = 0; j < REPLICATE_SETS; j++) mem_free(fit->rows[i].replicates[j].values);
}

void plot_data_release(plot_data *data)
{
    for (int64_t i = 0; i < data->tree_count; i++) {
        plot_tree *tree = &data->trees[i];
        for (int64_t j = 0; j < tree->lane_count; j++) release_lane(&tree->lanes[j]);
        mem_free(tree->lanes);
        mem_free(tree->rows);
    }
    mem_free(data->trees);
}
