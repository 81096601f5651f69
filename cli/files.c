#include "files.h"

#include "messages.h"

#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Finds the folder that a file would be in. Returns the file's name, or NULL without a folder. */
static const char *locate(const char *path, struct stat *folder)
{
    char copy[PATH_BYTES];
    snprintf(copy, sizeof copy, "%s", path);
    if (stat(dirname(copy), folder) != 0) return NULL;
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

/* Says whether two files that do not exist yet would have one name in one folder. */
static bool same_place(const char *first, const char *second)
{
    struct stat a, b;
    const char *name = locate(first, &a), *other = locate(second, &b);
    return name && other && strcmp(name, other) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static bool same_file(const char *first, const char *second)
{
    struct stat a, b;
    if (!first || !second) return false;
    if ((strcmp(second, "-") == 0 ? fstat(STDIN_FILENO, &b) : stat(second, &b)) != 0 ||
        stat(first, &a) != 0)
        return same_place(first, second);
    return S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

enum { OPTION_INPUTS = 9, OUTPUTS = 10 };

/* `simulate` and `dataset --export` write the table of --truth, and the other commands read it. */
static bool reads_truth(const arguments *args)
{
    return args->command->takes_trees || args->trees;
}

int64_t input_count(const arguments *args)
{
    return OPTION_INPUTS + args->file_count;
}

const char *input_path(const arguments *args, int64_t index)
{
    const char *const named[OPTION_INPUTS] = {
        args->species,      args->network,       args->trees,
        args->dataset_file, args->evolve.matrix, args->replicates_table,
        args->trait_table,  args->clade_species, reads_truth(args) ? args->truth : NULL};
    if (index < OPTION_INPUTS) return named[index];
    index -= OPTION_INPUTS;
    return index < args->command->leading_words ? NULL : args->files[index];
}

/* Returns an output's path. It is NULL if it was not asked for, and "-" for standard output. */
static const char *output_path(const arguments *args, int index)
{
    const char *const named[OUTPUTS] = {
        args->output,           args->rest,
        args->export_to,        args->log,
        args->tips_out,         args->shifts_out,
        args->train.checkpoint, args->second_table,
        args->tree_out,         reads_truth(args) ? NULL : args->truth};
    return named[index];
}

static bool is_input(const arguments *args, const char *path)
{
    for (int64_t i = 0; i < input_count(args); i++)
        if (same_file(path, input_path(args, i))) return true;
    return false;
}

phylonn_status check_files(const arguments *args)
{
    const command *chosen = args->command;
    if (chosen->takes_trees && args->file_count == 0)
        return refuse_usage("name a tree file, as in: %s", chosen->example);
    if (!chosen->takes_trees && !chosen->operands && args->file_count > 0)
        return refuse_usage("%s takes no file, but was given '%s'", chosen->name, args->files[0]);
    for (int i = 0; i < OUTPUTS; i++) {
        const char *path = output_path(args, i);
        if (!path || strcmp(path, "-") == 0) continue;
        bool clash = is_input(args, path);
        for (int j = 0; j < i; j++) clash |= same_file(path, output_path(args, j));
        if (clash)
            return refuse_usage(
                "%s is named twice, and would be overwritten; write to another file", path);
    }
    struct stat printed;
    if (fstat(STDOUT_FILENO, &printed) == 0 && S_ISREG(printed.st_mode) &&
        is_input(args, "/dev/stdout"))
        return refuse_usage(
            "standard output goes into one of the input files; send it to another file");
    if (args->second_table && strcmp(args->second_table, "-") == 0 && !args->output &&
        !args->folder)
        return refuse_usage("two tables cannot share standard output; name a file for one");
    if (args->tree_out && strcmp(args->tree_out, "-") == 0 && !args->output)
        return refuse_usage(
            "the trees and the table cannot share standard output; name a file for one");
    return PHYLONN_OK;
}

phylonn_status check_replaced_files(phylonn_context *ctx, const arguments *args)
{
    phylonn_status status = PHYLONN_OK;
    if (!args->command->writes_data && is_plain_file(args->output))
        status = phylonn_output_check(ctx, args->output, PHYLONN_CONTENTS_OTHER);
    if (status != PHYLONN_OK || !is_plain_file(args->log)) return status;
    return phylonn_output_check(ctx, args->log, PHYLONN_CONTENTS_OTHER);
}

static bool names_stream(const char *path)
{
    return strcmp(path, "-") == 0 || strncmp(path, "/dev/std", 8) == 0 ||
           strncmp(path, "/dev/fd/", 8) == 0;
}

bool prints_results(const arguments *args)
{
    const bool fills_folder = args->shard && args->command->shards_fill_folder;
    if (!args->output && !args->export_to && !fills_folder) return true;
    for (int i = 0; i < OUTPUTS; i++)
        if (output_path(args, i) && names_stream(output_path(args, i))) return true;
    return false;
}

bool is_plain_file(const char *path)
{
    struct stat file;
    return path && !names_stream(path) && (stat(path, &file) != 0 || S_ISREG(file.st_mode));
}
