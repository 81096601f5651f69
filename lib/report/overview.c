/* Many groups at a glance: a table, and two figures. */
#include "report/figures.h"
#include "report/highlight.h"
#include "report/page.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct overview_point {
    int64_t order, tips;
    double crown_age;
    double net; /* The median net rate under the first model that has one, or NaN. */
    interval range;
    const char *warning; /* It is empty unless that model is not to be trusted. */
} overview_point;

void overview_release(overview *all)
{
    text_release(&all->rows.text);
    mem_free(all->points);
    mem_free(all->probabilities);
}

static const model_plan *first_with_net(const estimate_plan *plan)
{
    for (const model_plan *entry = plan->models; entry < plan->models + plan->count; entry++)
        if (model_quantity_named(entry->model, "net") >= 0) return entry;
    return NULL;
}

static overview_point point_of(const assessment *whole, int64_t order)
{
    const chronogram *dated = whole->group->clade.dated;
    overview_point point = {order, dated->tips, dated->crown_age, NAN, {NAN, NAN}, ""};
    const model_plan *entry = first_with_net(&whole->plan->estimates);
    if (!entry) return point;
    const model_assessment *model = &whole->models[entry - whole->plan->estimates.models];
    const fit_result *fit = &model->pool.found;
    if (fit->refusal.status) return point;
    const int net = model_quantity_named(entry->model, "net");
    point.warning = warning_for(model);
    point.net = fit->estimates[net] / fit->age;
    point.range =
        (interval){fit->intervals[net].lower / fit->age, fit->intervals[net].upper / fit->age};
    return point;
}

static void put_findings(html *page, const assessment *whole)
{
    const model_assessment *best = &whole->models[MAX(whole->best, 0)];
    bool is_clear = best->probability >= DISTINGUISHED_AT;
    int64_t listed = 0;
    if (whole->best < 0)
        PUT(page, "<td>&ndash;</td><td>");
    else
        PUT(page, "<td>%s%s, %.2f%s%s</td><td>", is_clear ? "<b>" : "", best->plan->model->name,
            best->probability, is_clear ? "</b>" : "", warning_for(best));
    for (const model_assessment *model = whole->models; model < whole->models + whole->count;
         model++) {
        if (!(model->checks->timing_p <= REJECTED_AT))
            PUT(page, "%s%s%s", listed++ ? ", " : "", model->plan->model->name,
                isnan(model->checks->timing_p) ? "?" : "");
    }
    const char *if_no_shift = isnan(whole->shift.p) ? "&ndash;" : "fits";
    PUT(page, "%s</td><td>%s</td>", listed ? "" : "<b>none</b>",
        whole->shift.tips ? "<b>shift</b>" : if_no_shift);
}

static void put_leading_model(html *page, leading_model leading)
{
    if (!leading.name)
        PUT(page, "<td>&ndash;</td>");
    else if (leading.status == STATUS_INADEQUATE)
        PUT(page, "<td>%s, <b>rejected</b></td>", leading.name);
    else
        PUT(page, "<td>%s, %s</td>", leading.name,
            leading.status == STATUS_OK ? "not rejected" : status_name(leading.status));
}

phylonn_status overview_add(overview *all, const assessment *whole,
                            const lineage_analyses *analyses, int64_t number)
{
    html *page = &all->rows;
    PUT(page, "<tr><td class=\"name\">");
    if (number) PUT(page, "<a href=\"#tree-%lld\">", (long long)number);
    put_group_name(page, whole->group);
    PUT(page, "%s</td>", number ? "</a>" : "");
    if (!whole->group->clade.tree) {
        PUT(page, "<td class=\"note\" colspan=\"7\">");
        put_remarks(page, text_string(&whole->group->remarks), "", " ");
        PUT(page, "</td></tr>\n");
        return text_status(page->ctx, &page->text);
    }
    RETURN_IF_FAILED(MEM_RESERVE(page->ctx, all->points, all->count + 1));
    RETURN_IF_FAILED(MEM_RESERVE(page->ctx, all->probabilities, (all->count + 1) * whole->count));
    for (int64_t m = 0; m < whole->count; m++)
        all->probabilities[all->count * whole->count + m] = fmax(0, whole->models[m].probability);
    const overview_point point = all->points[all->count] = point_of(whole, all->count);
    all->count++;
    const leading_model leading = find_leading_model(whole, analyses);
    all->passed += leading.status == STATUS_OK;
    all->rejected += leading.status == STATUS_INADEQUATE;
    all->led_by_shifts += analyses->leads;
    PUT(page, "<td>%lld</td><td>", (long long)point.tips);
    put_number(page, point.crown_age, 3);
    PUT(page, "</td>");
    put_leading_model(page, leading);
    put_findings(page, whole);
    PUT(page, "<td>");
    put_number(page, point.net, 2);
    PUT(page, "%s</td></tr>\n", point.warning);
    if (whole->shift.tips) {
        PUT(page, "<tr><td></td><td class=\"note\" colspan=\"7\">");
        put_described(page, whole, describe_highlight);
        PUT(page, "</td></tr>\n");
    }
    return text_status(page->ctx, &page->text);
}

