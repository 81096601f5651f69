/* The command `alignment`, which describes an alignment or rewrites it. */
#include "commands.h"
#include "messages.h"
#include "results.h"

static int run_alignment(phylonn_context *ctx, arguments *args)
{
    if (args->file_count != 1) {
        say("name one alignment, as in: %s", alignment_command.example);
        return EXIT_USAGE;
    }
    results out;
    phylonn_alignment *alignment = NULL;
    phylonn_table *summary = NULL;
    phylonn_status status = results_open(ctx, args->output, args->fasta ? "table" : args->format, 0,
                                         show_columns, &out);
    if (status == PHYLONN_OK)
        status = phylonn_alignment_read_with(ctx, args->files[0], &args->alignment, &alignment);
    if (status == PHYLONN_OK)
        status = args->fasta ? phylonn_alignment_write(ctx, alignment, out.output)
                             : phylonn_alignment_describe(ctx, alignment, &summary);
    if (summary) status = results_write(&out, summary);
    phylonn_table_free(summary);
    phylonn_alignment_free(alignment);
    return results_close(&out, status);
}

const command alignment_command = {
    .name = "alignment",
    .summary = "Describe and check an alignment, or rewrite it as FASTA",
    .operands = " ALIGNMENT",
    .options = alignment_command_options,
    .example = "phylonn alignment primates.nex",
    .writes_data = true,
    .run = run_alignment,
};
