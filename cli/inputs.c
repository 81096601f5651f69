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
