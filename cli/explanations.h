/* The sentences under a table, which say what its words mean and what its numbers assume. */
#ifndef PHYLONN_CLI_EXPLANATIONS_H
#define PHYLONN_CLI_EXPLANATIONS_H

#include "readable.h"

/* Says in which unit the rates are. */
void explain_unit(FILE *out, const phylonn_table *rows);

/* Explains the models and the parameters of the rows from `first` up to `end`. A view says each
 * sentence only once. */
void explain_models(FILE *out, view *state, const phylonn_table *rows, int64_t first, int64_t end);

/* Says what the rows before `end` assume. */
void explain_assumptions(FILE *out, const phylonn_table *rows, int64_t end);

#endif
