#include "figure/plot/plot_data.h"

#include "math/numeric.h"
#include "table/cell.h"

#include <math.h>
#include <stdlib.h>

/* The trees that are drawn by default. A histogram takes far more room than a line. */
enum { USUAL_TREES = 20, USUAL_TREES_WITH_REPLICATES = 4 };
enum { ROWS_BETWEEN_POLLS = 1 << 14 };

/* No axis can be laid out around numbers beyond this, or nearer to 0 than its inverse. */
#define LARGEST_DRAWN 1e100

/* The columns that are read. The first are those of row_number. */
enum {
    FILE_NAME = ROW_NUMBERS,
    TREE_NUMBER,
    TREE_NAME,
    MODEL,
    METHOD,
    PARAMETER,
    STATUS,
    UNIT,
    BRANCH,
    BIAS,
    REPLICATE,
    COLUMNS
};

static const char *const column_names[COLUMNS] = {
    [TIPS] = "tips",
    [SPECIES] = "species",
    [CROWN_AGE] = "crown_age",
    [ESTIMATE] = "estimate",
    [LOWER] = "lower",
    [UPPER] = "upper",
    [PROBABILITY] = "probability",
    [TIMING_P] = "adequacy_timing",
    [SHAPE_P] = "adequacy_shape",
    [STATISTIC] = "statistic",
    [P_VALUE] = "p_value",
    [CRITICAL] = "critical",
    [POWER] = "power",
    [FILE_NAME] = "file",
    [TREE_NUMBER] = "tree",
    [TREE_NAME] = "name",
    [MODEL] = "model",
    [METHOD] = "method",
    [PARAMETER] = "parameter",
    [STATUS] = "status",
    [UNIT] = "unit",
    [BRANCH] = "branch",
    [BIAS] = "bias",
    [REPLICATE] = "replicate",
};

/* A table, and the place of each of those columns in it, which is -1 if it is absent. */
typedef struct source {
    phylonn_context *ctx;
    const phylonn_table *table;
    int64_t places[COLUMNS];
    tree_key *hidden; /* the key of each run of rows about a tree that is not drawn */
    int64_t hidden_count;
} source;

static phylonn_status source_open(phylonn_context *ctx, const phylonn_table *table, source *from)
{
    *from = (source){ctx, table, .hidden = NULL};
    for (int i = 0; i < COLUMNS; i++)
        RETURN_IF_FAILED(table_column_named(ctx, table, column_names[i], &from->places[i]));
    return PHYLONN_OK;
}

static bool has(const source *from, int column)
{
    return from->places[column] >= 0;
}

static const char *text_in(const source *from, int64_t row, int column)
{
    const char *text = phylonn_table_text(from->table, row, from->places[column]);
    /* A file has an apostrophe before any text that a spreadsheet would run as a formula. */
    if (text && from->table->path && text[0] == '\'' && text[1] && strchr("=+-@", text[1])) text++;
    return text && *text ? text : NULL;
}

static phylonn_status number_in(const source *from, int64_t row, int column, double *out)
{
    const char *text = text_in(from, row, column);
    *out = -INFINITY; /* Results may hold this, although the tables that users type may not. */
    if (text && same_word(text, "-Inf")) return PHYLONN_OK;
    RETURN_IF_FAILED(table_number(from->ctx, from->table, row, from->places[column], out));
    if (fabs(*out) > LARGEST_DRAWN) *out = copysign(INFINITY, *out);
    if (fabs(*out) < 1 / LARGEST_DRAWN) *out = 0;
    return PHYLONN_OK;
}

