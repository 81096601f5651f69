/* Option strings. An input is a command line, a word to a line, which the command's own parser
 * reads. The library then gets the values, but none that names a file. */
#include "harness.h"

/* The command has its own forms of these two. */
#undef COUNT_OF
#undef RETURN_IF_FAILED
#include "../../cli/commands.h"
#include "../../cli/inputs.h"

#include <getopt.h>

enum { MOST_WORDS = 24, MOST_POLLS = 30 };

static phylonn_status simulate(fuzz_run *run, arguments *args, UNUSED phylonn_reader *reader)
{
    phylonn_model *model;
    RETURN_IF_FAILED(phylonn_model_create(run->ctx, args->model, args->dependence, &model));
    phylonn_status status = phylonn_simulate_stream(run->ctx, model, &args->simulate, run->output,
                                                    fuzz_ignore_rows, NULL);
    phylonn_model_free(model);
    if (status == PHYLONN_OK) fuzz_reread_trees(run);
    return status;
}

static phylonn_status loglik(fuzz_run *run, arguments *args, phylonn_reader *reader)
{
    args->loglik.species = args->estimate.species;
    return phylonn_loglik_stream(run->ctx, reader, &args->loglik, fuzz_ignore_rows, NULL);
}

static phylonn_status shifts(fuzz_run *run, arguments *args, phylonn_reader *reader)
{
    args->shifts.species = args->estimate.species;
    args->shifts.species_most = args->estimate.species_most;
    if (args->tree_out) args->shifts.tree_out = run->output;
    return phylonn_shifts_stream(run->ctx, reader, &args->shifts, fuzz_ignore_rows, NULL);
}

static phylonn_status traits(fuzz_run *run, arguments *args, phylonn_reader *reader)
{
    static const char *const names[] = {"tip", "habitat"}, *const tips[] = {"A", "B", "C", "E"};
    static const char *const states[] = {"sea", "river", "sea", "river"};
    static const phylonn_type types[] = {PHYLONN_TEXT, PHYLONN_TEXT};
    const void *const columns[] = {(const void *)tips, (const void *)states};
    phylonn_table *table;
    RETURN_IF_FAILED(phylonn_table_from_columns(run->ctx, 4, 2, names, types, columns, &table));
    args->traits.traits = table;
    const phylonn_status status =
        phylonn_traits_stream(run->ctx, reader, &args->traits, fuzz_ignore_rows, NULL);
    phylonn_table_free(table);
    return status;
}

static phylonn_status estimate(fuzz_run *run, arguments *args, phylonn_reader *reader)
{
    return phylonn_estimate_stream(run->ctx, reader, &args->estimate, fuzz_ignore_rows, NULL);
}

static phylonn_status stats(fuzz_run *run, arguments *args, phylonn_reader *reader)
{
    return phylonn_stats_stream(run->ctx, reader, &args->stats, fuzz_ignore_rows, NULL);
}

static phylonn_status date(fuzz_run *run, arguments *args, phylonn_reader *reader)
{
    RETURN_IF_FAILED(
        phylonn_date_stream(run->ctx, reader, &args->date, run->output, fuzz_ignore_rows, NULL));
    fuzz_reread_trees(run);
    return PHYLONN_OK;
}

static phylonn_status ignore_alignment(UNUSED void *user, UNUSED int64_t index,
                                       UNUSED const phylonn_alignment *alignment,
                                       UNUSED const phylonn_tree *tree)
{
    return PHYLONN_OK;
}

static phylonn_status evolve(fuzz_run *run, arguments *args, UNUSED phylonn_reader *reader)
{
    args->evolve.matrix = NULL;
    RETURN_IF_FAILED(read_alignment_sizes(args));
    return phylonn_evolve(run->ctx, &args->evolve, 1, ignore_alignment, NULL);
}

static phylonn_status no_tree(UNUSED phylonn_context *ctx, UNUSED void *user,
                              UNUSED const double *parameters, UNUSED double age,
                              UNUSED uint64_t seed, UNUSED phylonn_tree **out)
{
    return PHYLONN_ERR_CANCELLED;
}

/* With --range, the lists define a model of one's own. Otherwise they describe a truth table. */
static phylonn_status dataset(fuzz_run *run, arguments *args, phylonn_reader *reader)
{
    if (args->simulate.ranges) {
        phylonn_model *model;
        phylonn_model_options options;
        phylonn_model_options_init(&options, sizeof options);
        options.name = args->model;
        options.ranges = args->simulate.ranges;
        options.rates = args->columns.rates;
        options.durations = args->columns.durations;
        options.age = args->simulate.age;
        options.simulate = no_tree;
        RETURN_IF_FAILED(phylonn_model_define(run->ctx, &options, &model));
        phylonn_model_free(model);
        return PHYLONN_OK;
    }
    static const char *const names[] = {"lambda", "mu", "shape"};
    static const phylonn_type types[] = {PHYLONN_REAL, PHYLONN_REAL, PHYLONN_REAL};
    static const double values[] = {0.5, 0.25, -1};
    const void *const columns[] = {values, values, values + 1};
    phylonn_table *truth;
    RETURN_IF_FAILED(phylonn_table_from_columns(run->ctx, 2, 3, names, types, columns, &truth));
    args->columns.model = args->model;
    args->columns.tree = args->simulate.tree;
    phylonn_status status = phylonn_dataset_import(run->ctx, reader, truth, &args->columns,
                                                   &args->dataset, run->output);
    phylonn_table_free(truth);
    return status;
}

static const struct use {
    const command *chosen;
    phylonn_status (*call)(fuzz_run *run, arguments *args, phylonn_reader *reader);
} uses[] = {{&simulate_command, simulate}, {&loglik_command, loglik}, {&estimate_command, estimate},
            {&stats_command, stats},       {&date_command, date},     {&evolve_command, evolve},
            {&dataset_command, dataset},   {&shifts_command, shifts}, {&traits_command, traits}};

static void use_arguments(fuzz_run *run, const struct use *use, arguments *args)
{
    session inputs = {.ctx = run->ctx, .args = args};
    phylonn_reader *reader = fuzz_reader(run);
    args->network = args->truth = args->trait_table = args->clade_species = NULL;
    args->files = &(const char *){FUZZ_FILE};
    args->file_count = 1;
    if (args->species && (strchr(args->species, '/') || strcmp(args->species, "-") == 0))
        args->species = NULL;
    run->may_lack_memory = true;
    run->polls_left = MOST_POLLS;
    phylonn_status status = open_inputs(&inputs);
    if (status == PHYLONN_OK) status = phylonn_reader_select(run->ctx, reader, &args->select);
    if (status == PHYLONN_OK) status = use->call(run, args, reader);
    run->is_accepted = status == PHYLONN_OK || status == PHYLONN_ERR_CANCELLED;
    session_release(&inputs);
    phylonn_reader_free(reader);
}

void fuzz_options(fuzz_run *run)
{
    char *line = mem_string(run->ctx, run->bytes), *words[MOST_WORDS + 1] = {0};
    int count = 0;
    REQUIRE(run, line);
    for (char *rest = line; rest && *rest && count < MOST_WORDS;)
        words[count++] = strsep(&rest, "\n");
    for (const struct use *use = uses; count && use < uses + COUNT_OF(uses); use++) {
        if (strcmp(words[0], use->chosen->name) != 0) continue;
        arguments args;
        optind = 0; /* getopt starts again */
        if (arguments_parse(use->chosen, count, words, &args) == PHYLONN_OK && !args.asks_for_help)
            use_arguments(run, use, &args);
        arguments_release(&args);
    }
    mem_free(line);
}
