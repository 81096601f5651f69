#include "core/contents.h"

#include "core/input.h"

#include <string.h>

static const char *skip_blanks(const char *at)
{
    while (is_blank(*at)) at++;
    return at;
}

static const char *end_of_line(const char *at)
{
    return at + strcspn(at, "\r\n");
}

/* Whether a tree starts on this line: a '(' with a comma before the first ')'. Prose has those too,
 * so the '(' must begin a field, or else the line must end as a tree does. */
static bool starts_tree(const char *line, const char *end)
{
    const char *open = memchr(line, '(', (size_t)(end - line));
    if (!open || open[strcspn(open, ",)")] == ')') return false;
    const char *before = open;
    while (before > line && before[-1] == ' ') before--;
    if (before == line || strchr("\t=]", before[-1])) return true;
    const bool is_cut_off = !*end;
    while (is_blank(end[-1])) end--;
    return is_cut_off || end[-1] == ';';
}

/* Letter case counts, since a readable table may start with the name of a file. */
static bool starts_sequences(const char *line)
{
    static const char *const headers[] = {">",      "CLUSTAL ",    "MUSCLE ", "PROBCONS ",
                                          "LOCUS ", "# STOCKHOLM", "PileUp"};
    for (int64_t i = 0; i < COUNT_OF(headers); i++)
        if (strncmp(line, headers[i], strlen(headers[i])) == 0) return true;
    return starts_with_word(line, "#MEGA");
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

static phylonn_contents contents_of_nexus(const char *text)
{
    for (const char *at = text; *at; at++)
        if (starts_with_word(at, "nchar")) return PHYLONN_CONTENTS_SEQUENCES;
    return PHYLONN_CONTENTS_TREES;
}

static phylonn_contents contents_of_text(const char *text)
{
    const char *first = skip_blanks(text);
    if (starts_with_word(first, "file,") || starts_with_word(first, "file\t"))
        return PHYLONN_CONTENTS_OTHER;
    if (*first == '<') return contents_of_xml(first);
    if (starts_with_word(first, "#NEXUS")) return contents_of_nexus(first);
    if (*first != '(' && strstr(first, " MSF: ")) return PHYLONN_CONTENTS_SEQUENCES;
    bool has_counts = false;
    /* Titles may come first, and PAML puts two counts above its trees too. */
    for (const char *line = first, *end; *line; line = skip_blanks(end)) {
        end = end_of_line(line);
        if (starts_sequences(line)) return PHYLONN_CONTENTS_SEQUENCES;
        has_counts |= starts_phylip(line, line == first);
        /* The notes of a readable table are indented, and they may start with anything. */
        const bool may_be_note = line != first && line[-1] == ' ' && !has_counts;
        if (!may_be_note && starts_tree(line, end)) return PHYLONN_CONTENTS_TREES;
    }
    return has_counts ? PHYLONN_CONTENTS_SEQUENCES : PHYLONN_CONTENTS_OTHER;
}

phylonn_status contents_of_file(phylonn_context *ctx, const char *path, phylonn_contents *out)
{
    input_file input;
    text_buffer start = {0};
    bool ended;
    /* A context of its own, so that the file does not count as an input of the call. */
    phylonn_context onlooker;
    ctx_init_worker(&onlooker, ctx, NULL);
    phylonn_status status = input_open(&onlooker, &input, path, true);
    if (status == PHYLONN_OK) status = input_read(&onlooker, &input, &start, &ended);
    input_close(&input);
    const char *text = text_string(&start);
    if (strncmp(text, DATASET_MAGIC, strlen(DATASET_MAGIC)) == 0)
        *out = PHYLONN_CONTENTS_DATASET;
    else if ((int64_t)strlen(text) < MIN(start.length, 16)) /* binary, as a weight file is */
        *out = PHYLONN_CONTENTS_OTHER;
    else
        *out = contents_of_text(text);
    text_release(&start);
    return status == PHYLONN_ERR_MEMORY ? ctx_out_of_memory(ctx) : PHYLONN_OK;
}
