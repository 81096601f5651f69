/* What the commands read: trees, alignments, and the options that describe them. */
#ifndef PHYLONN_CLI_INPUTS_H
#define PHYLONN_CLI_INPUTS_H

#include "session.h"

/* Opens a reader of the selected trees, and the tables and the network that options name. It puts
 * the network and the counts of species into the options of `estimate`. */
phylonn_status open_inputs(session *s);

/* Opens all the outputs and inputs of a command that turns trees into rows. */
phylonn_status open_analysis(session *s, view_function show);

/* Opens them as open_analysis() does, but refuses a range of species. */
phylonn_status open_analysis_with_count(session *s, view_function show);

/* Opens the results in `format`, which may be NULL, and reads the one alignment that is named, and
 * any network for it. */
phylonn_status open_alignment(session *s, const char *format);

/* Reads --taxa and --sites into `args->evolve`. */
phylonn_status read_alignment_sizes(arguments *args);

#endif
