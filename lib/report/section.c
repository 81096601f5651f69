/* The report on one group. */
#include "report/figures.h"
#include "report/highlight.h"
#include "report/page.h"

#include <stdio.h>

static void put_facts(html *page, const tree_group *group, const char *unit)
{
    const chronogram *dated = group->clade.dated;
    PUT(page, "<p>%s %lld tips", group->tree_count > 1 ? "The trees have" : "The tree has",
        (long long)dated->tips);
    if (group->species_most)
        PUT(page, ", out of %lld to %lld species", (long long)group->species_least,
            (long long)group->species_most);
    else if (group->clade.species > dated->tips)
        PUT(page, ", out of %lld species", (long long)group->clade.species);
    PUT(page, ". %s crown age is ", group->tree_count > 1 ? "Their median" : "Its");
    put_number(page, dated->crown_age, 4);
    if (unit) PUT(page, " ");
    if (unit) put_escaped(page, unit);
    PUT(page, ". ");
    put_unit_of_rates(page, unit);
    PUT(page, "</p>\n<ul class=\"small\">");
    put_remarks(page, text_string(&group->remarks), "<li>", "</li>");
    PUT(page, "</ul>\n");
}

/* The verdict's advice to run `shifts` is left out, since the report has followed it. */
static void put_conclusion(html *page, const assessment *whole)
{
    PUT(page, "<p>");
    markup_add(page->ctx, &page->text, text_string(&whole->answer.verdict),
               (size_t)whole->answer.findings_length);
    PUT(page, "</p>");
}

static void put_opening_verdict(html *page, const assessment *whole,
                                const lineage_analyses *analyses)
{
    PUT(page, "<div class=\"verdict\">");
    if (analyses->leads)
        put_shifts_verdict(page, analyses);
    else if (!analyses->depends_on_trait)
        put_conclusion(page, whole);
    if (analyses->tried_traits) put_traits_verdict(page, analyses);
    if (analyses->depends_on_trait)
        PUT(page,
            "<p>So no single set of rates describes this clade. Report the ratio of the states' "
            "speciation rates (lambda_ratio below), with its interval and its status.</p>");
    PUT(page, "</div>\n");
}

/* Opens the part on the models whose lineages are alike, if the section leads with another. Their
 * own verdict knows nothing of the trait, and may advise reporting their rates. */
static void put_later_verdict(html *page, const assessment *whole, const lineage_analyses *analyses)
{
    PUT(page, "<h2 class=\"part\">If all lineages were alike</h2>\n<div class=\"verdict\">");
    if (analyses->depends_on_trait && !is_every_model_rejected(whole))
        PUT(page, "<p>These models give all lineages the same rates, but the rates depend on the "
                  "trait. So do not report their rates as those of the clade. Their checks of fit "
                  "do not use the trait, so a model can pass them and still be wrong.</p>");
    else
        put_conclusion(page, whole);
    PUT(page, "</div>\n");
}

static void put_p_value(html *page, double p)
{
    PUT(page, "<td>%s", p <= REJECTED_AT ? "<b>" : "");
    if (isnan(p))
        put_number(page, p, 2);
    else
        PUT(page, "%.2g", p);
    PUT(page, "%s</td>", p <= REJECTED_AT ? "</b>" : "");
}

static void put_note_row(html *page, const char *note)
{
    if (!*note) return;
    PUT(page, "<tr><td></td><td class=\"note\" colspan=\"7\">");
    put_remarks(page, note, "", " ");
    PUT(page, "</td></tr>\n");
}

static void put_models(html *page, const assessment *whole)
{
    const bool has_fits = whole->plan->options.exact;
    PUT(page,
        "<h2>Models</h2>\n<div class=\"table\"><table>\n<thead><tr><th>model</th><th></th>"
        "<th>probability</th><th>timing, p</th><th>shape, p</th>%s</tr></thead>\n",
        has_fits ? "<th>log-likelihood</th><th>AIC</th>" : "");
    for (const model_assessment *assessed = whole->models; assessed < whole->models + whole->count;
         assessed++) {
        const phylonn_model *model = assessed->plan->model;
        PUT(page, "<tbody><tr><th>%s</th><td class=\"words\">%s</td>", model->name,
            model->type->title);
        put_fixed(page, assessed->probability, 3);
        put_p_value(page, assessed->checks->timing_p);
        put_p_value(page, assessed->checks->shape_p);
        if (has_fits) put_fixed(page, assessed->measures[LOGLIK], 2);
        if (has_fits) put_fixed(page, assessed->measures[AIC], 2);
        PUT(page, "</tr>\n");
        put_note_row(page, text_string(&assessed->note));
        PUT(page, "</tbody>\n");
    }
    PUT(page,
        "</table></div>\n<p class=\"small\">A probability compares a model with the others in the "
        "table, so even the most probable model may fit badly. The two p-values test the fit. The "
        "first is for the timing of the splits. The second is for the shape of the tree, which "
        "shows whether rates differ among clades. A p-value of %g or less is in bold, and says "
        "that the model does not fit.</p>\n",
        REJECTED_AT);
    put_remarks(page, text_string(&whole->remarks), "<p class=\"small\">", "</p>\n");
}

