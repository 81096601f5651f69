#include "run/shard_mark.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MOST_MARK_BYTES = 128 };

/* A marked record is its own text, then `before`, the mark and `after`, and then `ending`. */
static const struct {
    const char *before, *after, *ending;
} layouts[] = {[FORMAT_NEWICK] = {"[", "]", ";"},
               [PHYLONN_CSV] = {",", "", ""},
               [PHYLONN_TSV] = {"\t", "", ""},
               [PHYLONN_JSON] = {",\"shard\":\"", "\"", "}"}};

static const char column_name[] = "shard";

static bool is_delimited(phylonn_format format)
{
    return format == PHYLONN_CSV || format == PHYLONN_TSV;
}

/* The hash is FNV-1a. */
static uint64_t add_to_hash(uint64_t hash, const char *text)
{
    while (*text) hash = (hash ^ (unsigned char)*text++) * 0x100000001B3;
    return hash;
}

phylonn_status shard_marker_begin(phylonn_context *ctx, shard_marker *marker, const char *part,
                                  const char *job)
{
    marker->mark.job = add_to_hash(add_to_hash(0xCBF29CE484222325, PHYLONN_VERSION "\n"), job);
    return shard_parse(ctx, part, &marker->mark.part);
}

void shard_marker_release(shard_marker *marker)
{
    text_release(&marker->held);
    text_release(&marker->marked);
}

static void format_mark(const shard_mark *mark, char text[MOST_MARK_BYTES])
{
    const int used =
        snprintf(text, MOST_MARK_BYTES, "shard %" PRId64 "/%" PRId64 " of job %016" PRIx64,
                 mark->part.index + 1, mark->part.count, mark->job);
    if (mark->records >= 0)
        (void)snprintf(text + used, (size_t)(MOST_MARK_BYTES - used), " ends after %" PRId64,
                       mark->records);
}

static void add_mark(phylonn_context *ctx, shard_marker *marker, const char *before,
                     phylonn_format format, bool is_last)
{
    char text[MOST_MARK_BYTES];
    marker->mark.records = is_last ? marker->records : -1;
    format_mark(&marker->mark, text);
    text_printf(ctx, &marker->marked, "%s%s%s", before, text, layouts[format].after);
}

/* A shard that got no trees still has to say so, in a row of missing values, or in a tree that is
 * only a comment. */
static void add_empty_row(phylonn_context *ctx, shard_marker *marker, phylonn_format format)
{
    for (int64_t i = 0; i < marker->columns; i++)
        text_printf(ctx, &marker->marked, "NA%s", layouts[format].before);
    const char *before = format == FORMAT_NEWICK ? "[" : "";
    add_mark(ctx, marker, format == PHYLONN_JSON ? "{\"shard\":\"" : before, format, true);
    text_printf(ctx, &marker->marked, "%s\n", layouts[format].ending);
}

static void add_header(phylonn_context *ctx, shard_marker *marker, phylonn_format format,
                       const char *line, int64_t length)
{
    marker->columns = 1;
    for (int64_t i = 0; i < length; i++) marker->columns += line[i] == *layouts[format].before;
    text_append(ctx, &marker->marked, line, length);
    text_printf(ctx, &marker->marked, "%s%s\n", layouts[format].before, column_name);
}

/* `line` has `length` bytes before its line break. */
static void add_line(phylonn_context *ctx, shard_marker *marker, phylonn_format format,
                     const char *line, int64_t length, bool is_last)
{
    if (is_delimited(format) && !marker->columns) {
        add_header(ctx, marker, format, line, length);
        if (is_last) add_empty_row(ctx, marker, format);
        return;
    }
    const bool has_comma = format == PHYLONN_JSON && length > 0 && line[length - 1] == ',';
    const int64_t ending = (int64_t)strlen(layouts[format].ending);
    int64_t place = length - has_comma - ending;
    if (place > 0 && strncmp(line + place, layouts[format].ending, (size_t)ending) == 0) {
        marker->records++;
        text_append(ctx, &marker->marked, line, place);
        add_mark(ctx, marker, layouts[format].before, format,
                 format == PHYLONN_JSON ? !has_comma : is_last);
    } else {
        if (format == PHYLONN_JSON && is_last && !marker->records)
            add_empty_row(ctx, marker, format);
        place = 0;
    }
    text_append(ctx, &marker->marked, line + place, length - place + 1);
}

