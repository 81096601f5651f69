/* The commands `shifts` and `traits`, which look for rates that differ between lineages. */
#include "commands.h"

#include <strings.h>

/* Copies what open_inputs() has read into the options of either command. */
#define TAKE_INPUTS(options, s)                                                                    \
    do {                                                                                           \
        (options)->species = (s)->args->estimate.species;                                          \
        (options)->species_most = (s)->args->estimate.species_most;                                \
        (options)->species_table = (s)->species;                                                   \
        (options)->clade_species = (s)->clade_species;                                             \
        (s)->out.state.level = (options)->level;                                                   \
    } while (0)

static phylonn_status run_shifts(session *s, arguments *args)
{
    phylonn_shifts_options *options = &args->shifts;
    RETURN_IF_FAILED(open_analysis(s, show_lineages));
    TAKE_INPUTS(options, s);
    if (args->tree_out && args->shard) {
        if (options->tree_format && strcasecmp(options->tree_format, "newick") != 0)
            return refuse_usage("the trees of shards can be merged only if they are Newick");
        options->tree_format = "newick";
    }
    if (args->tree_out) {
        RETURN_IF_FAILED(results_open_data(&s->second, args->tree_out));
        options->tree_out = s->second.output;
        s->second.needs_usable_tree = !args->shard;
    }
    return phylonn_shifts_stream(s->ctx, s->reader, options, results_write_trees, &s->out);
}

static phylonn_status run_traits(session *s, arguments *args)
{
    RETURN_IF_FAILED(open_analysis(s, show_lineages));
    TAKE_INPUTS(&args->traits, s);
    args->traits.traits = s->traits;
    return phylonn_traits_stream(s->ctx, s->reader, &args->traits, results_write_trees, &s->out);
}

const command shifts_command = {
    .name = "shifts",
    .summary = "Find where rates changed in the tree, and each branch's and tip's rates",
    .description =
        "This command asks whether some lineages speciate or die out faster than others. It needs "
        "a dated tree, and works best if you also give the number of living species. It gives the "
        "probability that rates differ, and the branches on which they shifted. It can also give "
        "the rates of every branch and tip.",
    .takes_trees = true,
    .purpose = "Find the shifts in a clade that has 89 living species.",
    .example = "phylonn shifts whales.nwk --species 89",
    .second_purpose = "Save each tip's rates, and a tree with rates that FigTree can colour.",
    .second_example =
        "phylonn shifts whales.nwk --species 89 --rows tips -o tips.tsv --tree-out rates.nex",
    .has_fixed_seed = true,
    .run = run_shifts,
};

const command traits_command = {
    .name = "traits",
    .summary = "Test whether a trait changes the rates, and find its ancestral states",
    .description =
        "This command asks whether a trait, such as a habitat, changes the rates of speciation and "
        "extinction. It needs a dated tree and a table of the tips' states. It allows for rates "
        "that differ for other reasons, which plain BiSSE mistakes for an effect. It gives the "
        "probability of an effect and the rates of each state, or else the ancestral states.",
    .takes_trees = true,
    .purpose = "Test the trait in a table that has the columns tip and habitat.",
    .example = "phylonn traits whales.nwk --traits habitat.csv --species 89",
    .second_purpose = "Reconstruct the ancestral states of one of several traits.",
    .second_example = "phylonn traits whales.nwk --traits all.csv --trait diet --rows nodes",
    .run = run_traits,
};
