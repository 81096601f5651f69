/* The command `devices`, which lists the back ends. */
#include "commands.h"
#include "results.h"

static int run_devices(phylonn_context *ctx, arguments *args)
{
    results out;
    phylonn_table *devices = NULL;
    phylonn_status status = results_open(ctx, args->output, args->format, 0, show_columns, &out);
    if (status == PHYLONN_OK) status = phylonn_devices(ctx, &devices);
    if (status == PHYLONN_OK) status = results_write(&out, devices);
    phylonn_table_free(devices);
    return results_close(&out, status);
}

const command devices_command = {
    .name = "devices",
    .summary = "List the back ends, the one in use, and why any is unavailable",
    .options = devices_command_options,
    .example = "phylonn devices",
    .run = run_devices,
};
