/* Some programs write a dot for a gap, and others for a match: the residue that the first sequence
 * has at that site. A sequence of the second kind never spells a match out, and one of the first
 * kind always does. */
#include "sequence/alignment/formats/draft.h"

#include <string.h>

/* Of the sequences that have dots, compared with a reference. */
typedef struct dot_evidence {
    int64_t spelt, differing; /* residues that are the reference's, and that are not */
    int64_t runs;             /* of dots */
    int64_t match_like_runs;  /* those in sequences that have differences, and spell no match out */
    int64_t spelling_row;     /* the first that spells a match out */
    int64_t plain_rows;       /* other sequences that have no dot at all */
} dot_evidence;

static bool is_known(char residue)
{
    return is_letter(residue) && residue != 'N' && residue != 'X';
}

static dot_evidence gather_evidence(const alignment_draft *draft, int64_t reference_row)
{
    dot_evidence all = {0};
    const char *reference = draft_residues(draft, reference_row);
    for (int64_t i = 0; i < draft->count; i++) {
        const char *row = draft_residues(draft, i);
        if (i == reference_row) continue;
        if (!strchr(row, '.')) {
            all.plain_rows++;
            continue;
        }
        int64_t spelt = 0, differing = 0, runs = 0;
        for (int64_t site = 0; row[site]; site++) {
            runs += row[site] == '.' && row[site + 1] != '.';
            if (!is_known(row[site]) || !is_known(reference[site])) continue;
            spelt += row[site] == reference[site];
            differing += row[site] != reference[site];
        }
        if (spelt && !all.spelt) all.spelling_row = i;
        if (differing && !spelt) all.match_like_runs += runs;
        all.spelt += spelt;
        all.differing += differing;
        all.runs += runs;
    }
    return all;
}

static int64_t row_with_fewest_dots(const alignment_draft *draft)
{
    int64_t best = 0, fewest = INT64_MAX;
    for (int64_t i = 0; i < draft->count; i++) {
        int64_t dots = 0;
        for (const char *at = draft_residues(draft, i); *at; at++) dots += *at == '.';
        if (dots < fewest) best = i;
        fewest = MIN(fewest, dots);
    }
    return best;
}

#define QUESTION "does a dot mean a gap, or the same residue as in the first sequence? "
#define HOW_TO_ANSWER "Answer with --dots gap or --dots match (in R, Python and C, the option dots)"

/* The first sequence cannot match itself, so its dots are gaps. But a file of matches may have
 * been sorted or edited, and then far fewer residues agree than even chance would give. */
static phylonn_status settle_dots_in_first(phylonn_context *ctx, alignment_draft *draft)
{
    enum { LEAST_DIFFERING = 20, DIFFERING_PER_SPELT = 50 };
    const int64_t reference = row_with_fewest_dots(draft);
    const dot_evidence found = gather_evidence(draft, reference);
    draft->dots = DOTS_ARE_GAPS;
    if (found.differing < LEAST_DIFFERING + DIFFERING_PER_SPELT * found.spelt) return PHYLONN_OK;
    return ctx_fail(
        ctx, PHYLONN_ERR_FORMAT,
        QUESTION
        "The dots seem to repeat '%.200s', but the first sequence has dots too. If they do repeat "
        "that sequence, put it first in the file, and write it in full. " HOW_TO_ANSWER,
        draft_name(draft, reference));
}

/* Gaps are few and long, and leave many matches between them, in nearly every sequence. */
static bool shows_gaps(const dot_evidence *found)
{
    return found->spelt >= found->runs && 10 * found->spelt >= found->differing &&
           10 * found->match_like_runs <= found->runs;
}

static phylonn_status settle_by_evidence(phylonn_context *ctx, alignment_draft *draft)
{
    const dot_evidence found = gather_evidence(draft, 0);
    draft->dots = !draft->expects_matches && shows_gaps(&found) ? DOTS_ARE_GAPS : DOTS_ARE_MATCHES;
    if (draft->dots == DOTS_ARE_GAPS) return PHYLONN_OK;
    if (found.spelt == 0) {
        if (found.differing || !found.plain_rows || draft->symbols.gap) return PHYLONN_OK;
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        QUESTION "The sequences with dots have no residues that could show which "
                                 "is meant, and the others are written in full. " HOW_TO_ANSWER);
    }
    if (draft->expects_matches && found.spelt < found.runs) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    QUESTION "%s, but '%.200s' has dots and also spells out a residue of the first "
                             "sequence. " HOW_TO_ANSWER,
                    draft->expects_matches ? "In this format it is usually the same residue"
                                           : "Much of the file suggests the same residue",
                    draft_name(draft, found.spelling_row));
}

phylonn_status draft_settle_dots(phylonn_context *ctx, alignment_draft *draft)
{
    int64_t dotted = 0;
    while (dotted < draft->count && !strchr(draft_residues(draft, dotted), '.')) dotted++;
    if (dotted == draft->count || draft->dots == DOTS_ARE_GAPS) return PHYLONN_OK;
    if (draft->dots == DOTS_UNKNOWN)
        return dotted == 0 ? settle_dots_in_first(ctx, draft) : settle_by_evidence(ctx, draft);
    if (dotted > 0) return PHYLONN_OK;
    return fail_at_line(ctx, draft->rows[0].line,
                        "dots cannot repeat the first sequence, '%.200s', since it has dots itself",
                        draft_name(draft, 0));
}
