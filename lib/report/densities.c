/* Each parameter's posterior against its prior. */
#include "math/numeric.h"
#include "math/quantiles.h"
#include "report/figures.h"

enum { BINS = 48, PRIOR_DRAWS = 32768, COLUMNS = 3, CELL_HEIGHT = 150 };

/* Finds a density per unit of the axis, from values that are to be multiplied by `unit`. */
static void find_density(const plot_axis *x, const float *values, int64_t count, double unit,
                         int smoothing, double *density)
{
    memset(density, 0, BINS * sizeof *density);
    for (int64_t i = 0; i < count; i++) {
        double place = BINS * axis_share(x, values[i] * unit);
        if (place >= 0 && place < BINS) density[(int)place] += 1 / (double)count;
    }
    for (int pass = 0; pass < smoothing; pass++) {
        double before = density[0];
        for (int i = 0; i < BINS; i++) {
            double own = density[i];
            density[i] = (before + 2 * own + density[MIN(i + 1, BINS - 1)]) / 4;
            before = own;
        }
    }
}

static void trace_density(trace *line, const double *density)
{
    const plot_axis *x = &line->on->x;
    trace_to(line, x->from, density[0]);
    for (int i = 0; i < BINS; i++) trace_to(line, axis_value(x, (i + 0.5) / BINS), density[i]);
    trace_to(line, x->to, density[BINS - 1]);
}

/* Draws from the prior, with room for PRIOR_DRAWS of each parameter. Returns how many it allows. */
static int64_t draw_prior(const pooled_posterior *pool, float *prior)
{
    const int parameters = pool->draws.model->parameter_count;
    int64_t count = 0;
    for (int64_t draw = 1; draw <= PRIOR_DRAWS; draw++) {
        double unit[MAX_PARAMETERS], values[MAX_PARAMETERS];
        for (int i = 0; i < parameters; i++) unit[i] = halton(draw, i);
        if (!prior_place(&pool->prior, parameters, unit, values)) continue;
        for (int i = 0; i < parameters; i++)
            prior[i * (int64_t)PRIOR_DRAWS + count] = (float)values[i];
        count++;
    }
    return count;
}

/* Returns an axis over the posterior's range, and some more of the prior's. */
static plot_axis choose_axis(const pooled_posterior *pool, int index, const float *prior,
                             int64_t count, double unit)
{
    const prior_axis *range = &pool->prior.axes[index];
    const double levels[] = {0.002, 0.998};
    double ends[2], least = range->low, most = range->high;
    weighted_quantiles(pool->draws.values[index], pool->draws.weights, pool->draws.count,
                       pool->draws.keys, levels, 2, ends);
    for (int64_t i = 0; range->relative && i < count; i++) {
        least = i ? MIN(least, prior[i]) : prior[i];
        most = i ? MAX(most, prior[i]) : prior[i];
    }
    if (range->low == 0) least = 0;
    plot_axis x = axis_around(ends[0], ends[1], range->scale == SCALE_LOG, "");
    double low = axis_value(&x, -0.3), high = axis_value(&x, 1.3);
    x.from = unit * fmax(low, fmin(least, ends[0]));
    x.to = unit * fmin(high, fmax(most, ends[1]));
    return x;
}

static void draw_parameter(grid *cells, const model_assessment *assessed, int index,
                           const char *unit_name, const float *prior, int64_t prior_count)
{
    const pooled_posterior *pool = &assessed->pool;
    const phylonn_model *model = pool->draws.model;
    const double unit = unit_factor(model->quantities[index].kind, pool->found.age);
    plot_axis x = choose_axis(pool, index, prior, prior_count, unit);
    const phrase label =
        axis_label(model->quantities[index].name, unit_of_quantity(model, index, unit_name));
    x.label = label.text;
    double before[BINS], after[BINS], highest = 0;
    find_density(&x, prior, prior_count, unit, 4, before);
    find_density(&x, pool->draws.values[index], pool->draws.count, unit, 2, after);
    for (int i = 0; i < BINS; i++) highest = fmax(highest, fmax(before[i], after[i]));
    panel p = panel_open(cells, index ? "" : panel_title(cells->d, assessed), x,
                         (plot_axis){.to = 1.03 * highest});
    const char *colour = model->type->colour;
    trace line = {.on = &p};
    trace_to(&line, x.from, 0);
    trace_density(&line, after);
    trace_to(&line, x.to, 0);
    trace_end(&line, (pen){colour, BAND});
    trace_density(&line, after);
    trace_end(&line, (pen){colour, SOLID});
    trace_density(&line, before);
    trace_end(&line, (pen){INK, DASHED});
}

/* Returns a number of cells, rounded up to whole rows. Each model starts a row. */
static int64_t in_whole_rows(int64_t cells)
{
    return COLUMNS * parts_of(cells, COLUMNS);
}

phylonn_status draw_densities(drawing *d, const assessment *whole)
{
    const legend_entry legend[] = {{{GREY, BAND}, "posterior"}, {{INK, DASHED}, "prior"}};
    grid cells = {d, .columns = COLUMNS, .cell_height = CELL_HEIGHT};
    int64_t count = 0;
    for (int64_t m = 0; m < whole->count; m++)
        if (has_posterior(&whole->models[m]))
            count += in_whole_rows(whole->models[m].plan->model->parameter_count);
    float *prior = mem_alloc(d->ctx, (int64_t)MAX_PARAMETERS * PRIOR_DRAWS, sizeof *prior);
    if (!prior) return PHYLONN_ERR_MEMORY;
    grid_begin(&cells, count, legend, COUNT_OF(legend));
    for (int64_t m = 0; m < whole->count; m++) {
        const pooled_posterior *pool = &whole->models[m].pool;
        if (!has_posterior(&whole->models[m])) continue;
        int64_t draws = draw_prior(pool, prior);
        for (int i = 0; i < pool->draws.model->parameter_count; i++)
            draw_parameter(&cells, &whole->models[m], i, time_unit(whole),
                           prior + i * (int64_t)PRIOR_DRAWS, draws);
        cells.next = in_whole_rows(cells.next);
    }
    mem_free(prior);
    return PHYLONN_OK;
}
