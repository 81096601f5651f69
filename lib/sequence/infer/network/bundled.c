/* The compact networks compiled into the library. */
#include "sequence/infer/network/network.h"
#include "weights/weights.h"

#include <string.h>

phylonn_status sequence_network_bundled(phylonn_context *ctx, alphabet letters,
                                        phylonn_sequence_network **out)
{
    for (const bundled_file *file = bundled_files; file->model; file++)
        if (strcmp(file->model, alphabet_names[letters]) == 0)
            return phylonn_sequence_network_load_memory(ctx, file->bytes, file->count, out);
    *out = NULL;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "no network is bundled for %s",
                    alphabet_names[letters]);
}
