/* The types that the files of the `phylonn` command share. The command is a client of the library's
 * public interface, and of nothing else. */
#ifndef PHYLONN_CLI_H
#define PHYLONN_CLI_H

#include <phylonn/phylonn.h>
#include <stdbool.h>

enum { EXIT_HANDLED = 0, EXIT_REFUSED = 1, EXIT_USAGE = 2 };
enum { MESSAGE_BYTES = 4096 };
enum { MAX_OPTIONS = 64 }; /* of one command */

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* All that a command line says. Most options are written straight into the library's structs. The
 * others have a member here, under their own name or under the `field` of their description. */
typedef struct arguments {
    const char *const *files;
    int64_t file_count;
    const char *format, *output, *device;
    int64_t threads;
    bool quiet, has_seed;
    uint64_t seed;    /* a fresh one, if none was given */
    char *job;        /* owned: all that decides the results, but for the seed */
    char *shared_job; /* owned: with --shard, what all the shards have in common */
    bool reads_pipe;
    const char *shard;
    const char *model, *dependence, *network, *species, *truth;
    const char *trees, *dataset_file, *rest, *export_to, *log, *figures, *folder;
    const char *second_table; /* a second output, such as that of samples or replicates */
    const char *taxa, *sites;
    int64_t count; /* PHYLONN_PRESET if it was not given */
    bool fasta, separate, resume;
    phylonn_alignment_options alignment;
    phylonn_bootstrap_options bootstrap;
    phylonn_check_options check;
    phylonn_compare_options compare;
    phylonn_consensus_options consensus;
    phylonn_dataset_options dataset;
    phylonn_date_options date;
    phylonn_distance_options distance;
    phylonn_estimate_options estimate;
    phylonn_evolve_options evolve;
    phylonn_infer_options infer;
    phylonn_loglik_options loglik;
    phylonn_lrtest_options lrtest;
    phylonn_reproduce_options reproduce;
    phylonn_select_options select;
    phylonn_simulate_options simulate;
    phylonn_stats_options stats;
    phylonn_train_options train;
    phylonn_train_sequences_options train_sequences;
    phylonn_truth_options columns;
    char *lists[MAX_OPTIONS]; /* owned: the joined values of each option that may be repeated */
} arguments;

/* How an option's value is read, and the type that it is stored as. */
typedef enum value_kind {
    VALUE_FLAG,   /* a bool */
    VALUE_SWITCH, /* a flag in a library struct, which is an int64_t */
    VALUE_TEXT,
    VALUE_LIST,   /* text, whose repetitions are joined by commas */
    VALUE_POINTS, /* text, whose repetitions are joined by semicolons */
    VALUE_INTEGER,
    VALUE_REAL,
    VALUE_POSITIVE,
    VALUE_SHAPE, /* positive, or inf */
    VALUE_SEED,
} value_kind;

/* One option of a command. Those in option_tables.c are generated from the folder options/. */
typedef struct option_entry {
    const char *name, *value_name;
    value_kind kind;
    size_t offset; /* in `arguments` */
    const char *help;
} option_entry;

/* One command, such as `phylonn estimate`. */
typedef struct command {
    const char *name, *summary;
    bool takes_trees, shares_ranks, keeps_journal;
    bool has_fixed_seed;     /* without --seed it uses a fixed seed, and not a fresh one */
    bool writes_data;        /* -o may get trees, sequences or a dataset, and not only results */
    bool shards_fill_folder; /* a shard leaves its work in a folder, and writes no results */
    const char *operands;    /* for the usage line, if it takes other words than trees */
    int leading_words;       /* operands that come before its files */
    /* Its groups of options, up to a NULL. Each group ends with an entry that has no name. */
    const option_entry *const *options;
    const char *example;
    /* Runs the command, and returns the exit status. */
    int (*run)(phylonn_context *ctx, arguments *args);
} command;

#endif
