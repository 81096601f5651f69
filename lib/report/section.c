/* The report on one group. */
#include "report/figures.h"
#include "report/page.h"

#include <stdio.h>

static void put_facts(html *page, const tree_group *group)
{
    const chronogram *dated = group->clade.dated;
    PUT(page, "<p>%lld tips", (long long)dated->tips);
    if (group->species_most)
        PUT(page, " of %lld to %lld species", (long long)group->species_least,
            (long long)group->species_most);
    else if (group->clade.species > dated->tips)
        PUT(page, " of %lld species", (long long)group->clade.species);
    PUT(page, ", and a %scrown age of ", group->tree_count > 1 ? "median " : "");
    put_number(page, dated->crown_age, 4);
    PUT(page, ". Rates are per lineage and per unit of branch length.</p>\n<ul class=\"small\">");
    put_remarks(page, text_string(&group->remarks), "<li>", "</li>");
    PUT(page, "</ul>\n");
}

static void put_conclusion(html *page, const assessment *whole)
{
    PUT(page, "<div class=\"verdict\"><p>");
    put_escaped(page, text_string(&whole->answer.verdict));
    PUT(page, "</p></div>\n");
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

static void put_fixed(html *page, double value, int decimals)
{
    PUT(page, "<td>");
    if (isfinite(value))
        PUT(page, "%s%.*f", value < 0 ? "&minus;" : "", decimals, fabs(value));
    else
        put_number(page, value, 1);
    PUT(page, "</td>");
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
        "</table></div>\n<p class=\"small\">A probability is relative to the other models. A "
        "p-value of %g or less, in bold, says that the model does not fit.</p>\n",
        REJECTED_AT);
    put_remarks(page, text_string(&whole->remarks), "<p class=\"small\">", "</p>\n");
}

static void put_estimate(html *page, const phylonn_model *model, const fit_result *fit, int index)
{
    const double unit = unit_factor(model->quantities[index].kind, fit->age);
    const status_note found = fit->notes[index];
    PUT(page, "<tr><th>%s</th><td>%s</td>", index ? "" : model->name,
        model->quantities[index].name);
    if (found.status == STATUS_UNBOUNDED) {
        PUT(page, "<td colspan=\"2\">at least ");
        put_number(page, unit * fit->intervals[index].lower, 3);
        PUT(page, "</td><td class=\"note\">No limit detected.</td></tr>\n");
        return;
    }
    const double values[] = {fit->estimates[index], fit->intervals[index].lower,
                             fit->intervals[index].upper};
    const char *before[] = {"<td>", "</td><td>", " to "};
    for (int i = 0; i < COUNT_OF(values); i++) {
        PUT(page, "%s", before[i]);
        put_number(page, unit * values[i], 3);
    }
    PUT(page, "</td><td class=\"note\">");
    if (!is_objection(found.status)) put_remarks(page, found.note, "", " ");
    PUT(page, "</td></tr>\n");
}

static void put_estimates(html *page, const assessment *whole)
{
    PUT(page, "<h2>Estimates</h2>\n<div class=\"table\"><table>\n<thead><tr><th>model</th>"
              "<th>parameter</th><th>median</th><th>95%% interval</th><th></th></tr></thead>\n");
    for (const model_assessment *assessed = whole->models; assessed < whole->models + whole->count;
         assessed++) {
        const phylonn_model *model = assessed->plan->model;
        const fit_result *fit = &assessed->pool.found;
        const status_note objection = whole->answer.models[assessed - whole->models].objection;
        PUT(page, "<tbody%s>", objection.status ? " class=\"rejected\"" : "");
        if (fit->refusal.status) {
            PUT(page, "<tr><th>%s</th><td class=\"note\" colspan=\"4\">No estimate. ", model->name);
            put_remarks(page, fit->refusal.note, "", " ");
            PUT(page, "</td></tr>\n");
        }
        for (int i = 0; !fit->refusal.status && i < quantity_count(model); i++)
            put_estimate(page, model, fit, i);
        if (!fit->refusal.status && objection.status) {
            PUT(page, "<tr><td></td><td class=\"note\" colspan=\"4\"><b>Do not report these "
                      "numbers.</b> ");
            put_remarks(page, objection.note, "", " ");
            PUT(page, "</td></tr>\n");
        }
        put_note_row(page, fit->remark ? fit->remark : "");
        PUT(page, "</tbody>\n");
    }
    PUT(page,
        "</table></div>\n<p class=\"small\">lambda is speciation: under tdbd at the present, "
        "growing into the past at the rate alpha; under ddd at zero diversity. mu is "
        "extinction, and K the diversity at which the two balance. Under pbd, good species (1) "
        "and incipient ones (3) start new lineages, which become species at the rate lambda2; "
        "mu1 and mu2 are the extinction of each kind.</p>\n");
}

static phylonn_status draw_figures(drawing *d, const assessment *whole, int64_t number)
{
    static const struct {
        const char *name;
        phylonn_status (*draw)(drawing *d, const assessment *whole);
        const char *caption, *if_pooled;
    } figures[] = {
        {"lineages", draw_lineages,
         "Lineages through time. The band holds 95% of the times at which each lineage appears, in "
         "trees of about this size that were simulated from the model's posterior.",
         " The band spans several trees of the sample; the black line is that of median crown "
         "age."},
        {"rates", draw_rates,
         "Rates through time: posterior medians and 95% intervals. Under ddd they follow the "
         "diversity that each draw expects; under pbd they are those of good species, and "
         "speciation is the start of a new lineage.",
         ""},
        {"posteriors", draw_densities,
         "Posterior densities against the prior. Where the two are alike, the tree says little. "
         "An axis with uneven steps is logarithmic.",
         " The posterior is pooled over the sample."},
        {"tree", draw_phylogeny, "The tree, with tips named if there are 160 or fewer.",
         " It is the sample's tree of median crown age."}};
    const char *tree_name = whole->group->name;
    for (int64_t i = 0; i < COUNT_OF(figures); i++) {
        bool needs_posterior = figures[i].draw == draw_rates || figures[i].draw == draw_densities;
        if (needs_posterior && !count_posteriors(whole)) continue;
        char name[2 * NAME_SIZE];
        (void)snprintf(name, sizeof name, "%lld-%s", (long long)number, figures[i].name);
        RETURN_IF_FAILED(figures[i].draw(d, whole));
        RETURN_IF_FAILED(drawing_end(
            d, name,
            LABEL(d, "%s%s%s%s", tree_name ? tree_name : "", tree_name ? ": " : "",
                  figures[i].caption, whole->group->tree_count > 1 ? figures[i].if_pooled : "")));
    }
    return PHYLONN_OK;
}

phylonn_status put_section(html *page, drawing *d, const assessment *whole, int64_t number)
{
    if (!whole->group->clade.tree) {
        PUT(page, "<div class=\"verdict\"><p>This could not be analysed.</p>");
        put_remarks(page, text_string(&whole->group->remarks), "<p>", "</p>");
        PUT(page, "</div>\n");
        return PHYLONN_OK;
    }
    put_conclusion(page, whole);
    put_facts(page, whole->group);
    put_models(page, whole);
    put_estimates(page, whole);
    RETURN_IF_FAILED(draw_figures(d, whole, number));
    PUT(page, "<h2>Figures</h2>\n");
    put_figures(page, d->figures);
    return PHYLONN_OK;
}
