/* Parses Newick, with what other programs have added to it. */
#include "core/memory.h"
#include "core/number.h"
#include "tree/columns.h"
#include "tree/formats/dialects.h"
#include "tree/formats/newick.h"

#include <math.h>
#include <string.h>

typedef struct newick_parser {
    phylonn_context *ctx;
    phylonn_tree *tree;
    const char *at; /* after a failure: where */
    second_number *seconds;
    int64_t second_count;
    bool is_rich;      /* a branch had three numbers */
    bool is_unwrapped; /* the text has lost its line breaks */
} newick_parser;

static phylonn_status syntax_error(newick_parser *parser, const char *fault)
{
    if (*parser->at == '[')
        fault = "this comment is never closed by ']', so it hides the rest of the file";
    return ctx_fail(parser->ctx, PHYLONN_ERR_FORMAT, "%s", fault);
}

/* Moves past the comment at `at` and any that follow, and gives `node` those that begin "[&". */
static void read_comments(newick_parser *parser, int64_t node, const char *at)
{
    for (const char *end; *at == '[' && (end = skip_comment(at));) {
        if (at[1] == '&') tree_annotate(parser->ctx, parser->tree, node, at, end);
        at = skip_blanks(end);
    }
    parser->at = at;
}

/* Moves past the blanks and comments at `at`, which belong to `node`. */
static inline void read_filler(newick_parser *parser, int64_t node, const char *at)
{
    parser->at = skip_blanks(at);
    if (*parser->at == '[') read_comments(parser, node, parser->at);
}

/* A label may go on past a '[' or a '<'. */
static bool may_end_label(char c)
{
    static const bool ends[256] = {
        [0] = true,   ['('] = true, [')'] = true,  [','] = true,  [':'] = true, ['<'] = true,
        ['['] = true, [']'] = true, ['\n'] = true, ['\r'] = true, ['\t'] = true};
    return ends[(unsigned char)c];
}

/* Mesquite's annotations start as in <color = 5>. Any other '<' in a label is part of it. */
static bool starts_mesquite_note(const char *at)
{
    if (*at != '<') return false;
    const char *end = at + 1;
    while (*end != '=' && *end != '>' && !may_end_label(*end)) end++;
    return *end == '=' && end > at + 1;
}

/* Mesquite's annotations may nest, and may hold quoted text. */
static phylonn_status skip_mesquite_notes(newick_parser *parser)
{
    while (*parser->at == '<') {
        const char *at = parser->at + 1;
        for (int64_t depth = 1; depth > 0; at++) {
            at = find_outside_quotes(parser->at, at, "<>");
            if (!*at) return syntax_error(parser, "this annotation is never closed by '>'");
            depth += *at == '<' ? 1 : -1;
        }
        parser->at = skip_filler(at);
    }
    return PHYLONN_OK;
}

static const char *find_label_end(const char *at)
{
    for (;;) {
        while (!may_end_label(*at)) at++; /* inner spaces are common enough to keep */
        const char *rest = at;
        if (*at == '[') rest = skip_brackets_in_name(at, "(),:<[]\t\r\n");
        if (*at == '<' && !starts_mesquite_note(at)) rest++;
        if (rest == at) return at;
        at = rest;
    }
}

static phylonn_status read_label(newick_parser *parser, int64_t node)
{
    const char *start = parser->at, *end;
    phylonn_tree *tree = parser->tree;
    if (is_quote(*start)) {
        end = find_closing_quote(start);
        if (*end != *start) return syntax_error(parser, "this quote is not closed on its line");
        tree->nodes[node].label = (int32_t)tree->labels.length;
        append_unquoted(parser->ctx, &tree->labels, start, end);
        text_append(parser->ctx, &tree->labels, "", 1);
        read_filler(parser, node, end + 1);
        return PHYLONN_OK;
    }
    end = find_label_end(start);
    if (start[-1] == ']' || start[-1] == ' ') start = find_bracketed_start(start);
    read_filler(parser, node, end);
    while (end > start && is_blank(end[-1])) end--;
    if (end > start) tree_set_label(parser->ctx, tree, node, start, end - start);
    return PHYLONN_OK;
}

