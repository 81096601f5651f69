#include "job.h"

#include "files.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool is_among(const void *field, const void *const *fields, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (field == fields[i]) return true;
    return false;
}

/* Describes an option by its value, so that the order and spelling of options do not count. */
static void describe_option(const arguments *args, const option_entry *entry, bool of_all_shards,
                            FILE *job)
{
    const char *field = (const char *)args + entry->places[0];
    const void *free_to_change[] = {&args->threads, &args->device, &args->quiet, &args->resume,
                                    &args->seed};
    /* The only command that has both --shard and --truth writes that table. */
    const void *each_shards_own[] = {&args->shard,    &args->output,     &args->second_table,
                                     &args->truth,    &args->figures,    &args->format,
                                     &args->tips_out, &args->shifts_out, &args->tree_out};
    if (is_among(field, free_to_change, COUNT_OF(free_to_change)) ||
        (of_all_shards && is_among(field, each_shards_own, COUNT_OF(each_shards_own))))
        return;
    if (entry->kind == VALUE_TEXT || entry->kind == VALUE_LIST || entry->kind == VALUE_POINTS) {
        const char *text = *(const char *const *)field;
        fprintf(job, "%s\n", text ? text : "");
    } else {
        unsigned long long bits;
        memcpy(&bits, field, sizeof bits);
        fprintf(job, "%llx\n", bits);
    }
}

uint64_t hash_add(uint64_t hash, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3;
    return hash;
}

static uint64_t hash_of_file(const char *path)
{
    char block[1 << 14];
    uint64_t hash = HASH_START;
    FILE *file = fopen(path, "rb");
    if (!file) return 0; /* whoever reads it next will say why */
    for (size_t count; (count = fread(block, 1, sizeof block, file)) > 0;)
        hash = hash_add(hash, block, count);
    fclose(file);
    return hash;
}

/* Shards may run days apart, on copies of their inputs, so they go by contents and not by dates. */
static void describe_input(arguments *args, const char *path, bool of_all_shards, FILE *job)
{
    struct stat file;
    if (!path) return;
    fprintf(job, "%s\n", path);
    args->reads_pipe |= strcmp(path, "-") == 0;
    if (stat(path, &file) != 0 || S_ISDIR(file.st_mode)) return;
    args->reads_pipe |= !S_ISREG(file.st_mode);
    if (!of_all_shards)
        fprintf(job, "%lld %lld.%09ld\n", (long long)file.st_size, (long long)file.st_mtim.tv_sec,
                file.st_mtim.tv_nsec);
    else if (S_ISREG(file.st_mode))
        fprintf(job, "%llx\n", (unsigned long long)hash_of_file(path));
}

static bool describe(arguments *args, bool of_all_shards, char **text)
{
    size_t length;
    FILE *job = open_memstream(text, &length);
    if (!job) return false;
    fprintf(job, "%s\n", args->command->name);
    /* A journal records a fresh seed itself, but not a fixed one. Shards that each drew a fresh
     * seed still make one sample. */
    if (args->has_seed && (of_all_shards || args->command->has_fixed_seed))
        fprintf(job, "%llu\n", (unsigned long long)args->seed);
    for (int i = 0; i < args->option_count; i++)
        describe_option(args, args->options[i], of_all_shards, job);
    for (int64_t i = 0; i < input_count(args); i++)
        describe_input(args, input_path(args, i), of_all_shards, job);
    return fclose(job) == 0 && *text;
}

bool job_describe(arguments *args)
{
    return describe(args, false, &args->job) &&
           (!args->shard || describe(args, true, &args->shared_job));
}
