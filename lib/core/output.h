/* What the library may ask of an output. */
#ifndef PHYLONN_CORE_OUTPUT_H
#define PHYLONN_CORE_OUTPUT_H

#include <phylonn/output.h>

/* With links resolved if the file exists, and "" for a callback. */
const char *output_path(const phylonn_output *output);

#endif
