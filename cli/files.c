#include "files.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* For files that do not exist yet. */
static bool same_place(const char *one, const char *other)
{
    char *paths[] = {strdup(one), strdup(other)};
    const char *names[] = {strrchr(one, '/'), strrchr(other, '/')};
    struct stat a, b;
    bool same = paths[0] && paths[1] &&
                strcmp(names[0] ? names[0] + 1 : one, names[1] ? names[1] + 1 : other) == 0 &&
                stat(dirname(paths[0]), &a) == 0 && stat(dirname(paths[1]), &b) == 0 &&
                a.st_dev == b.st_dev && a.st_ino == b.st_ino;
    free(paths[0]);
    free(paths[1]);
    return same;
}

static bool same_file(const char *one, const char *other)
{
    struct stat a, b;
    if (!one || !other) return false;
    if ((strcmp(other, "-") == 0 ? fstat(STDIN_FILENO, &b) : stat(other, &b)) != 0 ||
        stat(one, &a) != 0)
        return same_place(one, other);
    return S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

int check_files(const command *chosen, arguments *args)
{
    if (args->output && strcmp(args->output, "-") == 0) args->output = NULL;
    if (chosen->takes_trees && args->file_count == 0) {
        say("name a tree file, as in: %s", chosen->example);
        return EXIT_USAGE;
    }
    if (!chosen->takes_trees && !chosen->operands && args->file_count > 0) {
        say("%s takes no file, but was given '%s'", chosen->name, args->files[0]);
        return EXIT_USAGE;
    }
    const char *written[] = {args->output,           args->rest,
                             args->export_to,        args->log,
                             args->train.checkpoint, args->export_to ? args->truth : NULL,
                             args->second_table};
    const char *read[] = {args->species,      args->export_to ? NULL : args->truth,
                          args->network,      args->trees,
                          args->dataset_file, args->evolve.matrix};
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        if (!written[i] || strcmp(written[i], "-") == 0) continue;
        bool clash = false;
        for (size_t j = 0; j < i; j++) clash |= same_file(written[i], written[j]);
        for (size_t j = 0; j < COUNT_OF(read); j++) clash |= same_file(written[i], read[j]);
        for (int64_t j = chosen->leading_words; j < args->file_count; j++)
            clash |= same_file(written[i], args->files[j]);
        if (!clash) continue;
        say("%s is named twice, and would be overwritten; write to another file", written[i]);
        return EXIT_USAGE;
    }
    return -1;
}

bool is_plain_file(const char *path)
{
    struct stat file;
    return path && strncmp(path, "/dev/std", 8) != 0 && strncmp(path, "/dev/fd/", 8) != 0 &&
           (stat(path, &file) != 0 || S_ISREG(file.st_mode));
}

static void describe_input(arguments *args, const char *path, FILE *job)
{
    struct stat file;
    if (!path) return;
    fprintf(job, "%s\n", path);
    args->reads_pipe |= strcmp(path, "-") == 0;
    if (stat(path, &file) != 0 || S_ISDIR(file.st_mode)) return;
    args->reads_pipe |= !S_ISREG(file.st_mode);
    fprintf(job, "%lld %lld.%09ld\n", (long long)file.st_size, (long long)file.st_mtim.tv_sec,
            file.st_mtim.tv_nsec);
}

void describe_inputs(const command *chosen, arguments *args, FILE *job)
{
    const char *read[] = {args->species, args->network, args->trees, args->dataset_file,
                          chosen->takes_trees || args->trees ? args->truth : NULL};
    for (size_t i = 0; i < COUNT_OF(read); i++) describe_input(args, read[i], job);
    for (int64_t i = 0; i < args->file_count; i++) describe_input(args, args->files[i], job);
}
