/* phylonn_plot(), which draws a table of results. */
#include "figure/plot/plot.h"

#include "core/option_structs.h"
#include "figure/plot/plots.h"
#include "figure/plot/replicate_sets.h"

typedef phylonn_status (*tree_plot)(sheet *s, const plot_tree *tree);

typedef struct plot_style {
    const char *name;
    void (*draw)(sheet *s);
    const char *caption;
    tree_plot draw_tree; /* It replaces `draw`. */
} plot_style;

static const plot_style styles[] = {
    [OF_ESTIMATE] = {"estimate", plot_intervals,
                     .caption =
                         "The estimate of each parameter under each model, with its interval. The "
                         "symbol shows the status of the estimate."},
    [OF_BOOTSTRAP] =
        {"bootstrap", plot_intervals,
         .caption = "Parametric bootstrap. Each symbol is an estimate from the real tree. Its "
                    "line is the central range of the estimates from trees that were simulated "
                    "at that estimate."},
    [OF_COMPARE] =
        {"compare", plot_probabilities,
         .caption = "The probability of each model, and the p-values of the checks of its fit."},
    [OF_LRTEST] = {"lrtest", plot_ratio_tests,
                   .caption =
                       "Likelihood-ratio test of diversity dependence (ddd) against constant rates "
                       "(bd). Constant rates are rejected if the observed statistic is above the "
                       "critical value, which comes from trees that were simulated under bd."},
    [OF_SHIFTS] = {"shifts", NULL,
                   "The shifts in rates, from the best supported down. Each bar is the speciation "
                   "rate of a clade's tips, as a multiple of that of the other tips.",
                   plot_shifts},
    [OF_TIPS] = {"tips", NULL,
                 "The rates of each tip today, with their intervals. The net rate is speciation "
                 "minus extinction.",
                 plot_tip_rates},
    [OF_BRANCHES] =
        {"branches", NULL,
         "The dated tree, coloured by the mean speciation rate along each branch. The "
         "scale of colours is logarithmic, and spans at least a factor of 8, so that "
         "similar rates get similar colours. A circle marks a branch on which "
         "the rates shifted. A shift may as well lie on a neighbouring branch. If all rates "
         "changed through time, the colours also change from the root to the tips.",
         plot_branch_rates},
    [OF_MODELS] = {"models", NULL,
                   "The probability of each model of how rates differ between lineages, and the "
                   "estimates of its parameters with their intervals.",
                   plot_lineage_models},
    [OF_STATES] =
        {"states", NULL,
         "The rates of lineages in each state of a trait, and the rates of change between "
         "the states, with their intervals. The symbol shows the status of the estimate.",
         plot_state_rates},
    [OF_NODES] = {"nodes", NULL,
                  "The dated tree, coloured by the probable state of a trait at the young end of "
                  "each branch.",
                  plot_ancestral_states},
};

static const plot_style bootstrap_with_replicates = {
    "bootstrap", plot_bootstraps,
    .caption = "Parametric bootstrap. The dashed line is the estimate from the real tree. The bars "
               "count the "
               "estimates from trees that were simulated at that estimate."};

static phylonn_status draw_each_tree(sheet *s, tree_plot draw_one)
{
    const plot_data *data = s->data;
    for (const plot_tree *tree = data->trees; tree < data->trees + data->tree_count; tree++) {
        RETURN_IF_FAILED(ctx_poll(s->d.ctx));
        if (tree > data->trees) s->y += LANE_HEIGHT;
        draw_tree_heading(s, tree);
        if (tree->has_numbers) {
            RETURN_IF_FAILED(draw_one(s, tree));
            continue;
        }
        const char *note = result_text(&data->from, tree->rows[0], NOTE);
        draw_note(s,
                  WORDS(s, "This tree was not analysed%s%s.", note ? ": " : "", note ? note : ""));
    }
    if (data->kind == OF_SHIFTS)
        draw_note(s,
                  "To see the tree itself, run shifts with --rows branches, and plot that table.");
    return PHYLONN_OK;
}

static phylonn_status draw(phylonn_context *ctx, const plot_data *data, phylonn_table **out)
{
    const bool has_histograms = data->kind == OF_BOOTSTRAP && data->has_replicates;
    const plot_style *style = has_histograms ? &bootstrap_with_replicates : &styles[data->kind];
    sheet s = {.d = {.ctx = ctx}, .data = data};
    phylonn_status status = PHYLONN_OK;
    if (!data->tree_count)
        draw_note(&s, "The table has no rows to draw.");
    else if (style->draw_tree)
        status = draw_each_tree(&s, style->draw_tree);
    else if (style->draw)
        style->draw(&s);
    if (data->tree_count && data->kind == OF_BOOTSTRAP && !has_histograms)
        draw_note(&s, "Each line is the central range of the estimates from simulated trees.");
    return sheet_finish(&s, status, style->name, style->caption, out);
}

static phylonn_status plot_table(phylonn_context *ctx, const phylonn_table *rows,
                                 const phylonn_plot_options *settings, phylonn_table **out)
{
    plot_data data = {0};
    phylonn_status status = plot_data_read(ctx, rows, settings, &data);
    if (status == PHYLONN_OK && settings->replicates)
        status = attach_replicates(ctx, settings->replicates, &data);
    if (status == PHYLONN_OK) status = draw(ctx, &data, out);
    plot_data_release(&data);
    return status;
}

phylonn_status add_plot(drawing *d, const phylonn_table *rows, const char *name)
{
    phylonn_plot_options defaults;
    phylonn_plot_options_init(&defaults, sizeof defaults);
    phylonn_table *figure = NULL;
    RETURN_IF_FAILED(plot_table(d->ctx, rows, &defaults, &figure));
    const phylonn_status status =
        drawing_add(d, name, phylonn_table_text(figure, 0, FIGURE_CAPTION),
                    phylonn_table_text(figure, 0, FIGURE_SVG));
    phylonn_table_free(figure);
    return status;
}

phylonn_status phylonn_plot(phylonn_context *ctx, const phylonn_table *rows,
                            const phylonn_plot_options *options, phylonn_table **out)
{
    if (out) *out = NULL;
    if (!ctx || !rows || !out) return ctx_null_argument(ctx, __func__);
    phylonn_plot_options settings;
    RETURN_IF_FAILED(plot_options_import(ctx, options, &settings));
    ctx_begin_stage(ctx, "drawing", 0);
    return plot_table(ctx, rows, &settings, out);
}
