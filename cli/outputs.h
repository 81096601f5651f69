/* The outputs that several commands have in common. */
#ifndef PHYLONN_CLI_OUTPUTS_H
#define PHYLONN_CLI_OUTPUTS_H

#include "session.h"

/* Opens `s->out` as --output and --format say. `show` makes its readable form. */
phylonn_status open_results(session *s, view_function show);

/* Opens `s->out` on standard output, for a command whose --output gets a file of another kind. */
phylonn_status open_summary(session *s);

/* Opens `s->second` for the table that a second option names, if it does. `format` may be NULL. */
phylonn_status open_second_table(session *s, const char *format);

/* Makes the folder of --figures at once, so that a bad path costs no work, and sets `figures_sink`
 * and `figures_user` in the options of `estimate`. The sink stays NULL without that option. */
phylonn_status open_figures(session *s);

/* Commits `s->network`, or else `s->new_sequence_network`, to `s->weights`. It then writes what the
 * file records to `s->out`. */
phylonn_status save_network(session *s);

#endif
