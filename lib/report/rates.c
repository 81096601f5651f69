/* Speciation and extinction through time, from the posterior's draws. */
#include "math/numeric.h"
#include "report/figures.h"

enum { DRAWS = 2048, AGES = 49, STEPS_BETWEEN = 8, RATES = 2, QUANTILES = 3 };

typedef double rate_paths[RATES][AGES][2 * DRAWS];

static double age_at(int point)
{
    return 1 - (double)point / (AGES - 1);
}

static bool has_capacity(const phylonn_model *model)
{
    bool has_any = false;
    for (int i = 0; i < model->parameter_count; i++)
        has_any |= model->quantities[i].kind == KIND_CAPACITY;
    return has_any;
}

/* Diversity grows from 2 as these rates make it on average. `oldest` is in the draw's crown ages.
 */
static void follow_draw(const phylonn_model *model, const double *parameters, double oldest,
                        double unit, int draw, rate_paths paths)
{
    const int steps = has_capacity(model) ? STEPS_BETWEEN : 1;
    double living = 2, age = 1, rates[RATES];
    model->type->rates(model, parameters, age, living, rates);
    for (int point = 0; point < AGES; point++) {
        double step = (age - fmin(1, oldest * age_at(point))) / steps;
        for (int i = 0; i < steps; i++) {
            living *= 1 + step * (rates[0] - rates[1]);
            model->type->rates(model, parameters, age -= step, living, rates);
        }
        for (int r = 0; r < RATES; r++) paths[r][point][draw] = rates[r] * unit;
    }
}

static void find_paths(const model_assessment *model, double crown_age, rate_paths paths)
{
    const pooled_posterior *pool = &model->pool;
    const phylonn_model *own = model->plan->model;
    for (int draw = 0; draw < DRAWS; draw++) {
        int64_t i = pool->answered == 1
                        ? draw
                        : (int64_t)(golden_fraction(draw) * (double)pool->draws.count);
        double parameters[MAX_PARAMETERS], age = pool->ages[i] * pool->found.age;
        for (int p = 0; p < own->parameter_count; p++)
            parameters[p] =
                pool->draws.values[p][i] / unit_factor(own->quantities[p].kind, pool->ages[i]);
        follow_draw(own, parameters, crown_age / age, 1 / age, draw, paths);
    }
}

static void draw_model(grid *cells, const assessment *whole, const model_assessment *model,
                       const pen *pens, rate_paths paths)
{
    static const double levels[QUANTILES] = {0.025, 0.5, 0.975};
    const double crown_age = whole->group->dated.crown_age;
    const phrase ages = age_label(whole),
                 rates = axis_label("Rate", unit_of_kind(KIND_SPECIATION, time_unit(whole)));
    find_paths(model, crown_age, paths);
    double found[RATES][QUANTILES][AGES], highest = 0;
    for (int r = 0; r < RATES; r++) {
        for (int point = 0; point < AGES; point++) {
            sort_descending(paths[r][point], paths[r][point] + DRAWS, DRAWS);
            for (int q = 0; q < QUANTILES; q++)
                found[r][q][point] = descending_quantile(paths[r][point], DRAWS, levels[q]);
            highest = fmax(highest, found[r][QUANTILES - 1][point]);
        }
    }
    panel p = panel_open(cells, panel_title(cells->d, model),
                         (plot_axis){crown_age, 0, .label = ages.text},
                         axis_around(0, highest, false, rates.text));
    trace line = {.on = &p};
    for (int r = 0; r < RATES; r++) {
        for (int i = 0; i < AGES; i++) trace_to(&line, crown_age * age_at(i), found[r][0][i]);
        for (int i = AGES - 1; i >= 0; i--) trace_to(&line, crown_age * age_at(i), found[r][2][i]);
        trace_end(&line, (pen){pens[r].colour, BAND});
    }
    for (int i = 0; i < RATES * QUANTILES; i++) { /* edges too, since the bands often overlap */
        const int r = i / QUANTILES, q = i % QUANTILES;
        for (int point = 0; point < AGES; point++)
            trace_to(&line, crown_age * age_at(point), found[r][q][point]);
        trace_end(&line, q == 1 ? pens[r] : (pen){pens[r].colour, THIN});
    }
}

phylonn_status draw_rates(drawing *d, const assessment *whole)
{
    static const pen pens[RATES] = {{BLUE, SOLID}, {RED, DASHED}};
    const legend_entry legend[] = {
        {pens[0], "speciation"}, {pens[1], "extinction"}, {{GREY, BAND}, "95% interval"}};
    rate_paths *paths = mem_alloc(d->ctx, 1, sizeof *paths);
    if (!paths) return PHYLONN_ERR_MEMORY;
    grid cells = model_grid(d, count_posteriors(whole));
    grid_begin(&cells, count_posteriors(whole), legend, COUNT_OF(legend));
    for (int64_t i = 0; i < whole->count; i++)
        if (has_posterior(&whole->models[i]))
            draw_model(&cells, whole, &whole->models[i], pens, *paths);
    mem_free(paths);
    return PHYLONN_OK;
}
