#include "progress.h"

#include "messages.h"
#include "signals.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 24, DURATION_BYTES = 40 };

static const double redraw_seconds = 0.1, silent_seconds = 0.3;

/* Where there is no terminal: a stage that has this long to go is announced once it has run long
 * enough to be timed. Later lines, or those of any other work, come at growing intervals. */
static const double long_seconds = 60, timing_seconds = 5;
static const double least_interval = 30, most_interval = 300;

static struct {
    bool quiet, on_terminal, has_given_time;
    double job_started, shown_at;
    phylonn_progress last;
    double stage_started;
    int64_t done_at_start;
} bar;

static double share_done(const phylonn_progress *progress)
{
    return progress->done < progress->total ? (double)progress->done / (double)progress->total : 1;
}

/* Returns the time that the stage still needs at its pace so far, or -1 if that is not known. */
static double seconds_left(const phylonn_progress *progress, double now)
{
    const int64_t timed = progress->done - bar.done_at_start;
    if (progress->total <= 0 || timed <= 0) return -1;
    const double pace = (now - bar.stage_started) / (double)timed;
    return pace * (double)progress->total * (1 - share_done(progress));
}

static void draw_bar(const phylonn_progress *progress, double now)
{
    const double elapsed = now - bar.stage_started;
    if (elapsed <= silent_seconds || now - bar.shown_at <= redraw_seconds) return;
    bar.shown_at = now;
    progress_line_drawn();
    if (seconds_left(progress, now) < 0) {
        fprintf(stderr, "\r%s, %.0f s so far\033[K", progress->stage, elapsed);
        return;
    }
    char filled[BAR_WIDTH + 1] = {0};
    memset(filled, '#', (size_t)(share_done(progress) * BAR_WIDTH));
    const long left = (long)(seconds_left(progress, now) + 0.5);
    fprintf(stderr, "\r%s [%-*s] %3.0f%%  %ld:%02ld:%02ld left\033[K", progress->stage, BAR_WIDTH,
            filled, 100 * share_done(progress), left / 3600, left / 60 % 60, left % 60);
}

static const char *in_words(char text[DURATION_BYTES], double seconds)
{
    if (seconds < 100)
        snprintf(text, DURATION_BYTES, "%.0f seconds", fmax(seconds, 2));
    else if (seconds < 6000)
        snprintf(text, DURATION_BYTES, "%.0f minutes", seconds / 60);
    else
        snprintf(text, DURATION_BYTES, "%.1f hours", seconds / 3600);
    return text;
}

static void write_line(const phylonn_progress *progress, double now)
{
    const double left = seconds_left(progress, now), elapsed = now - bar.job_started;
    const bool is_news =
        !bar.has_given_time && left >= long_seconds && now - bar.stage_started >= timing_seconds;
    const double interval = fmin(fmax(elapsed / 2, least_interval), most_interval);
    if (!is_news && now - bar.shown_at < interval) return;
    bar.shown_at = now;
    bar.has_given_time |= is_news;
    char spent[DURATION_BYTES], expected[DURATION_BYTES];
    if (left <= 0)
        say("still %s, after %s", progress->stage, in_words(spent, elapsed));
    else
        say("%s: %.0f%% done after %s; this step needs about %s more", progress->stage,
            floor(100 * share_done(progress)), in_words(spent, elapsed), in_words(expected, left));
}

static void say_losses(const phylonn_progress *progress)
{
    const char *member = strrchr(progress->stage, ' '); /* "training the gnn" */
    say("%s%sepoch %lld: training loss %.4f, validation loss %.4f", member ? member + 1 : "",
        member ? " " : "", (long long)progress->epoch, progress->training_loss,
        progress->validation_loss);
}

static bool is_new_stage(const phylonn_progress *progress)
{
    return !bar.last.stage || strcmp(bar.last.stage, progress->stage) != 0 ||
           progress->total != bar.last.total || progress->done < bar.last.done;
}

static int report(void *user, const phylonn_progress *progress)
{
    (void)user;
    if (bar.quiet) return stop_signal();
    if (progress->epoch && progress->epoch != bar.last.epoch) say_losses(progress);
    const double now = seconds_now();
    if (is_new_stage(progress)) {
        bar.stage_started = now;
        bar.done_at_start = progress->done;
        bar.has_given_time = false;
    }
    bar.last = *progress;
    if (bar.on_terminal)
        draw_bar(progress, now);
    else
        write_line(progress, now);
    return stop_signal();
}

void progress_install(phylonn_context *ctx, bool quiet)
{
    bar.quiet = quiet;
    bar.on_terminal = isatty(STDERR_FILENO);
    bar.job_started = bar.shown_at = seconds_now();
    phylonn_context_set_progress(ctx, report, NULL);
}
