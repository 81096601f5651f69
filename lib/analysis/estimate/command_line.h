/* The command that a verdict tells the user to run next. */
#ifndef PHYLONN_ANALYSIS_ESTIMATE_COMMAND_LINE_H
#define PHYLONN_ANALYSIS_ESTIMATE_COMMAND_LINE_H

#include "analysis/estimate/plan.h"

/* Writes the line for a shell that runs `command` on a group's file, with the options by which the
 * plan read its trees and counted its species. `line` starts empty. It stays so if the group has no
 * file, or if the line would be too long or could not be printed. */
void write_command_line(phylonn_context *ctx, const char *command, const estimate_plan *plan,
                        const tree_group *group, text_buffer *line);

#endif
