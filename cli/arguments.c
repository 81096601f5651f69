#include "arguments.h"

#include "files.h"
#include "help.h"
#include "job.h"
#include "messages.h"
#include "option_tables.h"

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

/* Lists the command's options in `args`, and returns the headings of its help. */
static const help_section *list_options(arguments *args)
{
    const option_list *list = option_lists;
    while (list->command && strcmp(list->command, args->command->name) != 0) list++;
    for (const option_entry *const *group = list->groups; *group; group++) {
        args->keeps_journal |= *group == resume_group;
        for (const option_entry *entry = *group; entry->name; entry++)
            args->options[args->option_count++] = entry;
    }
    return list->sections;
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
static const char *store_value(arguments *args, value_kind kind, void *field, const char *value)
{
    char *end = NULL;
    errno = 0;
    switch (kind) {
    case VALUE_FLAG:
        *(int64_t *)field = 1;
        return NULL;
    case VALUE_TEXT:
        *(const char **)field = value;
        return *value ? NULL : "a value";
    case VALUE_LIST:
    case VALUE_POINTS:
        return append_to_list(args, field, kind == VALUE_LIST ? "," : ";", value) ? NULL
                                                                                  : "more memory";
    case VALUE_SEED:
        args->has_seed = true;
        *(uint64_t *)field = strtoull(value, &end, 10);
        return *value >= '0' && *value <= '9' && !*end && !errno ? NULL : "a whole number";
    default:
        break;
    }
    double number = strtod(value, &end);
    if (end == value || *end || isnan(number) || (isinf(number) && kind != VALUE_SHAPE))
        return "a number";
    if (kind != VALUE_INTEGER) {
        *(double *)field = number;
        return kind != VALUE_REAL && number <= 0 ? "a number above 0" : NULL;
    }
    if (number != floor(number) || fabs(number) > 1e15) return "a whole number";
    *(int64_t *)field = (int64_t)number;
    return NULL;
}

static phylonn_status store_option(arguments *args, const option_entry *entry, const char *value)
{
    for (int i = 0; i < MAX_PLACES && entry->places[i]; i++) {
        const char *wanted = store_value(args, entry->kind, (char *)args + entry->places[i], value);
        if (!wanted) continue;
        if (!*value)
            return refuse_usage("--%s needs a value, but was given an empty one", entry->name);
        return refuse_usage("--%s needs %s, not '%s'", entry->name, wanted, value);
    }
    return PHYLONN_OK;
}

/* Explains why getopt_long() refused `word`. For a flag that was given a value it leaves the flag's
 * code in `optopt`, and for an unknown letter it leaves that letter there. */
static phylonn_status refuse_option(const command *chosen, int code, const char *word)
{
    const char *name = chosen->name;
    if (code == ':')
        return refuse_usage("a value must follow '%s'; `phylonn %s --help` explains the option",
                            word, name);
    if (optopt >= FIRST_CODE || optopt == 'h')
        return refuse_usage(
            "the option in '%s' takes no value; leave out the = and what follows it", word);
    if (optopt > 0)
        return refuse_usage("%s has no option '-%c'; `phylonn %s --help` lists its options", name,
                            optopt, name);
    return refuse_usage("%s has no option '%s', or several of its options begin that way; "
                        "`phylonn %s --help` lists them",
                        name, word, name);
}

static uint64_t fresh_seed(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return ((uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec +
            (uint64_t)getpid() * 1000003) %
           1000000000000;
}

phylonn_status arguments_parse(const command *chosen, int argc, char **argv, arguments *args)
{
    *args = (arguments){
        .command = chosen, .device = "auto", .seed = fresh_seed(), .count = PHYLONN_PRESET};
    set_library_defaults(args);
    const help_section *sections = list_options(args);
    bool is_given[MAX_OPTIONS] = {false};
    struct option known[MAX_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    int output_code = 0; /* which -o is short for */
    for (int i = 0; i < args->option_count; i++) {
        const int has_value = args->options[i]->value_name ? required_argument : no_argument;
        known[i + 1] = (struct option){args->options[i]->name, has_value, NULL, FIRST_CODE + i};
        if (strcmp(args->options[i]->name, "output") == 0) output_code = FIRST_CODE + i;
    }
    for (int code; (code = getopt_long(argc, argv, ":ho:", known, NULL)) != -1;) {
        if (code == 'h') {
            args->asks_for_help = true;
            print_help(args, sections);
            return PHYLONN_OK;
        }
        if (code == 'o') code = output_code;
        if (code < FIRST_CODE) return refuse_option(chosen, code, argv[optind - 1]);
        const option_entry *entry = args->options[code - FIRST_CODE];
        if (is_given[code - FIRST_CODE] && !is_repeatable(entry))
            return refuse_usage("--%s was given twice, and it can be given only once", entry->name);
        is_given[code - FIRST_CODE] = true;
        const phylonn_status status = store_option(args, entry, optarg);
        if (status != PHYLONN_OK) return status;
    }
    args->files = (const char *const *)argv + optind;
    args->file_count = argc - optind;
    if (args->output && strcmp(args->output, "-") == 0) args->output = NULL;
    return job_describe(args) ? check_files(args) : out_of_memory();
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
