/* The command `alignment`, which describes an alignment or rewrites it. */
#include "commands.h"

static phylonn_status run_alignment(session *s, arguments *args)
{
    phylonn_status status = open_alignment(s, args->fasta ? "table" : args->format);
    if (status != PHYLONN_OK) return status;
    if (args->fasta) return phylonn_alignment_write(s->ctx, s->alignment, s->out.output);
    status = phylonn_alignment_describe(s->ctx, s->alignment, &s->rows);
    return status == PHYLONN_OK ? results_write(&s->out, s->rows) : status;
}

const command alignment_command = {
    .name = "alignment",
    .summary = "Describe and check an alignment, or rewrite it as FASTA",
    .operands = " ALIGNMENT",
    .example = "phylonn alignment primates.nex",
    .writes_data = true,
    .run = run_alignment,
};
