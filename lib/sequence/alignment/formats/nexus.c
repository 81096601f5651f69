/* The blocks and commands of NEXUS (Maddison et al. 1997). */
#include "sequence/alignment/formats/nexus.h"

typedef enum block_kind { BETWEEN_BLOCKS, IGNORED_BLOCK, TAXA_BLOCK, DATA_BLOCK } block_kind;

typedef struct nexus_file {
    scanner text;
    bool needs_datatype; /* a block that does not say that it holds sequences is passed over */
    block_kind block;
    nexus_layout layout; /* of this block */
    bool has_datatype;   /* this block says that it holds sequences */
    int64_t taxa;        /* the ntax of the last block of taxa, or 0 */
    bool has_several_taxa_blocks;
} nexus_file;

typedef enum nexus_setting {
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
} nexus_setting;

static const char *const setting_names[] = {
    "ntax",   "nchar",    "datatype",  "interleave", "gap",    "missing", "matchchar",
    "labels", "nolabels", "transpose", "tokens",     "equate", NULL};

static phylonn_status read_setting(phylonn_context *ctx, nexus_file *file, alignment_draft *draft)
{
    scanner *text = &file->text;
    int key;
    RETURN_IF_FAILED(scanner_take_setting(ctx, text, setting_names, &key));
    const char *name = setting_names[key];
    const bool is_on = !word_is(text, "no") && !word_is(text, "false");
    switch (key) {
    case NTAX:
        return scanner_read_count(ctx, text, name,
                                  file->block == TAXA_BLOCK ? &file->taxa : &file->layout.count);
    case NCHAR:
        return scanner_read_count(ctx, text, name, &file->layout.sites);
    case DATATYPE:
        return scanner_read_datatype(ctx, text, draft);
    case GAP:
        return scanner_read_symbol(ctx, text, name, &draft->symbols.gap);
    case MISSING:
        return scanner_read_symbol(ctx, text, name, &draft->symbols.missing);
    case MATCHCHAR:
        return scanner_read_symbol(ctx, text, name, &draft->symbols.match);
    case INTERLEAVE:
        file->layout.is_interleaved = is_on;
        return PHYLONN_OK;
    case OTHER_SETTING:
        return PHYLONN_OK;
    default:
        if (is_on == (key == LABELS)) return PHYLONN_OK;
        return fail_at_line(ctx, scanner_line(text),
                            "a matrix with this '%s' setting cannot be read; export it as FASTA",
                            name);
    }
}

static phylonn_status read_settings(phylonn_context *ctx, nexus_file *file, alignment_draft *draft)
{
    while (*skip_filler(file->text.at) != ';') RETURN_IF_FAILED(read_setting(ctx, file, draft));
    return PHYLONN_OK;
}

/* The datatype is looked up first, since the other settings of a block of traits mean nothing to
 * the sequences. */
static phylonn_status read_format(phylonn_context *ctx, nexus_file *file, alignment_draft *draft)
{
    scanner *text = &file->text;
    const char *start = text->at;
    while (file->needs_datatype && *skip_filler(text->at) != ';') {
        int key;
        RETURN_IF_FAILED(scanner_take_setting(ctx, text, setting_names, &key));
        if (key != DATATYPE) continue;
        file->has_datatype = !word_is(text, "standard") && !word_is(text, "continuous") &&
                             !word_is(text, "restriction");
    }
    if (file->needs_datatype && !file->has_datatype) return PHYLONN_OK;
    if (draft->count)
        return fail_at_line(ctx, scanner_line(text),
                            "a second block of sequences begins; give one in each file");
    text->at = start;
    return read_settings(ctx, file, draft);
}

static phylonn_status read_matrix(phylonn_context *ctx, nexus_file *file, alignment_draft *draft)
{
    nexus_layout *layout = &file->layout;
    if (draft->count)
        return fail_at_line(ctx, scanner_line(&file->text),
                            "a second block of characters begins; give one in each file");
    if ((layout->count == 0 && file->taxa == 0) || layout->sites == 0)
        return fail_at_line(ctx, scanner_line(&file->text),
                            "DIMENSIONS must give ntax and nchar before the matrix");
    if (layout->count == 0 && !file->has_several_taxa_blocks) layout->count = file->taxa;
    file->block = IGNORED_BLOCK;
    draft->expects_matches = draft->symbols.gap && !draft->symbols.match;
    return nexus_read_matrix(ctx, &file->text, layout, draft);
}

static phylonn_status begin_block(phylonn_context *ctx, nexus_file *file)
{
    scanner *text = &file->text;
    RETURN_IF_FAILED(scanner_take_word(ctx, text, ";"));
    file->block = word_is(text, "data") || word_is(text, "characters") ? DATA_BLOCK
                  : word_is(text, "taxa")                              ? TAXA_BLOCK
                                                                       : IGNORED_BLOCK;
    if (file->block == TAXA_BLOCK && file->taxa) file->has_several_taxa_blocks = true;
    file->layout = (nexus_layout){0};
    file->has_datatype = false;
    return PHYLONN_OK;
}

static phylonn_status read_command(phylonn_context *ctx, nexus_file *file, alignment_draft *draft)
{
    scanner *text = &file->text;
    RETURN_IF_FAILED(scanner_take_word(ctx, text, ";"));
    if (word_is(text, ";")) return PHYLONN_OK;
    if (word_is(text, "begin")) {
        RETURN_IF_FAILED(begin_block(ctx, file));
    } else if (file->block == BETWEEN_BLOCKS) {
        return PHYLONN_OK; /* a title has no semicolon to pass over to */
    } else if (word_is(text, "end") || word_is(text, "endblock")) {
        file->block = BETWEEN_BLOCKS;
    } else if (file->block != IGNORED_BLOCK && word_is(text, "dimensions")) {
        return read_settings(ctx, file, draft);
    } else if (file->block == DATA_BLOCK && word_is(text, "format")) {
        return read_format(ctx, file, draft);
    } else if (file->block == DATA_BLOCK && word_is(text, "matrix") &&
               (file->has_datatype || !file->needs_datatype)) {
        return read_matrix(ctx, file, draft);
    }
    text->at = find_outside_quotes(text->at, text->at, ";");
    return PHYLONN_OK;
}

static phylonn_status read_blocks(phylonn_context *ctx, const text_line *line, bool needs_datatype,
                                  alignment_draft *draft)
{
    nexus_file file = {.text = scanner_after(line, "#nexus"), .needs_datatype = needs_datatype};
    phylonn_status status = PHYLONN_OK;
    while (status == PHYLONN_OK && *skip_filler(file.text.at)) {
        status = read_command(ctx, &file, draft);
        if (status == PHYLONN_OK) status = ctx_poll(ctx);
    }
    text_release(&file.text.word);
    return status;
}

/* A block without a datatype holds traits if another holds sequences, and otherwise sequences. */
phylonn_status nexus_read(phylonn_context *ctx, text_line line, alignment_draft *draft)
{
    RETURN_IF_FAILED(read_blocks(ctx, &line, true, draft));
    if (!draft->count) RETURN_IF_FAILED(read_blocks(ctx, &line, false, draft));
    if (draft->count) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "this NEXUS file has no DATA or CHARACTERS block with a MATRIX");
}
