#include "inputs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_count(double number)
{
    return number >= 1 && number <= 1e15 && number == floor(number);
}

static phylonn_status read_species(phylonn_context *ctx, arguments *args, inputs *in, results *out)
{
    char *end;
    double count = strtod(args->species, &end), most = count;
    if (end > args->species && (*end == ':' || *end == '-') && end[1]) most = strtod(end + 1, &end);
    if (*end && (args->species[strspn(args->species, "0123456789,.:- ")] ||
                 access(args->species, F_OK) == 0)) {
        phylonn_status status = phylonn_table_read(ctx, args->species, &in->species);
        args->estimate.species_table = in->species;
        return status;
    }
    if (!*end && is_count(count) && is_count(most)) {
        args->estimate.species = (int64_t)count;
        args->estimate.species_most = most == count ? 0 : (int64_t)most;
        return PHYLONN_OK;
    }
    out->failure = "--species needs a whole number, in digits alone, a range such as 80:120, or a "
                   "table; for a share, use --sampling";
    return PHYLONN_ERR_ARGUMENT;
}

phylonn_status open_trees(phylonn_context *ctx, const arguments *args, phylonn_reader **reader)
{
    phylonn_status status = phylonn_reader_open(ctx, args->files, args->file_count, reader);
    return status == PHYLONN_OK ? phylonn_reader_select(ctx, *reader, &args->select) : status;
}

phylonn_status inputs_open(phylonn_context *ctx, arguments *args, inputs *in, results *out)
{
    phylonn_status status = open_trees(ctx, args, &in->reader);
    if (status == PHYLONN_OK && args->species) status = read_species(ctx, args, in, out);
    if (status == PHYLONN_OK && args->truth)
        status = phylonn_table_read(ctx, args->truth, &in->truth);
    if (status == PHYLONN_OK && args->network)
        status = phylonn_estimator_load(ctx, args->network, &in->network);
    args->estimate.network = in->network;
    return status;
}

phylonn_status inputs_open_with_count(phylonn_context *ctx, arguments *args, inputs *in,
                                      results *out)
{
    phylonn_status status = inputs_open(ctx, args, in, out);
    if (status != PHYLONN_OK || !args->estimate.species_most) return status;
    out->failure = "a likelihood takes one count of species, not a range";
    return PHYLONN_ERR_ARGUMENT;
}

void inputs_close(inputs *in)
{
    phylonn_reader_free(in->reader);
    phylonn_estimator_free(in->network);
    phylonn_table_free(in->species);
    phylonn_table_free(in->truth);
}

const option_entry clade_options[] = {
    OPTION("species", "N|TABLE", VALUE_TEXT, species,
           "living species in the clade, a range A:B, or a table by name, file or tree"),
    OPTION("sampling", "F", VALUE_POSITIVE, estimate.sampling,
           "the share of them that is in the tree"),
    OPTION("tolerance", "X", VALUE_REAL, estimate.tolerance, "as for `phylonn check` (0.001)"),
    {0},
};

const option_entry likelihood_options[] = {
    OPTION("condition", "C", VALUE_TEXT, estimate.condition,
           "the likelihood is given survival (default), size or none"),
    OPTION("start", "S", VALUE_TEXT, estimate.start, "crown (default) or stem"),
    OPTION("density", "D", VALUE_TEXT, estimate.density, "of the times (default) or the tree"),
    OPTION("dependence", "D", VALUE_TEXT, estimate.dependence,
           "ddd: speciation-linear (default), -ceiling, -power; extinction-linear, -power"),
    OPTION("budget", "SECONDS", VALUE_POSITIVE, estimate.budget,
           "refuse at once what would take longer than about this (600)"),
    {0},
};

const option_entry estimate_options[] = {
    OPTION("model", "M", VALUE_LIST, estimate.model, "bd, tdbd, ddd or pbd (default: bd and ddd)"),
    OPTION("prior", "P", VALUE_TEXT, estimate.prior, "wide (default) or paper"),
    OPTION("level", "L", VALUE_REAL, estimate.level, "of the intervals (0.95)"),
    OPTION("network", "FILE", VALUE_TEXT, network,
           "a weight file from `phylonn train` or `import`"),
    OPTION("method", "M", VALUE_TEXT, estimate.method,
           "nn, exact or mle; auto (default) is nn, or exact where that cannot answer"),
    OPTION("architecture", "A", VALUE_TEXT, estimate.architecture,
           "ltt (default), or boost-bt under the prior paper"),
    OPTION("fix", "NAME=V", VALUE_LIST, estimate.fix, "exact, mle: hold a parameter, such as mu=0"),
    OPTION("range", "NAME=A:B", VALUE_LIST, estimate.ranges,
           "exact: replace a range of the prior; A:B:log is log-uniform"),
    OPTION("samples", "N", VALUE_INTEGER, estimate.samples,
           "exact: effective draws (500, or up to 4,000 where that is quick)"),
    OPTION("initial", "NAME=V,...", VALUE_LIST, estimate.initial,
           "mle: start here alone (default: from the network and the edges)"),
    OPTION("optimizer", "O", VALUE_TEXT, estimate.optimizer,
           "mle: bobyqa (default), simplex, subplex or evolutionary"),
    OPTION("no-intervals", NULL, VALUE_SWITCH, estimate.no_intervals,
           "mle: the maximum alone, which is several times faster"),
    {0},
};

const option_entry pool_options[] = {
    OPTION("pool", NULL, VALUE_SWITCH, estimate.pool,
           "one answer for each file, whose trees are a posterior sample"),
    {0},
};

const option_entry select_options[] = {
    OPTION("burnin", "N|SHARE", VALUE_REAL, select.burnin,
           "trees to pass over at the start of each file (0, but 0.1 when pooling)"),
    OPTION("thin", "N", VALUE_INTEGER, select.thin, "then keep one tree in N"),
    OPTION("drop", "TIPS", VALUE_LIST, select.drop, "remove these tips, such as outgroups"),
    OPTION("clade", "TIPS", VALUE_TEXT, select.clade,
           "keep the smallest clade that holds these tips"),
    OPTION("drop-extinct", NULL, VALUE_SWITCH, select.drop_extinct,
           "remove the tips that end before the present, such as fossils"),
    OPTION("tree-column", "NAME", VALUE_TEXT, select.tree_column,
           "the column to read in a trace with several trees in a row"),
    {0},
};
