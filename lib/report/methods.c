/* Text for a paper's methods, which says only what was done, and its references. */
#include "analysis/sample.h"
#include "diversification/lineages/models.h"
#include "diversification/lineages/slowdown.h"
#include "report/page.h"

#include <stdlib.h>

static int count_states(const phylonn_table *rows)
{
    int count = 0;
    for (int64_t row = 0; row < phylonn_table_rows(rows); row++)
        count += same_text(text_in(rows, row, "parameter"), "lambda");
    return count;
}

void methods_add(methods_used *used, const assessment *whole, const lineage_analyses *analyses)
{
    const tree_group *group = whole->group;
    if (!group->clade.tree) return;
    used->groups++;
    used->shifts += analyses->has_shifts;
    used->checked_shifts += analyses->has_shifts && !isnan(analyses->checks.timing_p);
    used->traits += analyses->has_traits;
    if (analyses->has_traits)
        used->trait_states =
            MAX(used->trait_states, count_states(analyses->trait_tables[STATE_ROWS]));
    used->pooled += group->tree_count > 1;
    used->default_burnins += group->burnt > 0;
    used->last_position = MAX(used->last_position, MAX(group->end, group->position));
    if (group->species_most && (!used->ranges || group->species_least < used->species_least))
        used->species_least = group->species_least;
    used->ranges += group->species_most > 0;
    used->incomplete += group->clade.species > group->clade.dated->tips;
    used->exact_odds += whole->method == METHOD_EXACT;
    for (int64_t i = 0; i < whole->count; i++) {
        const pooled_posterior *pool = &whole->models[i].pool;
        if (!pool->answered || pool->found.refusal.status) continue;
        used->estimated |= UINT64_C(1) << i;
        used->exact_posteriors += pool->exact > 0;
        used->network_posteriors += pool->exact < pool->answered;
    }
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
        PUT(page, "One tree in every %lld was kept. ", (long long)selection->thin);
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

static void put_distribution(html *page, const prior_axis *axis)
{
    if (axis->scale == SCALE_NORMAL || axis->scale == SCALE_NORMAL_OR_ZERO) {
        PUT(page, " was %snormal with mean 0 and standard deviation ",
            axis->scale == SCALE_NORMAL ? "" : "with equal chances 0 or ");
    } else {
        PUT(page, " was %suniform from ", axis->scale == SCALE_LOG ? "log-" : "");
        put_number(page, axis->low, -4);
        PUT(page, " to ");
    }
    put_number(page, axis->high, -4);
}

static void put_prior(html *page, const char *name, const quantity *quantities, int count,
                      const prior_definition *prior)
{
    PUT(page, "Under %s, ", name);
    for (int i = 0; i < count; i++) {
        const prior_axis *axis = &prior->axes[i];
        const quantity *own = &quantities[i];
        PUT(page, "%s%s", list_separator(i, count, ""), own->name);
        if (axis->relative)
            PUT(page, "/%s", quantities[axis->base].name);
        else if (unit_factor(own->kind, 2) != 1)
            PUT(page, " &times; T");
        put_distribution(page, axis);
    }
    if (prior->is_ordered)
        PUT(page, ". In addition, %s &times; T was at most %s", quantities[prior->lesser].name,
            quantities[prior->greater].name);
    PUT(page, ". ");
}

/* Names the models that gave no estimates for any group. */
static void put_unestimated(html *page, const estimate_plan *plan, const methods_used *used)
{
    int64_t count = 0, listed = 0;
    for (int64_t i = 0; i < plan->count; i++) count += !(used->estimated >> i & 1);
    for (int64_t i = 0; i < plan->count; i++)
        if (!(used->estimated >> i & 1))
            PUT(page, "%s%s", list_separator(listed++, count, "We obtained no estimates under "),
                plan->models[i].model->name);
    if (count) PUT(page, ". ");
}

static void put_inference(html *page, const comparison_plan *plan, const methods_used *used)
{
    const bool is_exact = plan->options.exact;
    PUT(page, "The models were conditioned on the crown age and on the survival of both crown "
              "lineages. ");
    if (used->exact_posteriors)
        PUT(page,
            "%s distributions were computed from the exact likelihood, by drawing sets of "
            "parameters and weighting each by its probability (importance sampling). ",
            used->network_posteriors ? "Some posterior" : "Posterior");
    if (used->network_posteriors)
        PUT(page,
            "%s came from neural networks that were trained on simulated trees, an approach also "
            "taken by Qin et al. (2024). ",
            used->exact_posteriors ? "The others" : "Posterior distributions");
    PUT(page,
        "We report posterior medians and central 95%% intervals. The models had equal prior "
        "probabilities, and their posterior probabilities came from %s. ",
        is_exact ? "marginal likelihoods. The AIC came from maximum-likelihood fits"
        : used->exact_odds == used->groups ? "marginal likelihoods"
        : used->exact_odds
            ? "a classifier, which is a neural network trained to tell the models apart. For trees "
              "unlike those it was trained on, they came from marginal likelihoods"
            : "a classifier, which is a neural network trained to tell the models apart");
    if (!used->pooled && !used->ranges) return;
    PUT(page,
        "Where a clade had several trees or counts of species, we mixed their posteriors with "
        "equal weights. Each p-value is the median over up to %d of them. %s. ",
        MOST_CHECKED_MEMBERS,
        is_exact ? "So is each likelihood, and each model probability is the mean over those"
                 : "Each model probability is the mean over all of them");
}

static void put_recent(html *page, const estimate_plan *plan)
{
    PUT(page, plan->recent == RECENT_AUTO
                  ? "We allowed for distortions of the youngest splits, by averaging over several "
                    "kinds. The splits below some age may all be missing, "
                    "may be partly missing, or may include false ones. Any species that the tree "
                    "lacks may also be the youngest ones. "
                  : "The youngest splits were taken to be complete and rightly dated. ");
}

static void put_checks(html *page, const phylonn_compare_options *options)
{
    PUT(page,
        "</p>\n<p>We checked each model's fit to the branching times. A neural network scored how "
        "much better other histories explained the tree, and the p-value was the share of the "
        "model's own simulated trees that scored as high. For a tree unlike those that this "
        "network was trained on, we compared the tree with simulated ones directly, by a global "
        "envelope test (Myllym&auml;ki et al. 2017) on the lineages through time and the gamma "
        "statistic (Pybus and Harvey 2000). That test and the figures used up to %lld trees "
        "simulated from the posterior, with the random seed %llu. We checked the shape of the tree "
        "by scanning all its clades for one with a different rate of splitting (after Kulldorff "
        "1997). A model was rejected if either p-value was %g or less. ",
        (long long)MAX(options->replicates, (int64_t)LEAST_REPLICATES),
        (unsigned long long)options->seed, REJECTED_AT);
}

static void put_dependence(html *page, const estimate_plan *plan)
{
    for (const model_plan *entry = plan->models; entry < plan->models + plan->count; entry++) {
        const char *form = model_variant_name(entry->model);
        if (!form) continue;
        put_explanation(page, entry->model, form);
        PUT(page, "That dependence on diversity is called <i>%s</i>. ", form);
    }
}

static void put_unit(html *page, const char *unit)
{
    if (!unit) return;
    PUT(page, "Ages are in ");
    put_escaped(page, unit);
    PUT(page, ". ");
    put_unit_of_rates(page, unit);
    PUT(page, " ");
}

static void put_lineage_prior(html *page, lineage_kind kind, int states)
{
    phylonn_model *model = NULL;
    if (lineage_model_open(page->ctx, kind, states, TRAIT_CLASSES, &model) == PHYLONN_OK)
        put_prior(page, model->name, model->quantities, model->parameter_count,
                  &model->priors[PRIOR_WIDE]);
    else
        page->text.failed = true;
    phylonn_model_free(model);
}

static void put_shifts(html *page, const phylonn_compare_options *options, const methods_used *used)
{
    PUT(page,
        "<p>Where those models did not fit, we let rates differ between lineages. We used a "
        "state-dependent birth&ndash;death process (Maddison et al. 2007) whose states were %d "
        "hidden classes of rates (after Beaulieu and O'Meara 2016). We averaged three models by "
        "their marginal likelihoods, which came from importance sampling. Under uniform all "
        "lineages were alike, under jumps a lineage could move to any class, and under drift it "
        "could move to a neighbouring class. Their prior probabilities were 0.5, 0.25 and 0.25. In "
        "each, all rates could change exponentially with time (trend). A tenth of the prior "
        "probability of uniform went to a second form, in which speciation instead fell along a "
        "logistic curve towards a constant extinction rate (slowdown). ",
        SHIFT_CLASSES);
    PUT(page,
        "To find shifts, we scored each branch by how far its probability of a jump exceeded that "
        "expected from its length, weighted by the probability that rates differ. We took the "
        "branches that scored at least 0.1, from the highest down, and reported one if it and its "
        "neighbours together scored at least 0.5. No score counted for two shifts. ");
    if (used->checked_shifts)
        PUT(page,
            "We checked the timing and the shape of the tree against %lld trees simulated from "
            "the models' average, "
            "and rejected it if either p-value was %g or less. ",
            (long long)MAX(options->replicates, (int64_t)LEAST_REPLICATES), REJECTED_AT);
    if (options->clade_species) PUT(page, "Some subclades had their own counts of species. ");
    for (lineage_kind kind = MODEL_UNIFORM; kind <= MODEL_DRIFT; kind++)
        put_lineage_prior(page, kind, 1);
    put_prior(page, "the slowdown form of uniform", slowdown_model.quantities,
              slowdown_model.parameter_count, &slowdown_model.priors[PRIOR_WIDE]);
    PUT(page, "</p>\n");
}

static void put_traits(html *page, const phylonn_compare_options *options, const methods_used *used)
{
    PUT(page,
        "<p>We asked whether the rates depended on a trait, with a state-dependent "
        "birth&ndash;death process (Maddison et al. 2007%s). Such a model often finds an effect "
        "of a neutral trait (Rabosky and Goldberg 2015). So both our models had %d hidden classes "
        "of "
        "rates (after Beaulieu and O'Meara 2016), and only the model dependent also gave each "
        "state its own rates. The two had equal prior probabilities, and their marginal "
        "likelihoods came from importance sampling. ",
        used->trait_states > 2 ? "; FitzJohn 2012" : "", TRAIT_CLASSES);
    if (options->state_species || options->state_sampling)
        PUT(page, "Each state had its own share of sampled species. ");
    if (options->clade_species) PUT(page, "Some subclades had their own counts of species. ");
    put_lineage_prior(page, MODEL_DEPENDENT, used->trait_states);
    PUT(page, "An effect is the logarithm of a ratio between the states' rates, and the model "
              "independent had none. The estimates used those priors, under which the log ratio of "
              "any two states' rates had a standard deviation of 0.7. The test, which compared the "
              "two models, had its own prior for the effects, with a standard deviation of 0.56. "
              "For extinction it was normal, and for speciation it was a normal multiplied by the "
              "squared effect (Johnson and Rossell 2010).</p>\n");
}

/* Lists the works that the two paragraphs above cite, and returns their number. */
enum { MOST_LINEAGE_REFERENCES = 5 };
static size_t cite_lineages(const methods_used *used, const char **cited)
{
    size_t count = 0;
    if (!used->shifts && !used->traits) return count;
    cited[count++] =
        "Maddison WP, Midford PE, Otto SP (2007) Estimating a binary character's effect "
        "on speciation and extinction. <i>Systematic Biology</i> 56:701&ndash;710";
    cited[count++] = "Beaulieu JM, O'Meara BC (2016) Detecting hidden diversification shifts in "
                     "models of trait-dependent speciation and extinction. <i>Systematic "
                     "Biology</i> 65:583&ndash;601";
    if (used->traits) {
        cited[count++] = "Johnson VE, Rossell D (2010) On the use of non-local prior densities in "
                         "Bayesian hypothesis tests. <i>Journal of the Royal Statistical Society "
                         "B</i> 72:143&ndash;170";
        cited[count++] =
            "Rabosky DL, Goldberg EE (2015) Model inadequacy and mistaken inferences of "
            "trait-dependent speciation. <i>Systematic Biology</i> 64:340&ndash;355";
    }
    if (used->trait_states > 2)
        cited[count++] = "FitzJohn RG (2012) Diversitree: comparative phylogenetic analyses of "
                         "diversification in R. <i>Methods in Ecology and Evolution</i> "
                         "3:1084&ndash;1092";
    return count;
}

static void put_references(html *page, const comparison_plan *plan, const methods_used *used)
{
    static const char *const for_checks[] = {
        ("Kulldorff M (1997) A spatial scan statistic. <i>Communications in Statistics: Theory and "
         "Methods</i> 26:1481&ndash;1496"),
        ("Myllym&auml;ki M, Mrkvi&#269;ka T, Grabarnik P, Seijo H, Hahn U (2017) Global envelope "
         "tests for spatial processes. <i>Journal of the "
         "Royal Statistical Society B</i> 79:381&ndash;404"),
        ("Pybus OG, Harvey PH (2000) Testing macro-evolutionary models using incomplete molecular "
         "phylogenies. <i>Proceedings of the Royal Society B</i> 267:2267&ndash;2272")};
    static const char for_networks[] =
        "Qin T, van Benthem KJ, Valente L, Etienne RS (2024) Performance and robustness of "
        "parameter estimation from phylogenetic trees using neural networks. <i>bioRxiv</i>, "
        "doi:10.1101/2024.08.02.606350";
    const char **cited = mem_alloc(
        page->ctx, plan->estimates.count + COUNT_OF(for_checks) + 1 + MOST_LINEAGE_REFERENCES,
        sizeof *cited);
    page->text.failed |= !cited;
    if (!cited) return;
    size_t count = cite_lineages(used, cited);
    for (int64_t i = 0; i < plan->estimates.count; i++)
        if (plan->estimates.models[i].model->type->reference)
            cited[count++] = plan->estimates.models[i].model->type->reference;
    for (int64_t i = 0; plan->options.replicates && i < COUNT_OF(for_checks); i++)
        cited[count++] = for_checks[i];
    if (used->network_posteriors) cited[count++] = for_networks;
    qsort((void *)cited, count, sizeof *cited, compare_strings);
    PUT(page, "<h2>References</h2>\n<ul class=\"small\">\n");
    for (size_t i = 0; i < count; i++) PUT(page, "<li>%s.</li>\n", cited[i]);
    PUT(page, "</ul>\n");
    mem_free((void *)cited);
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
    PUT(page, " with libphylonn %s. The models were ", phylonn_version());
    for (int64_t i = 0; i < models->count; i++) {
        const phylonn_model *model = models->models[i].model;
        PUT(page, "%s%s (%s; %s)", list_separator(i, models->count, ""), model->type->title,
            model->name, model->type->citation);
    }
    PUT(page, ". ");
    put_unestimated(page, models, used);
    put_dependence(page, models);
    put_inputs(page, &plan->options, selection, used);
    put_unit(page, models->options.unit);
    PUT(page, "</p>\n<p>");
    put_inference(page, plan, used);
    put_recent(page, models);
    if (plan->options.replicates) put_checks(page, &plan->options);
    PUT(page, "</p>\n<p>We used the priors called <i>wide</i>. They are stated in terms of the "
              "crown age T, so they hold in any unit of time. A log-uniform prior is uniform in "
              "the logarithm. ");
    for (int64_t i = 0; i < models->count; i++) {
        const phylonn_model *model = models->models[i].model;
        put_prior(page, model->name, model->quantities, model->parameter_count,
                  models->models[i].prior);
    }
    PUT(page, "</p>\n");
    if (used->shifts) put_shifts(page, &plan->options, used);
    if (used->traits) put_traits(page, &plan->options, used);
    put_references(page, plan, used);
}