static phylonn_status recognise(const source *from, result_kind *kind)
{
    const char *origin = table_origin(from->table);
    if (has(from, REPLICATE))
        return ctx_fail(from->ctx, PHYLONN_ERR_FORMAT,
                        "%s holds replicates. Plot the results that they belong to, and give this "
                        "table as the option replicates",
                        origin);
    const bool has_estimates = has(from, PARAMETER) && has(from, ESTIMATE);
    const bool has_tests = has(from, STATISTIC) && has(from, P_VALUE);
    const bool has_probabilities = has(from, PROBABILITY) && !has(from, PARAMETER);
    if (!has(from, MODEL) || !has(from, STATUS) ||
        !(has_estimates || has_tests || has_probabilities))
        return ctx_fail(from->ctx, PHYLONN_ERR_FORMAT,
                        "%s does not have the columns of a result of estimate, compare, bootstrap "
                        "or lrtest, and only those can be plotted",
                        origin);
    if (has_estimates)
        *kind = has(from, BIAS) ? OF_BOOTSTRAP : OF_ESTIMATE;
    else
        *kind = has_tests ? OF_LRTEST : OF_COMPARE;
    return PHYLONN_OK;
}

static phylonn_status read_key(const source *from, int64_t row, tree_key *key)
{
    if (row % ROWS_BETWEEN_POLLS == 0) RETURN_IF_FAILED(ctx_poll(from->ctx));
    *key = (tree_key){text_in(from, row, FILE_NAME), text_in(from, row, TREE_NAME), 0};
    return table_count(from->ctx, from->table, row, from->places[TREE_NUMBER], &key->number);
}

static int compare_keys(const void *left, const void *right)
{
    const tree_key *a = left, *b = right;
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    const int by_file = strcmp(a->file ? a->file : "", b->file ? b->file : "");
    return by_file ? by_file : strcmp(a->name ? a->name : "", b->name ? b->name : "");
}

