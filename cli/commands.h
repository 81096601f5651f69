/* Every command, and the headers that commands are written with. Each is defined in the file that
 * runs it, and main.c lists them for --help. */
#ifndef PHYLONN_CLI_COMMANDS_H
#define PHYLONN_CLI_COMMANDS_H

#include "arguments.h"
#include "inputs.h"
#include "messages.h"
#include "outputs.h"

extern const command alignment_command, bootstrap_command, check_command, compare_command,
    consensus_command, dataset_command, date_command, devices_command, distances_command,
    estimate_command, evaluate_command, evolve_command, import_command, infer_command,
    loglik_command, lrtest_command, merge_command, plot_command, report_command, reproduce_command,
    shifts_command, traits_command, simulate_command, stats_command, train_command,
    train_sequences_command, treedist_command;

#endif
