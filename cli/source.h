/* Trees with known parameters, as `train` and `dataset` are told of them. */
#ifndef PHYLONN_CLI_SOURCE_H
#define PHYLONN_CLI_SOURCE_H

#include "session.h"

/* Says whether the trees are to be simulated. */
bool source_simulates(const arguments *args);

/* Returns why the options do not name exactly one source, or NULL if they do. */
const char *source_misuse(const arguments *args);

/* Opens `s->model`, or else `s->reader` and `s->truth`. A dataset file needs none of them. */
phylonn_status source_open(session *s, arguments *args);

#endif
