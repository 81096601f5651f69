#include "inputs.h"

#include "messages.h"
#include "outputs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_count(double number)
{
    return number >= 1 && number <= 1e15 && number == floor(number);
}

static phylonn_status read_species(session *s, const char *text, phylonn_estimate_options *options)
{
    char *end;
    double count = strtod(text, &end), most = count;
    if (end > text && (*end == ':' || *end == '-') && end[1]) most = strtod(end + 1, &end);
    const bool looks_numeric = !text[strspn(text, "0123456789,.:- ")];
    if (*end && (!looks_numeric || access(text, F_OK) == 0))
        return phylonn_table_read(s->ctx, text, &s->species);
    if (*end || !is_count(count) || !is_count(most))
        return refuse_usage(
            "--species needs a whole number in digits alone, a range such as 80:120, or a table; "
            "to give the fraction of species that are in the tree, use --sampling");
    options->species = (int64_t)count;
    options->species_most = most == count ? 0 : (int64_t)most;
    return PHYLONN_OK;
}

phylonn_status open_inputs(session *s)
{
    arguments *args = s->args;
    RETURN_IF_FAILED(phylonn_reader_open(s->ctx, args->files, args->file_count, &s->reader));
    RETURN_IF_FAILED(phylonn_reader_select(s->ctx, s->reader, &args->select));
    if (args->species) RETURN_IF_FAILED(read_species(s, args->species, &args->estimate));
    if (args->truth) RETURN_IF_FAILED(phylonn_table_read(s->ctx, args->truth, &s->truth));
    if (args->trait_table)
        RETURN_IF_FAILED(phylonn_table_read_traits(s->ctx, args->trait_table, &s->traits));
    if (args->clade_species)
        RETURN_IF_FAILED(phylonn_table_read(s->ctx, args->clade_species, &s->clade_species));
    if (args->network) RETURN_IF_FAILED(phylonn_estimator_load(s->ctx, args->network, &s->network));
    args->estimate.species_table = s->species;
    args->estimate.network = s->network;
    return PHYLONN_OK;
}

phylonn_status open_analysis(session *s, view_function show)
{
    s->out.state.level = s->args->estimate.level;
    RETURN_IF_FAILED(open_results(s, show));
    RETURN_IF_FAILED(open_second_table(s, NULL));
    RETURN_IF_FAILED(open_inputs(s));
    return open_figures(s);
}

phylonn_status open_analysis_with_count(session *s, view_function show)
{
    RETURN_IF_FAILED(open_analysis(s, show));
    if (!s->args->estimate.species_most) return PHYLONN_OK;
    return refuse_usage("this command takes one count of species, not a range");
}

phylonn_status open_alignment(session *s, const char *format)
{
    const arguments *args = s->args;
    if (args->file_count != 1)
        return refuse_usage("name one alignment, as in: %s", args->command->example);
    RETURN_IF_FAILED(results_open(&s->out, args->output, format, 0, show_columns));
    RETURN_IF_FAILED(
        phylonn_alignment_read_with(s->ctx, args->files[0], &args->alignment, &s->alignment));
    if (!args->network) return PHYLONN_OK;
    return phylonn_sequence_network_load(s->ctx, args->network, &s->sequence_network);
}

static phylonn_status read_range(const char *option, const char *text, int64_t *least,
                                 int64_t *most)
{
    if (!text) return PHYLONN_OK;
    char *end;
    *least = strtoll(text, &end, 10);
    bool is_range = *end == ':';
    if (is_range) *most = strtoll(end + 1, &end, 10);
    if (!*end && *least > 0 && (!is_range || *most > 0)) return PHYLONN_OK;
    return refuse_usage("--%s needs a count, or a range such as 10:50, not '%s'", option, text);
}

phylonn_status read_alignment_sizes(arguments *args)
{
    phylonn_evolve_options *data = &args->evolve;
    RETURN_IF_FAILED(read_range("taxa", args->taxa, &data->taxa, &data->taxa_most));
    return read_range("sites", args->sites, &data->sites, &data->sites_most);
}
