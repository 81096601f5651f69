/* Prepares the process, finds the command that its first word names, and runs it. */
#include "commands.h"
#include "files.h"
#include "journal.h"
#include "progress.h"
#include "ranks.h"
#include "signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum { MAX_IN_GROUP = 8 };

/* The commands that `phylonn --help` lists under one heading, up to a NULL. */
typedef struct command_group {
    const char *heading;
    const command *commands[MAX_IN_GROUP + 1];
} command_group;

/* Every command is here, and the common ones come first. */
static const command_group groups[] = {
    {"Estimating speciation and extinction from a dated tree",
     {&estimate_command, &compare_command, &report_command, &shifts_command, &traits_command,
      &plot_command, &check_command}},
    {"Building and dating a tree from an alignment",
     {&infer_command, &date_command, &alignment_command, &distances_command, &consensus_command,
      &treedist_command}},
    {"Further tests and statistics",
     {&lrtest_command, &bootstrap_command, &loglik_command, &stats_command}},
    {"Simulating trees and alignments", {&simulate_command, &evolve_command}},
    {"Training and testing your own neural networks",
     {&train_command, &evaluate_command, &dataset_command, &train_sequences_command,
      &import_command, &reproduce_command}},
    {"Clusters and hardware", {&merge_command, &devices_command}},
};

static void print_overview(FILE *stream)
{
    fputs("phylonn estimates speciation and extinction from dated trees, and infers trees from "
          "alignments.\n\n"
          "Usage: phylonn COMMAND [FILE...] [options]\n\n"
          "If you have a dated tree, start with `estimate`, or with `report` for a page with "
          "figures.\n"
          "If you have an alignment, start with `infer`, and then `date` its trees.\n"
          "`phylonn COMMAND --help` explains a command and its options, and gives examples.\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        fprintf(stream, "\n%s:\n", groups[i].heading);
        for (const command *const *each = groups[i].commands; *each; each++)
            fprintf(stream, "  %-17s%s\n", (*each)->name, (*each)->summary);
    }
    fprintf(stream, "\nExample:\n  %s\n", estimate_command.example);
}

/* Returns the command that has this name, or NULL. */
static const command *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        for (const command *const *each = groups[i].commands; *each; each++)
            if (strcmp(name, (*each)->name) == 0) return *each;
    return NULL;
}

static void say_remark(void *user, const char *remark)
{
    (void)user;
    say("%s", remark);
}

static int run(arguments *args)
{
    phylonn_context *ctx;
    if (phylonn_context_create(NULL, &ctx) != PHYLONN_OK)
        return exit_status_for(NULL, out_of_memory());
    args->quiet |= !ranks_is_first();
    progress_install(ctx, args->quiet);
    catch_signals();
    if (!args->quiet) phylonn_context_set_remarks(ctx, say_remark, NULL);
    phylonn_context_protect_inputs(ctx);
    phylonn_status status = ranks_share(ctx, args);
    if (status == PHYLONN_OK) status = phylonn_context_set_threads(ctx, args->threads);
    if (status == PHYLONN_OK) status = phylonn_context_set_device(ctx, args->device);
    if (status == PHYLONN_OK) status = check_replaced_files(ctx, args);
    const int code =
        status == PHYLONN_OK ? run_with_journal(ctx, args) : exit_status_for(ctx, status);
    progress_line_clear();
    phylonn_context_free(ctx);
    return code;
}

static int dispatch(int argc, char **argv)
{
    const char *word = argc > 1 ? argv[1] : "";
    const command *chosen = find_command(word);
    if (chosen) {
        arguments args;
        int code = exit_status_for(NULL, arguments_parse(chosen, argc - 1, argv + 1, &args));
        if (code == EXIT_HANDLED && !args.asks_for_help) code = run(&args);
        arguments_release(&args);
        return code;
    }
    if (strcmp(word, "--version") == 0) {
        printf("phylonn %s\n", phylonn_version());
        return EXIT_HANDLED;
    }
    bool wants_help = !strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help");
    if (*word && !wants_help) {
        say("'%s' is an unknown command; `phylonn --help` lists the commands", word);
        return EXIT_USAGE;
    }
    print_overview(wants_help ? stdout : stderr);
    return wants_help ? EXIT_HANDLED : EXIT_USAGE;
}

/* Opens a folder, which can be neither read nor written, in place of each closed standard stream.
 * Otherwise a file that is opened later would get the stream's number, and all that is printed. */
static void occupy_closed_streams(void)
{
    for (int stream = 0; stream <= 2; stream++)
        if (fcntl(stream, F_GETFD) < 0) (void)open("/", O_RDONLY);
}

enum { STACK_BYTES = 512 << 10 };

static __attribute__((noinline)) void touch_stack(void)
{
    volatile char stack[STACK_BYTES];
    stack[0] = 0;
    (void)stack[0];
}

/* Under `ulimit -v`, a stack that cannot grow is a crash. So it takes now all that it will need. */
static bool reserve_stack(void)
{
    const size_t bytes = STACK_BYTES + (64 << 10);
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) != 0 || stack.rlim_cur < 2 * bytes) return true;
    void *room = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED) return false;
    munmap(room, bytes);
    touch_stack();
    return true;
}

/* Reports a failure to print help and the like. Results report their own failures. */
static int finish_printing(int code)
{
    if ((fflush(stdout) == 0 && !ferror(stdout)) || code != EXIT_HANDLED) return code;
    say("output: cannot write: %s", strerror(errno));
    return EXIT_REFUSED;
}

int main(int argc, char **argv)
{
    occupy_closed_streams();
    if (!reserve_stack()) return exit_status_for(NULL, out_of_memory());
    if (!ranks_start()) return EXIT_REFUSED;
    int code = ranks_finish(finish_printing(dispatch(argc, argv)));
    if (stop_signal()) { /* so that a shell loop around us stops too */
        signal(stop_signal(), SIG_DFL);
        raise(stop_signal());
    }
    return code;
}
