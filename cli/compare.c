/* `compare` and `report`, which share their options. */
#include "commands.h"

#include <unistd.h>

/* Returns the options, with the counts of species that open_inputs() has read. */
static const phylonn_compare_options *options_of(arguments *args)
{
    if (args->separate) args->compare.pool = -1;
    args->compare.species = args->estimate.species;
    args->compare.species_most = args->estimate.species_most;
    args->compare.species_table = args->estimate.species_table;
    return &args->compare;
}

static phylonn_status run_compare(session *s, arguments *args)
{
    RETURN_IF_FAILED(open_analysis(s, show_comparisons));
    return phylonn_compare_stream(s->ctx, s->reader, options_of(args), results_write_trees,
                                  &s->out);
}

/* Returns what is wrong with the arguments of `report`, or NULL. */
static const char *misuse_of_report(const arguments *args)
{
    if (args->format) return "writes HTML, and takes no --format";
    if (args->compare.pool && args->separate) return "takes --pool or --no-pool, but not both";
    return !args->output && isatty(STDOUT_FILENO) ? "needs -o FILE" : NULL;
}

static phylonn_status run_report(session *s, arguments *args)
{
    const char *problem = misuse_of_report(args);
    if (problem) return refuse_usage("report %s; as in: %s", problem, report_command.example);
    s->out.needs_usable_tree = true;
    RETURN_IF_FAILED(open_analysis(s, NULL));
    args->compare.traits = s->traits;
    args->compare.clade_species = s->clade_species;
    return phylonn_report(s->ctx, s->reader, options_of(args), s->out.output, results_count_trees,
                          &s->out, args->estimate.figures_sink, s);
}

const command compare_command = {
    .name = "compare",
    .summary = "Say which model of diversification fits best, and whether any fits",
    .description =
        "This command asks which model of diversification explains a clade best. It needs a dated "
        "tree, and works best if you also give the number of living species. It gives the "
        "probability of each model. Since even the best model can be wrong, it also checks each "
        "one against the ages of the tree's splits and against its shape.",
    .takes_trees = true,
    .purpose = "Compare all the models, for a clade that has 89 living species.",
    .example = "phylonn compare whales.nwk --species 89",
    .second_purpose =
        "Compare constant rates with a limit to diversity by their likelihoods, and add AIC.",
    .second_example = "phylonn compare whales.nwk --species 89 --model bd,ddd --exact",
    .has_fixed_seed = true,
    .run = run_compare,
};

const command report_command = {
    .name = "report",
    .summary = "Write a web page with the estimates, the checks of fit and figures",
    .description = "This command runs a whole analysis, and writes it as one HTML page that you "
                   "can open in a browser. It needs dated trees, and works best if you also give "
                   "the number of living species. The page has a verdict, the comparison of "
                   "models, the estimates, figures, and a paragraph of methods with references. "
                   "If rates differ among clades, it leads with the analysis of shifts, and with "
                   "--traits it also asks whether a trait changes the rates.",
    .takes_trees = true,
    .purpose = "Write a page on a clade that has 89 living species.",
    .example = "phylonn report whales.nwk --species 89 -o whales.html",
    .second_purpose = "Analyse a sample of trees from BEAST, and save the figures for a paper.",
    .second_example = "phylonn report beast.trees --drop Hippopotamus --unit Myr --figures figures "
                      "-o whales.html",
    .has_fixed_seed = true,
    .run = run_report,
};
