/* Joining the files that the shards of a job wrote. */
#include "core/input.h"
#include "core/memory.h"

#include <stdlib.h>

enum { LINE_LIMIT = 1 << 30 };

typedef enum content { CONTENT_NONE, CONTENT_NEWICK, CONTENT_DELIMITED, CONTENT_JSON } content;

typedef struct merger {
    phylonn_output *output;
    content kind;
    const char *first_path, *path;
    text_buffer header, unread, lines;
    bool has_rows;
    bool has_begun, is_closed; /* of the file in hand; the second by JSON's last bracket */
} merger;

typedef struct named_shard {
    const char *path;
    int64_t number;
} named_shard;

static int compare_paths(const void *one, const void *other)
{
    return strcmp(((const named_shard *)one)->path, ((const named_shard *)other)->path);
}

static int compare_numbers(const void *one, const void *other)
{
    const int64_t a = ((const named_shard *)one)->number, b = ((const named_shard *)other)->number;
    return (a > b) - (a < b);
}

/* Which of its numbers, from 1, is the last in which `name` differs from `like`; 0 for none, and -1
 * if more than numbers differ. The one at `place` goes to `*number`. */
static int64_t last_difference(const char *name, const char *like, int64_t place, int64_t *number)
{
    int64_t last = 0;
    for (int64_t seen = 0; *name || *like;) {
        if (!is_digit(*name) || !is_digit(*like)) {
            if (*name++ != *like++) return -1;
            continue;
        }
        char *end, *like_end;
        const int64_t value = strtoll(name, &end, 10);
        if (++seen == place && number) *number = value;
        if (value != strtoll(like, &like_end, 10)) last = seen;
        name = end;
        like = like_end;
    }
    return last;
}

/* A shell's * puts 10 before 2, and is silent about a shard that failed. */
static phylonn_status put_in_order(phylonn_context *ctx, const char *const *paths, int64_t count,
                                   named_shard *shards)
{
    int64_t place = 0;
    for (int64_t i = 0; i < count; i++) {
        shards[i] = (named_shard){paths[i], i + 1};
        const int64_t own = last_difference(paths[i], paths[0], 0, NULL);
        place = own < 0 || place < 0 ? -1 : MAX(place, own);
    }
    for (int64_t i = 0; place > 0 && i < count; i++)
        last_difference(paths[i], paths[0], place, &shards[i].number);
    qsort(shards, (size_t)count, sizeof *shards, compare_paths);
    for (int64_t i = 1; i < count; i++)
        if (compare_paths(&shards[i - 1], &shards[i]) == 0)
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s is named twice", shards[i].path);
    qsort(shards, (size_t)count, sizeof *shards, compare_numbers);
    for (int64_t i = 0, next = MIN(shards->number, 1); i < count; i++, next++) {
        if (shards[i].number < next)
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s and %s are both shard %lld",
                            shards[i - 1].path, shards[i].path, (long long)shards[i].number);
        if (shards[i].number > next)
            return ctx_fail(ctx, PHYLONN_ERR_IO, "shard %lld is missing before %s", (long long)next,
                            shards[i].path);
    }
    return PHYLONN_OK;
}

static content content_of(const char *line)
{
    if (*line == '(') return CONTENT_NEWICK;
    if (strcmp(line, "[") == 0) return CONTENT_JSON;
    bool is_keyed = starts_with_word(line, "file") || starts_with_word(line, "tree");
    return is_keyed && (line[4] == ',' || line[4] == '\t') ? CONTENT_DELIMITED : CONTENT_NONE;
}

static phylonn_status begin_file(phylonn_context *ctx, merger *m, const char *line)
{
    const content kind = content_of(line);
    m->has_begun = true;
    if (!kind)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s: only Newick, csv, tsv and json can be merged, as phylonn wrote them",
                        m->path);
    if (!m->kind) {
        m->kind = kind;
        m->first_path = m->path;
        if (kind == CONTENT_NEWICK) return PHYLONN_OK;
        text_add(ctx, &m->header, line);
        text_add(ctx, &m->lines, line);
        if (kind == CONTENT_DELIMITED) text_add(ctx, &m->lines, "\n");
        return text_status(ctx, &m->header);
    }
    if (kind == m->kind && (kind == CONTENT_NEWICK || same_word(line, text_string(&m->header))))
        return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s has another format or other columns than %s",
                    m->path, m->first_path);
}

