/* The analysis `evaluate`, which measures errors and coverage against known parameters. It reads
 * the rows of `estimate`, so it serves any estimator. */
#include "analysis/estimate/estimate.h"
#include "analysis/estimate/rows.h"
#include "diversification/dataset/truth.h"
#include "figure/errors.h"

#include <math.h>
#include <stdio.h>

enum { ALL, SMALL, MEDIUM, LARGE, COMPLETE, INCOMPLETE, GROUPS };

static const char *const group_names[GROUPS] = {
    "all", "under 20 tips", "20 to 99 tips", "100 tips or more", "complete", "incomplete"};

static const table_column columns[] = {
    {"model", PHYLONN_TEXT},
    {"parameter", PHYLONN_TEXT},
    {"group", PHYLONN_TEXT},
    {"trees", PHYLONN_INTEGER},
    {"refused", PHYLONN_INTEGER},
    {"mae", PHYLONN_REAL},
    {"rmse", PHYLONN_REAL},
    {"bias", PHYLONN_REAL},
    {"log_mae", PHYLONN_REAL},
    {"level", PHYLONN_REAL},
    {"coverage", PHYLONN_REAL},
    ASSUMPTION_COLUMNS,
    RECENT_COLUMN,
    UNIT_COLUMN,
};

/* The columns of `estimate` that are read. `condition` is the first of the assumptions. */
enum {
    PATH,
    TREE,
    NAME,
    TIPS,
    SPECIES,
    MODEL,
    PARAMETER,
    ESTIMATE,
    LOWER,
    UPPER,
    NOTE,
    CONDITION,
    RECENT
};
static const char *const read_names[] = {"file",  "tree",      "name",     "tips",  "species",
                                         "model", "parameter", "estimate", "lower", "upper",
                                         "note",  "condition", "recent"};

typedef struct tally {
    int64_t trees, refused, positive, with_interval, covered;
    double absolute, squared, signed_error, logarithmic;
} tally;

typedef struct model_scores {
    phylonn_model *model;
    int64_t truth_columns[MAX_PARAMETERS];
    tally tallies[MAX_QUANTITIES][GROUPS];
    error_sample samples[MAX_PARAMETERS];
    char assumed[ASSUMPTION_COUNT][NAME_SIZE]; /* as the estimates state it; empty if none does */
    bool allows_distortion;                    /* some estimate was made under RECENT_AUTO */
} model_scores;

typedef struct evaluation {
    phylonn_context *ctx;
    keyed_table truth;
    int64_t last_tree;
    bool wants_figures;
    int64_t places[COUNT_OF(read_names)]; /* Where those columns are in the rows of `estimate`. */
    model_scores *scores; /* one for the user's network, or else for each of the built-in models */
} evaluation;

/* Reads the true quantities of one tree. Those that the table does not give are NaN. */
static phylonn_status read_truth(const evaluation *study, const model_scores *scores, int64_t row,
                                 double *truth)
{
    const phylonn_model *model = scores->model;
    for (int i = 0; i < model->parameter_count; i++)
        RETURN_IF_FAILED(
            table_number(study->ctx, study->truth.table, row, scores->truth_columns[i], &truth[i]));
    model_derive(model, truth);
    return PHYLONN_OK;
}

static void score(tally *sums, double truth, double estimate, interval range)
{
    const double error = estimate - truth;
    if (isnan(estimate)) {
        sums->refused++;
        return;
    }
    sums->trees++;
    sums->absolute += fabs(error);
    sums->squared += error * error;
    sums->signed_error += error;
    if (estimate > 0 && truth > 0) {
        sums->positive++;
        sums->logarithmic += fabs(log(estimate / truth));
    }
    sums->with_interval += !isnan(range.lower);
    sums->covered += range.lower <= truth && truth <= range.upper;
}

static int size_class(int64_t tips)
{
    if (tips < 20) return SMALL;
    return tips < 100 ? MEDIUM : LARGE;
}

