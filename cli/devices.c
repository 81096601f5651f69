/* The command `devices`, which lists the back ends. */
#include "commands.h"

static phylonn_status run_devices(session *s, arguments *args)
{
    RETURN_IF_FAILED(results_open(&s->out, args->output, args->format, 0, show_columns));
    RETURN_IF_FAILED(phylonn_devices(s->ctx, &s->rows));
    return results_write(&s->out, s->rows);
}

const command devices_command = {
    .name = "devices",
    .summary = "List the processors and GPUs that networks can run on",
    .description = "This command lists the devices that neural networks can run on, by the names "
                   "that --device takes. It marks the one in use, and says why any other is "
                   "unavailable. Run it if you expect phylonn to use a GPU and it does not.",
    .purpose = "See whether a GPU can be used.",
    .example = "phylonn devices",
    .run = run_devices,
};
