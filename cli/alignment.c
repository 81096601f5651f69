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
    .summary = "Describe and check an alignment, or convert it to FASTA",
    .description = "This command shows how phylonn reads an alignment, which may be in FASTA, "
                   "PHYLIP, NEXUS, Clustal, Stockholm, MEGA or PIR format. It gives the numbers of "
                   "sequences and sites, and the shares of gaps and of ambiguous residues. It also "
                   "names any sequence that seems to be empty, reversed or misaligned.",
    .operands = " ALIGNMENT",
    .purpose = "Describe an alignment.",
    .example = "phylonn alignment primates.nex",
    .second_purpose = "Convert it to FASTA.",
    .second_example = "phylonn alignment primates.nex --fasta -o primates.fasta",
    .writes_data = true,
    .run = run_alignment,
};
