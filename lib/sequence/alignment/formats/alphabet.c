/* Telling DNA from protein. Every code of DNA, such as R for "A or G", is also an amino acid. */
#include "core/memory.h"
#include "sequence/alignment/formats/draft.h"

/* A third of the residues of proteins are letters that DNA lacks, so a protein that has none of
 * them at this many sites is a rarity. */
enum { LONGEST_PEPTIDE = 20 };

typedef struct letter_counts {
    int64_t letters; /* without X, which is unknown in both alphabets */
    int64_t bases, protein_only;
    int64_t rarer_bases;    /* the purines (A and G) or the pyrimidines, whichever are fewer */
    int64_t commonest_code; /* the count of one ambiguity code */
    int64_t commonest_pair; /* and of two that share out the four bases, as R and Y do */
} letter_counts;

static letter_counts count_letters(const alignment_draft *draft)
{
    int64_t counts[128] = {0};
    for (int64_t i = 0; i < draft->count; i++)
        for (const char *at = draft_residues(draft, i); *at; at++) counts[(int)*at]++;
    letter_counts found = {0};
    for (int letter = 'A'; letter <= 'Z'; letter++) {
        if (letter == 'X') continue;
        found.letters += counts[letter];
        if (strchr("ACGTUN", letter))
            found.bases += counts[letter];
        else if (is_only_in_protein((char)letter))
            found.protein_only += counts[letter];
        else
            found.commonest_code = MAX(found.commonest_code, counts[letter]);
    }
    found.rarer_bases = MIN(counts['A'] + counts['G'], counts['C'] + counts['T'] + counts['U']);
    found.commonest_pair = MAX(counts['R'] + counts['Y'], counts['S'] + counts['W']);
    found.commonest_pair = MAX(found.commonest_pair, counts['K'] + counts['M']);
    return found;
}

/* Returns whether each sequence ends in a stop. A translated gene ends in '*', for its stop codon.
 */
static bool all_end_in_stops(const alignment_draft *draft)
{
    for (int64_t i = 0; i < draft->count; i++) {
        const char *start = draft_residues(draft, i), *end = start + draft_length(draft, i);
        while (end > start && (end[-1] == '-' || end[-1] == '?')) end--;
        if (end > start && end[-1] != '*') return false;
    }
    return true;
}

/* A heterozygous site has a code such as R in a column where other sequences have an A or a G.
 * It counts such codes, and the columns that have any base or code. */
static phylonn_status count_fitting_codes(phylonn_context *ctx, const alignment_draft *draft,
                                          int64_t *codes, int64_t *columns)
{
    enum { IS_USED = 1 << 4 };
    uint8_t base_of[128] = {['U'] = 1 << 3}, code_of[128] = {0};
    for (const char *at = "ACGTRYSWKMBDHV"; *at; at++)
        (strchr("ACGT", *at) ? base_of : code_of)[(int)*at] = (uint8_t)residue_states(DNA, *at);
    const int64_t sites = draft_length(draft, 0);
    uint8_t *seen = mem_zeroed(ctx, sites, 1);
    if (!seen) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < draft->count; i++) {
        for (int64_t site = 0; site < sites; site++) {
            const int letter = (unsigned char)draft_residues(draft, i)[site];
            if (base_of[letter] || code_of[letter]) seen[site] |= IS_USED | base_of[letter];
        }
    }
    for (int64_t i = 0; i < draft->count; i++)
        for (int64_t site = 0; site < sites; site++)
            *codes += (code_of[(int)draft_residues(draft, i)[site]] & seen[site]) != 0;
    for (int64_t site = 0; site < sites; site++) *columns += seen[site] != 0;
    mem_free(seen);
    return PHYLONN_OK;
}

/* Returns whether the letters alone, with none that only protein has, show DNA that is rich in
 * codes. Silk is mostly G and A, and protamines are mostly R; DNA has both kinds of bases, or was
 * recoded. */
static bool has_letters_of_dna(const letter_counts *found, int64_t columns)
{
    const int64_t codes = found->letters - found->bases;
    const bool has_bases = 20 * found->rarer_bases > found->letters;
    if (has_bases && 2 * found->bases > found->letters) return true;
    const bool is_varied = 3 * found->commonest_code < 2 * codes;
    return columns > LONGEST_PEPTIDE && is_varied && (has_bases || found->commonest_pair == codes);
}

/* DNA with a stray letter must not pass for protein, nor may ambiguity codes make it one. */
static phylonn_status detect_alphabet(phylonn_context *ctx, alignment_draft *draft)
{
    const letter_counts found = count_letters(draft);
    const bool has_stops = all_end_in_stops(draft);
    draft->letters = PROTEIN;
    if (has_stops && found.letters <= LONGEST_PEPTIDE * draft->count) return PHYLONN_OK;
    if (10 * found.bases > 9 * found.letters) draft->letters = DNA;
    if (draft->letters == DNA || 10 * found.protein_only >= found.letters) return PHYLONN_OK;

    int64_t fitting = 0, columns = 0;
    RETURN_IF_FAILED(count_fitting_codes(ctx, draft, &fitting, &columns));
    const int64_t codes = found.letters - found.bases - found.protein_only;
    const double enough = (found.protein_only ? 0.9 : 0.5) * (double)found.letters;
    if ((double)(found.bases + fitting) > enough && 2 * fitting > codes) draft->letters = DNA;
    if (!found.protein_only && !has_stops && has_letters_of_dna(&found, columns))
        draft->letters = DNA;
    return PHYLONN_OK;
}

phylonn_status draft_settle_alphabet(phylonn_context *ctx, alignment_draft *draft)
{
    const draft_letter *stray = &draft->first_not_dna;
    if (!draft->has_alphabet) RETURN_IF_FAILED(detect_alphabet(ctx, draft));
    if (draft->letters == PROTEIN || !stray->letter) return PHYLONN_OK;
    return fail_at_line(ctx, stray->line,
                        "sequence '%.200s' has '%c' at site %lld, which is not DNA; correct it, or "
                        "set the option alphabet to protein",
                        draft_name(draft, stray->row), stray->letter, (long long)stray->site + 1);
}
