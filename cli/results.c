#include "results.h"

#include "blocks.h"

#include "messages.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { REFUSALS_ANNOUNCED = 20 };

static int write_to_stdout(void *user, const void *bytes, size_t count)
{
    (void)user;
    if (isatty(STDOUT_FILENO)) progress_line_clear();
    return fwrite(bytes, 1, count, stdout) == count && fflush(stdout) == 0 ? 0 : errno;
}

static phylonn_status open_output(results *out, const char *path, bool can_be_merged)
{
    const arguments *args = out->args;
    out->path = path;
    const phylonn_status status =
        path && strcmp(path, "-") != 0
            ? phylonn_output_open(out->ctx, path, &out->output)
            : phylonn_output_open_callback(out->ctx, write_to_stdout, NULL, &out->output);
    const bool is_shard = args->shard && !args->command->shards_fill_folder;
    if (status != PHYLONN_OK || !is_shard || !can_be_merged) return status;
    return phylonn_output_set_shard(out->ctx, out->output, args->shard, args->shared_job);
}

bool has_extension(const char *path, const char *extension)
{
    size_t length = strlen(path), tail = strlen(extension);
    if (length > 3 && strcasecmp(path + length - 3, ".gz") == 0) length -= 3;
    return length > tail && path[length - tail - 1] == '.' &&
           strncasecmp(path + length - tail, extension, tail) == 0;
}

static const char *const format_names[] = {
    "table", [PHYLONN_CSV] = "csv", [PHYLONN_TSV] = "tsv", [PHYLONN_JSON] = "json"};

phylonn_format format_of_ending(const char *path, phylonn_format fallback)
{
    for (size_t i = 0; path && i < COUNT_OF(format_names); i++)
        if (has_extension(path, format_names[i])) return (phylonn_format)i;
    return fallback;
}

phylonn_status results_open(results *out, const char *path, const char *format,
                            phylonn_format fallback, view_function show)
{
    out->format = format_of_ending(path, out->args->shard ? PHYLONN_TSV : fallback);
    out->show = show;
    bool is_known = !format;
    for (size_t i = 0; format && i < COUNT_OF(format_names); i++) {
        if (strcasecmp(format, format_names[i]) != 0) continue;
        out->format = (phylonn_format)i;
        is_known = true;
    }
    if (!is_known) return refuse_usage("unknown format: choose table, csv, tsv or json");
    return open_output(out, path, out->format != 0);
}

phylonn_status results_open_data(results *out, const char *path)
{
    out->hides_rows = true;
    return open_output(out, path, true);
}

phylonn_status results_write(void *user, const phylonn_table *rows)
{
    results *out = user;
    if (out->format) return phylonn_output_write_table(out->ctx, out->output, rows, out->format);
    char *text = NULL;
    size_t length = 0;
    FILE *page = open_memstream(&text, &length);
    if (!page) return out_of_memory();
    out->show(page, &out->state, rows);
    const phylonn_status status = fclose(page) == 0
                                      ? phylonn_output_write(out->ctx, out->output, text, length)
                                      : out_of_memory();
    free(text);
    return status;
}

/* Returns whether a row is about trees, and not about a file that could not be read. A pooled
 * sample has tips, but no `tree`. */
static bool is_of_trees(const phylonn_table *rows, int64_t row)
{
    return phylonn_table_integer(rows, row, phylonn_table_find(rows, "tree")) > 0 ||
           tips_of_tree(rows, row) > 0;
}

static void note_refusal(results *out, const phylonn_table *rows, int64_t row)
{
    int64_t tree = phylonn_table_integer(rows, row, phylonn_table_find(rows, "tree"));
    const char *file = phylonn_table_text(rows, row, phylonn_table_find(rows, "file"));
    const char *name = phylonn_table_text(rows, row, phylonn_table_find(rows, "name"));
    const char *note = phylonn_table_text(rows, row, phylonn_table_find(rows, "note"));
    *(is_of_trees(rows, row) ? &out->refused_trees : &out->refused_files) += 1;
    bool is_on_screen = !out->hides_rows && !out->format && !out->path && isatty(STDOUT_FILENO);
    if (is_on_screen || out->refused_trees + out->refused_files > REFUSALS_ANNOUNCED) return;
    if (strncmp(note, file, strlen(file)) == 0 && strchr(":,", note[strlen(file)]))
        say("%s", note);
    else if (name && tree > 0)
        say("%s, tree %lld (%s): %s", file, (long long)tree, name, note);
    else if (tree <= 0)
        say("%s: %s", file, note);
    else
        say("%s, tree %lld: %s", file, (long long)tree, note);
}

phylonn_status results_count_trees(void *user, const phylonn_table *rows)
{
    results *out = user;
    int64_t status_column = phylonn_table_find(rows, "status");
    bool is_counted = false;
    for (int64_t row = 0; row < phylonn_table_rows(rows); row++) {
        if (starts_tree(rows, row)) {
            out->trees += is_of_trees(rows, row);
            out->usable_trees +=
                phylonn_table_integer(rows, row, phylonn_table_find(rows, "species")) > 0;
            is_counted = false;
        }
        const char *status = phylonn_table_text(rows, row, status_column);
        if (is_counted || (strcmp(status, "unusable") != 0 && strcmp(status, "failed") != 0 &&
                           strcmp(status, "out_of_range") != 0))
            continue;
        is_counted = true;
        note_refusal(out, rows, row);
    }
    return PHYLONN_OK;
}

phylonn_status results_write_trees(void *user, const phylonn_table *rows)
{
    results_count_trees(user, rows);
    return results_write(user, rows);
}

phylonn_status results_finish(results *out, phylonn_status status)
{
    if (status == PHYLONN_OK && out->output && !out->is_withheld)
        status = phylonn_output_commit(out->ctx, out->output);
    phylonn_output_free(out->output);
    out->output = NULL;
    return status;
}

int results_close(results *out, results *second, phylonn_status status)
{
    /* A mistyped input must not cost the results of an earlier run. */
    const bool read_nothing = out->refused_files && !out->trees;
    const bool is_empty = out->needs_usable_tree ? !out->usable_trees : read_nothing;
    out->is_withheld = is_empty && out->path && access(out->path, F_OK) == 0;
    second->is_withheld = read_nothing || (second->needs_usable_tree && !out->usable_trees);
    status = results_finish(out, results_finish(second, status));
    view_release(&out->state);
    if (status != PHYLONN_OK) return exit_status_for(out->ctx, status);
    if (out->is_withheld)
        say("no tree was %s, so %s is left as it was", out->trees ? "usable" : "read", out->path);
    if (out->refused_trees && out->trees > 1 && !out->args->quiet)
        say("%lld of %lld trees %s refused%s", (long long)out->refused_trees, (long long)out->trees,
            out->refused_trees == 1 ? "was" : "were",
            out->hides_rows ? ", and left out" : "; their rows say why");
    return out->refused_trees || out->refused_files ? EXIT_REFUSED : EXIT_HANDLED;
}
