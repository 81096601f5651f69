/* The command `evolve`, which writes simulated alignments and their trees. */
#include "commands.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *numbered_path(char path[PATH_BYTES], const char *folder, int64_t number)
{
    snprintf(path, PATH_BYTES, "%s/%lld.fasta", folder, (long long)number);
    return path;
}

static phylonn_status write_file(phylonn_context *ctx, const char *path,
                                 const phylonn_alignment *alignment)
{
    phylonn_output *file;
    phylonn_status status = phylonn_output_open(ctx, path, &file);
    if (status == PHYLONN_OK) status = phylonn_alignment_write(ctx, alignment, file);
    if (status == PHYLONN_OK) status = phylonn_output_commit(ctx, file);
    phylonn_output_free(file);
    return status;
}

static phylonn_status write_pair(void *user, int64_t index, const phylonn_alignment *alignment,
                                 const phylonn_tree *tree)
{
    const session *s = user;
    char path[PATH_BYTES];
    const char *folder = s->args->folder;
    RETURN_IF_FAILED(folder ? write_file(s->ctx, numbered_path(path, folder, index + 1), alignment)
                            : phylonn_alignment_write(s->ctx, alignment, s->out.output));
    if (!s->second.output) return PHYLONN_OK;
    return phylonn_tree_write(s->ctx, tree, s->second.output);
}

static const char *misuse_of(const arguments *args)
{
    char path[PATH_BYTES];
    if (args->folder && args->count > 0 &&
        access(numbered_path(path, args->folder, args->count + 1), F_OK) == 0)
        return "the folder already holds more alignments than this run would replace; empty it "
               "first";
    if (args->folder && args->second_table && has_extension(args->second_table, "fasta"))
        return "--truth names a file of trees, so it cannot end in .fasta as the alignments' files "
               "do";
    if (args->count > 1 && !args->folder) return "several alignments need --folder";
    if (args->folder && args->output) return "give --folder or -o, not both";
    if (args->trees && args->taxa)
        return "the tree of --tree sets the number of taxa, so leave out --taxa";
    return NULL;
}

static phylonn_status run_evolve(session *s, arguments *args)
{
    if (args->count == PHYLONN_PRESET) args->count = 1;
    const char *misuse = misuse_of(args);
    if (misuse) return refuse_usage("%s", misuse);
    RETURN_IF_FAILED(read_alignment_sizes(args));
    RETURN_IF_FAILED(results_open_data(&s->out, args->output));
    if (args->trees) {
        RETURN_IF_FAILED(phylonn_reader_open(s->ctx, &args->trees, 1, &s->reader));
        RETURN_IF_FAILED(phylonn_reader_next(s->ctx, s->reader, &s->tree));
    }
    /* A failure shows when a file is opened there. */
    if (args->folder) (void)mkdir(args->folder, 0777);
    if (args->second_table) RETURN_IF_FAILED(results_open_data(&s->second, args->second_table));
    args->evolve.tree = s->tree;
    args->evolve.seed = arguments_seed(args);
    return phylonn_evolve(s->ctx, &args->evolve, args->count, write_pair, s);
}

const command evolve_command = {
    .name = "evolve",
    .summary = "Simulate protein or DNA alignments along trees",
    .description =
        "This command simulates alignments of protein or DNA, and writes them as FASTA. The "
        "sequences evolve along a tree that you give, or else along random trees that resemble "
        "real gene trees. Use it to test how well a method recovers a known tree.",
    .purpose = "Simulate one protein alignment, and keep its true tree.",
    .example = "phylonn evolve --taxa 20 --sites 500 -o genes.fasta --truth true.nwk",
    .second_purpose = "Simulate ten DNA alignments along a dated tree.",
    .second_example =
        "phylonn evolve --tree dated.nwk --rate 0.01 --model gtr --count 10 --folder alignments",
    .writes_data = true,
    .run = run_evolve,
};
