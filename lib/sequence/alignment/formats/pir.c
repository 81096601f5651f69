/* PIR, also called NBRF. A record has a header such as ">P1;name", a line of description, and
 * residues that end in '*'. */
#include "sequence/alignment/formats/prose.h"

enum { CODE_LENGTH = 4 }; /* of ">P1;" */

static bool has_type_code(const text_line *line)
{
    static const char *const codes[] = {">P1;", ">F1;", ">DL;", ">DC;", ">RL;",
                                        ">RC;", ">D1;", ">N1;", ">N3;", ">XX;"};
    for (int64_t i = 0; i < COUNT_OF(codes); i++)
        if (starts_with_word(line->first, codes[i])) return true;
    return false;
}

/* Returns the '*' with which the line ends, or NULL. */
static const char *final_star(const text_line *line)
{
    const char *last = line->end - 1;
    while (is_blank(*last)) last--;
    return *last == '*' ? last : NULL;
}

/* Names in FASTA may start with "P1;" too. They hardly all do, unless the file was made from PIR,
 * and a record of one line with no '*' cannot be misread. */
bool is_pir(text_line line)
{
    bool is_plain = true;
    int64_t lines = 0; /* of this record */
    do {
        if (*line.first == '>' && !has_type_code(&line)) return false;
        lines = *line.first == '>' ? 0 : lines + 1;
        if (lines > 1 || (lines == 1 && final_star(&line))) is_plain = false;
    } while (next_line(&line));
    return !is_plain;
}

/* Moves to the next line of this record, past notes such as "C;Species: Mus musculus". */
static bool next_in_record(text_line *line)
{
    text_line next = *line;
    while (next_line(&next) && *next.first != '>') {
        if (is_letter(next.first[0]) && next.first[1] == ';') continue;
        *line = next;
        return true;
    }
    return false;
}

/* Returns whether the first line of a record stands where a description could, and if so what it
 * seems to be. A blank line may be the description, unless the file has one after each of its
 * lines. */
static bool may_be_description(const text_line *header, const text_line *line, text_kind *kind)
{
    text_line next = *line;
    if (!next_in_record(&next)) return false;
    const char *star = final_star(&next);
    const text_look own = look_at_text(line->first, line->end);
    const text_look residues = look_at_text(next.first, star ? star : next.end);
    *kind = judge_text(&own, &residues);
    return line->number - header->number <= next.number - line->number ||
           (*kind == TEXT_IS_PROSE && differs_in_case(&own, &residues));
}

/* Some files leave out the line of description. The records that are clear decide for all. */
static phylonn_status find_descriptions(phylonn_context *ctx, text_line line, bool *are_present)
{
    int64_t first_lines[TEXT_KINDS] = {0};
    do {
        text_line first = line;
        text_kind kind;
        if (*line.first == '>' && next_in_record(&first) &&
            may_be_description(&line, &first, &kind) && !first_lines[kind])
            first_lines[kind] = first.number;
    } while (next_line(&line));
    const int64_t prose = first_lines[TEXT_IS_PROSE], residues = first_lines[TEXT_IS_RESIDUES];
    *are_present = prose != 0;
    if (prose && residues)
        return fail_at_line(ctx, residues,
                            "this line seems to hold residues, but line %lld seems to be a "
                            "description; in PIR, every header needs a line of description after "
                            "it, which may be blank",
                            (long long)prose);
    if (prose || residues || !first_lines[TEXT_IS_UNCLEAR]) return PHYLONN_OK;
    return fail_at_line(ctx, first_lines[TEXT_IS_UNCLEAR],
                        "this line could be either a PIR description or residues; replace the "
                        "description after every header with a blank line");
}

static phylonn_status read_record(phylonn_context *ctx, text_line *line, bool has_descriptions,
                                  alignment_draft *draft)
{
    const text_line header = *line;
    const int64_t row = draft->count;
    RETURN_IF_FAILED(
        draft_begin_row(ctx, draft, header.first + CODE_LENGTH, header.end, header.number));
    bool has_more = next_in_record(line);
    text_kind kind;
    if (has_more && has_descriptions && may_be_description(&header, line, &kind))
        next_in_record(line);
    while (has_more) {
        const text_line own = *line;
        has_more = next_in_record(line);
        const char *star = has_more ? NULL : final_star(&own);
        RETURN_IF_FAILED(
            draft_extend(ctx, draft, row, own.first, star ? star : own.end, own.number));
        if (star) return PHYLONN_OK;
    }
    return fail_at_line(ctx, line->number,
                        "sequence '%.200s' does not end in '*', as it must in PIR; if the file is "
                        "FASTA, take '%.3s' out of its names",
                        draft_name(draft, row), header.first + 1);
}

phylonn_status pir_read(phylonn_context *ctx, text_line line, alignment_draft *draft)
{
    bool has_descriptions;
    RETURN_IF_FAILED(find_descriptions(ctx, line, &has_descriptions));
    draft->symbols.gap = '/'; /* MODELLER's mark between two chains */
    do {
        if (*line.first == '>') RETURN_IF_FAILED(read_record(ctx, &line, has_descriptions, draft));
    } while (next_line(&line));
    draft->symbols.gap = 0; /* the file did not declare it, so it says nothing about dots */
    return drop_descriptions(ctx, draft);
}
