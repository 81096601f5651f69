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
    .summary = "List the back ends, the one in use, and why any is unavailable",
    .example = "phylonn devices",
    .run = run_devices,
};
