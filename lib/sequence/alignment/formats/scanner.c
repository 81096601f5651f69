#include "sequence/alignment/formats/scanner.h"

int64_t scanner_line(scanner *text)
{
    text->place = place_after(text->place, text->counted, text->at);
    text->counted = text->at;
    return text->place.line;
}

phylonn_status scanner_take_word(phylonn_context *ctx, scanner *text, const char *marks)
{
    const char *start = text->at = skip_filler(text->at), *end = start + 1;
    if (*start == '[') return fail_at_line(ctx, scanner_line(text), "this comment is never closed");
    if (!*start)
        return fail_at_line(ctx, scanner_line(text),
                            "the file ends before a semicolon; is it cut short?");
    text_truncate(&text->word, 0);
    if (is_quote(*start)) {
        end = find_closing_quote(start);
        if (*end != *start) return fail_at_line(ctx, scanner_line(text), "a quote is never closed");
        append_unquoted(ctx, &text->word, start, end++);
    } else {
        while (!strchr(marks, *start) && !strchr(marks, *end) && !is_blank(*end) && *end != '[')
            end++;
        text_append(ctx, &text->word, start, end - start);
    }
    text->at = end;
    return text_status(ctx, &text->word);
}

phylonn_status scanner_take_setting(phylonn_context *ctx, scanner *text, const char *const *names,
                                    int *key)
{
    *key = 0;
    RETURN_IF_FAILED(scanner_take_word(ctx, text, ";="));
    while (names[*key] && !word_is(text, names[*key])) ++*key;
    if (*skip_filler(text->at) != '=') return PHYLONN_OK;
    text->at = skip_filler(text->at) + 1;
    return scanner_take_word(ctx, text, ";");
}

static phylonn_status refuse_value(phylonn_context *ctx, scanner *text, const char *setting)
{
    return fail_at_line(ctx, scanner_line(text), "%s cannot be '%.60s'", setting,
                        text_string(&text->word));
}

phylonn_status scanner_read_count(phylonn_context *ctx, scanner *text, const char *setting,
                                  int64_t *count)
{
    const char *rest = scan_count(text_string(&text->word), count);
    return *rest ? refuse_value(ctx, text, setting) : PHYLONN_OK;
}

phylonn_status scanner_read_symbol(phylonn_context *ctx, scanner *text, const char *setting,
                                   char *symbol)
{
    *symbol = upper_case(*text_string(&text->word));
    return text->word.length == 1 ? PHYLONN_OK : refuse_value(ctx, text, setting);
}

phylonn_status scanner_read_datatype(phylonn_context *ctx, scanner *text, alignment_draft *draft)
{
    const bool is_dna = word_is(text, "dna") || word_is(text, "rna") || word_is(text, "nucleotide");
    if (!is_dna && !word_is(text, "protein"))
        return fail_at_line(ctx, scanner_line(text),
                            "the datatype is '%.60s'; only DNA, RNA or protein can be read",
                            text_string(&text->word));
    if (!draft->has_alphabet) draft->letters = is_dna ? DNA : PROTEIN;
    draft->has_alphabet = true;
    return PHYLONN_OK;
}
