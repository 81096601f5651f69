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

static phylonn_status store_datatype(phylonn_context *ctx, scanner *text, alignment_draft *draft)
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

static phylonn_status store_value(phylonn_context *ctx, scanner *text, const known_setting *setting)
{
    const char *value = text_string(&text->word);
    if (setting->datatype) return store_datatype(ctx, text, setting->datatype);
    if (setting->is_on) *setting->is_on = !word_is(text, "no") && !word_is(text, "false");
    if (setting->symbol) *setting->symbol = upper_case(*value);
    const char *unread = setting->count ? scan_count(value, setting->count) : "";
    if (*unread || (setting->symbol && text->word.length != 1))
        return fail_at_line(ctx, scanner_line(text), "%s cannot be '%.60s'", setting->name, value);
    return PHYLONN_OK;
}

phylonn_status scanner_read_setting(phylonn_context *ctx, scanner *text, const known_setting *known,
                                    int64_t count, const char **name)
{
    RETURN_IF_FAILED(scanner_take_word(ctx, text, ";="));
    int64_t found = 0;
    while (found < count && !word_is(text, known[found].name)) found++;
    *name = found < count ? known[found].name : NULL;
    if (*skip_filler(text->at) == '=') {
        text->at = skip_filler(text->at) + 1;
        RETURN_IF_FAILED(scanner_take_word(ctx, text, ";"));
    }
    return found < count ? store_value(ctx, text, &known[found]) : PHYLONN_OK;
}
