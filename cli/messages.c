#include "messages.h"

#include "readable.h"
#include "signals.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static int64_t own_rank;
static char held[MESSAGE_BYTES], saved[MESSAGE_BYTES];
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

phylonn_status refuse_usage(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(saved, sizeof saved, format, values);
    va_end(values);
    return PHYLONN_ERR_ARGUMENT;
}

phylonn_status own_failure(phylonn_status status, const char *message)
{
    snprintf(saved, sizeof saved, "%s", message);
    return status;
}

phylonn_status out_of_memory(void)
{
    return own_failure(PHYLONN_ERR_MEMORY, "out of memory");
}

int exit_status_for(const phylonn_context *ctx, phylonn_status status)
{
    if (status == PHYLONN_OK) return EXIT_HANDLED;
    failure = status;
    const char *message = *saved ? saved : phylonn_last_error(ctx);
    say("%s", stop_signal() ? "the run was stopped; no file was written" : message);
    return status == PHYLONN_ERR_ARGUMENT ? EXIT_USAGE : EXIT_REFUSED;
}
