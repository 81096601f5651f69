/* PIR, also called NBRF. A record has a header such as ">P1;name", a line of description, and
 * residues that end in '*'. */
#include "sequence/formats/formats.h"

enum { CODE_LENGTH = 4 }; /* of ">P1;" */

static bool has_type_code(const text_line *line)
{
    static const char *const codes[] = {">P1;", ">F1;", ">DL;", ">DC;", ">RL;",
                                        ">RC;", ">D1;", ">N1;", ">N3;", ">XX;"};
    for (int64_t i = 0; i < COUNT_OF(codes); i++)
        if (starts_with_word(line->first, codes[i])) return true;
    return false;
}

/* The '*' with which the line ends, or NULL. */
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

/* Move to the next line of this record, past notes such as "C;Species: Mus musculus". */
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

/* The description may be blank or absent, and a file may have a blank line after each of its
 * lines, so neither a line's place nor its text decides alone. */
static bool is_description(const text_line *header, const text_line *line)
{
    text_line next = *line;
    if (!next_in_record(&next)) return false;
    const int64_t length = word_end(line->first) - line->first;
    if (length > LONGEST_TITLE_WORD && count_residues(line->first, line->end) == length)
        return false;
    return line->number - header->number <= next.number - line->number;
}

static phylonn_status read_record(phylonn_context *ctx, text_line *line, alignment_draft *draft)
{
    const text_line header = *line;
    const int64_t row = draft->count;
    RETURN_IF_FAILED(
        draft_begin_row(ctx, draft, header.first + CODE_LENGTH, header.end, header.number));
    bool has_more = next_in_record(line);
    if (has_more && is_description(&header, line)) next_in_record(line);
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
    do {
        if (*line.first == '>') RETURN_IF_FAILED(read_record(ctx, &line, draft));
    } while (next_line(&line));
    return drop_descriptions(ctx, draft);
}
