#include "evolve.h"

#include "arguments.h"
#include "commands.h"
#include "messages.h"
#include "results.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_range(const char *option, const char *text, int64_t *least, int64_t *most)
{
    if (!text) return true;
    char *end;
    *least = strtoll(text, &end, 10);
    bool is_range = *end == ':';
    if (is_range) *most = strtoll(end + 1, &end, 10);
    if (!*end && *least > 0 && (!is_range || *most > 0)) return true;
    say("--%s needs a count, or a range such as 10:50, not '%s'", option, text);
    return false;
}

bool read_alignment_sizes(arguments *args)
{
    phylonn_evolve_options *data = &args->evolve;
    return read_range("taxa", args->taxa, &data->taxa, &data->taxa_most) &&
           read_range("sites", args->sites, &data->sites, &data->sites_most);
}

typedef struct destinations {
    results out;
    const char *folder;
    phylonn_output *truth;
} destinations;

static char *numbered_path(const char *folder, int64_t number)
{
    char *path;
    return asprintf(&path, "%s/%lld.fasta", folder, (long long)number) < 0 ? NULL : path;
}

static phylonn_status write_to_folder(destinations *to, int64_t index,
                                      const phylonn_alignment *alignment)
{
    char *path = numbered_path(to->folder, index + 1);
    if (!path) {
        to->out.failure = "out of memory";
        return PHYLONN_ERR_MEMORY;
    }
    phylonn_output *file;
    phylonn_status status = phylonn_output_open(to->out.ctx, path, &file);
    if (status == PHYLONN_OK) status = phylonn_alignment_write(to->out.ctx, alignment, file);
    if (status == PHYLONN_OK) status = phylonn_output_commit(to->out.ctx, file);
    phylonn_output_free(file);
    free(path);
    return status;
}

static phylonn_status write_pair(void *user, int64_t index, const phylonn_alignment *alignment,
                                 const phylonn_tree *tree)
{
    destinations *to = user;
    phylonn_status status = to->folder
                                ? write_to_folder(to, index, alignment)
                                : phylonn_alignment_write(to->out.ctx, alignment, to->out.output);
    return status == PHYLONN_OK && to->truth ? phylonn_tree_write(to->out.ctx, tree, to->truth)
                                             : status;
}

static phylonn_status read_first_tree(phylonn_context *ctx, const char *path, phylonn_tree **tree)
{
    phylonn_reader *reader;
    phylonn_status status = phylonn_reader_open(ctx, &path, 1, &reader);
    if (status == PHYLONN_OK) status = phylonn_reader_next(ctx, reader, tree);
    phylonn_reader_free(reader);
    return status;
}

static bool holds_more(const char *folder, int64_t count)
{
    char *path = numbered_path(folder, count + 1);
    const bool exists = path && access(path, F_OK) == 0;
    free(path);
    return exists;
}

static const char *misuse_of(const arguments *args)
{
    if (args->folder && args->count > 0 && holds_more(args->folder, args->count))
        return "the folder holds more alignments than these would replace; empty it first";
    if (args->folder && args->second_table && has_extension(args->second_table, "fasta"))
        return "--truth gets trees, so its name cannot end in .fasta like the alignments'";
    if (args->count > 1 && !args->folder) return "several alignments need --folder";
    if (args->folder && args->output) return "give --folder or -o, not both";
    if (args->trees && args->taxa) return "--tree sets the taxa, so leave out --taxa";
    return NULL;
}

static int run_evolve(phylonn_context *ctx, arguments *args)
{
    if (args->count == PHYLONN_PRESET) args->count = 1;
    const char *misuse = misuse_of(args);
    if (misuse) say("%s", misuse);
    if (misuse || !read_alignment_sizes(args) || (!args->folder && results_share_output(args)))
        return EXIT_USAGE;
    destinations to = {.folder = args->folder};
    phylonn_tree *given = NULL;
    phylonn_status status = results_open(ctx, args->output, NULL, 0, show_columns, &to.out);
    if (status == PHYLONN_OK && args->trees) status = read_first_tree(ctx, args->trees, &given);
    /* A failure shows when a file is opened there. */
    if (status == PHYLONN_OK && args->folder) (void)mkdir(args->folder, 0777);
    if (status == PHYLONN_OK && args->second_table)
        status = open_destination(ctx, args->second_table, &to.truth);
    if (status == PHYLONN_OK) {
        args->evolve.tree = given;
        args->evolve.seed = arguments_seed(args);
        status = phylonn_evolve(ctx, &args->evolve, args->count, write_pair, &to);
    }
    if (status == PHYLONN_OK && to.truth) status = phylonn_output_commit(ctx, to.truth);
    phylonn_output_free(to.truth);
    phylonn_tree_free(given);
    return results_close(&to.out, status);
}

const command evolve_command = {
    .name = "evolve",
    .summary = "Simulate protein or DNA alignments, as FASTA",
    .options = evolve_command_options,
    .example = "phylonn evolve --taxa 20 --sites 500 -o genes.fasta --truth true.nwk",
    .writes_data = true,
    .run = run_evolve,
};