/* Reads a ':' and the number after it, which is NaN if it is left out. */
static inline phylonn_status read_number(newick_parser *parser, int64_t node, double *number)
{
    read_filler(parser, node, parser->at + 1);
    *number = NAN;
    const char *end = number_scan(parser->at, number);
    if (end == parser->at && node == 0 && starts_with_word(end, "NaN")) end += 3; /* from ape */
    if (end == parser->at && !strchr(",):{", *end))
        return syntax_error(parser, "expected a branch length after ':'");
    if (isinf(*number)) return syntax_error(parser, "this branch length is too large");
    read_filler(parser, node, end);
    return PHYLONN_OK;
}

/* SIMMAP gives the time that a branch spends in each state, as in {wet,0.4:dry,0.6}. */
static phylonn_status read_simmap_length(newick_parser *parser, double *length)
{
    *length = 0;
    do {
        const char *comma = parser->at + 1 + strcspn(parser->at + 1, ",:{}()");
        double part = NAN;
        const char *end = *comma == ',' ? number_scan(skip_filler(comma + 1), &part) : comma;
        *length += part;
        end = skip_filler(end);
        if (!isfinite(*length) || (*end != ':' && *end != '}'))
            return syntax_error(parser, "expected SIMMAP's states and lengths, as in {a,1:b,2}");
        parser->at = end;
    } while (*parser->at == ':');
    parser->at = skip_filler(parser->at + 1);
    return PHYLONN_OK;
}

/* A second number may be the length. After a third, as in Rich Newick's
 * :length:support:probability, it cannot. */
static phylonn_status read_further_numbers(newick_parser *parser, int64_t node)
{
    /* Joining the lines of (1:0.5 and 2:0.5), which lack their comma, must not make one tip. */
    if (parser->is_unwrapped && !parser->tree->nodes[node].children && parser->at[1] != ':' &&
        !isnan(parser->tree->nodes[node].length))
        return syntax_error(parser, "expected ',' or ')'");
    double second, probability;
    RETURN_IF_FAILED(read_number(parser, node, &second));
    if (*parser->at == ':') {
        parser->is_rich = true;
        return read_number(parser, node, &probability);
    }
    if (isnan(second)) return PHYLONN_OK;
    RETURN_IF_FAILED(MEM_RESERVE(parser->ctx, parser->seconds, parser->second_count + 1));
    parser->seconds[parser->second_count++] = (second_number){node, second};
    return PHYLONN_OK;
}

/* Moves past what labels the branch: jplace's {12}, HyPhy's {Foreground}, or PAML's #1 or $1. */
static void skip_branch_label(newick_parser *parser)
{
    const char *at = parser->at;
    if (*at != '{' && *at != '#' && *at != '$') return;
    const bool is_braced = *at == '{';
    const size_t length = is_braced ? strcspn(at + 1, "{}(),:\r\n") : strspn(at + 1, "0123456789");
    const char *end = at + 1 + length;
    if (length == 0 || (is_braced && *end != '}')) return;
    parser->at = skip_filler(is_braced ? end + 1 : end);
}

/* Reads what other programs add to plain Newick's label and length. */
static phylonn_status read_extensions(newick_parser *parser, int64_t node)
{
    double *length = &parser->tree->nodes[node].length;
    if (*parser->at == '{' && isnan(*length)) RETURN_IF_FAILED(read_simmap_length(parser, length));
    if (*parser->at == ':') RETURN_IF_FAILED(read_further_numbers(parser, node));
    skip_branch_label(parser);
    return skip_mesquite_notes(parser);
}

static phylonn_status read_label_and_length(newick_parser *parser, int64_t node)
{
    RETURN_IF_FAILED(read_label(parser, node));
    if (*parser->at == '<') RETURN_IF_FAILED(skip_mesquite_notes(parser));
    if (*parser->at != ':') return PHYLONN_OK;
    RETURN_IF_FAILED(read_number(parser, node, &parser->tree->nodes[node].length));
    return *parser->at == ',' || *parser->at == ')' ? PHYLONN_OK : read_extensions(parser, node);
}

static const char unfinished[] = "the tree ends before every '(' is closed; is the file cut short?";

