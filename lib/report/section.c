/* The report on one subject. */
#include "report/figures.h"
#include "report/page.h"

#include <stdio.h>
#include <string.h>

static void put_facts(html *h, const subject *of)
{
    const chronogram *dated = of->one.dated;
    PUT(h, "<p>%lld tips", (long long)dated->tips);
    if (of->species_most)
        PUT(h, " of %lld to %lld species", (long long)of->species_least,
            (long long)of->species_most);
    else if (of->one.species > dated->tips)
        PUT(h, " of %lld species", (long long)of->one.species);
    PUT(h, ", and a %scrown age of ", of->count > 1 ? "median " : "");
    put_number(h, dated->crown_age, 4);
    PUT(h, ". Rates are per lineage and per unit of branch length.</p>\n<ul class=\"small\">");
    put_remarks(h, text_string(&of->remarks), "<li>", "</li>");
    PUT(h, "</ul>\n");
}

static void put_verdict(html *h, const assessment *whole)
{
    PUT(h, "<div class=\"verdict\">");
    if (whole->best < 0) {
        PUT(h, "<p>The models could not be compared.</p>");
    } else if (whole->count > 1) {
        const model_assessment *best = &whole->models[whole->best];
        const phylonn_model *model = best->of->model;
        PUT(h, "<p>The most probable model is <b>%s</b> (%s), at %.2f%s.</p>", model->name,
            model->type->title, best->probability,
            best->figures[TIMING_P] <= REJECTED_AT  ? ", but it does not fit the branching times"
            : best->figures[SHAPE_P] <= REJECTED_AT ? ", but it does not fit the tree's shape"
                                                    : "");
    }
    put_remarks(h, text_string(&whole->remarks), "<p>", "</p>");
    PUT(h, "</div>\n");
}

static void put_p_value(html *h, double p)
{
    PUT(h, "<td>%s", p <= REJECTED_AT ? "<b>" : "");
    if (isnan(p))
        put_number(h, p, 2);
    else
        PUT(h, "%.2g", p);
    PUT(h, "%s</td>", p <= REJECTED_AT ? "</b>" : "");
}

static void put_fixed(html *h, double value, int decimals)
{
    PUT(h, "<td>");
    if (isfinite(value))
        PUT(h, "%s%.*f", value < 0 ? "&minus;" : "", decimals, fabs(value));
    else
        put_number(h, value, 1);
    PUT(h, "</td>");
}

static void put_note_row(html *h, const char *note)
{
    if (!*note) return;
    PUT(h, "<tr><td></td><td class=\"note\" colspan=\"7\">");
    put_remarks(h, note, "", " ");
    PUT(h, "</td></tr>\n");
}

static void put_models(html *h, const assessment *whole)
{
    const bool has_fits = whole->plan->options.exact;
    PUT(h,
        "<h2>Models</h2>\n<div class=\"table\"><table>\n<thead><tr><th>model</th><th></th>"
        "<th>probability</th><th>timing, p</th><th>shape, p</th>%s</tr></thead>\n",
        has_fits ? "<th>log-likelihood</th><th>AIC</th>" : "");
    for (const model_assessment *one = whole->models; one < whole->models + whole->count; one++) {
        const phylonn_model *model = one->of->model;
        PUT(h, "<tbody><tr><th>%s</th><td class=\"words\">%s</td>", model->name,
            model->type->title);
        put_fixed(h, one->probability, 3);
        put_p_value(h, one->figures[TIMING_P]);
        put_p_value(h, one->figures[SHAPE_P]);
        if (has_fits) put_fixed(h, one->figures[LOGLIK], 2);
        if (has_fits) put_fixed(h, one->figures[AIC], 2);
        PUT(h, "</tr>\n");
        put_note_row(h, text_string(&one->note));
        PUT(h, "</tbody>\n");
    }
    PUT(h, "</table></div>\n<p class=\"small\">A probability is relative to the other models. A "
           "p-value of 0.05 or less, in bold, says that the model does not fit.</p>\n");
}