static phylonn_status score_row(evaluation *study, const phylonn_table *rows, int64_t row)
{
    phylonn_context *ctx = study->ctx;
    const int64_t *at = study->places;
    const tree_identity tree = {phylonn_table_text(rows, row, at[PATH]),
                                phylonn_table_integer(rows, row, at[TREE]),
                                phylonn_table_text(rows, row, at[NAME])};
    if (tree.position == PHYLONN_MISSING_INTEGER) /* The file itself is at fault. */
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s", phylonn_table_text(rows, row, at[NOTE]));
    const int64_t tips = phylonn_table_integer(rows, row, at[TIPS]);
    int64_t truth_row;
    RETURN_IF_FAILED(keyed_table_find(ctx, &study->truth, tree, &truth_row));
    RETURN_IF_FAILED(truth_fits_tree(ctx, study->truth.table, truth_row, tips));
    study->last_tree = tree.position;
    model_scores *scores = study->scores;
    while (strcmp(scores->model->name, phylonn_table_text(rows, row, at[MODEL])) != 0) scores++;
    for (int i = 0; i < ASSUMPTION_COUNT; i++) {
        const char *word = phylonn_table_text(rows, row, at[CONDITION] + i);
        if (word && !*scores->assumed[i]) (void)snprintf(scores->assumed[i], NAME_SIZE, "%s", word);
    }
    scores->allows_distortion |=
        same_word(phylonn_table_text(rows, row, at[RECENT]), recent_names[RECENT_AUTO]);
    double truth[MAX_QUANTITIES];
    RETURN_IF_FAILED(read_truth(study, scores, truth_row, truth));
    int index = model_quantity_named(scores->model, phylonn_table_text(rows, row, at[PARAMETER]));
    if (index < 0 || !isfinite(truth[index])) return PHYLONN_OK;

    tally *groups = scores->tallies[index];
    const int64_t species = phylonn_table_integer(rows, row, at[SPECIES]);
    const double estimate = phylonn_table_real(rows, row, at[ESTIMATE]);
    const interval range = {phylonn_table_real(rows, row, at[LOWER]),
                            phylonn_table_real(rows, row, at[UPPER])};
    score(&groups[ALL], truth[index], estimate, range);
    if (tips > 0) score(&groups[size_class(tips)], truth[index], estimate, range);
    if (species > 0)
        score(&groups[species > tips ? INCOMPLETE : COMPLETE], truth[index], estimate, range);
    if (!study->wants_figures || index >= scores->model->parameter_count || isnan(estimate))
        return PHYLONN_OK;
    const error_point point = {truth[index], estimate, (double)tips};
    return error_sample_add(ctx, &scores->samples[index], point, range.lower, range.upper);
}

static phylonn_status score_rows(void *user, const phylonn_table *rows)
{
    evaluation *study = user;
    for (int i = 0; i < COUNT_OF(read_names); i++)
        study->places[i] = phylonn_table_find(rows, read_names[i]);
    for (int64_t row = 0; row < phylonn_table_rows(rows); row++)
        RETURN_IF_FAILED(score_row(study, rows, row));
    return PHYLONN_OK;
}

static phylonn_status open_truth(phylonn_context *ctx, const phylonn_table *truth,
                                 const phylonn_estimator *network, evaluation *study)
{
    int64_t models = 1, found = 0;
    while (!network && model_classes[models]) models++;
    study->scores = mem_zeroed(ctx, models + 1, sizeof *study->scores);
    int64_t *used = mem_alloc(ctx, models * MAX_PARAMETERS, sizeof *used);
    phylonn_status status = study->scores && used ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
    for (int64_t m = 0; status == PHYLONN_OK && m < models; m++) {
        model_scores *scores = &study->scores[m];
        if (network)
            scores->model = model_share(network->head.model);
        else
            status = model_create(ctx, model_classes[m], &scores->model);
        for (int i = 0; status == PHYLONN_OK && i < scores->model->parameter_count; i++) {
            status = table_column_named(ctx, truth, scores->model->quantities[i].name,
                                        &scores->truth_columns[i]);
            if (scores->truth_columns[i] >= 0) used[found++] = scores->truth_columns[i];
        }
    }
    if (status == PHYLONN_OK)
        status = keyed_table_open(ctx, truth, used, found, true, &study->truth);
    mem_free(used);
    return status;
}

/* The truth table's `species` and `model` stand in for options left unset. */
static phylonn_status complete_options(phylonn_context *ctx, const phylonn_table *truth,
                                       phylonn_estimate_options *options)
{
    int64_t column;
    RETURN_IF_FAILED(species_column(ctx, truth, &column));
    if (column >= 0 && !options->species && options->sampling == 0 && !options->species_table)
        options->species_table = truth;
    RETURN_IF_FAILED(table_column_named(ctx, truth, "model", &column));
    const char *model = phylonn_table_text(truth, 0, column);
    if (!model || options->model || options->network) return PHYLONN_OK;
    for (int64_t row = 1; row < phylonn_table_rows(truth); row++) {
        const char *other = phylonn_table_text(truth, row, column);
        if (other && !same_word(other, model))
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                            "%s: the trees come from several models; evaluate each model's trees "
                            "separately, or name the model to fit",
                            table_origin(truth));
    }
    for (int64_t i = 0; model_names[i]; i++)
        if (same_word(model, model_names[i])) options->model = model;
    return PHYLONN_OK;
}

