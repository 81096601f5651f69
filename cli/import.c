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
    .summary = "Convert a published network of EvoNN or Phyloformer for use here",
    .description =
        "This command converts a network that was published with EvoNN or Phyloformer, so that "
        "phylonn can run it. It needs the network's weights, which are the numbers that it has "
        "learnt, in safetensors format. EvoNN has two such files, called GNN and LSTM here, and "
        "Phyloformer has one. You can give the converted file to another command as --network.",
    .operands = " evonn GNN LSTM | phyloformer FILE",
    .leading_words = 1,
    .purpose = "Convert EvoNN's network for diversity dependence.",
    .example =
        "phylonn import evonn gnn.safetensors lstm.safetensors --model ddd -o evonn.safetensors",
    .second_purpose = "Convert a network of Phyloformer.",
    .second_example = "phylonn import phyloformer pf.safetensors -o pf.phylonn",
    .run = run_import,
};
