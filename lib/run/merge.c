/* Joining the files that the shards of a job wrote. Their first marks are read, to check that they
 * make up one whole job. Then they are copied in order, without the marks. */
#include "core/input.h"
#include "core/memory.h"
#include "os/file.h"
#include "run/shard_mark.h"
#include "table/table_format.h"

#include <stdlib.h>

enum { LINE_LIMIT = 1 << 30, BLOCK_BYTES = 1 << 16 };

/* One shard's file, open to be read a line at a time. */
typedef struct shard_file {
    input_file input;
    text_buffer text;
    int64_t start, searched; /* in `text`: the next line, and how far it has no line break */
    bool ended;
    phylonn_format format;
    text_buffer header; /* without the mark's column */
    char *line;         /* NULL at the end of the file */
    int64_t length;
} shard_file;

typedef struct found_shard {
    const char *path;
    int64_t argument;
    shard_mark mark;
} found_shard;

typedef struct merger {
    phylonn_output *output;
    const char *first_path; /* the shard whose format and header these are */
    phylonn_format format;
    text_buffer header, lines;
    bool has_rows;
} merger;

static phylonn_status cut_short(phylonn_context *ctx, const char *path)
{
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s is cut short or was edited; run its shard again",
                    path);
}

static phylonn_status not_a_shard(phylonn_context *ctx, const char *path)
{
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "%s does not say which shard it is; merge takes only the Newick, csv, tsv or "
                    "json files that a run with --shard wrote",
                    path);
}

static phylonn_status read_more(phylonn_context *ctx, shard_file *file)
{
    text_buffer *text = &file->text;
    if (file->start)
        memmove(text->data, text->data + file->start, (size_t)(text->length - file->start));
    text_truncate(text, text->length - file->start);
    file->searched -= file->start;
    file->start = 0;
    if (text->length > LINE_LIMIT)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT, "%s: a line is over 1 GiB", file->input.path);
    RETURN_IF_FAILED(ctx_poll(ctx));
    return input_read(ctx, &file->input, text, &file->ended);
}

/* Blank lines are passed over. */
static phylonn_status next_line(phylonn_context *ctx, shard_file *file)
{
    for (file->line = NULL; !file->line;) {
        if (file->searched == file->text.length) {
            /* Every line that phylonn writes has its end. */
            if (file->ended)
                return file->start < file->searched ? cut_short(ctx, file->input.path) : PHYLONN_OK;
            RETURN_IF_FAILED(read_more(ctx, file));
            continue;
        }
        char *text = file->text.data;
        file->searched += (int64_t)strcspn(text + file->searched, "\r\n");
        if (file->searched == file->text.length) continue;
        if (!text[file->searched]) return not_a_shard(ctx, file->input.path);
        file->length = file->searched - file->start;
        if (file->length) file->line = text + file->start;
        text[file->searched] = '\0';
        file->start = ++file->searched;
    }
    return PHYLONN_OK;
}

/* Opens a shard at its first tree or row. Close it whatever this returns. */
static phylonn_status open_shard(phylonn_context *ctx, const char *path, shard_file *file)
{
    const file_facts facts = os_file_facts(path);
    *file = (shard_file){0};
    if (strcmp(path, "-") == 0 || (facts.exists && !facts.is_regular))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "%s is not a plain file; merge reads each shard twice", path);
    RETURN_IF_FAILED(input_open(ctx, &file->input, path, true));
    RETURN_IF_FAILED(next_line(ctx, file));
    if (!file->line) return cut_short(ctx, path);
    if (!shard_format_of(file->line, &file->format)) return not_a_shard(ctx, path);
    if (file->format == FORMAT_NEWICK) return PHYLONN_OK;
    shard_unmark_header(file->line, file->format);
    text_add(ctx, &file->header, file->line);
    RETURN_IF_FAILED(text_status(ctx, &file->header));
    RETURN_IF_FAILED(next_line(ctx, file));
    return file->line ? PHYLONN_OK : cut_short(ctx, path);
}

static void close_shard(shard_file *file)
{
    input_close(&file->input);
    text_release(&file->text);
    text_release(&file->header);
}

static phylonn_status read_first_mark(phylonn_context *ctx, merger *m, shard_file *file,
                                      found_shard *found)
{
    if (!shard_unmark_record(file->line, &file->length, file->format, &found->mark))
        return not_a_shard(ctx, found->path);
    if (!m->first_path) {
        m->first_path = found->path;
        m->format = file->format;
        text_add(ctx, &m->header, text_string(&file->header));
        return text_status(ctx, &m->header);
    }
    if (file->format == m->format &&
        strcmp(text_string(&file->header), text_string(&m->header)) == 0)
        return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s differs in its format or its columns from %s",
                    found->path, m->first_path);
}

static phylonn_status require_same_job(phylonn_context *ctx, const found_shard *first,
                                       const found_shard *other)
{
    const shard a = first->mark.part, b = other->mark.part;
    if (a.count != b.count)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s is shard %lld of %lld, but %s is shard %lld of %lld; one of them is "
                        "left over from another run",
                        other->path, (long long)b.index + 1, (long long)b.count, first->path,
                        (long long)a.index + 1, (long long)a.count);
    if (first->mark.job == other->mark.job) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "%s and %s come from different jobs: their options, seed, input files or "
                    "version of phylonn differ; run the older shard again",
                    other->path, first->path);
}

