/* The command `reproduce`, which repeats a study of the paper. */
#include "commands.h"
#include "ranks.h"

#include <string.h>

static void announce_unusable(const phylonn_table *findings, results *out)
{
    const int64_t measure = phylonn_table_find(findings, "measure"),
                  model = phylonn_table_find(findings, "model");
    for (int64_t row = 0; row < phylonn_table_rows(findings); row++) {
        if (strcmp(phylonn_table_text(findings, row, measure), "unusable") != 0 ||
            strcmp(phylonn_table_text(findings, row, model),
                   phylonn_table_text(findings, 0, model)) != 0)
            continue;
        out->refused_trees++;
        say("%s is unusable; `phylonn check` says why",
            phylonn_table_text(findings, row, phylonn_table_find(findings, "group")));
    }
}

static phylonn_status run_reproduce(session *s, arguments *args)
{
    if (args->file_count < 1 || args->file_count > 2)
        return refuse_usage(
            "reproduce needs a study: accuracy, robustness, optimizers, "
            "rebalancing, unseen, correlations, or empirical with a folder of trees");
    phylonn_reproduce_options *options = &args->reproduce;
    if (!options->folder) options->folder = "phylonn-studies";
    options->trees = args->file_count == 2 ? args->files[1] : NULL;
    phylonn_status status = args->shard ? open_summary(s) : open_results(s, show_columns);
    if (status == PHYLONN_OK) status = phylonn_reproduce(s->ctx, args->files[0], options, &s->rows);
    if (status == PHYLONN_OK && !args->shard) status = results_write(&s->out, s->rows);
    announce_unusable(s->rows, &s->out);
    return status;
}

static void say_how_to_go_on(const arguments *args, phylonn_status status)
{
    if (status == PHYLONN_OK && args->shard && !args->quiet)
        say("once every shard is done, repeat the command without --shard to get the table");
    if (status == PHYLONN_ERR_CANCELLED && ranks_is_first())
        say("finished steps are kept in %s; repeat the command to continue",
            args->reproduce.folder);
}

const command reproduce_command = {
    .name = "reproduce",
    .summary = "Repeat a study from Qin et al. (2024), at a scale of your choice",
    .description =
        "This command repeats one of the studies of Qin et al. (2024), who compared neural "
        "networks with maximum likelihood. Name the study, and for 'empirical' also give a folder "
        "of real trees. It trains the networks that the study needs, and gives a table of "
        "findings. If it is stopped, the same command goes on from the last finished step.",
    .operands = " accuracy|robustness|optimizers|rebalancing|unseen|correlations\n"
                "       phylonn reproduce empirical TREE_FOLDER",
    .leading_words = 1,
    .purpose =
        "Repeat the study of accuracy for constant rates, with a hundredth of the paper's trees.",
    .example = "phylonn reproduce accuracy --model bd --scale 0.01 -o accuracy.csv",
    .shares_ranks = true,
    .shards_fill_folder = true,
    .run = run_reproduce,
    .conclude = say_how_to_go_on,
};
