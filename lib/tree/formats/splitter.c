#include "tree/formats/splitter.h"

#include "core/number.h"
#include "tree/formats/dialects.h"
#include "tree/formats/xml.h"

#include <string.h>

phylonn_status splitter_open(phylonn_context *ctx, tree_splitter *splitter, const char *path)
{
    *splitter = (tree_splitter){.file = path, .place = {1, 1}};
    return input_open(ctx, &splitter->input, path, true);
}

static const char *input_name(const tree_splitter *splitter)
{
    return splitter->file ? splitter->file : "the input";
}

static phylonn_status require_text(phylonn_context *ctx, const tree_splitter *splitter,
                                   const char *bytes, int64_t length)
{
    if (!length || !memchr(bytes, '\0', (size_t)length)) return PHYLONN_OK;
    return ctx_fail(
        ctx, PHYLONN_ERR_FORMAT,
        "%s: this is not text; trees must be Newick or NEXUS in UTF-8, plain or gzipped",
        input_name(splitter));
}

phylonn_status splitter_open_text(phylonn_context *ctx, tree_splitter *splitter, const char *text,
                                  int64_t length)
{
    *splitter = (tree_splitter){.place = {1, 1}, .ended = true};
    RETURN_IF_FAILED(require_text(ctx, splitter, text, length));
    text_append(ctx, &splitter->window, text, length);
    return text_status(ctx, &splitter->window);
}

void splitter_close(tree_splitter *splitter)
{
    input_close(&splitter->input);
    text_release(&splitter->window);
    text_release(&splitter->name);
    text_release(&splitter->trace.header);
    translation_release(splitter->taxa);
    translation_release(splitter->names);
    *splitter = (tree_splitter){0};
}

static const char *unread(const tree_splitter *splitter)
{
    return text_string(&splitter->window) + splitter->start;
}

static void advance_to(tree_splitter *splitter, const char *at)
{
    splitter->place = place_after(splitter->place, unread(splitter), at);
    splitter->start += at - unread(splitter);
}

/* Reads enough to double the unread text, so that scanning it again from its start stays linear. */
static phylonn_status refill(phylonn_context *ctx, tree_splitter *splitter)
{
    text_buffer *window = &splitter->window;
    int64_t unread_bytes = window->length - splitter->start;
    if (unread_bytes >= TREE_MAX_TEXT_BYTES)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                        "%s, line %lld: no ';' ends the tree within the limit of %d MiB",
                        splitter->file, (long long)splitter->place.line, TREE_MAX_TEXT_BYTES >> 20);
    if (unread_bytes) memmove(window->data, unread(splitter), (size_t)unread_bytes);
    text_truncate(window, unread_bytes);
    splitter->start = 0;
    do {
        int64_t before = window->length;
        RETURN_IF_FAILED(ctx_poll(ctx));
        RETURN_IF_FAILED(input_read(ctx, &splitter->input, window, &splitter->ended));
        RETURN_IF_FAILED(
            require_text(ctx, splitter, window->data + before, window->length - before));
    } while (!splitter->ended && window->length < MIN(2 * unread_bytes, TREE_MAX_TEXT_BYTES));
    return PHYLONN_OK;
}

/* Runs `find` on the unread text, reading on until its answer lies inside the window. */
static phylonn_status look_ahead(phylonn_context *ctx, tree_splitter *splitter,
                                 const char *(*find)(const char *), const char **found)
{
    for (;;) {
        *found = find(unread(splitter));
        if (splitter->ended || (*found && **found)) return PHYLONN_OK;
        RETURN_IF_FAILED(refill(ctx, splitter));
    }
}

static const char *find_content(const char *at)
{
    at = skip_filler(at);
    return *at == '[' ? NULL : at;
}

static const char *find_semicolon(const char *at)
{
    return find_outside_quotes(at, at, ";");
}

static const char *find_line_end_or_semicolon(const char *at)
{
    return at + strcspn(at, ";\r\n");
}

static const char *find_line_end(const char *at)
{
    return at + strcspn(at, "\r\n");
}

static const char *find_end_of_mark(const char *at)
{
    return at + strnlen(at, strlen("#NEXUS"));
}

/* Returns what follows `word` if the text starts with it, and otherwise NULL. */
static const char *after_keyword(const char *at, const char *word)
{
    if (!starts_with_word(at, word)) return NULL;
    at += strlen(word);
    return !*at || is_blank(*at) || strchr("[;*='", *at) ? skip_filler(at) : NULL;
}

