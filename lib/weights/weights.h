/* The bundled weight files, as bytes. embed.py writes the definition. */
#ifndef PHYLONN_WEIGHTS_WEIGHTS_H
#define PHYLONN_WEIGHTS_WEIGHTS_H

#include <stddef.h>

typedef struct bundled_file {
    const char *model, *prior, *architecture; /* the first is a sequence network's alphabet */
    const unsigned char *bytes;
    size_t count;
} bundled_file;

/* Ends with a NULL model. */
extern const bundled_file bundled_files[];

#endif
