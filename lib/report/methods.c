/* A paragraph for a paper's methods, which says only what was done, and its references. */
#include "analysis/sample.h"
#include "report/page.h"

void methods_add(methods_used *used, const assessment *whole)
{
    const tree_group *group = whole->group;
    if (!group->clade.tree) return;
    used->groups++;
    used->pooled += group->tree_count > 1;
    used->default_burnins += group->burnt > 0;
    used->last_position = MAX(used->last_position, MAX(group->end, group->position));
    if (group->species_most && (!used->ranges || group->species_least < used->species_least))
        used->species_least = group->species_least;
    used->ranges += group->species_most > 0;
    used->incomplete += group->clade.species > group->clade.dated->tips;
    used->exact_odds += whole->method == METHOD_EXACT;
    for (int64_t i = 0; i < whole->count; i++)
        used->exact_posteriors += whole->models[i].pool.exact > 0;
}

/* Returns what comes before item `index` of a list of `count`, which is `start` for the first. */
static const char *list_separator(int64_t index, int64_t count, const char *start)
{
    if (index == 0) return start;
    return index + 1 < count ? ", " : " and ";
}

static void put_names(html *page, const char *before, const name_list *list, const char *after)
{
    for (int64_t i = 0; i < list->count; i++) {
        PUT(page, "%s<i>", list_separator(i, list->count, before));
        put_escaped(page, list->names[i]);
        PUT(page, "</i>%s", i + 1 < list->count ? "" : after);
    }
}

static void put_inputs(html *page, const phylonn_compare_options *options,
                       const tree_selection *selection, const methods_used *used)
{
    if (selection->burnin >= 1)
        PUT(page, "The first %.0f trees of each file were discarded as burn-in. ",
            selection->burnin);
    else if ((selection->burnin > 0 && used->last_position > 1) || used->default_burnins)
        PUT(page, "The first %g%% of each sample of trees was discarded as burn-in. ",
            100 * (selection->has_burnin ? selection->burnin : USUAL_BURNIN));
    if (selection->thin > 1 && used->last_position > 1)
        PUT(page, "One tree in %lld was kept. ", (long long)selection->thin);
    put_names(page, "We removed ", &selection->cuts.drop, ". ");
    put_names(page, "We analysed the smallest clade that holds ", &selection->cuts.clade, ". ");
    if (used->ranges)
        PUT(page, "Any count of living species from %lld to %lld was taken as equally likely. ",
            (long long)used->species_least, (long long)options->species_most);
    else if (used->incomplete && options->species)
        PUT(page, "The clade was taken to have %lld living species. ", (long long)options->species);
    else if (used->incomplete && options->sampling > 0)
        PUT(page, "Trees were taken to hold %g%% of the living species. ", 100 * options->sampling);
    else if (used->incomplete)
        PUT(page, "Each clade's count of living species was given. ");
    PUT(page, used->incomplete || used->ranges
                  ? "Species were taken to be missing at random. "
                  : "Every living species was taken to be in the tree. ");
}

static void put_prior(html *page, const model_plan *entry)
{
    const phylonn_model *model = entry->model;
    const prior_definition *prior = entry->prior;
    PUT(page, "Under %s, ", model->name);
    for (int i = 0; i < model->parameter_count; i++) {
        const prior_axis *axis = &prior->axes[i];
        const quantity *own = &model->quantities[i];
        PUT(page, "%s%s", i ? ", " : "", own->name);
        if (axis->relative)
            PUT(page, "/%s", model->quantities[axis->base].name);
        else if (own->kind != KIND_CAPACITY)
            PUT(page, " &times; T");
        PUT(page, " %s%suniform on ", i ? "" : "was ", axis->scale == SCALE_LOG ? "log-" : "");
        put_number(page, axis->low, -4);
        PUT(page, " to ");
        put_number(page, axis->high, -4);
    }
    if (prior->is_ordered)
        PUT(page, ", with %s &times; T at most %s", model->quantities[prior->lesser].name,
            model->quantities[prior->greater].name);
    PUT(page, ". ");
}