static void put_highlight(html *page, const assessment *whole)
{
    PUT(page, "<h2>The clade whose rate differs most</h2>\n<p>");
    put_described(page, whole, describe_highlight);
    PUT(page, " It is orange in the last figure below.");
    if (whole->shift.tips > 1 && whole->shift_names.length) {
        PUT(page,
            " To analyse it by itself, give the option <code>clade</code> these two tips: <code>");
        put_escaped(page, text_string(&whole->shift_names));
        PUT(page, "</code>.");
    }
    PUT(page, "</p>\n");
}

static void put_estimate(html *page, const phylonn_model *model, const fit_result *fit, int index,
                         const char *unit_name)
{
    const double unit = unit_factor(model->quantities[index].kind, fit->age);
    const status_note found = fit->notes[index];
    PUT(page, "<tr><th>%s</th><td>%s</td>", index ? "" : model->name,
        model->quantities[index].name);
    if (found.status == STATUS_UNBOUNDED) {
        PUT(page, "<td>no limit detected</td><td>at least ");
        put_number(page, unit * fit->intervals[index].lower, 3);
    } else {
        const double values[] = {fit->estimates[index], fit->intervals[index].lower,
                                 fit->intervals[index].upper};
        const char *before[] = {"<td>", "</td><td>", " to "};
        for (int i = 0; i < COUNT_OF(values); i++) {
            PUT(page, "%s", before[i]);
            put_number(page, unit * values[i], 3);
        }
    }
    const phrase in_unit = unit_of_quantity(model, index, unit_name);
    PUT(page, "</td><td class=\"note\">");
    put_escaped(page, in_unit.text);
    PUT(page, "</td></tr>\n");
    if (found.note && found.status != STATUS_UNBOUNDED && !is_objection(found.status))
        put_note_row(page, found.note);
}

static void put_glossary(html *page, const phylonn_model *model)
{
    PUT(page, "<p class=\"small\">");
    put_explanation(page, model,
                    model_variant_name(model) ? model_variant_name(model) : model->name);
    for (int i = 0; i < quantity_count(model); i++)
        put_explanation(page, model, model->quantities[i].name);
    PUT(page, "</p>\n");
}

static void put_estimates(html *page, const assessment *whole)
{
    PUT(page,
        "<h2>Estimates</h2>\n<div class=\"table estimates\"><table>\n<thead><tr><th>model</th>"
        "<th>parameter</th><th>median</th><th>95%% interval</th><th>unit</th></tr></thead>\n");
    for (const model_assessment *assessed = whole->models; assessed < whole->models + whole->count;
         assessed++) {
        const phylonn_model *model = assessed->plan->model;
        const fit_result *fit = &assessed->pool.found;
        const status_note objection = whole->answer.models[assessed - whole->models].objection;
        PUT(page, "<tbody%s>", objection.status ? " class=\"rejected\"" : "");
        if (fit->refusal.status) {
            PUT(page, "<tr><th>%s</th><td class=\"note\" colspan=\"4\">There is no estimate. ",
                model->name);
            put_remarks(page, fit->refusal.note, "", " ");
            PUT(page, "</td></tr>\n");
        }
        for (int i = 0; !fit->refusal.status && i < quantity_count(model); i++)
            put_estimate(page, model, fit, i, time_unit(whole));
        if (!fit->refusal.status && objection.status) {
            PUT(page, "<tr><td></td><td class=\"note\" colspan=\"4\"><b>Do not report these "
                      "numbers.</b> ");
            put_remarks(page, objection.note, "", " ");
            PUT(page, "</td></tr>\n");
        }
        put_note_row(page, fit->remark ? fit->remark : "");
        PUT(page, "</tbody>\n");
    }
    PUT(page, "</table></div>\n<p class=\"small\">Each estimate is the median of the parameter's "
              "posterior distribution. If the model is right, the interval holds the true value "
              "with a probability of 95%%.</p>\n");
    for (int64_t i = 0; i < whole->count; i++)
        if (has_posterior(&whole->models[i])) put_glossary(page, whole->models[i].plan->model);
}

static void add_to_lineages_caption(phylonn_context *ctx, const assessment *whole,
                                    text_buffer *caption)
{
    if (whole->shift.tips)
        text_add(ctx, caption,
                 " A model can also be rejected for the shape of the tree, which this figure does "
                 "not show.");
}