static plot_tree *find_tree(const plot_data *data, const tree_key *key)
{
    for (int64_t i = data->tree_count - 1; i >= 0; i--)
        if (compare_keys(&data->trees[i].key, key) == 0) return &data->trees[i];
    return NULL;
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
static phylonn_status place_lane(const source *from, int64_t row, plot_tree *tree, int parameter,
                                 lane **out)
{
    const char *model = text_in(from, row, MODEL), *method = text_in(from, row, METHOD);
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

static phylonn_status read_row(const source *from, int64_t row, plot_row *out)
{
    *out = (plot_row){.is_present = true};
    for (int i = 0; i < ROW_NUMBERS; i++)
        RETURN_IF_FAILED(number_in(from, row, i, &out->numbers[i]));
    const char *status = text_in(from, row, STATUS);
    while (out->status < STATUS_FAILED && !same_text(status, status_name(out->status)))
        out->status++;
    if (same_text(status, status_name(out->status))) return PHYLONN_OK;
    ctx_set_message(from->ctx, "'%.60s' is not a status that phylonn gives", status ? status : "");
    return table_blame_row(from->ctx, from->table, row);
}

static phylonn_status add_row(const source *from, int64_t row, plot_tree *tree, plot_data *data)
{
    plot_row read;
    RETURN_IF_FAILED(read_row(from, row, &read));
    const char *unit = text_in(from, row, UNIT);
    if (!data->trees[0].first.is_present) data->unit = unit;
    data->mixes_units |= !same_text(unit, data->unit);
    if (data->mixes_units) data->unit = NULL;
    if (!tree->first.is_present) tree->first = read;
    const int parameter = place_parameter(data, text_in(from, row, PARAMETER),
                                          class_named(text_in(from, row, MODEL)));
    lane *fit = NULL;
    if (parameter >= 0) RETURN_IF_FAILED(place_lane(from, row, tree, parameter, &fit));
    if (fit)
        fit->rows[parameter] = read;
    else
        data->hidden_rows++;
    return PHYLONN_OK;
}

static phylonn_status read_rows(source *from, int64_t most_trees, plot_data *data)
{
    for (int64_t row = 0; row < phylonn_table_rows(from->table); row++) {
        /* Some models add a row for each branch, and those are not about the whole tree. */
        if (!text_in(from, row, MODEL) || text_in(from, row, BRANCH)) continue;
        tree_key key;
        RETURN_IF_FAILED(read_key(from, row, &key));
        if (from->hidden_count && !compare_keys(&key, &from->hidden[from->hidden_count - 1]))
            continue;
        plot_tree *tree = find_tree(data, &key);
        if (!tree && data->tree_count < most_trees) {
            tree = &data->trees[data->tree_count++];
            tree->key = key;
        }
        if (tree) {
            RETURN_IF_FAILED(add_row(from, row, tree, data));
        } else {
            RETURN_IF_FAILED(MEM_RESERVE(from->ctx, from->hidden, from->hidden_count + 1));
            from->hidden[from->hidden_count++] = key;
        }
    }
    if (from->hidden)
        qsort(from->hidden, (size_t)from->hidden_count, sizeof(tree_key), compare_keys);
    for (int64_t i = 0; i < from->hidden_count; i++)
        data->hidden_trees += i == 0 || compare_keys(&from->hidden[i - 1], &from->hidden[i]) != 0;
    return PHYLONN_OK;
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
static replicate_values *find_replicates(const source *from, int64_t row, const plot_data *data,
                                         const plot_tree *tree)
{
    const char *model = text_in(from, row, MODEL);
    const bool is_test = data->kind == OF_LRTEST;
    const int parameter = find_parameter(data, text_in(from, row, PARAMETER));
    for (int64_t i = 0; parameter >= 0 && i < tree->lane_count; i++) {
        lane *fit = &tree->lanes[i];
        const bool is_own = same_text(fit->model, model);
        if (fit->is_repeated || !(is_test || is_own)) continue;
        return &fit->rows[parameter].replicates[is_test && is_own ? UNDER_DDD : UNDER_OWN];
    }
    return NULL;
}

static phylonn_status read_replicates(const source *from, plot_data *data)
{
    const int column = data->kind == OF_LRTEST ? STATISTIC : ESTIMATE;
    if (data->kind != OF_LRTEST && data->kind != OF_BOOTSTRAP)
        return ctx_fail(from->ctx, PHYLONN_ERR_ARGUMENT,
                        "only the results of bootstrap and lrtest are plotted with replicates");
    if (!has(from, REPLICATE) || !has(from, MODEL) || !has(from, column))
        return ctx_fail(from->ctx, PHYLONN_ERR_FORMAT,
                        "%s does not hold the replicates of %s, which have the columns replicate, "
                        "model and %s",
                        table_origin(from->table), column == STATISTIC ? "lrtest" : "bootstrap",
                        column_names[column]);
    for (int64_t row = 0; row < phylonn_table_rows(from->table); row++) {
        tree_key key;
        RETURN_IF_FAILED(read_key(from, row, &key));
        const plot_tree *tree = find_tree(data, &key);
        replicate_values *set = tree ? find_replicates(from, row, data, tree) : NULL;
        double value = NAN;
        if (set) RETURN_IF_FAILED(number_in(from, row, column, &value));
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
    source from;
    RETURN_IF_FAILED(source_open(ctx, rows, &from));
    RETURN_IF_FAILED(recognise(&from, &data->kind));
    const int64_t usual = options->replicates ? USUAL_TREES_WITH_REPLICATES : USUAL_TREES;
    const int64_t most_trees = options->max_trees ? options->max_trees : usual;
    data->trees = mem_zeroed(ctx, most_trees, sizeof *data->trees);
    if (!data->trees) return PHYLONN_ERR_MEMORY;
    const phylonn_status status = read_rows(&from, most_trees, data);
    mem_free(from.hidden);
    RETURN_IF_FAILED(status);
    RETURN_IF_FAILED(describe_parameters(ctx, data));
    if (!options->replicates) return PHYLONN_OK;
    RETURN_IF_FAILED(source_open(ctx, options->replicates, &from));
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
