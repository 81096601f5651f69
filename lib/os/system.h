/* What the system grants to this process: cores, a clock, addresses and plugins. */
#ifndef PHYLONN_OS_SYSTEM_H
#define PHYLONN_OS_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>

/* Returns the number of cores that this process may use, which is less than 1 if it is unknown. */
int64_t os_core_count(void);

/* Returns the time in seconds, on a clock that never goes back. */
double os_seconds(void);

/* Returns the bytes of addresses that `ulimit -v` allows, or 0 if there is no such limit. */
uint64_t os_address_limit(void);

/* The result of looking for a function in a plugin. */
typedef struct os_plugin {
    void (*function)(void); /* NULL on failure; cast it to its true type */
    bool is_loaded;         /* the plugin itself was loaded, with or without that function */
    const char *cause;      /* the system's words for the failure */
} os_plugin;

/* Loads the shared library `file`, and finds the function `name` in it. The library is never
 * unloaded, because the CUDA runtime does not survive that. */
os_plugin os_plugin_load(const char *file, const char *name);

/* Returns the logarithm of the gamma function. Unlike C's own, it is safe on threads. */
double os_log_gamma(double x);

#endif
