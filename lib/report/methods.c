/* A paragraph for a paper's methods, which says only what was done, and its references. */
#include "report/page.h"

void methods_add(methods_used *used, const assessment *whole)
{
    const subject *of = whole->of;
    if (!of->one.tree) return;
    used->subjects++;
    used->pooled += of->count > 1;
    used->default_burnins += of->burnt > 0;
    used->last_position = MAX(used->last_position, MAX(of->end, of->entry.position));
    if (of->species_most && (!used->ranges || of->species_least < used->species_least))
        used->species_least = of->species_least;
    used->ranges += of->species_most > 0;
    used->incomplete += of->one.species > of->one.dated->tips;
    used->exact_odds += whole->method == METHOD_EXACT;
    for (int64_t i = 0; i < whole->count; i++)
        used->exact_posteriors += whole->models[i].pool.exact > 0;
}

static void put_names(html *h, const char *before, const name_list *list, const char *after)
{
    for (int64_t i = 0; i < list->count; i++) {
        PUT(h, "%s<i>", i == 0 ? before : i + 1 < list->count ? ", " : " and ");
        put_escaped(h, list->names[i]);
        PUT(h, "</i>%s", i + 1 < list->count ? "" : after);
    }
}

static void put_inputs(html *h, const phylonn_compare_options *options,
                       const tree_selection *selection, const methods_used *used)
{
    if (selection->burnin >= 1)
        PUT(h, "The first %.0f trees of each file were discarded as burn-in. ", selection->burnin);
    else if ((selection->burnin > 0 && used->last_position > 1) || used->default_burnins)
        PUT(h, "The first %g%% of each sample of trees was discarded as burn-in. ",
            100 * (selection->has_burnin ? selection->burnin : USUAL_BURNIN));
    if (selection->thin > 1 && used->last_position > 1)
        PUT(h, "One tree in %lld was kept. ", (long long)selection->thin);
    put_names(h, "We removed ", &selection->cuts.drop, ". ");
    put_names(h, "We analysed the smallest clade that holds ", &selection->cuts.clade, ". ");
    if (used->ranges)
        PUT(h, "Any count of living species from %lld to %lld was taken as equally likely. ",
            (long long)used->species_least, (long long)options->species_most);
    else if (used->incomplete && options->species)
        PUT(h, "The clade was taken to have %lld living species. ", (long long)options->species);
    else if (used->incomplete && options->sampling > 0)
        PUT(h, "Trees were taken to hold %g%% of the living species. ", 100 * options->sampling);
    else if (used->incomplete)
        PUT(h, "Each clade's count of living species was given. ");
    PUT(h, used->incomplete || used->ranges ? "Species were taken to be missing at random. "
                                            : "Every living species was taken to be in the tree. ");
}

static void put_prior(html *h, const model_plan *one)
{
    const phylonn_model *model = one->model;
    const prior_definition *prior = one->prior;
    PUT(h, "Under %s, ", model->name);
    for (int i = 0; i < model->parameter_count; i++) {
        const prior_axis *axis = &prior->axes[i];
        const quantity *own = &model->quantities[i];
        PUT(h, "%s%s%s%s ", i ? ", " : "", own->name,
            axis->relative               ? "/"
            : own->kind == KIND_CAPACITY ? ""
                                         : " &times; T",
            axis->relative ? model->quantities[axis->base].name : "");
        PUT(h, "%s%suniform on ", i ? "" : "was ", axis->scale == SCALE_LOG ? "log-" : "");
        put_number(h, axis->low, -4);
        PUT(h, " to ");
        put_number(h, axis->high, -4);
    }
    if (prior->is_ordered)
        PUT(h, ", with %s &times; T at most %s", model->quantities[prior->lesser].name,
            model->quantities[prior->greater].name);
    PUT(h, ". ");
}

