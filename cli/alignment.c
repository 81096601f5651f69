/* The command `alignment`, which describes an alignment or rewrites it. */
#include "commands.h"

static phylonn_status run_alignment(session *s, arguments *args)
{
    RETURN_IF_FAILED(open_alignment(s, args->fasta ? "table" : args->format));
    if (args->fasta) return phylonn_alignment_write(s->ctx, s->alignment, s->out.output);
    RETURN_IF_FAILED(phylonn_alignment_describe(s->ctx, s->alignment, &s->rows));
    return results_write(&s->out, s->rows);
}

const command alignment_command = {
    .name = "alignment",
    .summary = "Describe and check an alignment, or rewrite it as FASTA",
    .operands = " ALIGNMENT",
    .example = "phylonn alignment primates.nex",
    .writes_data = true,
    .run = run_alignment,
};