static void take_tree(tree_splitter *splitter, const char *start, const char *end,
                      tree_statement *out)
{
    if (out->clock_rate == 0) out->clock_rate = clock_rate_find(start, end);
    advance_to(splitter, start);
    out->text = start;
    out->length = end - start;
    out->place = splitter->place;
    out->names = splitter->names;
}

/* Returns what follows TREE if the command is one, and otherwise NULL. */
static const char *after_tree_keyword(const char *command)
{
    const char *rest = after_keyword(command, "tree");
    return rest ? rest : after_keyword(command, "utree");
}

/* Reads the name at `at` into `name`, and gives it to the statement. A star before the name marks
 * the file's default tree. */
static phylonn_status read_tree_name(phylonn_context *ctx, const char *at, text_buffer *name,
                                     tree_statement *out)
{
    text_truncate(name, 0);
    if (*at == '*') at = skip_filler(at + 1);
    const char *end = is_quote(*at) ? find_closing_quote(at) : at;
    if (end > at && *end == *at) {
        append_unquoted(ctx, name, at, end);
    } else {
        end = at + strcspn(at, "=[(\r\n");
        while (end > at && is_blank(end[-1])) end--;
        text_append(ctx, name, at, end - at);
    }
    if (name->length) out->name = name->data;
    return text_status(ctx, name);
}

static phylonn_status follow_command(phylonn_context *ctx, tree_splitter *splitter,
                                     const char *command, const char *end, tree_statement *out)
{
    const char *taxa = after_keyword(command, "taxlabels"),
               *pairs = after_keyword(command, "translate");
    if (taxa) return translation_number_taxa(ctx, taxa, &splitter->taxa);
    if (splitter->block != TREES_BLOCK) return PHYLONN_OK;
    if (pairs) RETURN_IF_FAILED(translation_parse(ctx, pairs, &splitter->names));
    const char *equals = find_outside_quotes(command, command, "=");
    /* A TRANSLATE that lacks its semicolon runs on into the first tree. */
    if (!pairs || (*equals && *skip_filler(equals + 1) == '('))
        take_tree(splitter, *equals ? equals + 1 : find_outside_quotes(command, command, "("), end,
                  out);
    const char *name = after_tree_keyword(command);
    return name ? read_tree_name(ctx, name, &splitter->name, out) : PHYLONN_OK;
}

static phylonn_status read_statement(phylonn_context *ctx, tree_splitter *splitter, bool is_command,
                                     tree_statement *out)
{
    const char *end;
    RETURN_IF_FAILED(look_ahead(ctx, splitter, is_command ? find_semicolon : find_tree_end, &end));
    bool has_semicolon = *end == ';';
    if (is_command) {
        splitter->window.data[end - splitter->window.data] = '\0'; /* its readers stop there */
        RETURN_IF_FAILED(follow_command(ctx, splitter, unread(splitter), end, out));
    } else {
        take_tree(splitter, unread(splitter), end, out);
    }
    advance_to(splitter, end + has_semicolon);
    return PHYLONN_OK;
}

static void enter_block(tree_splitter *splitter, nexus_block block)
{
    splitter->block = block;
    translation_release(splitter->names);
    splitter->names = block == TREES_BLOCK ? translation_share(splitter->taxa) : NULL;
}

/* Shows a new line to the trace, and takes the tree in `column` if it is a row. */
static phylonn_status read_row(phylonn_context *ctx, tree_splitter *splitter, const char *column,
                               tree_statement *out)
{
    if (splitter->block || splitter->line_seen == splitter->place.line) return PHYLONN_OK;
    splitter->line_seen = splitter->place.line;
    const char *line_end, *start, *end;
    RETURN_IF_FAILED(look_ahead(ctx, splitter, find_line_end, &line_end));
    char *stop = splitter->window.data + (line_end - splitter->window.data);
    const char line_break = *stop;
    *stop = '\0';
    const phylonn_status status =
        trace_read_line(ctx, &splitter->trace, column, unread(splitter), &start, &end);
    *stop = line_break;
    if (status == PHYLONN_ERR_FORMAT) ctx_prefix_message(ctx, input_name(splitter));
    if (status != PHYLONN_OK || !start) return status;
    advance_to(splitter, start);
    take_tree(splitter, start, end, out);
    advance_to(splitter, line_end);
    return PHYLONN_OK;
}

/* Returns whether the text from `at` to the tree is its name, as ape writes it. A number or several
 * words are a name only if they touch the tree; otherwise they are a step's number or a remark. */
