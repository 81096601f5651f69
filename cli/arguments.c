#include "arguments.h"

#include "files.h"
#include "job.h"
#include "messages.h"
#include "option_tables.h"
#include "readable.h"

#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* getopt_long() returns this plus an option's index, so that no letter means the same. */
enum { FIRST_CODE = 256 };
enum { HELP_COLUMN = 24 };

static int list_options(const command *chosen, const option_entry *all[MAX_OPTIONS])
{
    int count = 0;
    for (const option_entry *const *group = chosen->options; *group; group++)
        for (const option_entry *entry = *group; entry->name; entry++) all[count++] = entry;
    return count;
}

static bool is_repeatable(const option_entry *entry)
{
    return entry->kind == VALUE_LIST || entry->kind == VALUE_POINTS;
}

static void print_option(const option_entry *entry)
{
    char help[MESSAGE_BYTES];
    snprintf(help, sizeof help, "%s%s", entry->help,
             is_repeatable(entry) ? " The option is repeatable." : "");
    const int used = printf("  --%s %s", entry->name, entry->value_name ? entry->value_name : "");
    const int padding = used < HELP_COLUMN ? HELP_COLUMN - used : 1;
    printf("%*s", padding, "");
    put_wrapped(stdout, help, strlen(help), used + padding);
}

static void print_help(const command *chosen)
{
    printf("%s.\n\nUsage: phylonn %s%s [options]\n", chosen->summary, chosen->name,
           chosen->takes_trees ? " TREES..."
           : chosen->operands  ? chosen->operands
                               : "");
    if (chosen->takes_trees)
        printf("TREES are Newick, NEXUS or RevBayes files, gzipped or not; - is standard input.\n");
    for (const option_entry *const *group = chosen->options; *group; group++) {
        printf("\n");
        for (const option_entry *entry = *group; entry->name; entry++) print_option(entry);
    }
    printf("\nExample:\n  %s\n", chosen->example);
}

static bool append_to_list(arguments *args, const char **field, const char *separator,
                           const char *value)
{
    size_t slot = 0;
    while (args->lists[slot] && args->lists[slot] != *field) slot++;
    char *joined;
    if (asprintf(&joined, "%s%s%s", *field ? *field : "", *field ? separator : "", value) < 0)
        return false;
    free(args->lists[slot]);
    *field = args->lists[slot] = joined;
    return true;
}

/* Stores a value. Returns NULL, or what the value should have been. */
static const char *store_value(arguments *args, const option_entry *entry, const char *value)
{
    void *field = (char *)args + entry->offset;
    char *end = NULL;
    errno = 0;
    switch (entry->kind) {
    case VALUE_FLAG:
        *(bool *)field = true;
        return NULL;
    case VALUE_TEXT:
        *(const char **)field = value;
        return *value ? NULL : "a value";
    case VALUE_SWITCH:
        *(int64_t *)field = 1;
        return NULL;
    case VALUE_LIST:
    case VALUE_POINTS:
        return append_to_list(args, field, entry->kind == VALUE_LIST ? "," : ";", value)
                   ? NULL
                   : "more memory";
    case VALUE_SEED:
        args->has_seed = true;
        *(uint64_t *)field = strtoull(value, &end, 10);
        return *value >= '0' && *value <= '9' && !*end && !errno ? NULL : "a whole number";
    default:
        break;
    }
    double number = strtod(value, &end);
    if (end == value || *end || isnan(number) || (isinf(number) && entry->kind != VALUE_SHAPE))
        return "a number";
    if (entry->kind != VALUE_INTEGER) {
        *(double *)field = number;
        return entry->kind != VALUE_REAL && number <= 0 ? "a number above 0" : NULL;
    }
    if (number != floor(number) || fabs(number) > 1e15) return "a whole number";
    *(int64_t *)field = (int64_t)number;
    return NULL;
}

static int refuse_option(const command *chosen, int code, const char *word)
{
    char letter[] = {'-', (char)optopt, '\0'};
    say("%s '%s'; see `phylonn %s --help`",
        code == ':' ? "a value must follow" : "unknown or ambiguous option",
        optopt > 0 && optopt < FIRST_CODE ? letter : word, chosen->name);
    return EXIT_USAGE;
}

static uint64_t fresh_seed(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return ((uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec +
            (uint64_t)getpid() * 1000003) %
           1000000000000;
}

int arguments_parse(const command *chosen, int argc, char **argv, arguments *args)
{
    *args = (arguments){.device = "auto", .seed = fresh_seed(), .count = PHYLONN_PRESET};
    set_library_defaults(args);
    bool is_given[MAX_OPTIONS] = {false};
    const option_entry *all[MAX_OPTIONS];
    struct option known[MAX_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    const int count = list_options(chosen, all);
    int output_code = 0; /* which -o is short for */
    for (int i = 0; i < count; i++) {
        const int has_value = all[i]->value_name ? required_argument : no_argument;
        known[i + 1] = (struct option){all[i]->name, has_value, NULL, FIRST_CODE + i};
        if (strcmp(all[i]->name, "output") == 0) output_code = FIRST_CODE + i;
    }
    for (int code; (code = getopt_long(argc, argv, ":ho:", known, NULL)) != -1;) {
        if (code == 'h') {
            print_help(chosen);
            return EXIT_HANDLED;
        }
        if (code == 'o') code = output_code;
        if (code < FIRST_CODE) return refuse_option(chosen, code, argv[optind - 1]);
        const int index = code - FIRST_CODE;
        const option_entry *entry = all[index];
        if (is_given[index] && !is_repeatable(entry)) {
            say("--%s was given twice, and it can be given only once", entry->name);
            return EXIT_USAGE;
        }
        is_given[index] = true;
        const char *wanted = store_value(args, entry, optarg);
        if (!wanted) continue;
        say("--%s needs %s, not '%s'", entry->name, wanted, optarg);
        return EXIT_USAGE;
    }
    args->files = (const char *const *)argv + optind;
    args->file_count = argc - optind;
    args->select.shard = args->simulate.shard = args->reproduce.shard = args->shard;
    if (args->output && strcmp(args->output, "-") == 0) args->output = NULL;
    if (job_describe(chosen, all, count, args)) return check_files(chosen, args);
    say("out of memory");
    return EXIT_REFUSED;
}

void arguments_release(arguments *args)
{
    for (size_t i = 0; i < COUNT_OF(args->lists); i++) free(args->lists[i]);
    free(args->job);
    free(args->shared_job);
}

uint64_t arguments_seed(const arguments *args)
{
    if (!args->has_seed && !args->quiet)
        say("to repeat this run, add --seed %llu", (unsigned long long)args->seed);
    return args->seed;
}
