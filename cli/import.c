/* The command `import`, which turns published weights into a weight file. */
#include "commands.h"

#include <strings.h>

static phylonn_status run_import(session *s, arguments *args)
{
    const char *const *words = args->files;
    const bool is_evonn =
        args->file_count == 3 && strcasecmp(words[0], "evonn") == 0 && args->model;
    const bool is_phyloformer =
        args->file_count == 2 && strcasecmp(words[0], "phyloformer") == 0 && !args->model;
    if (!args->output || !(is_evonn || is_phyloformer))
        return refuse_usage("import evonn needs two files, --model and -o FILE, and import "
                            "phyloformer needs one file and -o FILE; as in: %s",
                            import_command.example);
    RETURN_IF_FAILED(open_summary(s));
    RETURN_IF_FAILED(
        is_evonn ? phylonn_import_evonn(s->ctx, words[1], words[2], args->model, &s->network)
                 : phylonn_import_phyloformer(s->ctx, words[1], &s->new_sequence_network));
    RETURN_IF_FAILED(phylonn_output_open(s->ctx, args->output, &s->weights));
    return save_network(s);
}

const command import_command = {
    .name = "import",
    .summary = "Turn the published weights of EvoNN or Phyloformer into a weight file",
    .operands = " evonn GNN LSTM | phyloformer FILE",
    .leading_words = 1,
    .example =
        "phylonn import evonn gnn.safetensors lstm.safetensors --model ddd -o evonn.safetensors",
    .run = run_import,
};
