/* From a draft to an alignment: the checks and spellings that all formats share. */
#include "core/memory.h"
#include "sequence/formats/draft.h"

static phylonn_status require_distinct_names(phylonn_context *ctx, const alignment_draft *draft)
{
    int64_t pair[2];
    RETURN_IF_FAILED(draft_find_namesakes(ctx, draft, pair));
    if (!pair[1]) return PHYLONN_OK;
    return fail_at_line(ctx, draft->rows[pair[1]].line,
                        "sequences %lld and %lld are both called '%.200s'; rename one",
                        (long long)pair[0] + 1, (long long)pair[1] + 1, draft_name(draft, pair[1]));
}

/* The culprit is one that differs from the majority, found by Boyer and Moore's vote. */
static phylonn_status require_equal_lengths(phylonn_context *ctx, const alignment_draft *draft)
{
    int64_t usual = 0;
    for (int64_t i = 0, lead = 0; i < draft->count; i++) {
        if (lead == 0) usual = i;
        lead += draft_length(draft, i) == draft_length(draft, usual) ? 1 : -1;
    }
    for (int64_t i = 0; i < draft->count; i++)
        if (draft_length(draft, i) != draft_length(draft, usual))
            return fail_at_line(ctx, draft->rows[i].line,
                                "sequence '%.200s' has %lld sites, but '%.200s' has %lld; align "
                                "the sequences first",
                                draft_name(draft, i), (long long)draft_length(draft, i),
                                draft_name(draft, usual), (long long)draft_length(draft, usual));
    if (draft_length(draft, 0) > 0) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the sequences have no sites");
}

/* DNA with a stray letter must not pass for protein, nor heterozygous sites make it one. */
static alphabet likely_alphabet(const alignment_draft *draft)
{
    int64_t counts[128] = {0}, letters = 0, bases = 0;
    for (int64_t i = 0; i < draft->count; i++)
        for (const char *at = draft->rows[i].residues.data; *at; at++) counts[(int)*at]++;
    for (int letter = 'A'; letter <= 'Z'; letter++) {
        letters += letter == 'X' ? 0 : counts[letter];
        bases += strchr("ACGTUN", letter) ? counts[letter] : 0;
    }
    const double least_share = draft->first_not_dna.letter ? 0.9 : 0.5;
    return (double)bases > least_share * (double)letters ? DNA : PROTEIN;
}

static phylonn_status settle_alphabet(phylonn_context *ctx, alignment_draft *draft)
{
    const draft_letter *stray = &draft->first_not_dna;
    if (!draft->has_alphabet) draft->letters = likely_alphabet(draft);
    if (draft->letters == PROTEIN || !stray->letter) return PHYLONN_OK;
    return fail_at_line(ctx, stray->line,
                        "sequence '%.200s' has '%c' at site %lld, which is not DNA; correct it, or "
                        "give the alphabet as protein",
                        draft_name(draft, stray->row), stray->letter, (long long)stray->site + 1);
}

/* Some programs write a dot for a gap, and others for the first sequence's residue. The latter put
 * none in the first sequence, and never spell its residue out. */
static bool dots_repeat_first(const alignment_draft *draft)
{
    const char *first = draft->rows[0].residues.data;
    if (strchr(first, '.')) return false;
    for (int64_t i = 1; !draft->dots_match && i < draft->count; i++) {
        const char *row = draft->rows[i].residues.data;
        if (!strchr(row, '.')) continue;
        for (int64_t site = 0; row[site]; site++)
            if (row[site] == first[site] && is_letter(row[site]) && !strchr("NX", row[site]))
                return false;
    }
    return true;
}

static char respell(alphabet letters, char residue)
{
    if (residue == '.' || residue == '~') return '-';
    if (residue == 'U' && letters == DNA) return 'T';
    if (residue_states(letters, residue)) return residue;
    return letters == DNA ? 'N' : 'X';
}

static phylonn_status fill(phylonn_context *ctx, const alignment_draft *draft,
                           phylonn_alignment *made)
{
    char spellings[128];
    for (int c = 0; c < 128; c++) spellings[c] = respell(draft->letters, (char)c);
    const bool repeats = dots_repeat_first(draft);
    for (int64_t i = 0; i < made->count; i++) {
        RETURN_IF_FAILED(ctx_poll(ctx));
        const char *from = draft->rows[i].residues.data, *first = draft->rows[0].residues.data;
        char *to = alignment_row(made, i);
        for (int64_t site = 0; site < made->sites; site++)
            to[site] = spellings[repeats && from[site] == '.' ? first[site] : from[site]];
        alignment_name(ctx, made, i, draft_name(draft, i));
    }
    return text_status(ctx, &made->names);
}

phylonn_status draft_finish(phylonn_context *ctx, alignment_draft *draft, phylonn_alignment **out)
{
    if (draft->count == 0) return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "there are no sequences");
    RETURN_IF_FAILED(require_distinct_names(ctx, draft));
    RETURN_IF_FAILED(require_equal_lengths(ctx, draft));
    RETURN_IF_FAILED(settle_alphabet(ctx, draft));
    phylonn_alignment *made;
    RETURN_IF_FAILED(
        alignment_create(ctx, draft->letters, draft->count, draft_length(draft, 0), &made));
    const phylonn_status status = fill(ctx, draft, made);
    if (status == PHYLONN_OK)
        *out = made;
    else
        phylonn_alignment_free(made);
    return status;
}
