/* What a file holds, judged from its first bytes, without parsing it. */
#ifndef PHYLONN_CORE_CONTENTS_H
#define PHYLONN_CORE_CONTENTS_H

#include "core/context.h"

/* The first bytes of every dataset file. */
#define DATASET_MAGIC "PHYLONND"

/* The file may be gzipped. One that cannot be read is PHYLONN_CONTENTS_OTHER. */
phylonn_status contents_of_file(phylonn_context *ctx, const char *path, phylonn_contents *out);

/* Whether a line starts with the name of a program that writes Clustal's format. */
bool starts_with_aligner(const char *line);

#endif