static int compare_sizes(const void *first, const void *second)
{
    const overview_point *left = first, *right = second;
    int64_t difference =
        left->tips != right->tips ? left->tips - right->tips : left->order - right->order;
    return (difference > 0) - (difference < 0);
}

static phylonn_status draw_probabilities(drawing *d, const overview *all, const estimate_plan *plan)
{
    grid cells = {d, .columns = 1, .cell_height = 260};
    legend_entry *legend = mem_alloc(d->ctx, plan->count, sizeof *legend);
    if (!legend) return PHYLONN_ERR_MEMORY;
    for (int64_t m = 0; m < plan->count; m++) {
        const char *name = plan->models[m].model->name;
        legend[m] = (legend_entry){{plan->models[m].model->type->colour, BLOCK}, name};
    }
    grid_begin(&cells, 1, legend, plan->count);
    char across[100];
    (void)snprintf(across, sizeof across, "Trees in order of size, from %lld to %lld tips",
                   (long long)all->points[0].tips, (long long)all->points[all->count - 1].tips);
    panel p = panel_open(&cells, "", (plot_axis){0, (double)all->count, across, .is_bare = true},
                         (plot_axis){0, 1, .label = "Probability"});
    /* Each layer is drawn from the floor, over the one above it, so that no seams show. */
    for (int64_t m = plan->count - 1; m >= 0; m--) {
        trace area = {.on = &p};
        trace_to(&area, 0, 0);
        for (int64_t i = 0; i < all->count; i++) {
            double height = 0;
            for (int64_t below = 0; below <= m; below++)
                height += all->probabilities[all->points[i].order * plan->count + below];
            trace_to(&area, (double)i, height);
            trace_to(&area, (double)i + 1, height);
        }
        trace_to(&area, (double)all->count, 0);
        trace_end(&area, legend[m].with);
    }
    mem_free(legend);
    return drawing_end(d, "overview-models",
                       "The probability of each model. Each tree has a column, in which the models "
                       "are stacked from the bottom in the order of the legend.");
}

static phylonn_status draw_net_rates(drawing *d, const overview *all, const phylonn_model *model,
                                     const char *unit)
{
    const overview_point *end = all->points + all->count;
    double ages[] = {NAN, NAN}, rates[] = {NAN, NAN};
    for (const overview_point *point = all->points; point < end; point++) {
        ages[0] = fmin(ages[0], point->crown_age);
        ages[1] = fmax(ages[1], point->crown_age);
        rates[0] = fmin(rates[0], point->range.lower);
        rates[1] = fmax(rates[1], point->range.upper);
    }
    grid cells = {d, .columns = 1, .cell_height = 340};
    const char *colour = model->type->colour;
    const legend_entry legend[] = {{{colour, DOT}, "posterior median"},
                                   {{GREY, THIN}, "95% interval"},
                                   {{GREY, DOT}, "model rejected"}};
    grid_begin(&cells, 1, legend, COUNT_OF(legend));
    const phrase across = axis_label("Crown age", unit_of_kind(KIND_DURATION, unit));
    const phrase up = axis_label("Net diversification", unit_of_kind(KIND_NET_RATE, unit));
    panel p = panel_open(&cells, "", axis_around(ages[0], ages[1], true, across.text),
                         axis_around(rates[0], rates[1], rates[0] > 0, up.text));
    for (const overview_point *point = all->points; point < end; point++)
        if (!isnan(point->net))
            panel_segment(&p, point->crown_age, point->range.lower, point->crown_age,
                          point->range.upper, legend[1].with);
    for (const overview_point *point = all->points; point < end; point++)
        if (!isnan(point->net))
            panel_point(&p, point->crown_age, point->net, *point->warning ? GREY : colour, 0);
    return drawing_end(d, "overview-rates",
                       LABEL(d,
                             "Net diversification under %s, against crown age. It is speciation "
                             "minus extinction, and each point is one tree.",
                             model->name));
}

