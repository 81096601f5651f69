/* The command `plot`, which draws a table of results. */
#include "commands.h"

#include <string.h>
#include <unistd.h>

/* Returns what is wrong with the arguments, or NULL. */
static const char *misuse_of(const arguments *args)
{
    static const char *const other_endings[] = {"pdf", "png",  "jpg", "jpeg", "tif", "tiff",
                                                "eps", "html", "csv", "tsv",  "json"};
    if (args->file_count != 1) return "draws one table of results";
    if (has_extension(args->files[0], "json")) return "reads csv or tsv, and not JSON";
    if (args->format) return "writes SVG, and takes no --format";
    for (size_t i = 0; args->output && i < COUNT_OF(other_endings); i++)
        if (has_extension(args->output, other_endings[i]))
            return "writes SVG, so the name after -o should end in .svg";
    return !args->output && isatty(STDOUT_FILENO) ? "needs -o FILE" : NULL;
}

static phylonn_status run_plot(session *s, arguments *args)
{
    const char *problem = misuse_of(args);
    if (problem) return refuse_usage("plot %s; as in: %s", problem, plot_command.example);
    RETURN_IF_FAILED(results_open_data(&s->out, args->output));
    RETURN_IF_FAILED(phylonn_table_read(s->ctx, args->files[0], &s->rows));
    if (args->replicates_table)
        RETURN_IF_FAILED(phylonn_table_read(s->ctx, args->replicates_table, &s->replicates));
    args->plot.replicates = s->replicates;
    RETURN_IF_FAILED(phylonn_plot(s->ctx, s->rows, &args->plot, &s->figures));
    const char *svg = phylonn_table_text(s->figures, 0, phylonn_table_find(s->figures, "svg"));
    return phylonn_output_write(s->ctx, s->out.output, svg, strlen(svg));
}

static void conclude_plot(const arguments *args, phylonn_status status)
{
    (void)args;
    if (status == PHYLONN_ERR_FORMAT)
        say("plot reads results as csv or tsv, which a command writes with -o results.csv");
}

const command plot_command = {
    .name = "plot",
    .summary = "Draw a table of results, such as estimates or the rates of branches, as SVG",
    .description =
        "This command draws a table of results as an SVG figure, which a browser shows and a "
        "drawing program can edit. It needs a csv or tsv file that estimate, compare, shifts, "
        "traits, bootstrap or lrtest wrote. For a tree coloured by rate, run shifts with --rows "
        "branches, and for ancestral states run traits with --rows nodes. You may first sort or "
        "delete rows in a spreadsheet, to choose what is drawn.",
    .operands = " TABLE",
    .purpose = "Draw the estimates that `phylonn estimate` wrote with -o rates.csv.",
    .example = "phylonn plot rates.csv -o rates.svg",
    .second_purpose = "Draw a test among its simulated trees, which --replicates-out wrote.",
    .second_example = "phylonn plot test.csv --replicates simulated.csv -o test.svg",
    .run = run_plot,
    .conclude = conclude_plot,
};
