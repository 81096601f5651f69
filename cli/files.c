#include "files.h"

#include "messages.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Says whether two files that do not exist yet would have one name in one folder. */
static bool same_place(const char *first, const char *second)
{
    char *paths[] = {strdup(first), strdup(second)};
    const char *names[] = {strrchr(first, '/'), strrchr(second, '/')};
    struct stat a, b;
    bool same = paths[0] && paths[1] &&
                strcmp(names[0] ? names[0] + 1 : first, names[1] ? names[1] + 1 : second) == 0 &&
                stat(dirname(paths[0]), &a) == 0 && stat(dirname(paths[1]), &b) == 0 &&
                a.st_dev == b.st_dev && a.st_ino == b.st_ino;
    free(paths[0]);
    free(paths[1]);
    return same;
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

enum { OPTION_INPUTS = 6, OUTPUTS = 7 };

/* `simulate` and `dataset --export` write the table of --truth, and the other commands read it. */
static bool reads_truth(const command *chosen, const arguments *args)
{
    return chosen->takes_trees || args->trees;
}

int64_t input_count(const arguments *args)
{
    return OPTION_INPUTS + args->file_count;
}

const char *input_path(const command *chosen, const arguments *args, int64_t index)
{
    const char *const named[OPTION_INPUTS] = {
        args->species,      args->network,       args->trees,
        args->dataset_file, args->evolve.matrix, reads_truth(chosen, args) ? args->truth : NULL};
    if (index < OPTION_INPUTS) return named[index];
    index -= OPTION_INPUTS;
    return index < chosen->leading_words ? NULL : args->files[index];
}

/* Returns an output's path. It is NULL if it was not asked for, and "-" for standard output. */
static const char *output_path(const command *chosen, const arguments *args, int index)
{
    const char *const named[OUTPUTS] = {args->output,
                                        args->rest,
                                        args->export_to,
                                        args->log,
                                        args->train.checkpoint,
                                        args->second_table,
                                        reads_truth(chosen, args) ? NULL : args->truth};
    return named[index];
}

static bool is_input(const command *chosen, const arguments *args, const char *path)
{
    for (int64_t i = 0; i < input_count(args); i++)
        if (same_file(path, input_path(chosen, args, i))) return true;
    return false;
}

int check_files(const command *chosen, const arguments *args)
{
    if (chosen->takes_trees && args->file_count == 0) {
        say("name a tree file, as in: %s", chosen->example);
        return EXIT_USAGE;
    }
    if (!chosen->takes_trees && !chosen->operands && args->file_count > 0) {
        say("%s takes no file, but was given '%s'", chosen->name, args->files[0]);
        return EXIT_USAGE;
    }
    for (int i = 0; i < OUTPUTS; i++) {
        const char *path = output_path(chosen, args, i);
        if (!path || strcmp(path, "-") == 0) continue;
        bool clash = is_input(chosen, args, path);
        for (int j = 0; j < i; j++) clash |= same_file(path, output_path(chosen, args, j));
        if (!clash) continue;
        say("%s is named twice, and would be overwritten; write to another file", path);
        return EXIT_USAGE;
    }
    struct stat printed;
    if (fstat(STDOUT_FILENO, &printed) == 0 && S_ISREG(printed.st_mode) &&
        is_input(chosen, args, "/dev/stdout")) {
        say("standard output goes into one of the input files; send it to another file");
        return EXIT_USAGE;
    }
    return -1;
}

phylonn_status check_replaced_files(phylonn_context *ctx, const command *chosen,
                                    const arguments *args)
{
    const char *const results[] = {chosen->writes_data ? NULL : args->output, args->log};
    phylonn_status status = PHYLONN_OK;
    for (size_t i = 0; status == PHYLONN_OK && i < COUNT_OF(results); i++)
        if (is_plain_file(results[i]))
            status = phylonn_output_check(ctx, results[i], PHYLONN_CONTENTS_OTHER);
    return status;
}

static bool names_stream(const char *path)
{
    return strcmp(path, "-") == 0 || strncmp(path, "/dev/std", 8) == 0 ||
           strncmp(path, "/dev/fd/", 8) == 0;
}

bool prints_results(const command *chosen, const arguments *args)
{
    const bool fills_folder = args->shard && chosen->shards_fill_folder;
    if (!args->output && !args->export_to && !fills_folder) return true;
    for (int i = 0; i < OUTPUTS; i++)
        if (output_path(chosen, args, i) && names_stream(output_path(chosen, args, i))) return true;
    return false;
}

bool is_plain_file(const char *path)
{
    struct stat file;
    return path && !names_stream(path) && (stat(path, &file) != 0 || S_ISREG(file.st_mode));
}
