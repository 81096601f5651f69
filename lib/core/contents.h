/* What a file holds, judged from its first bytes, without parsing it. */
#ifndef PHYLONN_CORE_CONTENTS_H
#define PHYLONN_CORE_CONTENTS_H

#include "core/context.h"

/* The first bytes of every dataset file. */
#define DATASET_MAGIC "PHYLONND"

/* Finds what kind of data a file holds. The file may be gzipped. A pipe, a device, or a file that
 * cannot be read counts as PHYLONN_CONTENTS_OTHER. */
phylonn_status contents_of_file(phylonn_context *ctx, const char *path, phylonn_contents *out);

/* Returns whether a line starts with the name of a program that writes Clustal's format. */
bool starts_with_aligner(const char *line);

#endif
