/* The command `train`, which trains a network on trees. */
#include "commands.h"
#include "source.h"
#include "training_run.h"

static phylonn_status train(session *s, arguments *args)
{
    phylonn_train_options *options = &args->train;
    if (args->dataset_file)
        return phylonn_train_dataset(s->ctx, args->dataset_file, options, &s->network);
    if (args->trees)
        return phylonn_train_trees(s->ctx, s->reader, s->truth, &args->columns, options,
                                   &s->network);
    options->tree = args->simulate.tree;
    return phylonn_train(s->ctx, s->model, options, &s->network);
}

static phylonn_status run_train(session *s, arguments *args)
{
    const char *misuse = args->output ? source_misuse(args) : "needs -o FILE";
    if (misuse) return refuse_usage("train %s; as in: %s", misuse, train_command.example);
    RETURN_IF_FAILED(training_open(s, args));
    RETURN_IF_FAILED(source_open(s, args));
    RETURN_IF_FAILED(training_seed(s->ctx, args, &args->train.seed));
    RETURN_IF_FAILED(train(s, args));
    RETURN_IF_FAILED(training_save(s));
    if (!args->figures) return PHYLONN_OK;
    RETURN_IF_FAILED(phylonn_estimator_figures(s->ctx, s->network, &s->figures));
    return phylonn_figures_save(s->ctx, s->figures, args->figures);
}

const command train_command = {
    .name = "train",
    .summary = "Train your own network to estimate rates from trees",
    .description =
        "This command trains a neural network to estimate parameters from trees. You need it only "
        "for a model, or ranges of parameters, that the built-in networks do not cover. The "
        "network learns from trees whose parameters are known, which come from --model, from "
        "--trees with --truth, or from --dataset. It is saved in a file, which you can test with "
        "`phylonn evaluate` and then use with `phylonn estimate --network`.",
    .purpose = "Train a network for clades whose limit to diversity is between 5 and 200 species.",
    .example = "phylonn train --model ddd --range K=5:200:log -o small-clades.safetensors",
    .second_purpose = "Train a network on trees from a simulator of your own.",
    .second_example =
        "phylonn train --trees trees.nwk --truth truth.csv --rates lambda,mu -o mine.safetensors",
    .shares_ranks = true,
    .run = run_train,
    .conclude = training_conclude,
};