static void put_inference(html *page, const comparison_plan *plan, const methods_used *used)
{
    const bool is_exact = plan->options.exact;
    PUT(page,
        "Posteriors, conditioned on the crown age and on the survival of both crown lineages, ");
    if (is_exact && !used->pooled && !used->ranges)
        PUT(page,
            "came from importance sampling under the exact likelihood, or from a neural network "
            "for a model that has none. ");
    else
        PUT(page,
            "came from neural networks trained on simulated trees (an approach also taken by "
            "Qin et al. 2024)%s. ",
            used->exact_posteriors ? ", or from importance sampling under the exact likelihood "
                                     "where a tree lay outside a network's range"
                                   : "");
    if (used->pooled || used->ranges)
        PUT(page,
            "The posteriors of all the trees or counts of a clade were mixed with equal weights. "
            "Of up to %d of them we took the median p-values%s. ",
            MOST_CHECKED_MEMBERS,
            is_exact ? " and likelihoods, and the mean model probabilities"
                     : ", and of all the mean model probabilities");
    PUT(page,
        "We report medians and central 95%% intervals. Model probabilities assume equal prior "
        "odds, and came from %s. ",
        is_exact           ? "marginal likelihoods; AIC came from maximum-likelihood fits"
        : used->exact_odds ? "a neural classifier, or from marginal likelihoods outside its range"
                           : "a neural classifier");
}

static void put_recent(html *page, const estimate_plan *plan)
{
    PUT(page,
        plan->recent == RECENT_AUTO
            ? "We averaged over ways in which the youngest splits may be distorted: they may "
              "be missing below some age, thinned, or joined by false splits, and any missing "
              "species may be the youngest ones. "
            : "The youngest splits were taken to be complete and rightly dated. ");
}

static void put_checks(html *page, const phylonn_compare_options *options)
{
    PUT(page,
        "The fit of the branching times was checked by the classifier's odds against each model, "
        "with a p-value calibrated on simulations. Outside the classifier's range, it was checked "
        "by a global envelope test (Myllym&auml;ki et al. 2017) on the lineages through time and "
        "the gamma statistic (Pybus and Harvey 2000). That test and the figures used up to %lld "
        "posterior-predictive trees, with the random seed %llu. The fit of the shape was checked "
        "by scanning all subclades for one with a different rate of splitting (after Kulldorff "
        "1997). A model was rejected if either p-value was %g or less. ",
        (long long)MAX(options->replicates, (int64_t)LEAST_REPLICATES),
        (unsigned long long)options->seed, REJECTED_AT);
}

static void put_dependence(html *page, const estimate_plan *plan)
{
    for (const model_plan *entry = plan->models; entry < plan->models + plan->count; entry++)
        if (model_variant_name(entry->model))
            PUT(page, "Under %s, the dependence on diversity was <i>%s</i>. ", entry->model->name,
                model_variant_name(entry->model));
}

static void put_references(html *page, const comparison_plan *plan)
{
    static const char *const for_checks[] = {
        "Kulldorff M (1997) Communications in Statistics: Theory and Methods 26:1481&ndash;1496",
        ("Myllym&auml;ki M, Mrkvi&#269;ka T, Grabarnik P, Seijo H, Hahn U (2017) Journal of the "
         "Royal Statistical Society B 79:381&ndash;404"),
        "Pybus OG, Harvey PH (2000) Proceedings of the Royal Society B 267:2267&ndash;2272"};
    PUT(page, "<ul class=\"small\">\n");
    for (int64_t i = 0; i < plan->estimates.count; i++)
        PUT(page, "<li>%s.</li>\n", plan->estimates.models[i].model->type->reference);
    for (int64_t i = 0; plan->options.replicates && i < COUNT_OF(for_checks); i++)
        PUT(page, "<li>%s.</li>\n", for_checks[i]);
    PUT(page, "<li>Qin T, van Benthem KJ, Valente L, Etienne RS (2024) bioRxiv, "
              "doi:10.1101/2024.08.02.606350.</li>\n</ul>\n");
}

void put_methods(html *page, const comparison_plan *plan, const tree_selection *selection,
                 const methods_used *used)
{
    const estimate_plan *models = &plan->estimates;
    PUT(page, "<h2>Methods</h2>\n<p>We analysed ");
    if (used->groups == 1)
        PUT(page, used->pooled ? "a posterior sample of dated trees" : "the dated tree");
    else
        PUT(page, "%lld dated trees%s", (long long)used->groups,
            used->pooled ? " or samples of trees" : "");
    PUT(page, " with libphylonn %s, under ", phylonn_version());
    for (int64_t i = 0; i < models->count; i++) {
        const phylonn_model *model = models->models[i].model;
        PUT(page, "%s%s (%s; %s)", list_separator(i, models->count, ""), model->type->title,
            model->name, model->type->citation);
    }
    PUT(page, ". ");
    put_inputs(page, &plan->options, selection, used);
    put_recent(page, models);
    put_inference(page, plan, used);
    if (plan->options.replicates) put_checks(page, &plan->options);
    put_dependence(page, models);
    PUT(page, "The priors (<i>wide</i>) are scaled by the crown age T. ");
    for (int64_t i = 0; i < models->count; i++) put_prior(page, &models->models[i]);
    PUT(page, "</p>\n");
    put_references(page, plan);
}