static phylonn_status read_nodes(newick_parser *parser)
{
    phylonn_tree *tree = parser->tree;
    int64_t open = -1; /* the node whose children are being read */
    if (*parser->at != '(') return syntax_error(parser, "expected '(' to begin a tree");
    for (const char *start = parser->at;; start = parser->at + 1) {
        parser->at = skip_filler(start);
        RETURN_IF_FAILED(tree_add_node(parser->ctx, tree, open, NAN));
        if (*parser->at == '(') {
            open = tree->node_count - 1;
            continue;
        }
        /* Comments before a tip are its own, since it may have no label for them to follow. */
        if (parser->at > start) read_filler(parser, tree->node_count - 1, start);
        RETURN_IF_FAILED(read_label_and_length(parser, tree->node_count - 1));
        for (; *parser->at == ')' && open >= 0; open = tree->nodes[open].parent) {
            read_filler(parser, open, parser->at + 1);
            RETURN_IF_FAILED(read_label_and_length(parser, open));
        }
        if (open < 0) break;
        if (*parser->at != ',')
            return syntax_error(parser, *parser->at ? "expected ',' or ')'" : unfinished);
    }
    if (*parser->at == ',' && is_digit(parser->at[-1]) && is_digit(parser->at[1]))
        return syntax_error(parser, "the tree is already closed here; if the file has decimal "
                                    "commas, save it with decimal points");
    if (*parser->at == ')' || *parser->at == ',')
        return syntax_error(parser, "the tree is already closed here; a '(' is missing");
    return *parser->at ? syntax_error(parser, "expected ';' to end the tree") : PHYLONN_OK;
}

static phylonn_status read_tree(newick_parser *parser, const char *text)
{
    tree_clear(parser->tree);
    parser->at = skip_filler(text);
    parser->second_count = 0;
    parser->is_rich = false;
    const phylonn_status status = read_nodes(parser);
    RETURN_IF_FAILED(text_status(parser->ctx, &parser->tree->labels));
    RETURN_IF_FAILED(text_status(parser->ctx, &parser->tree->annotations));
    return status;
}

/* Text wrapped at a fixed width breaks anywhere. But an indented line was laid out on purpose. */
static bool is_wrapping(const char *at)
{
    if (*at != '\r' && *at != '\n') return false;
    if (*at == '\r' && at[1] == '\n') at++;
    return at[1] != '\t' && (at[1] != ' ' || at[2] != ' ');
}

/* Tries again without the line breaks, in case they fall inside names or numbers. */
static phylonn_status read_unwrapped_tree(newick_parser *parser, const char *text)
{
    char *joined = mem_string(parser->ctx, text);
    if (!joined) return PHYLONN_ERR_MEMORY;
    char *end = joined;
    for (const char *at = text; *at; at++)
        if (!is_wrapping(at)) *end++ = *at;
    *end = '\0';
    parser->is_unwrapped = true;
    const phylonn_status status = read_tree(parser, joined);
    int64_t offset = parser->at - joined;
    for (parser->at = text; offset > 0; parser->at++) offset -= !is_wrapping(parser->at);
    while (is_wrapping(parser->at)) parser->at++;
    mem_free(joined);
    return status;
}

/* These faults are the whole tree's, so they are reported at its start. */
static phylonn_status interpret(newick_parser *parser, double clock_rate)
{
    RETURN_IF_FAILED(refuse_hybrids(parser->ctx, parser->tree));
    if (parser->second_count && !parser->is_rich)
        RETURN_IF_FAILED(
            choose_lengths(parser->ctx, parser->seconds, parser->second_count, parser->tree));
    return clock_rate_apply(parser->ctx, clock_rate, parser->tree);
}

phylonn_status newick_parse(phylonn_context *ctx, const char *text, const char *file,
                            text_place place, double clock_rate, phylonn_tree *tree)
{
    newick_parser parser = {.ctx = ctx, .tree = tree};
    phylonn_status status = read_tree(&parser, text);
    if (status == PHYLONN_ERR_FORMAT && strpbrk(text, "\r\n"))
        status = read_unwrapped_tree(&parser, text);
    if (status == PHYLONN_OK) {
        parser.at = text;
        status = interpret(&parser, clock_rate);
    }
    mem_free(parser.seconds);
    if (status != PHYLONN_ERR_FORMAT) return status;
    place = place_after(place, text, parser.at);
    return ctx_fail(ctx, status, "%s%sline %lld, column %lld: %s", file ? file : "",
                    file ? ", " : "", (long long)place.line, (long long)place.column, ctx->message);
}