static void add_to_rates_caption(phylonn_context *ctx, const assessment *whole,
                                 text_buffer *caption)
{
    for (int64_t i = 0; i < whole->count; i++) {
        const char *sentence = whole->models[i].plan->model->type->rates_caption;
        if (sentence && has_posterior(&whole->models[i]))
            text_printf(ctx, caption, " %s", sentence);
    }
}

static void add_to_tree_caption(phylonn_context *ctx, const assessment *whole, text_buffer *caption)
{
    if (whole->group->dated.tips > MOST_NAMED_TIPS)
        text_printf(ctx, caption, " Its tips are not named, because there are more than %d.",
                    MOST_NAMED_TIPS);
    if (!whole->shift.tips) return;
    text_add(ctx, caption, " The clade whose rate differs most is orange. ");
    describe_highlight(ctx, whole, caption);
}

static phylonn_status draw_figures(drawing *d, const assessment *whole, int64_t number)
{
    static const struct {
        const char *name;
        phylonn_status (*draw)(drawing *d, const assessment *whole);
        const char *caption, *if_pooled;
        void (*add_to_caption)(phylonn_context *ctx, const assessment *whole, text_buffer *caption);
    } figures[] = {
        {"lineages", draw_lineages,
         "Lineages through time. Trees of about this size were simulated from each fitted model. "
         "The band holds 95% of the ages at which they reach each number of lineages. A black line "
         "that strays far from the band is a sign of a poor fit.",
         " The black line is the sample's tree of median crown age, and the band covers "
         "several of its trees.",
         add_to_lineages_caption},
        {"rates", draw_rates,
         "Speciation and extinction through time. The thick lines are posterior "
         "medians, and the bands are 95% intervals.",
         "", add_to_rates_caption},
        {"posteriors", draw_densities,
         "What the tree tells about each parameter. The prior shows which values were "
         "plausible beforehand, and the posterior shows "
         "which are plausible given the tree. Where the two are alike, the tree tells "
         "little. An axis with uneven steps is logarithmic.",
         " The posterior is pooled over the sample of trees.", NULL},
        {"tree", draw_phylogeny, "The dated tree.", " It is the sample's tree of median crown age.",
         add_to_tree_caption}};
    const char *tree_name = whole->group->name;
    for (int64_t i = 0; i < COUNT_OF(figures); i++) {
        bool needs_posterior = figures[i].draw == draw_rates || figures[i].draw == draw_densities;
        if (needs_posterior && !count_posteriors(whole)) continue;
        char name[2 * NAME_SIZE];
        (void)snprintf(name, sizeof name, "%lld-%s", (long long)number, figures[i].name);
        RETURN_IF_FAILED(figures[i].draw(d, whole));
        text_truncate(&d->label, 0);
        if (tree_name) text_printf(d->ctx, &d->label, "%s: ", tree_name);
        text_add(d->ctx, &d->label, figures[i].caption);
        if (whole->group->tree_count > 1) text_add(d->ctx, &d->label, figures[i].if_pooled);
        if (figures[i].add_to_caption) figures[i].add_to_caption(d->ctx, whole, &d->label);
        RETURN_IF_FAILED(drawing_end(d, name, text_string(&d->label)));
    }
    return PHYLONN_OK;
}

/* Appends the comparison of the models whose lineages are alike, their estimates and figures. */
static phylonn_status put_comparison(html *page, drawing *d, const assessment *whole,
                                     int64_t number)
{
    put_models(page, whole);
    if (whole->shift.tips) put_highlight(page, whole);
    put_estimates(page, whole);
    const int64_t first = phylonn_table_rows(d->figures);
    RETURN_IF_FAILED(draw_figures(d, whole, number));
    PUT(page, "<h2>Figures</h2>\n");
    put_figures(page, d->figures, first);
    return PHYLONN_OK;
}

phylonn_status put_section(html *page, drawing *d, const assessment *whole,
                           const lineage_analyses *analyses, int64_t number)
{
    if (!whole->group->clade.tree) {
        PUT(page, "<div class=\"verdict\"><p>This tree could not be analysed.</p>");
        put_remarks(page, text_string(&whole->group->remarks), "<p>", "</p>");
        PUT(page, "</div>\n");
        return PHYLONN_OK;
    }
    const bool leads_with_alike = !analyses->leads && !analyses->depends_on_trait;
    put_opening_verdict(page, whole, analyses);
    if (analyses->tried_shifts && !analyses->leads) put_shifts_attempt(page, analyses);
    put_facts(page, whole->group, time_unit(whole));
    if (leads_with_alike) RETURN_IF_FAILED(put_comparison(page, d, whole, number));
    if (analyses->leads) RETURN_IF_FAILED(put_shifts_part(page, d, whole, analyses, number));
    if (analyses->has_traits) RETURN_IF_FAILED(put_traits_part(page, d, whole, analyses, number));
    if (leads_with_alike) return PHYLONN_OK;
    put_later_verdict(page, whole, analyses);
    return put_comparison(page, d, whole, number);
}