static void put_estimate(html *h, const phylonn_model *model, const fit_result *a, int index)
{
    const double unit = unit_factor(model->quantities[index].kind, a->age);
    const status_note found = a->notes[index];
    PUT(h, "<tr><th>%s</th><td>%s</td>", index ? "" : model->name, model->quantities[index].name);
    if (found.status == STATUS_UNBOUNDED) {
        PUT(h, "<td colspan=\"2\">at least ");
        put_number(h, unit * a->intervals[index].lower, 3);
        PUT(h, "</td><td class=\"note\">No limit detected.</td></tr>\n");
        return;
    }
    const double values[] = {a->estimates[index], a->intervals[index].lower,
                             a->intervals[index].upper};
    for (int i = 0; i < COUNT_OF(values); i++) {
        PUT(h, "%s", i == 0 ? "<td>" : i == 1 ? "</td><td>" : " to ");
        put_number(h, unit * values[i], 3);
    }
    PUT(h, "</td><td class=\"note\">");
    put_remarks(h, found.note, "", " ");
    PUT(h, "</td></tr>\n");
}

static void put_estimates(html *h, const assessment *whole)
{
    PUT(h, "<h2>Estimates</h2>\n<div class=\"table\"><table>\n<thead><tr><th>model</th>"
           "<th>parameter</th><th>median</th><th>95%% interval</th><th></th></tr></thead>\n");
    for (const model_assessment *one = whole->models; one < whole->models + whole->count; one++) {
        const phylonn_model *model = one->of->model;
        const fit_result *a = &one->pool.found;
        PUT(h, "<tbody>");
        if (a->refusal.status) {
            PUT(h, "<tr><th>%s</th><td class=\"note\" colspan=\"4\">No estimate. ", model->name);
            put_remarks(h, a->refusal.note, "", " ");
            PUT(h, "</td></tr>\n");
        }
        for (int i = 0; !a->refusal.status && i < quantity_count(model); i++)
            put_estimate(h, model, a, i);
        put_note_row(h, a->remark ? a->remark : "");
        PUT(h, "</tbody>\n");
    }
    PUT(h, "</table></div>\n<p class=\"small\">lambda is speciation: under tdbd at the present, "
           "growing into the past at the rate alpha; under ddd at zero diversity. mu is "
           "extinction, and K the diversity at which the two balance. Under pbd, good species (1) "
           "and incipient ones (3) start new lineages, which become species at the rate lambda2; "
           "mu1 and mu2 are the extinction of each kind.</p>\n");
}

static phylonn_status draw_figures(drawing *d, const assessment *whole, const char *prefix)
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
    const char *tree_name = whole->of->entry.name;
    for (int64_t i = 0; i < COUNT_OF(figures); i++) {
        bool needs_posterior = figures[i].draw == draw_rates || figures[i].draw == draw_densities;
        if (needs_posterior && !count_posteriors(whole)) continue;
        char name[2 * NAME_SIZE];
        (void)snprintf(name, sizeof name, "%s%s", prefix, figures[i].name);
        RETURN_IF_FAILED(figures[i].draw(d, whole));
        RETURN_IF_FAILED(drawing_end(d, name,
                                     LABEL(d, "%s%s%s%s", tree_name ? tree_name : "",
                                           tree_name ? ": " : "", figures[i].caption,
                                           whole->of->count > 1 ? figures[i].if_pooled : "")));
    }
    return PHYLONN_OK;
}

phylonn_status put_section(html *h, drawing *d, const assessment *whole, const char *prefix)
{
    if (!whole->of->one.tree) {
        PUT(h, "<div class=\"verdict\"><p>This could not be analysed.</p>");
        put_remarks(h, text_string(&whole->of->remarks), "<p>", "</p>");
        PUT(h, "</div>\n");
        return PHYLONN_OK;
    }
    put_facts(h, whole->of);
    put_verdict(h, whole);
    put_models(h, whole);
    put_estimates(h, whole);
    RETURN_IF_FAILED(draw_figures(d, whole, prefix));
    PUT(h, "<h2>Figures</h2>\n");
    put_figures(h, d->figures);
    return PHYLONN_OK;
}