static void add_row(phylonn_context *ctx, phylonn_table *table, const model_scores *scores,
                    int index, int group, const phylonn_estimate_options *options)
{
    const tally *sums = &scores->tallies[index][group];
    if (sums->trees + sums->refused == 0) return;
    double trees = sums->trees ? (double)sums->trees : (double)NAN;
    table_add_text(ctx, table, scores->model->name);
    table_add_text(ctx, table, scores->model->quantities[index].name);
    table_add_text(ctx, table, group_names[group]);
    table_add_integer(ctx, table, sums->trees);
    table_add_integer(ctx, table, sums->refused);
    table_add_real(ctx, table, sums->absolute / trees);
    table_add_real(ctx, table, sqrt(sums->squared / trees));
    table_add_real(ctx, table, sums->signed_error / trees);
    table_add_real(ctx, table,
                   sums->positive == sums->trees ? sums->logarithmic / trees : (double)NAN);
    table_add_real(ctx, table, options->level);
    table_add_real(ctx, table,
                   sums->with_interval ? (double)sums->covered / (double)sums->with_interval
                                       : (double)NAN);
    for (int i = 0; i < ASSUMPTION_COUNT; i++)
        table_add_text(ctx, table, *scores->assumed[i] ? scores->assumed[i] : NULL);
    table_add_text(ctx, table, recent_names[scores->allows_distortion ? RECENT_AUTO : RECENT_NONE]);
    table_add_text(ctx, table, options->unit);
}

static phylonn_status emit_figures(phylonn_context *ctx, const evaluation *study,
                                   const phylonn_estimate_options *options)
{
    drawing d = {.ctx = ctx};
    phylonn_status status = PHYLONN_OK;
    for (const model_scores *scores = study->scores; status == PHYLONN_OK && scores->model;
         scores++)
        status =
            draw_error_figures(&d, scores->model, scores->samples, options->level, options->unit);
    return drawing_send(&d, status, options->figures_sink, options->figures_user);
}

static phylonn_status run(phylonn_context *ctx, phylonn_reader *reader, const phylonn_table *truth,
                          phylonn_estimate_options *options, evaluation *study,
                          phylonn_table **table)
{
    if (options->pool)
        return ctx_fail(
            ctx, PHYLONN_ERR_ARGUMENT,
            "evaluate cannot pool trees, because each tree has its own true parameters");
    RETURN_IF_FAILED(check_unit(ctx, &options->unit));
    RETURN_IF_FAILED(open_truth(ctx, truth, options->network, study));
    RETURN_IF_FAILED(keyed_table_bind(ctx, &study->truth, reader));
    RETURN_IF_FAILED(complete_options(ctx, truth, options));
    RETURN_IF_FAILED(estimate_rows(ctx, reader, options, truth, score_rows, study));
    RETURN_IF_FAILED(keyed_table_finish(ctx, &study->truth, study->last_tree));
    RETURN_IF_FAILED(table_create(ctx, columns, COUNT_OF(columns), table));
    for (const model_scores *scores = study->scores; scores->model; scores++)
        for (int index = 0; index < MAX_QUANTITIES; index++)
            for (int group = 0; group < GROUPS; group++)
                add_row(ctx, *table, scores, index, group, options);
    RETURN_IF_FAILED(table_status(ctx, *table));
    if (phylonn_table_rows(*table) > 0)
        return study->wants_figures ? emit_figures(ctx, study, options) : PHYLONN_OK;
    return ctx_fail(
        ctx, PHYLONN_ERR_FORMAT,
        "%s: no column is named after a parameter of the model; name the model that made the trees",
        table_origin(truth));
}

phylonn_status phylonn_evaluate(phylonn_context *ctx, phylonn_reader *reader,
                                const phylonn_table *truth, const phylonn_estimate_options *options,
                                phylonn_table **out)
{
    if (out) *out = NULL;
    if (!ctx || !reader || !truth || !out) return ctx_null_argument(ctx, __func__);
    phylonn_estimate_options own;
    RETURN_IF_FAILED(estimate_options_import(ctx, options, &own));
    evaluation study = {.ctx = ctx, .wants_figures = own.figures_sink != NULL};
    phylonn_table *table = NULL;
    phylonn_status status = run(ctx, reader, truth, &own, &study, &table);
    keyed_table_release(&study.truth);
    for (const model_scores *scores = study.scores; scores && scores->model; scores++) {
        for (int i = 0; i < MAX_PARAMETERS; i++) mem_free(scores->samples[i].points);
        phylonn_model_free(scores->model);
    }
    mem_free(study.scores);
    return table_deliver(ctx, status, table, out);
}
