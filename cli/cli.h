/* The `phylonn` command: a client of the public interface, and of nothing else. */
#ifndef PHYLONN_CLI_H
#define PHYLONN_CLI_H

#include <phylonn/phylonn.h>
#include <stdbool.h>

enum { EXIT_HANDLED = 0, EXIT_REFUSED = 1, EXIT_USAGE = 2 };
enum { MESSAGE_BYTES = 4096 };

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The option tables write straight into the library's structs. */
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
    const char *prior, *ranges, *tree, *trees, *dataset_file, *rest, *export_to, *log;
    const char *points, *figures, *folder;
    const char *second_table; /* of samples or replicates */
    const char *alphabet, *dots;
    bool fasta;
    int64_t separate;
    double age;
    int64_t count;
    bool resume, statistics, scale_free;
    phylonn_bootstrap_options bootstrap;
    phylonn_check_options check;
    phylonn_compare_options compare;
    phylonn_consensus_options consensus;
    phylonn_dataset_options dataset;
    phylonn_date_options date;
    phylonn_estimate_options estimate;
    phylonn_infer_options infer;
    phylonn_lrtest_options lrtest;
    phylonn_reproduce_options reproduce;
    phylonn_select_options select;
    phylonn_evolve_options evolve;
    const char *taxa, *sites;
    phylonn_train_sequences_options sequence_train;
    phylonn_simulate_options simulate;
    phylonn_stats_options stats;
    phylonn_train_options train;
    phylonn_truth_options columns;
    char *lists[12]; /* owned: the values of repeated options, joined by commas */
} arguments;

typedef enum value_kind {
    VALUE_FLAG,
    VALUE_SWITCH, /* a flag in a library struct */
    VALUE_TEXT,
    VALUE_LIST,
    VALUE_POINTS, /* a list parted by semicolons */
    VALUE_INTEGER,
    VALUE_REAL,
    VALUE_POSITIVE,
    VALUE_SHAPE, /* positive, or inf */
    VALUE_SEED,
} value_kind;

typedef struct option_entry {
    const char *name, *value_name;
    value_kind kind;
    size_t offset; /* in `arguments` */
    const char *help;
} option_entry;

#define OPTION(name, value_name, kind, field, help)                                                \
    {                                                                                              \
        name, value_name, kind, offsetof(arguments, field), help                                   \
    }

enum { OPTION_GROUPS = 7 };

typedef struct command {
    const char *name, *summary;
    bool takes_trees, shares_ranks, keeps_journal;
    bool has_usual_seed;  /* without --seed it uses a fixed one, and not a fresh one */
    bool writes_data;     /* -o may get trees, sequences or a dataset, and not only results */
    const char *operands; /* for the usage line, if it takes other words than trees */
    int leading_words;    /* operands that come before its files */
    const option_entry *options[OPTION_GROUPS]; /* each ends with a NULL name */
    const char *example;
    /* Gives the exit status. */
    int (*run)(phylonn_context *ctx, arguments *args);
} command;

extern const command consensus_command, date_command, treedist_command;
extern const command alignment_command, distances_command, evolve_command, infer_command;
extern const command check_command, estimate_command, evaluate_command, loglik_command,
    simulate_command, stats_command, train_command, dataset_command, import_command,
    devices_command, compare_command, report_command, bootstrap_command, lrtest_command,
    reproduce_command;
extern const command merge_command, train_sequences_command;

/* Gives -1 if the command should now run, and otherwise the exit status. */
int arguments_parse(const command *chosen, int argc, char **argv, arguments *args);
void arguments_release(arguments *args);

/* The seed given, or a fresh one, which is announced so that the run can be repeated. */
uint64_t arguments_seed(const arguments *args);

/* A line on standard error, clear of the progress bar. */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The last failure that was explained, or PHYLONN_OK. */
phylonn_status command_failure(void);

/* Explain a failed call, and give the exit status for it; EXIT_HANDLED for PHYLONN_OK. */
int exit_status_for(const phylonn_context *ctx, phylonn_status status);
int exit_status_saying(const char *message, phylonn_status status);

#endif
