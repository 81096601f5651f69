#include "inputs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static phylonn_status read_species(phylonn_context *ctx, arguments *args, inputs *in, results *out)
{
    char *end;
    double count = strtod(args->species, &end);
    if (*end && (args->species[strspn(args->species, "0123456789,. ")] ||
                 access(args->species, F_OK) == 0)) {
        phylonn_status status = phylonn_table_read(ctx, args->species, &in->species);
        args->estimate.species_table = in->species;
        return status;
    }
    if (!*end && count >= 1 && count <= 1e15 && count == floor(count)) {
        args->estimate.species = (int64_t)count;
        return PHYLONN_OK;
    }
    out->failure =
        "--species needs a whole number, in digits alone, or a table; for a share, use --sampling";
    return PHYLONN_ERR_ARGUMENT;
}

phylonn_status inputs_open(phylonn_context *ctx, arguments *args, inputs *in, results *out)
{
    phylonn_status status = phylonn_reader_open(ctx, args->files, args->file_count, &in->reader);
    if (status == PHYLONN_OK && args->species) status = read_species(ctx, args, in, out);
    if (status == PHYLONN_OK && args->truth)
        status = phylonn_table_read(ctx, args->truth, &in->truth);
    if (status == PHYLONN_OK && args->network)
        status = phylonn_estimator_load(ctx, args->network, &in->network);
    args->estimate.network = in->network;
    return status;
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
           "living species in the clade, or a CSV or TSV of them by file or tree"),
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
