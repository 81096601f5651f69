/* The public ways to make an alignment. */
#include "core/input.h"
#include "core/option_structs.h"
#include "sequence/alignment/formats/formats.h"

enum { MAX_TEXT_BYTES = 1 << 30 };

static phylonn_status begin_draft(phylonn_context *ctx, const phylonn_alignment_options *given,
                                  alignment_draft *draft)
{
    static const char *const alphabets[] = {"auto", "protein", "dna", "rna", NULL};
    static const char *const meanings[] = {"auto", "gap", "match", NULL};
    phylonn_alignment_options options;
    int letters, dots;
    RETURN_IF_FAILED(alignment_options_import(ctx, given, &options));
    RETURN_IF_FAILED(options_choose(ctx, "alphabet", options.alphabet, alphabets, &letters));
    RETURN_IF_FAILED(options_choose(ctx, "meaning of dots", options.dots, meanings, &dots));
    *draft = (alignment_draft){.has_alphabet = letters > 0,
                               .letters = letters > 1 ? DNA : PROTEIN,
                               .dots = (dot_meaning)dots};
    ctx_begin_stage(ctx, "reading", 0);
    return PHYLONN_OK;
}

static phylonn_status require_text(phylonn_context *ctx, const char *bytes, size_t count,
                                   size_t total)
{
    if (total > MAX_TEXT_BYTES)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT, "the input is larger than the limit of %d MiB",
                        MAX_TEXT_BYTES >> 20);
    if (!memchr(bytes, '\0', count)) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "the input has NUL bytes, so it is not plain text; save it as FASTA, in UTF-8");
}

static phylonn_status blame_file(phylonn_context *ctx, const char *path, phylonn_status status)
{
    if (status == PHYLONN_ERR_FORMAT || status == PHYLONN_ERR_LIMIT)
        ctx_prefix_message(ctx, strcmp(path, "-") == 0 ? "standard input" : path);
    return status;
}

static phylonn_status load_text(phylonn_context *ctx, const char *path, text_buffer *text)
{
    if (input_passes_limit(path, MAX_TEXT_BYTES))
        return blame_file(ctx, path, require_text(ctx, "", 0, SIZE_MAX));
    input_file input;
    phylonn_status status = input_open(ctx, &input, path, true);
    for (bool ended = false; status == PHYLONN_OK && !ended;) {
        const int64_t start = text->length;
        status = input_read(ctx, &input, text, &ended);
        if (status != PHYLONN_OK) break;
        status = blame_file(ctx, path,
                            require_text(ctx, text->data + start, (size_t)(text->length - start),
                                         (size_t)text->length));
        if (status == PHYLONN_OK) status = ctx_poll(ctx);
    }
    input_close(&input);
    return status;
}

/* Text pasted from a web page or a word processor has no-break spaces. */
static void plain_spaces(text_buffer *text)
{
    char *to = strstr(text_string(text), "\xC2\xA0");
    if (!to) return;
    for (const char *at = to; *at; at++) {
        const bool is_space = at[0] == '\xC2' && at[1] == '\xA0';
        *to++ = (char)(is_space ? ' ' : *at);
        at += is_space;
    }
    text_truncate(text, to - text->data);
}

/* Both the text and the draft are released, the text as soon as it is read. */
static phylonn_status convert_text(phylonn_context *ctx, text_buffer *text, alignment_draft *draft,
                                   phylonn_alignment **out)
{
    phylonn_status status = text_status(ctx, text);
    plain_spaces(text);
    if (status == PHYLONN_OK) status = read_any_format(ctx, text_string(text), draft);
    text_release(text);
    if (status == PHYLONN_OK) status = draft_finish(ctx, draft, out);
    draft_release(draft);
    return status;
}

phylonn_status phylonn_alignment_read_with(phylonn_context *ctx, const char *path,
                                           const phylonn_alignment_options *options,
                                           phylonn_alignment **out)
{
    if (out) *out = NULL;
    if (!ctx || !path || !out) return ctx_null_argument(ctx, __func__);
    alignment_draft draft;
    RETURN_IF_FAILED(begin_draft(ctx, options, &draft));
    text_buffer text = {0};
    const phylonn_status status = load_text(ctx, path, &text);
    if (status == PHYLONN_OK) return blame_file(ctx, path, convert_text(ctx, &text, &draft, out));
    text_release(&text);
    return status;
}

phylonn_status phylonn_alignment_parse_with(phylonn_context *ctx, const char *text, size_t length,
                                            const phylonn_alignment_options *options,
                                            phylonn_alignment **out)
{
    if (out) *out = NULL;
    if (!ctx || !text || !out) return ctx_null_argument(ctx, __func__);
    alignment_draft draft;
    RETURN_IF_FAILED(begin_draft(ctx, options, &draft));
    RETURN_IF_FAILED(require_text(ctx, text, length, length));
    const size_t mark = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    text_buffer copy = {0};
    text_append(ctx, &copy, text + mark, (int64_t)(length - mark));
    return convert_text(ctx, &copy, &draft, out);
}

static phylonn_status add_sequence(phylonn_context *ctx, alignment_draft *draft, const char *name,
                                   const char *residues)
{
    if (!name || !residues) return ctx_null_argument(ctx, "phylonn_alignment_from_sequences");
    RETURN_IF_FAILED(draft_begin_row(ctx, draft, name, name + strlen(name), 0));
    return draft_extend(ctx, draft, draft->count - 1, residues, residues + strlen(residues), 0);
}

phylonn_status phylonn_alignment_from_sequences_with(phylonn_context *ctx, int64_t count,
                                                     const char *const *names,
                                                     const char *const *sequences,
                                                     const phylonn_alignment_options *options,
                                                     phylonn_alignment **out)
{
    if (out) *out = NULL;
    if (!ctx || !names || !sequences || !out) return ctx_null_argument(ctx, __func__);
    alignment_draft draft;
    RETURN_IF_FAILED(begin_draft(ctx, options, &draft));
    phylonn_status status = alignment_require_size(ctx, count, 0);
    for (int64_t i = 0; status == PHYLONN_OK && i < count; i++)
        status = add_sequence(ctx, &draft, names[i], sequences[i]);
    if (status == PHYLONN_OK) status = draft_finish(ctx, &draft, out);
    draft_release(&draft);
    return status;
}

phylonn_status phylonn_alignment_read(phylonn_context *ctx, const char *path, const char *letters,
                                      phylonn_alignment **out)
{
    const phylonn_alignment_options options = {.size = sizeof options, .alphabet = letters};
    return phylonn_alignment_read_with(ctx, path, &options, out);
}

phylonn_status phylonn_alignment_parse(phylonn_context *ctx, const char *text, size_t length,
                                       const char *letters, phylonn_alignment **out)
{
    const phylonn_alignment_options options = {.size = sizeof options, .alphabet = letters};
    return phylonn_alignment_parse_with(ctx, text, length, &options, out);
}

phylonn_status phylonn_alignment_from_sequences(phylonn_context *ctx, int64_t count,
                                                const char *const *names,
                                                const char *const *sequences, const char *letters,
                                                phylonn_alignment **out)
{
    const phylonn_alignment_options options = {.size = sizeof options, .alphabet = letters};
    return phylonn_alignment_from_sequences_with(ctx, count, names, sequences, &options, out);
}
