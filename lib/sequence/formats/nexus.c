/* The blocks and commands of NEXUS (Maddison et al. 1997). */
#include "sequence/formats/nexus.h"

typedef enum block_kind { BETWEEN_BLOCKS, IGNORED_BLOCK, TAXA_BLOCK, DATA_BLOCK } block_kind;

int64_t nexus_line(nexus_file *file)
{
    file->place = place_after(file->place, file->counted, file->at);
    file->counted = file->at;
    return file->place.line;
}

phylonn_status nexus_take_word(phylonn_context *ctx, nexus_file *file, const char *marks)
{
    const char *start = file->at = skip_filler(file->at), *end = start + 1;
    if (*start == '[') return fail_at_line(ctx, nexus_line(file), "this comment is never closed");
    if (!*start)
        return fail_at_line(ctx, nexus_line(file),
                            "the file ends before a semicolon; is it cut short?");
    text_truncate(&file->word, 0);
    if (is_quote(*start)) {
        end = find_closing_quote(start);
        if (*end != *start) return fail_at_line(ctx, nexus_line(file), "a quote is never closed");
        append_unquoted(ctx, &file->word, start, end++);
    } else {
        while (!strchr(marks, *start) && !strchr(marks, *end) && !is_blank(*end) && *end != '[')
            end++;
        text_append(ctx, &file->word, start, end - start);
    }
    file->at = end;
    return text_status(ctx, &file->word);
}

static bool word_is(const nexus_file *file, const char *word)
{
    return same_word(text_string(&file->word), word);
}

typedef enum setting {
    NTAX,
    NCHAR,
    DATATYPE,
    INTERLEAVE,
    GAP,
    MISSING,
    MATCHCHAR,
    LABELS,
    NOLABELS,
    TRANSPOSE,
    TOKENS,
    EQUATE,
    OTHER_SETTING
} setting;

static const char *const setting_names[] = {"ntax",     "nchar",     "datatype",  "interleave",
                                            "gap",      "missing",   "matchchar", "labels",
                                            "nolabels", "transpose", "tokens",    "equate"};

static phylonn_status set_datatype(phylonn_context *ctx, nexus_file *file, alignment_draft *draft)
{
    const bool is_dna = word_is(file, "dna") || word_is(file, "rna") || word_is(file, "nucleotide");
    if (!is_dna && !word_is(file, "protein"))
        return fail_at_line(ctx, nexus_line(file),
                            "the datatype is '%.60s'; only DNA, RNA or protein can be read",
                            text_string(&file->word));
    if (!draft->has_alphabet) draft->letters = is_dna ? DNA : PROTEIN;
    draft->has_alphabet = true;
    return PHYLONN_OK;
}

/* Its value, if it has one, is the last word. */
static phylonn_status apply_setting(phylonn_context *ctx, nexus_file *file, setting key,
                                    alignment_draft *draft)
{
    const char *value = text_string(&file->word);
    const bool is_on = !word_is(file, "no") && !word_is(file, "false");
    if (key == OTHER_SETTING) return PHYLONN_OK;
    if (key == DATATYPE) return set_datatype(ctx, file, draft);
    bool is_read = true;
    if (key == NTAX || key == NCHAR) {
        is_read = !*scan_count(value, key == NTAX ? &file->count : &file->sites);
    } else if (key == GAP || key == MISSING || key == MATCHCHAR) {
        *(key == GAP       ? &file->gap
          : key == MISSING ? &file->missing
                           : &file->match) = upper_case(*value);
        is_read = file->word.length == 1;
    } else if (key == INTERLEAVE) {
        file->is_interleaved = is_on;
    } else if (is_on != (key == LABELS)) {
        return fail_at_line(ctx, nexus_line(file),
                            "a matrix with this '%s' setting cannot be read; export it as FASTA",
                            setting_names[key]);
    }
    if (is_read) return PHYLONN_OK;
    return fail_at_line(ctx, nexus_line(file), "%s cannot be '%.60s'", setting_names[key], value);
}

static phylonn_status read_settings(phylonn_context *ctx, nexus_file *file, alignment_draft *draft)
{
    while (*skip_filler(file->at) != ';') {
        RETURN_IF_FAILED(nexus_take_word(ctx, file, ";="));
        setting key = NTAX;
        while (key < OTHER_SETTING && !word_is(file, setting_names[key])) key++;
        if (*skip_filler(file->at) == '=') {
            file->at = skip_filler(file->at) + 1;
            RETURN_IF_FAILED(nexus_take_word(ctx, file, ";"));
        }
        RETURN_IF_FAILED(apply_setting(ctx, file, key, draft));
    }
    return PHYLONN_OK;
}

static phylonn_status read_command(phylonn_context *ctx, nexus_file *file, block_kind *block,
                                   alignment_draft *draft)
{
    RETURN_IF_FAILED(nexus_take_word(ctx, file, ";"));
    if (word_is(file, ";")) return PHYLONN_OK;
    if (word_is(file, "begin")) {
        RETURN_IF_FAILED(nexus_take_word(ctx, file, ";"));
        *block = word_is(file, "data") || word_is(file, "characters") ? DATA_BLOCK
                 : word_is(file, "taxa")                              ? TAXA_BLOCK
                                                                      : IGNORED_BLOCK;
        if (*block == DATA_BLOCK && draft->count)
            return fail_at_line(ctx, nexus_line(file),
                                "a second block of characters begins; give one in each file");
    } else if (*block == BETWEEN_BLOCKS) {
        return PHYLONN_OK; /* a title has no semicolon to pass over to */
    } else if (word_is(file, "end") || word_is(file, "endblock")) {
        *block = BETWEEN_BLOCKS;
    } else if (*block != IGNORED_BLOCK &&
               (word_is(file, "dimensions") || word_is(file, "format"))) {
        return read_settings(ctx, file, draft);
    } else if (*block == DATA_BLOCK && word_is(file, "matrix")) {
        *block = IGNORED_BLOCK;
        return nexus_read_matrix(ctx, file, draft);
    }
    file->at = find_outside_quotes(file->at, file->at, ";");
    return PHYLONN_OK;
}

phylonn_status nexus_read(phylonn_context *ctx, text_line line, alignment_draft *draft)
{
    nexus_file file = {
        .at = line.first + strlen("#nexus"), .counted = line.first, .place = {line.number, 1}};
    block_kind block = BETWEEN_BLOCKS;
    phylonn_status status = PHYLONN_OK;
    while (status == PHYLONN_OK && *skip_filler(file.at)) {
        status = read_command(ctx, &file, &block, draft);
        if (status == PHYLONN_OK) status = ctx_poll(ctx);
    }
    text_release(&file.word);
    if (status != PHYLONN_OK || draft->count) return status;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "this NEXUS file has no DATA or CHARACTERS block with a MATRIX");
}
