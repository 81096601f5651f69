/* MPI, as a library that the command loads only under a launcher: linking it would slow every
 * start, and tie the command to one MPI. */
#ifndef PHYLONN_CLI_MPI_PLUGIN_H
#define PHYLONN_CLI_MPI_PLUGIN_H

#include <phylonn/phylonn.h>
#include <stdbool.h>

typedef struct mpi_plugin {
    /* Fills `cluster`, and returns the cores that are this rank's alone. While it waits for another
     * rank it asks `is_interrupted`. */
    int64_t (*start)(phylonn_cluster *cluster, int (*is_interrupted)(void));
    /* Leaves with this exit status, and returns that of the job. `explain` is called on the first
     * rank that failed by itself, and not because another had. One that `has_failed` aborts the job
     * if the others are too busy to notice. */
    int (*finish)(int code, bool has_failed, void (*explain)(void));
} mpi_plugin;

__attribute__((visibility("default"))) extern const mpi_plugin phylonn_mpi_plugin;

#endif
