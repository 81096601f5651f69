/* The figure of a training run. */
#include "figure/panel.h"

#include <math.h>

enum { NETWORK, EPOCH, TRAINING, VALIDATION };

static void draw_network(grid *cells, const phylonn_table *history, int64_t first, int64_t end)
{
    double low = NAN, high = NAN;
    for (int64_t row = first; row < end; row++) {
        for (int column = TRAINING; column <= VALIDATION; column++) {
            low = fmin(low, phylonn_table_real(history, row, column));
            high = fmax(high, phylonn_table_real(history, row, column));
        }
    }
    panel p = panel_open(
        cells, LABEL(cells->d, "Network: %s", phylonn_table_text(history, first, NETWORK)),
        (plot_axis){0.5, (double)(end - first) + 0.5, "Epoch", .is_whole = true},
        axis_around(low, high, low > 0 && high > 30 * low, "Loss"));
    for (int column = TRAINING; column <= VALIDATION; column++) {
        pen with = column == TRAINING ? (pen){BLUE, SOLID} : (pen){RED, DASHED};
        trace line = {.on = &p};
        for (int64_t row = first; row < end; row++)
            trace_to(&line, (double)(row - first + 1), phylonn_table_real(history, row, column));
        trace_end(&line, with);
        for (int64_t row = first; end - first <= 30 && row < end; row++)
            panel_point(&p, (double)(row - first + 1), phylonn_table_real(history, row, column),
                        with.colour, 0);
    }
}

/* Returns the first row after those of the network at `first`. */
static int64_t network_end(const phylonn_table *history, int64_t first)
{
    int64_t end = first + 1;
    while (phylonn_table_integer(history, end, EPOCH) > 1) end++;
    return end;
}

phylonn_status phylonn_estimator_figures(phylonn_context *ctx, const phylonn_estimator *estimator,
                                         phylonn_table **out)
{
    if (out) *out = NULL;
    if (!ctx || !estimator || !out) return ctx_null_argument(ctx, __func__);
    phylonn_table *history;
    RETURN_IF_FAILED(phylonn_estimator_history(ctx, estimator, &history));
    int64_t starts[4] = {0}, networks = 0;
    for (; networks < 3 && phylonn_table_text(history, starts[networks], NETWORK); networks++)
        starts[networks + 1] = network_end(history, starts[networks]);
    drawing d = {.ctx = ctx};
    phylonn_status status = PHYLONN_OK;
    if (networks) {
        grid cells = {&d, .columns = networks, .cell_height = 260};
        const legend_entry legend[] = {{{BLUE, SOLID}, "training"}, {{RED, DASHED}, "validation"}};
        grid_begin(&cells, networks, legend, COUNT_OF(legend));
        for (int64_t i = 0; i < networks; i++)
            draw_network(&cells, history, starts[i], starts[i + 1]);
        status = drawing_end(&d, "losses",
                             "The loss measures how wrong the network is, and an epoch is one pass "
                             "through the training trees. The validation trees are not trained on. "
                             "The network is kept as it was at the lowest validation loss.");
    }
    phylonn_table_free(history);
    table_collector figures = {.ctx = ctx};
    status = drawing_send(&d, status, table_collect, &figures);
    return table_deliver(ctx, status, figures.all, out);
}
