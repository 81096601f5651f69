/* The command `devices`, which lists the back ends. */
#include "commands.h"

static phylonn_status run_devices(session *s, arguments *args)
{
    phylonn_status status = results_open(&s->out, args->output, args->format, 0, show_columns);
    if (status == PHYLONN_OK) status = phylonn_devices(s->ctx, &s->rows);
    return status == PHYLONN_OK ? results_write(&s->out, s->rows) : status;
}

const command devices_command = {
    .name = "devices",
    .summary = "List the back ends, the one in use, and why any is unavailable",
    .example = "phylonn devices",
    .run = run_devices,
};
