/* phylonn_plot(), which draws a table of results. */
#include "core/option_structs.h"
#include "figure/plot/plots.h"
#include "figure/plot/replicate_sets.h"

typedef struct plot_style {
    const char *name;
    void (*draw)(sheet *s);
    const char *caption;
} plot_style;

static const plot_style styles[] = {
    [OF_ESTIMATE] = {"estimate", plot_intervals,
                     "The estimate of each parameter under each model, with its interval. The "
                     "symbol shows the status of the estimate."},
    [OF_BOOTSTRAP] = {"bootstrap", plot_intervals,
                      "Parametric bootstrap. Each symbol is an estimate from the real tree. Its "
                      "line is the central range of the estimates from trees that were simulated "
                      "at that estimate."},
    [OF_COMPARE] = {"compare", plot_probabilities,
                    "The probability of each model, and the p-values of the checks of its fit."},
    [OF_LRTEST] = {"lrtest", plot_ratio_tests,
                   "Likelihood-ratio test of diversity dependence (ddd) against constant rates "
                   "(bd). Constant rates are rejected if the observed statistic is above the "
                   "critical value, which comes from trees that were simulated under bd."},
};

static const plot_style bootstrap_with_replicates = {
    "bootstrap", plot_bootstraps,
    "Parametric bootstrap. The dashed line is the estimate from the real tree. The bars count the "
    "estimates from trees that were simulated at that estimate."};

static phylonn_status draw(phylonn_context *ctx, const plot_data *data, phylonn_table **out)
{
    const bool has_histograms = data->kind == OF_BOOTSTRAP && data->has_replicates;
    const plot_style *style = has_histograms ? &bootstrap_with_replicates : &styles[data->kind];
    sheet s = {.d = {.ctx = ctx}, .data = data};
    if (data->tree_count)
        style->draw(&s);
    else
        draw_note(&s, "The table has no rows to draw.");
    if (data->tree_count && data->kind == OF_BOOTSTRAP && !has_histograms)
        draw_note(&s, "Each line is the central range of the estimates from simulated trees.");
    return sheet_finish(&s, style->name, style->caption, out);
}

phylonn_status phylonn_plot(phylonn_context *ctx, const phylonn_table *rows,
                            const phylonn_plot_options *options, phylonn_table **out)
{
    if (out) *out = NULL;
    if (!ctx || !rows || !out) return ctx_null_argument(ctx, __func__);
    phylonn_plot_options settings;
    RETURN_IF_FAILED(plot_options_import(ctx, options, &settings));
    ctx_begin_stage(ctx, "drawing", 0);
    plot_data data = {0};
    phylonn_status status = plot_data_read(ctx, rows, &settings, &data);
    if (status == PHYLONN_OK && settings.replicates)
        status = attach_replicates(ctx, settings.replicates, &data);
    if (status == PHYLONN_OK) status = draw(ctx, &data, out);
    plot_data_release(&data);
    return status;
}
