/* A file that is wrongly called "other" can be lost, so anything that looks like trees or sequences
 * counts, even in a form that the readers refuse. Our own tables and pages must never count, or a
 * run could not replace its earlier results. */
#include "core/contents.h"

#include "core/input.h"
#include "os/file.h"

#include <string.h>

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *end_of_line(const char *at)
{
    return at + strcspn(at, "\r\n");
}

/* What lies between an outermost '(' and its ')', or the end of the text. */
typedef struct bracketed {
    const char *end;
    int64_t subtrees, commas, lengths;
    bool has_prose; /* two words with a space between them */
} bracketed;

static bracketed read_bracketed(const char *open)
{
    bracketed found = {0};
    const char *at = open;
    for (int64_t depth = 0; *at && (depth > 0 || at == open); at++) {
        depth += (*at == '(') - (*at == ')');
        found.subtrees += (*at == '(' || *at == ',') && *skip_blanks(at + 1) == '(';
        found.commas += *at == ',';
        found.has_prose |= *at == ' ' && is_letter(at[-1]) && is_letter(at[1]);
        if (*at != ':') continue;
        const char next = *skip_blanks(at + 1);
        found.lengths += is_digit(next) || (next && strchr(".{[", next));
    }
    found.end = at;
    return found;
}

/* Returns whether the last word before `at` is "as", as in "such as". */
static bool is_example(const char *text, const char *at)
{
    while (at > text && is_blank(at[-1])) at--;
    return at - text > 3 && is_blank(at[-3]) && starts_with(at - 2, "as");
}

/* A sentence has parentheses and commas too, but no branch lengths, and no subtrees. */
static bool has_tree(const char *text)
{
    for (const char *open = strchr(text, '('); open;) {
        if (open[1] == '\'' && open > text && open[-1] == '\'') { /* a message quotes it */
            open = strchr(open + 1, '(');
            continue;
        }
        const bracketed found = read_bracketed(open);
        const bool is_nested = found.subtrees > (found.has_prose ? 2 : 0);
        const bool stands_alone = (open == text || open[-1] == '\n') && *found.end == ';';
        const bool is_tree = (found.commas && (found.lengths > 1 || is_nested || stands_alone)) ||
                             found.subtrees > 100;
        /* One of our messages shows an example of a tree. */
        if (is_tree && !is_example(text, open)) return true;
        open = strchr(found.end, '(');
    }
    return false;
}

bool starts_with_aligner(const char *line)
{
    static const char *const programs[] = {"clustal",  "muscle", "mafft", "t-coffee",
                                           "probcons", "kalign", "prank", "msaprobs"};
    for (int64_t i = 0; i < COUNT_OF(programs); i++)
        if (starts_with_word(line, programs[i])) return true;
    return false;
}

static bool starts_sequences(const char *line, bool is_first)
{
    static const char *const headers[] = {">",           "CLUSTAL", "LOCUS  ",
                                          "# STOCKHOLM", "ID   ",   "PileUp"};
    const char *end = end_of_line(line);
    /* A readable table may start with the name of any file, and then with a comma or a colon. */
    const bool names_file =
        line[strcspn(line, ",:/ \r\n")] > ' ' || contains_word(line, end, ", tree ");
    for (int64_t i = 0; i < COUNT_OF(headers); i++)
        if (starts_with(line, headers[i]) && (*line == '>' || !names_file)) return true;
    if (is_first && *line == '@') return strstr(line, "\n+") != NULL; /* FASTQ */
    if (is_first && !names_file && starts_with_aligner(line)) return true;
    const bool is_msf = contains_word(line, end, " MSF: ") && contains_word(line, end, "Check:");
    const bool is_nexus = contains_word(line, end, "nchar") && contains_word(line, end, "=");
    return is_msf || is_nexus || starts_with_word(line, "#MEGA") ||
           contains_word(line, end, "multiple sequence alignment");
}

/* PHYLIP starts with the numbers of sequences and of sites. Below a title they must stand alone,
 * or the row of a table could pass for them. */
static bool starts_phylip(const char *line, bool is_first)
{
    const char *at = line;
    for (int count = 0; count < 2; count++) {
        const size_t digits = strspn(at, "0123456789");
        if (!digits || !is_blank(at[digits])) return false;
        at += digits + strspn(at + digits, is_first ? " \t" : " ");
    }
    return is_first || at == end_of_line(at);
}

static phylonn_contents contents_of_xml(const char *text)
{
    if (starts_with_word(text, "<!DOCTYPE html") || strstr(text, "<svg"))
        return PHYLONN_CONTENTS_OTHER;
    if (strstr(text, "<characters") || strstr(text, "<sequence "))
        return PHYLONN_CONTENTS_SEQUENCES;
    return strstr(text, "phyloxml") || strstr(text, "nexml") ? PHYLONN_CONTENTS_TREES
                                                             : PHYLONN_CONTENTS_OTHER;
}

static phylonn_contents contents_of_text(const char *text)
{
    const char *first = skip_blanks(text);
    if (*first == '<') return contents_of_xml(first);
    if (starts_with(first, "[\n{\"")) return PHYLONN_CONTENTS_OTHER; /* our JSON */
    if (*first == '(' && has_tree(first)) return PHYLONN_CONTENTS_TREES;
    bool has_counts = false;
    for (const char *line = first; *line; line = skip_blanks(end_of_line(line))) {
        if (starts_sequences(line, line == first)) return PHYLONN_CONTENTS_SEQUENCES;
        has_counts |= starts_phylip(line, line == first);
    }
    /* PAML puts two counts above its trees too. */
    if (starts_with_word(first, "#NEXUS") || has_tree(first)) return PHYLONN_CONTENTS_TREES;
    return has_counts ? PHYLONN_CONTENTS_SEQUENCES : PHYLONN_CONTENTS_OTHER;
}

static phylonn_contents contents_of_bytes(const text_buffer *start)
{
    /* The first bytes of bzip2, xz, zstd and zip. */
    static const char *const archives[] = {"BZh9", "\xFD\x37zXZ", "\x28\xB5\x2F\xFD", "PK\x03\x04"};
    const char *text = text_string(start);
    if (starts_with(text, DATASET_MAGIC)) return PHYLONN_CONTENTS_DATASET;
    for (int64_t i = 0; i < COUNT_OF(archives); i++)
        if (starts_with(text, archives[i])) return PHYLONN_CONTENTS_ARCHIVE;
    const bool is_binary = (int64_t)strlen(text) < MIN(start->length, 64);
    return is_binary ? PHYLONN_CONTENTS_OTHER : contents_of_text(text);
}

phylonn_status contents_of_file(phylonn_context *ctx, const char *path, phylonn_contents *out)
{
    *out = PHYLONN_CONTENTS_OTHER;
    if (!os_file_facts(path).is_regular) return PHYLONN_OK;
    input_file input;
    text_buffer start = {0};
    bool ended;
    /* A context of its own, so that the file does not count as an input of the call. */
    phylonn_context separate;
    ctx_init_worker(&separate, ctx, NULL);
    phylonn_status status = input_open(&separate, &input, path, true);
    if (status == PHYLONN_OK) status = input_read(&separate, &input, &start, &ended);
    input_close(&input);
    *out = contents_of_bytes(&start);
    text_release(&start);
    return status == PHYLONN_ERR_MEMORY ? ctx_out_of_memory(ctx) : PHYLONN_OK;
}