static int compare_places(const void *first, const void *second)
{
    const found_shard *a = first, *b = second;
    const int64_t difference = a->mark.part.index - b->mark.part.index;
    const int64_t order = difference ? difference : a->argument - b->argument;
    return (order > 0) - (order < 0);
}

/* `shards` are in order. */
static phylonn_status require_each_once(phylonn_context *ctx, const found_shard *shards,
                                        int64_t count)
{
    for (int64_t i = 1; i < count; i++) {
        if (shards[i].mark.part.index != shards[i - 1].mark.part.index) continue;
        if (strcmp(shards[i].path, shards[i - 1].path) == 0)
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s is named twice", shards[i].path);
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s and %s are both shard %lld",
                        shards[i - 1].path, shards[i].path,
                        (long long)shards[i].mark.part.index + 1);
    }
    const int64_t all = shards->mark.part.count;
    int64_t missing = 0;
    while (missing < count && shards[missing].mark.part.index == missing) missing++;
    if (missing == all) return PHYLONN_OK;
    return ctx_fail(
        ctx, PHYLONN_ERR_IO, "shard %lld is missing; the job has %lld shards, and %lld %s given",
        (long long)missing + 1, (long long)all, (long long)count, plural(count, "was", "were"));
}

static phylonn_status put_in_order(phylonn_context *ctx, merger *m, const char *const *paths,
                                   int64_t count, found_shard *shards)
{
    for (int64_t i = 0; i < count; i++) {
        shard_file file;
        shards[i] = (found_shard){.path = paths[i], .argument = i};
        phylonn_status status = open_shard(ctx, paths[i], &file);
        if (status == PHYLONN_OK) status = read_first_mark(ctx, m, &file, &shards[i]);
        close_shard(&file);
        RETURN_IF_FAILED(status);
        RETURN_IF_FAILED(require_same_job(ctx, shards, &shards[i]));
    }
    qsort(shards, (size_t)count, sizeof *shards, compare_places);
    return require_each_once(ctx, shards, count);
}

static phylonn_status write_lines(phylonn_context *ctx, merger *m)
{
    RETURN_IF_FAILED(text_status(ctx, &m->lines));
    RETURN_IF_FAILED(phylonn_output_write(ctx, m->output, m->lines.data, (size_t)m->lines.length));
    text_truncate(&m->lines, 0);
    return PHYLONN_OK;
}

static phylonn_status add_record(phylonn_context *ctx, merger *m, const shard_file *file)
{
    if (m->format == PHYLONN_JSON) text_add(ctx, &m->lines, m->has_rows ? ",\n" : "\n");
    text_append(ctx, &m->lines, file->line, file->length);
    if (m->format != PHYLONN_JSON) text_add(ctx, &m->lines, "\n");
    m->has_rows = true;
    return m->lines.length < BLOCK_BYTES ? PHYLONN_OK : write_lines(ctx, m);
}

static phylonn_status copy_records(phylonn_context *ctx, merger *m, const found_shard *found,
                                   shard_file *file)
{
    shard_mark mark = {.records = -1};
    int64_t records = 0;
    while (mark.records < 0) {
        if (!file->line || !shard_unmark_record(file->line, &file->length, m->format, &mark) ||
            mark.job != found->mark.job || mark.part.index != found->mark.part.index ||
            mark.part.count != found->mark.part.count)
            return cut_short(ctx, found->path);
        if (mark.records != 0) {
            RETURN_IF_FAILED(add_record(ctx, m, file));
            records++;
        }
        RETURN_IF_FAILED(next_line(ctx, file));
    }
    if (m->format == PHYLONN_JSON && file->line && strcmp(file->line, "]") == 0)
        RETURN_IF_FAILED(next_line(ctx, file));
    if (file->line)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s goes on after the end of its shard; run the shard again, into an empty "
                        "file",
                        found->path);
    return records == mark.records ? PHYLONN_OK : cut_short(ctx, found->path);
}

static phylonn_status copy_shards(phylonn_context *ctx, merger *m, const found_shard *shards,
                                  int64_t count)
{
    text_add(ctx, &m->lines, text_string(&m->header));
    if (m->format == PHYLONN_CSV || m->format == PHYLONN_TSV) text_add(ctx, &m->lines, "\n");
    for (int64_t i = 0; i < count; i++) {
        shard_file file;
        ctx->progress.done = i;
        phylonn_status status = open_shard(ctx, shards[i].path, &file);
        if (status == PHYLONN_OK) status = copy_records(ctx, m, &shards[i], &file);
        close_shard(&file);
        RETURN_IF_FAILED(status);
    }
    text_add(ctx, &m->lines, table_format_ending(m->format));
    return write_lines(ctx, m);
}

phylonn_status phylonn_merge(phylonn_context *ctx, const char *const *paths, int64_t count,
                             phylonn_output *output)
{
    if (!ctx || !paths || !output) return ctx_null_argument(ctx, __func__);
    if (count < 1) return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "no shard was named");
    for (int64_t i = 0; i < count; i++)
        if (!paths[i]) return ctx_null_argument(ctx, __func__);
    found_shard *shards = mem_alloc(ctx, count, sizeof *shards);
    if (!shards) return PHYLONN_ERR_MEMORY;
    merger m = {.output = output};
    ctx_begin_stage(ctx, "merging", count);
    phylonn_status status = put_in_order(ctx, &m, paths, count, shards);
    if (status == PHYLONN_OK) status = copy_shards(ctx, &m, shards, count);
    text_release(&m.header);
    text_release(&m.lines);
    mem_free(shards);
    return status;
}
