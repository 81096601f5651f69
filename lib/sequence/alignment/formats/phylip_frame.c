/* What stands before and after the sequences of a PHYLIP file. */
#include "sequence/alignment/formats/phylip.h"
#include "sequence/alignment/formats/prose.h"

static bool has_option(const text_line *line, char letter)
{
    return line_contains(line, (const char[]){letter, '\0'});
}

/* After the counts, I is for interleaved and S for sequential. PAML adds G for several genes, C for
 * codons and P for site patterns. */
static bool parse_counts(const text_line *line, phylip_header *header)
{
    *header = (phylip_header){.line = *line};
    const char *gap = scan_count(line->first, &header->count), *second = skip_spaces(gap);
    const char *rest = scan_count(second, &header->sites);
    if (gap == line->first || rest == second || rest + strspn(rest, " \tISGCPisgcp") < line->end)
        return false;
    header->allows[SEQUENTIAL] = !has_option(line, 'I');
    header->allows[INTERLEAVED] = !has_option(line, 'S');
    return header->allows[SEQUENTIAL] || header->allows[INTERLEAVED];
}

bool is_phylip_header(const text_line *line)
{
    phylip_header header;
    return parse_counts(line, &header);
}

/* PAML's "G 2 300 600" gives the lengths of two genes. After a bare "G 2" comes the number of the
 * gene of each site, or of each codon. */
static void pass_over_genes(phylip_header *header)
{
    text_line line = header->line;
    if (!next_line(&line) || upper_case(*line.first) != 'G') return;
    line.first = skip_spaces(line.first + 1);
    if (!is_digit(*line.first) || !is_line_of_numbers(&line)) return;
    header->line = line;
    int64_t genes, marks = 0;
    if (skip_spaces(scan_count(line.first, &genes)) < line.end) return;
    while (marks < header->sites && next_line(&line) && is_line_of_numbers(&line)) {
        for (const char *at = line.first; at < line.end; at++)
            marks += is_digit(*at) && (genes < 10 || !is_digit(at[1]));
        header->line = line;
    }
}

phylonn_status phylip_read_header(phylonn_context *ctx, const text_line *line,
                                  phylip_header *header)
{
    parse_counts(line, header);
    if (header->count == 0 || header->sites == 0)
        return fail_at_line(ctx, line->number, "the file declares no sequences, or no sites");
    if (has_option(line, 'P'))
        return fail_at_line(ctx, line->number,
                            "PAML's option P gives site patterns and their counts, which cannot be "
                            "read; give the alignment that they came from");
    if (has_option(line, 'G')) pass_over_genes(header);
    return alignment_require_size(ctx, header->count, header->sites);
}

/* Prose is made of letters too, but it is seldom all capitals, all bases, or in equal blocks.
 * Masked residues mix the letter cases, though not as a sentence does. */
static bool could_be_sequence(const char *start, const char *end, int64_t sites)
{
    enum { LEAST_BASES = 3, LEAST_CAPITALS = 10 };
    const text_look look = look_at_text(start, end);
    if (count_residues(start, end) < 0 || !(look.has_capital || look.has_small_letter))
        return false;
    if (look.has_only_bases && look.count >= LEAST_BASES) return true;
    if (look.is_in_blocks && look.count > LONGEST_TITLE_WORD) return true;
    if (!look.has_small_letter) return look.count == sites || look.count >= LEAST_CAPITALS;
    const bool is_sentence =
        look.has_capital && !look.has_inner_capital && look.first_word < look.count;
    return look.count == sites && !is_sentence;
}

/* Returns whether the line has a long stretch of capitals and bases, whatever stands around it. */
static bool has_long_stretch(const text_line *line)
{
    int64_t stretch = 0;
    for (const char *at = line->first; at < line->end && stretch <= LONGEST_TITLE_WORD; at++) {
        if (*at != lower_case(*at) || strchr("acgtun", *at))
            stretch++;
        else if (!is_blank(*at) && *at != '-')
            stretch = 0;
    }
    return stretch > LONGEST_TITLE_WORD;
}

/* The residues may stand alone, or after a name of one word or of ten columns. */
static bool holds_sequence(text_line line, int64_t sites)
{
    const char *past_ten = line.start + MIN(10, line.end - line.start);
    return has_long_stretch(&line) || could_be_sequence(line.first, line.end, sites) ||
           could_be_sequence(word_end(line.first), line.end, sites) ||
           (count_residues(past_ten, line.end) == sites &&
            could_be_sequence(past_ten, line.end, sites));
}

/* Two counts may also head PAML's trees, or be quoted in a note. Two lines are tried, since a
 * name may have one of its own. */
static bool begins_alignment(text_line line)
{
    phylip_header header;
    if (!parse_counts(&line, &header)) return false;
    for (int i = 0; i < 2 && next_line(&line); i++)
        if (holds_sequence(line, header.sites)) return true;
    return false;
}

phylonn_status phylip_check_ending(phylonn_context *ctx, const phylip_header *header,
                                   text_line line)
{
    do {
        if (begins_alignment(line)) return refuse_second_alignment(ctx, &line);
        if (!header->allows_notes || holds_sequence(line, header->sites))
            return fail_at_line(ctx, line.number,
                                "'%.*s' follows the %lld sequences of %lld sites that are "
                                "declared; correct the counts, or remove it",
                                (int)MIN(word_end(line.first) - line.first, 40), line.first,
                                (long long)header->count, (long long)header->sites);
    } while (!starts_with_word(line.first, "//") && next_line(&line)); /* PAML's mark of the end */
    return PHYLONN_OK;
}