static bool is_tree_name(const char *at, const char *tree)
{
    const char *end = at + strcspn(at, "\t\r\n([=,;:|\"");
    if (is_quote(*at) && *find_closing_quote(at) == *at)
        return skip_filler(find_closing_quote(at) + 1) == tree;
    if (end == at || skip_filler(end) != tree) return false;
    if (end == tree && !is_blank(end[-1])) return true;
    double number;
    const char *word_end = at + strcspn(at, " \t\r\n([");
    return number_scan(at, &number) != word_end && skip_filler(word_end) == tree;
}

/* Reads a line that is no NEXUS command. `end` is its first semicolon, or its end. */
static phylonn_status read_plain_line(phylonn_context *ctx, tree_splitter *splitter,
                                      const char *column, const char *end, tree_statement *out)
{
    const int64_t length = end - unread(splitter);
    RETURN_IF_FAILED(refuse_xml(ctx, input_name(splitter), unread(splitter), end));
    if (*unread(splitter) != '#') RETURN_IF_FAILED(read_row(ctx, splitter, column, out));
    if (out->text) return PHYLONN_OK;
    end = unread(splitter) + length; /* the window may have moved */
    const char *tree = find_tree_in_line(unread(splitter), end);
    if (!tree) {
        advance_to(splitter, end + (*end == ';'));
        return PHYLONN_OK;
    }
    if (out->clock_rate == 0) out->clock_rate = clock_rate_find(unread(splitter), tree);
    if (is_tree_name(unread(splitter), tree))
        RETURN_IF_FAILED(read_tree_name(ctx, unread(splitter), &splitter->name, out));
    advance_to(splitter, tree);
    return read_statement(ctx, splitter, false, out);
}

/* Reads text that does not start with '('. Whatever is not plainly NEXUS is taken a line at a time,
 * so that a stray line cannot swallow the tree after it, and files may be joined end to end. */
static phylonn_status read_other(phylonn_context *ctx, tree_splitter *splitter, const char *column,
                                 tree_statement *out)
{
    const char *end;
    /* Before the line's end is sought, or a line of many marks would take quadratic time. */
    RETURN_IF_FAILED(look_ahead(ctx, splitter, find_end_of_mark, &end));
    const char *mark = unread(splitter);
    if (starts_with_word(mark, "\xEF\xBB\xBF") || after_keyword(mark, "#NEXUS")) {
        advance_to(splitter, *mark == '#' ? end : mark + 3);
        return PHYLONN_OK;
    }
    RETURN_IF_FAILED(look_ahead(ctx, splitter, find_line_end_or_semicolon, &end));
    const char *line = unread(splitter), *begun = after_keyword(line, "begin"),
               *next = end + (*end == ';');
    bool begins_trees = begun && after_keyword(begun, "trees");
    if (begins_trees || (begun && *end == ';')) {
        enter_block(splitter, begins_trees ? TREES_BLOCK : OTHER_BLOCK);
    } else if (splitter->block && (after_keyword(line, "end") || after_keyword(line, "endblock"))) {
        enter_block(splitter, NO_BLOCK);
    } else if (splitter->block == OTHER_BLOCK ||
               (splitter->block == TREES_BLOCK &&
                (after_tree_keyword(line) || after_keyword(line, "translate")))) {
        return read_statement(ctx, splitter, true, out);
    } else {
        return read_plain_line(ctx, splitter, column, end, out);
    }
    advance_to(splitter, next);
    return PHYLONN_OK;
}

phylonn_status splitter_next(phylonn_context *ctx, tree_splitter *splitter, const char *column,
                             tree_statement *out)
{
    *out = (tree_statement){0};
    while (!out->text) {
        const char *content;
        RETURN_IF_FAILED(look_ahead(ctx, splitter, find_content, &content));
        out->clock_rate = content ? clock_rate_find(unread(splitter), content) : 0;
        advance_to(splitter, content ? content : skip_filler(unread(splitter)));
        if (content && !*content) break;
        if (content && *content != '(') {
            RETURN_IF_FAILED(read_other(ctx, splitter, column, out));
            continue;
        }
        if (content && (column || splitter->trace.separator == '\t'))
            RETURN_IF_FAILED(read_row(ctx, splitter, column, out));
        /* The parser will name a comment that is never closed. */
        if (!out->text) RETURN_IF_FAILED(read_statement(ctx, splitter, false, out));
    }
    return PHYLONN_OK;
}