static void put_verdict(html *page, const overview *all)
{
    PUT(page, "<div class=\"verdict\"><p>");
    if (all->passed + all->rejected)
        PUT(page,
            "For %lld of the %lld trees, the report leads with a model that its checks do not "
            "reject. They reject the leading model for %lld. It leads with the analysis "
            "<code>shifts</code>, whose model lets rates differ between lineages, for %lld. Do not "
            "report a rate that is marked as rejected. Each tree's own verdict says what it tells.",
            (long long)all->passed, (long long)all->count, (long long)all->rejected,
            (long long)all->led_by_shifts);
    else
        PUT(page, "The fit of the leading models was not checked. Each tree's own verdict says "
                  "what it tells.");
    PUT(page, "</p></div>\n");
}

/* Appends the unit of a column, under its heading. */
static void put_column_unit(html *page, quantity_kind kind, const char *unit)
{
    if (!unit) return;
    const phrase in_unit = unit_of_kind(kind, unit);
    PUT(page, "<br><span class=\"small\">");
    put_escaped(page, in_unit.text);
    PUT(page, "</span>");
}

static void put_table_head(html *page, const model_plan *with_net, const char *unit)
{
    PUT(page,
        "<h2>Findings</h2>\n<p class=\"small\">The leading model is the one that the tree's "
        "section "
        "opens with. The columns after it are about the models whose lineages are all alike. The "
        "best of those is given with its probability. It is "
        "in bold if that is %g or more, and otherwise the tree does not distinguish the models. "
        "The next column lists the models that fit the timing of the splits. A question mark there "
        "means that the model was not checked. A shift is a clade with a rate of its own. The net "
        "rate is speciation minus extinction. A model is rejected if it does not fit the timing or "
        "the shape. Protracted speciation has a check of shape of its own, which only the tree's "
        "section shows. A model is confounded if the tree may instead lack its youngest "
        "splits.</p>\n<div class=\"table "
        "findings\"><table>\n<thead><tr><th>tree</th><th>tips</th><th>crown age",
        DISTINGUISHED_AT);
    put_column_unit(page, KIND_DURATION, unit);
    PUT(page, "</th><th>leading model</th><th>best model</th><th>timing "
              "fits</th><th>shape</th><th>net rate");
    if (with_net) PUT(page, ", %s", with_net->model->name);
    put_column_unit(page, KIND_NET_RATE, unit);
    PUT(page, "</th></tr></thead>\n<tbody>\n");
}

phylonn_status put_overview(html *page, drawing *d, overview *all, const estimate_plan *plan)
{
    const model_plan *with_net = first_with_net(plan);
    if (all->count) {
        qsort(all->points, (size_t)all->count, sizeof *all->points, compare_sizes);
        RETURN_IF_FAILED(draw_probabilities(d, all, plan));
        if (with_net) RETURN_IF_FAILED(draw_net_rates(d, all, with_net->model, plan->options.unit));
    }
    put_verdict(page, all);
    PUT(page, "<p>");
    put_unit_of_rates(page, plan->options.unit);
    PUT(page, " Click a tree's name in the table to see its verdict, estimates and figures.</p>\n");
    put_figures(page, d->figures, 0);
    put_table_head(page, with_net, plan->options.unit);
    text_append(page->ctx, &page->text, all->rows.text.data, all->rows.text.length);
    PUT(page, "</tbody></table></div>\n");
    return PHYLONN_OK;
}
