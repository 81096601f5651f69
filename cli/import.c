/* The command `import`, which turns published weights into a weight file. */
#include "commands.h"
#include "messages.h"
#include "results.h"

#include <strings.h>

static int import_phyloformer(phylonn_context *ctx, arguments *args)
{
    results summary;
    phylonn_output *file = NULL;
    phylonn_sequence_network *network = NULL;
    phylonn_status status = results_open(ctx, NULL, args->format, 0, show_columns, &summary);
    if (status == PHYLONN_OK) status = phylonn_import_phyloformer(ctx, args->files[1], &network);
    if (status == PHYLONN_OK) status = phylonn_output_open(ctx, args->output, &file);
    if (status == PHYLONN_OK) status = results_save_sequence_network(&summary, args, network, file);
    phylonn_sequence_network_free(network);
    phylonn_output_free(file);
    return results_close(&summary, status);
}

static int run_import(phylonn_context *ctx, arguments *args)
{
    if (args->file_count == 2 && strcasecmp(args->files[0], "phyloformer") == 0 && args->output &&
        !args->model)
        return import_phyloformer(ctx, args);
    if (args->file_count != 3 || strcasecmp(args->files[0], "evonn") != 0 || !args->model ||
        !args->output) {
        say("import needs evonn, two files, --model and -o FILE; or phyloformer, one file and -o "
            "FILE; as in: %s",
            import_command.example);
        return EXIT_USAGE;
    }
    results summary;
    phylonn_output *file = NULL;
    phylonn_estimator *network = NULL;
    phylonn_status status = results_open(ctx, NULL, args->format, 0, show_columns, &summary);
    if (status == PHYLONN_OK)
        status = phylonn_import_evonn(ctx, args->files[1], args->files[2], args->model, &network);
    if (status == PHYLONN_OK) status = phylonn_output_open(ctx, args->output, &file);
    if (status == PHYLONN_OK) status = results_save_network(&summary, args, network, file);
    phylonn_estimator_free(network);
    phylonn_output_free(file);
    return results_close(&summary, status);
}

const command import_command = {
    .name = "import",
    .summary = "Turn the published weights of EvoNN or Phyloformer into a weight file",
    .operands = " evonn GNN LSTM | phyloformer FILE",
    .leading_words = 1,
    .options = import_command_options,
    .example =
        "phylonn import evonn gnn.safetensors lstm.safetensors --model ddd -o evonn.safetensors",
    .run = run_import,
};
