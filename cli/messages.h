/* Messages on standard error, and the exit status of a failure. */
#ifndef PHYLONN_CLI_MESSAGES_H
#define PHYLONN_CLI_MESSAGES_H

#include "cli.h"

/* Writes a line on standard error, in place of any progress bar there. */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Makes this process hold back its messages, unless it is rank 0 of its job. */
void messages_set_rank(int64_t rank);

/* Writes the last message that a later rank held back, once it turns out to be the rank that
 * failed. */
void say_held_message(void);

/* Notes that standard error shows a progress bar, which the next output must erase. */
void progress_line_drawn(void);

/* Erases the progress bar, if one is shown. Call it before anything else goes to the terminal. */
void progress_line_clear(void);

/* Returns PHYLONN_ERR_ARGUMENT, and saves a message that says how the command was misused. */
phylonn_status refuse_usage(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Returns `status`, and saves the message for a failure that is not the library's. */
phylonn_status own_failure(phylonn_status status, const char *message);
phylonn_status out_of_memory(void);

/* Explains a failure by the saved message, or else by that of `ctx`, and returns the exit status
 * for it. PHYLONN_OK gives EXIT_HANDLED. */
int exit_status_for(const phylonn_context *ctx, phylonn_status status);

/* Returns the last failure that was explained, or PHYLONN_OK. */
phylonn_status command_failure(void);

#endif
