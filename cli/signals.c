#include "signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

/* `timeout` sends its signal twice at once, which is one request. */
static const double echo_seconds = 0.05;

static atomic_int caught;
static _Atomic double caught_at;

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* A signal ends only a wait that has already begun. So after the first, an alarm keeps ending any
 * later wait for a pipe, until the program has stopped. */
static void interrupt_again(int number)
{
    (void)number;
    alarm(1);
}

static void remember_signal(int number)
{
    const double now = seconds_now();
    if (!atomic_load(&caught)) {
        atomic_store(&caught_at, now);
        atomic_store(&caught, number);
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = interrupt_again}, NULL);
        alarm(1);
    } else if (number == SIGINT && now - atomic_load(&caught_at) > echo_seconds) {
        signal(SIGINT, SIG_DFL); /* a second Ctrl-C ends the program at once */
        raise(SIGINT);
    }
}

int stop_signal(void)
{
    return atomic_load(&caught);
}

void catch_signals(void)
{
    const int stops[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        struct sigaction action = {.sa_handler = remember_signal}, inherited;
        sigaction(stops[i], &action, &inherited); /* no SA_RESTART: a waiting read must end */
        if (inherited.sa_handler == SIG_IGN) sigaction(stops[i], &inherited, NULL); /* nohup */
    }
    /* These become failed writes, after which temporary files are removed. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}