static void put_inference(html *h, const comparison_plan *plan, const methods_used *used)
{
    const bool is_exact = plan->options.exact;
    PUT(h, "Posteriors, conditioned on the crown age and on the survival of both crown lineages, ");
    if (is_exact && !used->pooled && !used->ranges)
        PUT(h, "came from importance sampling under the exact likelihood, or from a neural network "
               "for a model that has none. ");
    else
        PUT(h,
            "came from neural networks trained on simulated trees (an approach also taken by "
            "Qin et al. 2024)%s. ",
            used->exact_posteriors ? ", or from importance sampling under the exact likelihood "
                                     "where a tree lay outside a network's range"
                                   : "");
    if (used->pooled || used->ranges)
        PUT(h,
            "The posteriors of all the trees or counts of a clade were mixed with equal weights. "
            "Of up to %d of them we took the median p-values%s. ",
            MOST_CHECKED_CASES,
            is_exact ? " and likelihoods, and the mean model probabilities"
                     : ", and of all the mean model probabilities");
    PUT(h,
        "We report medians and central 95%% intervals. Model probabilities assume equal prior "
        "odds, and came from %s. ",
        is_exact           ? "marginal likelihoods; AIC came from maximum-likelihood fits"
        : used->exact_odds ? "a neural classifier, or from marginal likelihoods outside its range"
                           : "a neural classifier");
    long long replicates = plan->options.replicates;
    if (replicates)
        PUT(h,
            "The fit of the branching times was checked against up to %lld posterior-predictive "
            "trees of "
            "similar size, by a global envelope test (Myllym&auml;ki et al. 2017) on the lineages "
            "through time and the gamma statistic (Pybus and Harvey 2000). The fit of the shape "
            "was checked by scanning all subclades for one with a different rate of splitting "
            "(after Kulldorff 1997), against %lld uniformly random ranked trees, or for protracted "
            "speciation against its own predictive trees. The random seed was %llu. ",
            replicates, (long long)shape_replicates(&plan->options),
            (unsigned long long)plan->options.seed);
}

static void put_dependence(html *h, const estimate_plan *plan)
{
    for (const model_plan *one = plan->models; one < plan->models + plan->count; one++)
        if (model_variant_name(one->model))
            PUT(h, "Under %s, the dependence on diversity was <i>%s</i>. ", one->model->name,
                model_variant_name(one->model));
}

static void put_references(html *h, const comparison_plan *plan)
{
    static const char *const of_checks[] = {
        "Kulldorff M (1997) Communications in Statistics: Theory and Methods 26:1481&ndash;1496",
        ("Myllym&auml;ki M, Mrkvi&#269;ka T, Grabarnik P, Seijo H, Hahn U (2017) Journal of the "
         "Royal Statistical Society B 79:381&ndash;404"),
        "Pybus OG, Harvey PH (2000) Proceedings of the Royal Society B 267:2267&ndash;2272"};
    PUT(h, "<ul class=\"small\">\n");
    for (int64_t i = 0; i < plan->estimates.count; i++)
        PUT(h, "<li>%s.</li>\n", plan->estimates.models[i].model->type->reference);
    for (int64_t i = 0; plan->options.replicates && i < COUNT_OF(of_checks); i++)
        PUT(h, "<li>%s.</li>\n", of_checks[i]);
    PUT(h, "<li>Qin T, van Benthem KJ, Valente L, Etienne RS (2024) bioRxiv, "
           "doi:10.1101/2024.08.02.606350.</li>\n</ul>\n");
}

void put_methods(html *h, const comparison_plan *plan, const tree_selection *selection,
                 const methods_used *used)
{
    const estimate_plan *models = &plan->estimates;
    PUT(h, "<h2>Methods</h2>\n<p>We analysed ");
    if (used->subjects == 1)
        PUT(h, used->pooled ? "a posterior sample of dated trees" : "the dated tree");
    else
        PUT(h, "%lld dated trees%s", (long long)used->subjects,
            used->pooled ? " or samples of trees" : "");
    PUT(h, " with libphylonn %s, under ", phylonn_version());
    for (int64_t i = 0; i < models->count; i++) {
        const phylonn_model *model = models->models[i].model;
        PUT(h, "%s%s (%s; %s)",
            i == 0                  ? ""
            : i + 1 < models->count ? ", "
                                    : " and ",
            model->type->title, model->name, model->type->citation);
    }
    PUT(h, ". ");
    put_inputs(h, &plan->options, selection, used);
    put_inference(h, plan, used);
    put_dependence(h, models);
    PUT(h, "The priors (<i>wide</i>) are scaled by the crown age T. ");
    for (int64_t i = 0; i < models->count; i++) put_prior(h, &models->models[i]);
    PUT(h, "</p>\n");
    put_references(h, plan);
}
