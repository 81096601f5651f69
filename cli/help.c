#include "help.h"

#include "readable.h"

#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 26 };

bool is_repeatable(const option_entry *entry)
{
    return entry->kind == VALUE_LIST || entry->kind == VALUE_POINTS;
}

static void print_option(const option_entry *entry)
{
    char help[MESSAGE_BYTES];
    snprintf(help, sizeof help, "%s%s", entry->help,
             is_repeatable(entry) ? " This option is repeatable." : "");
    const int used = printf("  --%s %s", entry->name, entry->value_name ? entry->value_name : "");
    const int padding = used < HELP_COLUMN ? HELP_COLUMN - used : 1;
    printf("%*s", padding, "");
    put_wrapped(stdout, help, strlen(help), used + padding);
}

static void print_section(const arguments *args, const help_section *section)
{
    printf("\n%s:\n", section->heading);
    for (const char *const *name = section->names; *name; name++)
        for (int i = 0; i < args->option_count; i++)
            if (strcmp(args->options[i]->name, *name) == 0) print_option(args->options[i]);
}

static void print_usage(const command *chosen)
{
    const char *operands = chosen->takes_trees ? " TREES..." : chosen->operands;
    printf("\nUsage: phylonn %s%s [options]\n", chosen->name, operands ? operands : "");
    if (chosen->takes_trees)
        printf("TREES are Newick, NEXUS or RevBayes files, which may be gzipped. Give - for "
               "standard input.\n");
}

static void print_example(const char *purpose, const char *line)
{
    if (purpose) printf("  # %s\n", purpose);
    if (line) printf("  %s\n", line);
}

void print_help(const arguments *args, const help_section *sections)
{
    const command *chosen = args->command;
    put_wrapped(stdout, chosen->description, strlen(chosen->description), 0);
    print_usage(chosen);
    for (const help_section *section = sections; section->heading; section++)
        print_section(args, section);
    printf("\nExample%s:\n", chosen->second_example ? "s" : "");
    print_example(chosen->purpose, chosen->example);
    print_example(chosen->second_purpose, chosen->second_example);
}
