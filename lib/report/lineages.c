/* Lineages through time, inside each model's predictive envelope. */
#include "math/numeric.h"
#include "report/figures.h"

enum { OLDEST, MIDDLE, YOUNGEST, EDGES };

static void draw_steps(const panel *p, const chronogram *dated, pen with)
{
    trace line = {.on = p};
    for (int64_t rank = 0; rank < dated->tips - 1; rank++) {
        if (rank) trace_to(&line, dated->ages[rank], (double)rank + 1);
        trace_to(&line, dated->ages[rank], (double)rank + 2);
    }
    trace_to(&line, 0, (double)dated->tips);
    trace_end(&line, with);
}

/* Traces a curve of lineages towards the present, or back from it. */
static void trace_edge(trace *line, const double *ages, int64_t tips, double crown, bool goes_back)
{
    if (goes_back) trace_to(line, 0, (double)tips);
    if (!goes_back) trace_to(line, crown, 2);
    for (int i = 0; i < CURVE_AGES; i++) {
        int point = goes_back ? CURVE_AGES - 1 - i : i;
        int64_t rank = curve_rank(tips, point);
        if (point && rank == curve_rank(tips, point - 1)) continue;
        trace_to(line, ages[point], (double)(rank + 1 + goes_back));
        trace_to(line, ages[point], (double)(rank + 2 - goes_back));
    }
    trace_to(line, goes_back ? crown : 0, goes_back ? 2 : (double)tips);
}

static void draw_envelope(const panel *p, const tree_group *group, const model_assessment *model,
                          double *sorted)
{
    const double levels[EDGES] = {0.975, 0.5, 0.025};
    double edges[EDGES][CURVE_AGES];
    for (int point = 0; point < CURVE_AGES; point++) {
        for (int64_t r = 0; r < model->replicates; r++)
            sorted[r] = model->predicted[r * CURVE_AGES + point];
        sort_descending(sorted, sorted + model->replicates, model->replicates);
        for (int edge = 0; edge < EDGES; edge++)
            edges[edge][point] = descending_quantile(sorted, model->replicates, levels[edge]);
    }
    const char *colour = model->plan->model->type->colour;
    const chronogram *dated = group->clade.dated;
    trace line = {.on = p};
    trace_edge(&line, edges[OLDEST], dated->tips, edges[OLDEST][0], false);
    trace_edge(&line, edges[YOUNGEST], dated->tips, edges[OLDEST][0], true);
    trace_end(&line, (pen){colour, BAND});
    trace_edge(&line, edges[MIDDLE], dated->tips, dated->crown_age, false);
    trace_end(&line, (pen){colour, DASHED});
}

static phylonn_status draw_model(grid *cells, const assessment *whole,
                                 const model_assessment *model, chronogram *other, double **sorted)
{
    drawing *d = cells->d;
    const tree_group *group = whole->group;
    const phrase ages = age_label(whole);
    const char *name = model->plan->model->name, *warning = warning_for(model);
    const double p_value = model->checks->timing_p;
    const char *title = isnan(p_value) ? LABEL(d, "%s%s: not checked", name, warning)
                                       : LABEL(d, "%s%s: timing p = %.2g", name, warning, p_value);
    /* A high p-value beside the word "rejected" would puzzle the reader. */
    if (model->checks->shape_p <= REJECTED_AT && !(p_value <= REJECTED_AT))
        title = LABEL(d, "%s%s: shape p = %.2g", name, warning, model->checks->shape_p);
    const double oldest = fmax(group->dated.crown_age, group->crown_ages.upper);
    plot_axis lineages = axis_around(2, (double)group->dated.tips, true, "Lineages");
    lineages.is_whole = true;
    panel p = panel_open(cells, title, (plot_axis){oldest, 0, .label = ages.text}, lineages);
    RETURN_IF_FAILED(MEM_RESERVE(d->ctx, *sorted, 2 * model->replicates));
    if (model->replicates && *sorted) draw_envelope(&p, group, model, *sorted);
    int64_t shown = MIN(group->tree_count, (int64_t)SHOWN_TREES);
    for (int64_t i = 1; i < shown; i++) {
        const phylonn_tree *tree = group_shown_tree(group, i)->tree;
        RETURN_IF_FAILED(chronogram_fill(d->ctx, tree, group->rules->required, other));
        draw_steps(&p, other, (pen){GREY, THIN});
    }
    draw_steps(&p, group->clade.dated, (pen){INK, SOLID});
    return PHYLONN_OK;
}

phylonn_status draw_lineages(drawing *d, const assessment *whole)
{
    const legend_entry legend[] = {{{INK, SOLID}, "this tree"},
                                   {{GREY, DASHED}, "simulated median"},
                                   {{GREY, BAND}, "simulated 95% range"},
                                   {{GREY, THIN}, "other trees of the sample"}};
    grid cells = model_grid(d, whole->count);
    grid_begin(&cells, whole->count, legend, COUNT_OF(legend) - (whole->group->tree_count == 1));
    chronogram other = {0};
    double *sorted = NULL;
    phylonn_status status = PHYLONN_OK;
    for (int64_t i = 0; status == PHYLONN_OK && i < whole->count; i++)
        status = draw_model(&cells, whole, &whole->models[i], &other, &sorted);
    chronogram_release(&other);
    mem_free(sorted);
    return status;
}
