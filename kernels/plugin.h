/* The interface of a back end that is loaded at run time. It is private, so a plugin serves only
 * the version of the library that it was built with. */
#ifndef PHYLONN_KERNELS_PLUGIN_H
#define PHYLONN_KERNELS_PLUGIN_H

#include "kernels.h"

/* The variants of a plugin's kernels, each of which has a table. */
typedef enum plugin_mode {
    PLUGIN_EXACT,
    PLUGIN_TF32,       /* products in training round their inputs to 10 bits */
    PLUGIN_OWN_LSTM,   /* as PLUGIN_EXACT, but never with cuDNN */
    PLUGIN_CUDNN_LSTM, /* cuDNN trains every LSTM; for the benchmark and the tests */
    PLUGIN_MODES
} plugin_mode;

typedef struct device_plugin {
    const char *version;
    size_t table_bytes;
    /* Returns whether there is a device to use, and sets `*description` to its name or to why there
     * is none. The processes on one machine count `turn` from 0, and take its devices in turn. */
    bool (*probe)(int64_t turn, const char **description);
    kernel_table tables[PLUGIN_MODES];
} device_plugin;

/* Returns the plugin's description. */
#ifdef __cplusplus
extern "C"
#endif
    __attribute__((visibility("default"))) const device_plugin *
    phylonn_cuda_plugin(void);

#endif
