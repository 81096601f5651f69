/* Telling the formats apart by their first lines. */
#include "sequence/alignment/formats/formats.h"

enum { MAX_TITLE_LINES = 100 };

static phylonn_status refuse_xml(phylonn_context *ctx, const char *text)
{
    if (strstr(text, "<nexml") || strstr(text, ":nexml"))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "NeXML cannot be read; convert it to FASTA with Python's DendroPy: "
                        "dendropy.DataSet.get(path='in.xml', schema='nexml').char_matrices[0]"
                        ".write(path='out.fasta', schema='fasta')");
    if (strstr(text, "<phyloxml") || strstr(text, ":phyloxml"))
        return ctx_fail(
            ctx, PHYLONN_ERR_FORMAT,
            "phyloXML cannot be read; if its tips have aligned sequences, print them as FASTA with "
            "Biopython: for tip in Bio.Phylo.read('in.xml', 'phyloxml').get_terminals(): print('>' "
            "+ tip.name); print(tip.sequences[0].mol_seq)");
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "XML cannot be read; export the alignment as FASTA");
}

static bool is_xml(const text_line *line)
{
    return starts_with_word(line->first, "<?xml") || starts_with_word(line->first, "<nex") ||
           starts_with_word(line->first, "<phyloxml");
}

static bool is_msf_header(const text_line *line)
{
    return line_contains(line, "MSF:") && line_contains(line, "Check:");
}

/* Returns the reader of the format that surely begins at this line, or NULL. */
static format_reader *reader_for(const text_line *line)
{
    if (*line->first == '>') return is_pir(*line) ? pir_read : fasta_read;
    if (starts_with_word(line->first, "#nexus")) return nexus_read;
    if (is_mega_header(line)) return mega_read;
    if (is_stockholm_header(line)) return stockholm_read;
    return is_phylip_header(line) ? phylip_read : NULL;
}

phylonn_status read_any_format(phylonn_context *ctx, const char *text, alignment_draft *draft)
{
    /* Clustal's header may as well be a title, so it counts only if no other format begins. */
    text_line line = {.end = text, .number = 1}, clustal = {0};
    int64_t titles = 0;
    for (; titles <= MAX_TITLE_LINES && next_line(&line); titles++) {
        format_reader *read = reader_for(&line);
        if (read) return read(ctx, line, draft);
        if (is_xml(&line)) return refuse_xml(ctx, line.first);
        if (is_msf_header(&line))
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                            "GCG's MSF format cannot be read; convert it to FASTA with EMBOSS: "
                            "seqret -sequence in.msf -outseq out.fasta");
        if (!clustal.first && is_clustal_header(&line)) clustal = line;
        if (!clustal.first && looks_like_residues(&line))
            return fail_at_line(ctx, line.number,
                                "residues come before any name; in FASTA, each sequence follows a "
                                "line that starts with '>'");
        if (looks_like_residues(&line)) break;
    }
    if (clustal.first) return clustal_read(ctx, clustal, draft);
    if (titles == 0) return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the input is empty");
    return ctx_fail(
        ctx, PHYLONN_ERR_FORMAT,
        "this is not an alignment in FASTA (which starts with '>'), PHYLIP (two counts), NEXUS "
        "(#NEXUS), Clustal, Stockholm, MEGA or PIR; export it as one of those");
}
