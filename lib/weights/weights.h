/* The bundled weight files, as bytes. embed.py writes the definition. */
#ifndef PHYLONN_WEIGHTS_WEIGHTS_H
#define PHYLONN_WEIGHTS_WEIGHTS_H

#include <stddef.h>

/* A file, labelled by the three parts of its name. */
typedef struct bundled_file {
    const char *model, *prior, *architecture; /* a sequence network's `model` is its alphabet */
    const unsigned char *bytes;
    size_t count;
} bundled_file;

/* Every bundled file, in the order of lib/meson.build. The list ends with a NULL model. */
extern const bundled_file bundled_files[];

#endif
