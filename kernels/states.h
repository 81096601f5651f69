/* The likelihood of a tree under the state-dependent birth-death process. */
#ifndef PHYLONN_KERNELS_STATES_H
#define PHYLONN_KERNELS_STATES_H

enum { MOST_TRAIT_STATES = 8, MOST_HIDDEN_CLASSES = 31 };

#endif
