/* Prints the --help of one command. The man page and the completions are made from this text, by
 * the scripts in usage/, so a change to its layout needs a change there. */
#ifndef PHYLONN_CLI_HELP_H
#define PHYLONN_CLI_HELP_H

#include "option_tables.h"

/* Prints what the command of `args` does, its options under the given headings, and examples. */
void print_help(const arguments *args, const help_section *sections);

/* Returns whether an option may be given more than once. */
bool is_repeatable(const option_entry *entry);

#endif
