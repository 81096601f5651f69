#include "os/system.h"

#include <dlfcn.h>
#include <math.h>
#include <sched.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

int64_t os_core_count(void)
{
#ifdef __linux__
    cpu_set_t allowed; /* a batch scheduler grants fewer than the machine has */
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

double os_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

uint64_t os_address_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return 0;
    return limit.rlim_cur;
}

os_plugin os_plugin_load(const char *file, const char *name)
{
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    void *symbol = library ? dlsym(library, name) : NULL;
    os_plugin plugin = {.is_loaded = library != NULL, .cause = symbol ? NULL : dlerror()};
    memcpy(&plugin.function, &symbol, sizeof symbol);
    return plugin;
}

double os_log_gamma(double x)
{
    int sign;
    return lgamma_r(x, &sign);
}
