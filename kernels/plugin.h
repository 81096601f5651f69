/* What a back end that is loaded at run time gives. It is private: a plugin serves one version. */
#ifndef PHYLONN_KERNELS_PLUGIN_H
#define PHYLONN_KERNELS_PLUGIN_H

#include "kernels.h"

typedef enum plugin_mode {
    PLUGIN_EXACT,
    PLUGIN_TF32,       /* products in training round their inputs to 10 bits */
    PLUGIN_OWN_LSTM,   /* as the first, but never with cuDNN */
    PLUGIN_CUDNN_LSTM, /* cuDNN trains every LSTM; for the benchmark and the tests */
    PLUGIN_MODES
} plugin_mode;

typedef struct device_plugin {
    const char *version;
    size_t table_bytes;
    /* Whether there is a device to use. `*description` names it, or says why not. Processes on
     * one machine count `turn` from 0, and take its devices in turn. */
    bool (*probe)(int64_t turn, const char **description);
    kernel_table tables[PLUGIN_MODES];
} device_plugin;

#ifdef __cplusplus
extern "C"
#endif
    __attribute__((visibility("default"))) const device_plugin *
    phylonn_cuda_plugin(void);

#endif
