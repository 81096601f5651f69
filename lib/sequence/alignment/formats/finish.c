/* From a draft to an alignment: the checks and spellings that all formats share. */
#include "core/memory.h"
#include "sequence/alignment/formats/draft.h"

static phylonn_status require_distinct_names(phylonn_context *ctx, const alignment_draft *draft)
{
    int64_t pair[2];
    RETURN_IF_FAILED(draft_find_namesakes(ctx, draft, pair));
    if (!pair[1]) return PHYLONN_OK;
    return fail_at_line(ctx, draft->rows[pair[1]].line,
                        "sequences %lld and %lld are both called '%.200s'; rename one",
                        (long long)pair[0] + 1, (long long)pair[1] + 1, draft_name(draft, pair[1]));
}

/* Returns a sequence with the majority's length, found by Boyer and Moore's vote. Records without
 * residues have no vote. */
static int64_t row_of_usual_length(const alignment_draft *draft)
{
    int64_t usual = 0;
    for (int64_t i = 0, lead = 0; i < draft->count; i++) {
        if (draft_length(draft, i) == 0) continue;
        if (lead == 0) usual = i;
        lead += draft_length(draft, i) == draft_length(draft, usual) ? 1 : -1;
    }
    return usual;
}

/* A record without residues is filled with gaps. */
static phylonn_status make_lengths_equal(phylonn_context *ctx, alignment_draft *draft)
{
    const int64_t usual = row_of_usual_length(draft), sites = draft_length(draft, usual);
    if (sites == 0) return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the sequences have no sites");
    for (int64_t i = 0; i < draft->count; i++)
        if (draft_length(draft, i) != sites && draft_length(draft, i) != 0)
            return fail_at_line(ctx, draft->rows[i].line,
                                "sequence '%.200s' has %lld sites, but '%.200s' has %lld; align "
                                "the sequences first",
                                draft_name(draft, i), (long long)draft_length(draft, i),
                                draft_name(draft, usual), (long long)sites);
    RETURN_IF_FAILED(alignment_require_size(ctx, draft->count, sites));
    for (int64_t i = 0; i < draft->count; i++) {
        text_buffer *row = &draft->rows[i].residues;
        if (row->length > 0) continue;
        RETURN_IF_FAILED(MEM_RESERVE(ctx, row->data, sites + 1));
        memset(row->data, '-', (size_t)sites);
        text_truncate(row, sites);
    }
    return PHYLONN_OK;
}

/* MACSE writes '!' for a frameshift. In DNA, '*' is a base that is deleted, as in a VCF file. */
static char respell(alphabet letters, char residue)
{
    if (residue == '.' || residue == '~' || residue == '!') return '-';
    if (residue == '*' && letters == DNA) return '-';
    if (residue == 'U' && letters == DNA) return 'T';
    if (residue_states(letters, residue)) return residue;
    return letters == DNA ? 'N' : 'X';
}

/* Respells the residues into `made`, which also takes over the text of the names. */
static phylonn_status fill(phylonn_context *ctx, alignment_draft *draft, phylonn_alignment *made)
{
    char spellings[128];
    for (int c = 0; c < 128; c++) spellings[c] = respell(draft->letters, (char)c);
    const bool repeats = draft->dots == DOTS_ARE_MATCHES;
    for (int64_t i = 0; i < made->count; i++) {
        RETURN_IF_FAILED(ctx_poll(ctx));
        const char *from = draft->rows[i].residues.data, *first = draft->rows[0].residues.data;
        char *to = alignment_row(made, i);
        for (int64_t site = 0; site < made->sites; site++)
            to[site] = spellings[repeats && from[site] == '.' ? first[site] : from[site]];
        made->names[i] = draft_name(draft, i);
    }
    made->name_text = draft->names;
    draft->names = (text_buffer){0};
    return PHYLONN_OK;
}

phylonn_status draft_finish(phylonn_context *ctx, alignment_draft *draft, phylonn_alignment **out)
{
    if (draft->count == 0) return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "there are no sequences");
    RETURN_IF_FAILED(require_distinct_names(ctx, draft));
    RETURN_IF_FAILED(make_lengths_equal(ctx, draft));
    RETURN_IF_FAILED(draft_settle_dots(ctx, draft));
    RETURN_IF_FAILED(draft_settle_alphabet(ctx, draft));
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
