/* Stopping on a signal, such as that of Ctrl-C. */
#ifndef PHYLONN_CLI_SIGNALS_H
#define PHYLONN_CLI_SIGNALS_H

#include "cli.h"

/* Catches the signals that ask the program to stop, so that it can first remove temporary files. */
void catch_signals(void);

/* Returns the signal that asked for a stop, or 0 if none has. */
int stop_signal(void);

/* Returns the seconds on a clock that never goes back. A signal handler may call it. */
double seconds_now(void);

#endif