phylonn_status shard_marker_add(phylonn_context *ctx, shard_marker *marker, phylonn_format format,
                                const void *bytes, size_t count, bool is_end)
{
    text_buffer *held = &marker->held;
    text_truncate(&marker->marked, 0);
    if (count) text_append(ctx, held, bytes, (int64_t)count);
    RETURN_IF_FAILED(text_status(ctx, held));
    if (is_end && format == FORMAT_NEWICK && !held->length) add_empty_row(ctx, marker, format);
    if (!held->length) return text_status(ctx, &marker->marked);
    const char *line = held->data, *end = held->data + held->length;
    for (const char *stop; (stop = memchr(line, '\n', (size_t)(end - line))); line = stop + 1) {
        const bool is_last = stop + 1 == end;
        if (is_last && !is_end) break;
        add_line(ctx, marker, format, line, stop - line, is_last);
    }
    if (is_end) text_append(ctx, &marker->marked, line, end - line);
    memmove(held->data, line, (size_t)(end - line));
    text_truncate(held, end - line);
    return text_status(ctx, &marker->marked);
}

bool shard_format_of(const char *line, phylonn_format *format)
{
    *format = strcmp(line, "[") == 0       ? PHYLONN_JSON
              : ends_with(line, ",shard")  ? PHYLONN_CSV
              : ends_with(line, "\tshard") ? PHYLONN_TSV
                                           : FORMAT_NEWICK;
    return *format != FORMAT_NEWICK || *line == '(' || starts_with_word(line, "[shard ");
}

void shard_unmark_header(char *line, phylonn_format format)
{
    if (is_delimited(format)) line[strlen(line) - strlen(column_name) - 1] = '\0';
}

/* What follows the mark, or NULL unless `text` starts with one exactly as it is written. */
static const char *parse_mark(const char *text, shard_mark *mark)
{
    char again[MOST_MARK_BYTES];
    *mark = (shard_mark){.records = -1};
    /* NOLINTNEXTLINE(cert-err34-c): the widths keep each number in range */
    if (sscanf(text, "shard %7" SCNd64 "/%7" SCNd64 " of job %16" SCNx64 " ends after %18" SCNd64,
               &mark->part.index, &mark->part.count, &mark->job, &mark->records) < 3)
        return NULL;
    mark->part.index--;
    format_mark(mark, again);
    const bool is_valid = mark->part.index >= 0 && mark->part.index < mark->part.count &&
                          strncmp(text, again, strlen(again)) == 0;
    return is_valid ? text + strlen(again) : NULL;
}

bool shard_unmark_record(char *line, int64_t *length, phylonn_format format, shard_mark *mark)
{
    const char *before = layouts[format].before, *after = layouts[format].after,
               *ending = layouts[format].ending;
    if (format == PHYLONN_JSON && line[*length - 1] == ',') line[--*length] = '\0';
    int64_t start = *length - 1;
    const int64_t earliest = MAX(0, *length - MOST_MARK_BYTES);
    while (start > earliest && strncmp(line + start, "shard ", strlen("shard ")) != 0) start--;
    const char *rest = start > 0 ? parse_mark(line + start, mark) : NULL;
    if (!rest || !starts_with_word(rest, after) || strcmp(rest + strlen(after), ending) != 0)
        return false;
    if (mark->records == 0) return true; /* the row of an empty shard, which is left out whole */
    const int64_t place = start - (int64_t)strlen(before);
    if (place <= 0 || !starts_with_word(line + place, before)) return false;
    memcpy(line + place, ending, strlen(ending) + 1);
    *length = place + (int64_t)strlen(ending);
    return true;
}
