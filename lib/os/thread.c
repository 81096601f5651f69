#include "os/thread.h"

#include <pthread.h>
#include <sched.h>
#include <time.h>

_Static_assert(sizeof(pthread_t) <= sizeof(os_thread), "os_thread is too small");
_Static_assert(sizeof(pthread_mutex_t) <= sizeof(os_lock), "os_lock is too small");
_Static_assert(sizeof(pthread_cond_t) <= sizeof(os_condition), "os_condition is too small");

bool os_thread_start(os_thread *thread, void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, OS_STACK_BYTES);
    const int code = pthread_create((pthread_t *)thread, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    return code == 0;
}

void os_thread_join(os_thread *thread)
{
    pthread_join(*(pthread_t *)thread, NULL);
}

void os_thread_yield(void)
{
    sched_yield();
}

void os_lock_init(os_lock *lock)
{
    pthread_mutex_init((pthread_mutex_t *)lock, NULL);
}

void os_lock_destroy(os_lock *lock)
{
    pthread_mutex_destroy((pthread_mutex_t *)lock);
}

void os_lock_acquire(os_lock *lock)
{
    pthread_mutex_lock((pthread_mutex_t *)lock);
}

void os_lock_release(os_lock *lock)
{
    pthread_mutex_unlock((pthread_mutex_t *)lock);
}

void os_condition_init(os_condition *condition)
{
    pthread_cond_init((pthread_cond_t *)condition, NULL);
}

void os_condition_destroy(os_condition *condition)
{
    pthread_cond_destroy((pthread_cond_t *)condition);
}

void os_condition_signal(os_condition *condition)
{
    pthread_cond_signal((pthread_cond_t *)condition);
}

void os_condition_broadcast(os_condition *condition)
{
    pthread_cond_broadcast((pthread_cond_t *)condition);
}

void os_condition_wait(os_condition *condition, os_lock *lock)
{
    pthread_cond_wait((pthread_cond_t *)condition, (pthread_mutex_t *)lock);
}

bool os_condition_wait_for(os_condition *condition, os_lock *lock, int milliseconds)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += milliseconds * 1000000L;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    return !pthread_cond_timedwait((pthread_cond_t *)condition, (pthread_mutex_t *)lock, &until);
}
