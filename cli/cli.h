/* The types that the files of the `phylonn` command share. The command is a client of the library's
 * public interface, and of nothing else. */
#ifndef PHYLONN_CLI_H
#define PHYLONN_CLI_H

#include <phylonn/phylonn.h>
#include <stdbool.h>

enum { EXIT_HANDLED = 0, EXIT_REFUSED = 1, EXIT_USAGE = 2 };
enum { MESSAGE_BYTES = 4096 };
enum { PATH_BYTES = 4200 }; /* A path that had to be cut to this size is too long to be opened. */
enum { MAX_OPTIONS = 64, MAX_PLACES = 8 }; /* of one command, and of one option */

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Returns the status of `call` if it is a failure. A command can always do so, because its session
 * owns everything that it has opened. */
#define RETURN_IF_FAILED(call)                                                                     \
    do {                                                                                           \
        phylonn_status call_status = (call);                                                       \
        if (call_status != PHYLONN_OK) return call_status;                                         \
    } while (0)

/* How an option's value is read, and the type that it is stored as. */
typedef enum value_kind {
    VALUE_FLAG, /* an int64_t, as in the library's structs */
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
    size_t places[MAX_PLACES]; /* The offsets in `arguments` that get its value, up to a 0. */
    const char *help;
} option_entry;

/* All that a command line says. Most options are written straight into each of the library's
 * structs that has them. The others have a member here, under their own name or under the `field`
 * of their description. */
typedef struct arguments {
    const struct command *command;
    const option_entry *options[MAX_OPTIONS]; /* all that the command takes, given or not */
    int option_count;
    const char *const *files;
    int64_t file_count;
    const char *format, *output, *device;
    int64_t threads;
    bool asks_for_help, keeps_journal, has_seed;
    uint64_t seed;    /* a fresh one, if none was given */
    char *job;        /* owned: all that decides the results, but for a fresh seed */
    char *shared_job; /* owned: with --shard, what all the shards have in common */
    bool reads_pipe;
    const char *shard;
    const char *model, *dependence, *network, *species, *truth;
    const char *trees, *dataset_file, *rest, *export_to, *log, *figures, *folder;
    const char *second_table;          /* a second output, such as that of samples or replicates */
    const char *tips_out, *shifts_out; /* the tables of true rates that `simulate` writes */
    const char *replicates_table;      /* the replicates that `plot` reads */
    const char *taxa, *sites;
    const char *trait_table, *clade_species, *tree_out;
    int64_t count; /* PHYLONN_PRESET if it was not given */
    int64_t quiet, fasta, separate, resume;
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
    phylonn_plot_options plot;
    phylonn_reproduce_options reproduce;
    phylonn_select_options select;
    phylonn_shifts_options shifts;
    phylonn_simulate_options simulate;
    phylonn_stats_options stats;
    phylonn_train_options train;
    phylonn_train_sequences_options train_sequences;
    phylonn_traits_options traits;
    phylonn_truth_options columns;
    char *lists[MAX_OPTIONS * MAX_PLACES]; /* owned: the joined values of repeatable options */
} arguments;

typedef struct session session;

/* One command, such as `phylonn estimate`. Its options are in options/interfaces/command.toml. */
typedef struct command {
    const char *name;
    const char *summary;     /* its line in `phylonn --help` */
    const char *description; /* two to four sentences on what it does, needs and gives */
    /* A command line, which errors quote too, and a sentence that says what it is for. */
    const char *example, *purpose;
    const char *second_example, *second_purpose; /* These may be NULL. */
    bool takes_trees;
    bool shares_ranks;       /* it may run on several ranks, although it keeps no journal */
    bool has_fixed_seed;     /* without --seed it uses a fixed seed, and not a fresh one */
    bool writes_data;        /* -o may get trees, sequences or a dataset, and not only results */
    bool shards_fill_folder; /* a shard leaves its work in a folder, and writes no results */
    const char *operands;    /* for the usage line, if it takes other words than trees */
    int leading_words;       /* operands that come before its files */
    /* Does the work. What it opens in the session is committed and freed for it. */
    phylonn_status (*run)(session *s, arguments *args);
    /* If not NULL, has the last word, once the outputs are closed and any failure is explained. */
    void (*conclude)(const arguments *args, phylonn_status status);
} command;

#endif