static phylonn_status cut_short(phylonn_context *ctx, const merger *m)
{
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s is cut short; run its shard again", m->path);
}

static phylonn_status add_line(phylonn_context *ctx, merger *m, const char *line, int64_t length)
{
    if (!m->has_begun) {
        RETURN_IF_FAILED(begin_file(ctx, m, line));
        if (m->kind != CONTENT_NEWICK) return PHYLONN_OK;
    }
    if (m->kind == CONTENT_NEWICK && line[length - 1] != ';') return cut_short(ctx, m);
    if (m->kind != CONTENT_JSON) {
        text_append(ctx, &m->lines, line, length);
        text_add(ctx, &m->lines, "\n");
    } else if (!(m->is_closed = *line == ']')) {
        text_add(ctx, &m->lines, m->has_rows ? ",\n" : "\n");
        text_append(ctx, &m->lines, line, length - (line[length - 1] == ','));
        m->has_rows = true;
    }
    return PHYLONN_OK;
}

/* The lines that are whole, of which none ends before `searched`. */
static phylonn_status add_lines(phylonn_context *ctx, merger *m, int64_t searched)
{
    char *text = m->unread.data;
    int64_t start = 0;
    for (int64_t at = searched; at < m->unread.length; at++) {
        if (text[at] != '\n' && text[at] != '\r') continue;
        text[at] = '\0';
        if (at > start) RETURN_IF_FAILED(add_line(ctx, m, text + start, at - start));
        start = at + 1;
    }
    if (start) memmove(text, text + start, (size_t)(m->unread.length - start));
    text_truncate(&m->unread, m->unread.length - start);
    if (m->unread.length > LINE_LIMIT)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT, "%s: a line is over 1 GiB", m->path);
    RETURN_IF_FAILED(text_status(ctx, &m->lines));
    RETURN_IF_FAILED(phylonn_output_write(ctx, m->output, m->lines.data, (size_t)m->lines.length));
    text_truncate(&m->lines, 0);
    return ctx_poll(ctx);
}

static phylonn_status add_file(phylonn_context *ctx, merger *m, input_file *input)
{
    m->has_begun = m->is_closed = false;
    RETURN_IF_FAILED(input_open(ctx, input, m->path, true));
    for (bool ended = false; !ended;) {
        const int64_t searched = m->unread.length;
        RETURN_IF_FAILED(input_read(ctx, input, &m->unread, &ended));
        RETURN_IF_FAILED(add_lines(ctx, m, searched));
    }
    /* Every line that phylonn writes has its end. */
    bool is_open = !m->has_begun || (m->kind == CONTENT_JSON && !m->is_closed);
    return m->unread.length || is_open ? cut_short(ctx, m) : PHYLONN_OK;
}

phylonn_status phylonn_merge(phylonn_context *ctx, const char *const *paths, int64_t count,
                             phylonn_output *output)
{
    if (!ctx || !paths || !output) return ctx_null_argument(ctx, __func__);
    if (count < 1) return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "no shard was named");
    for (int64_t i = 0; i < count; i++)
        if (!paths[i]) return ctx_null_argument(ctx, __func__);
    named_shard *ordered = mem_alloc(ctx, count, sizeof *ordered);
    if (!ordered) return PHYLONN_ERR_MEMORY;
    merger m = {.output = output};
    ctx_begin_stage(ctx, "merging", count);
    phylonn_status status = put_in_order(ctx, paths, count, ordered);
    for (int64_t i = 0; status == PHYLONN_OK && i < count; i++) {
        input_file input = {0};
        m.path = ordered[i].path;
        ctx->progress.done = i;
        status = add_file(ctx, &m, &input);
        input_close(&input);
    }
    if (status == PHYLONN_OK && m.kind == CONTENT_JSON)
        status = phylonn_output_write(ctx, output, "\n]\n", 3);
    text_release(&m.header);
    text_release(&m.unread);
    text_release(&m.lines);
    mem_free(ordered);
    return status;
}
