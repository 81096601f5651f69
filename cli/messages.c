#include "messages.h"

#include "readable.h"
#include "signals.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static int64_t own_rank;
static char held[MESSAGE_BYTES];
static bool shows_progress;
static phylonn_status failure;

static void write_message(const char *message)
{
    progress_line_clear();
    fputs("phylonn: ", stderr);
    put_text(stderr, message, strlen(message));
    fputc('\n', stderr);
}

void say(const char *format, ...)
{
    char message[MESSAGE_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    if (own_rank == 0)
        write_message(message);
    else
        snprintf(held, sizeof held, "rank %lld: %.4000s", (long long)own_rank, message);
}

void messages_set_rank(int64_t rank)
{
    own_rank = rank;
}

void say_held_message(void)
{
    if (own_rank != 0) write_message(held);
}

void progress_line_drawn(void)
{
    shows_progress = true;
}

void progress_line_clear(void)
{
    if (shows_progress) fputs("\r\033[K", stderr);
    shows_progress = false;
}

phylonn_status command_failure(void)
{
    return failure;
}

int exit_status_saying(const char *message, phylonn_status status)
{
    failure = status;
    say("%s", stop_signal() ? "stopped; no file was written" : message);
    return status == PHYLONN_ERR_ARGUMENT ? EXIT_USAGE : EXIT_REFUSED;
}

int exit_status_for(const phylonn_context *ctx, phylonn_status status)
{
    return status == PHYLONN_OK ? EXIT_HANDLED
                                : exit_status_saying(phylonn_last_error(ctx), status);
}
