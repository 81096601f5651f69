/* Threads, locks and condition variables. Only run/ needs them: see run/team.h. */
#ifndef PHYLONN_OS_THREAD_H
#define PHYLONN_OS_THREAD_H

#include <stdbool.h>
#include <stdint.h>

/* The addresses that a thread takes: its stack, and the heap that glibc's malloc reserves. */
enum { OS_STACK_BYTES = 2 << 20, OS_THREAD_ADDRESS_BYTES = OS_STACK_BYTES + (64 << 20) };

/* Each of these three holds the system's own object, and must not be moved while it is in use. */
typedef struct os_thread {
    uint64_t opaque[1];
} os_thread;

typedef struct os_lock {
    uint64_t opaque[8];
} os_lock;

typedef struct os_condition {
    uint64_t opaque[8];
} os_condition;

/* Starts a thread that calls `run(argument)`. Returns false if the system refuses. */
bool os_thread_start(os_thread *thread, void *(*run)(void *), void *argument);

/* Waits for a thread to end. */
void os_thread_join(os_thread *thread);

/* Lets another thread have this core, if one is waiting for it. */
void os_thread_yield(void);

void os_lock_init(os_lock *lock);
void os_lock_destroy(os_lock *lock);
void os_lock_acquire(os_lock *lock);
void os_lock_release(os_lock *lock);

void os_condition_init(os_condition *condition);
void os_condition_destroy(os_condition *condition);

/* These wake one, or all, of the threads that wait on the condition. */
void os_condition_signal(os_condition *condition);
void os_condition_broadcast(os_condition *condition);

/* Releases `lock`, sleeps until it is woken, and takes the lock again. It may wake unasked. */
void os_condition_wait(os_condition *condition, os_lock *lock);

/* Waits as os_condition_wait() does, but returns false if `milliseconds` pass first. */
bool os_condition_wait_for(os_condition *condition, os_lock *lock, int milliseconds);

#endif
